//! Simulated annealing over whole programs, pushed away from behaviours that it has seen often.

use rand::RngExt;

use super::Game;
use super::candidate::{Candidate, Rng};
use super::evaluator::Evaluator;
use super::novelty::BehaviourCounts;
use crate::Stop;

/// In units of the game's score: an edit that loses this much is taken about one time in three.
const TEMPERATURE: f32 = 0.05;
/// A walk that has not won by then seldom does, so a new one starts.
const RUNS_PER_WALK: u32 = 100_000;
/// Below the temperature, so that a program can grow by a slot that does not pay at once.
const PENALTY_PER_SLOT: f32 = 0.02;
/// Once there is a win, only a shorter program is of interest.
const PENALTY_PER_EXCESS_SLOT: f32 = 0.1;
/// Times the logarithm of how often a behaviour was seen, so that a walk does not settle.
const PENALTY_FOR_REPEATS: f32 = 0.1;
/// About as many as a walk meets, in a table that stays in the cache.
const BEHAVIOURS: usize = 1 << 16;
/// A loss of this many temperatures would be taken once in 3,000 times, so it never is.
const MAX_LOSS: f32 = 8.0;

#[derive(Debug, Default)]
pub(super) struct Annealer {
    walk: Option<Walk>,
    restarts: u64,
    seen: BehaviourCounts,
}

#[derive(Debug)]
struct Walk {
    candidate: Candidate,
    /// The candidate's score, less the penalty for its length.
    objective: f32,
    behaviour: u64,
    repeats: f32,
    runs_left: u32,
}

impl Annealer {
    /// Works for `runs` runs.
    pub fn advance<G: Game>(
        &mut self,
        evaluator: &mut Evaluator<G>,
        random: &mut Rng,
        runs: u64,
    ) -> Result<(), Stop> {
        let (game, grammar) = (evaluator.machine.game, evaluator.machine.grammar);
        let last_run = evaluator.machine.runs + runs;
        while evaluator.may_continue(last_run) {
            let Some(walk) = self.walk.as_mut().filter(|walk| walk.runs_left > 0) else {
                self.restart(evaluator)?;
                continue;
            };
            walk.runs_left -= 1;
            let mut candidate = walk.candidate;
            candidate.mutate(grammar, random);
            let (won, run) = evaluator.test(&candidate.code, candidate.length())?;
            let length = candidate.length();
            let excess = (length + 1).saturating_sub(evaluator.incumbent.length());
            let penalty =
                PENALTY_PER_SLOT * length as f32 + PENALTY_PER_EXCESS_SLOT * excess as f32;
            let objective = game.score(&run.world) - penalty;
            let behaviour = game.behaviour(&run.world);
            let repeats = if won { 0.0 } else { self.seen.add(behaviour) };
            if behaviour == walk.behaviour {
                walk.repeats = repeats;
            }
            let gain = objective - walk.objective - PENALTY_FOR_REPEATS * (repeats - walk.repeats);
            if accepts(gain / TEMPERATURE, random) {
                candidate.drop_uncalled(grammar);
                *walk =
                    Walk { candidate, objective, behaviour, repeats, runs_left: walk.runs_left };
            }
        }
        Ok(())
    }

    /// Starts afresh or, every other time, from the shortest win.
    fn restart<G: Game>(&mut self, evaluator: &mut Evaluator<G>) -> Result<(), Stop> {
        self.seen.reset(BEHAVIOURS, &mut evaluator.machine.meter)?;
        self.restarts += 1;
        let best = evaluator.incumbent.best();
        let win = best.win.as_ref().filter(|_| self.restarts.is_multiple_of(2));
        let candidate = Candidate::new(win.unwrap_or(&evaluator.machine.grammar.given));
        let objective = f32::NEG_INFINITY;
        self.walk = Some(Walk {
            candidate,
            objective,
            behaviour: 0,
            repeats: 0.0,
            runs_left: RUNS_PER_WALK,
        });
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes()
    }
}

/// The Metropolis rule. Most edits are far worse, and are turned down without the exponential.
#[inline]
fn accepts(gain: f32, random: &mut Rng) -> bool {
    gain >= 0.0 || gain > -MAX_LOSS && random.random::<f32>() < gain.exp()
}
