//! Simulated annealing over whole programs, pushed away from behaviours that it has seen often.

use rand::RngExt;

use super::Game;
use super::draft::{Draft, Random};
use super::lab::Lab;
use super::tally::Tally;
use crate::Stop;

const TEMPERATURE: f32 = 0.05;
const RUNS_PER_WALK: u32 = 100_000;
const CHARGE_PER_SLOT: f32 = 0.02;
/// Once there is a win, only a shorter program is of interest.
const CHARGE_PER_EXCESS_SLOT: f32 = 0.1;
/// Times the logarithm of how often a behaviour was seen, so that a walk does not settle.
const CHARGE_FOR_REPEATS: f32 = 0.1;
const BEHAVIOURS: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Annealer {
    walk: Option<Walk>,
    restarts: u64,
    seen: Tally,
}

#[derive(Debug)]
struct Walk {
    draft: Draft,
    /// The draft's score, less the charge for its length.
    merit: f32,
    behaviour: u64,
    repeats: f32,
    runs_left: u32,
}

impl Annealer {
    /// Works for `runs` runs.
    pub fn advance<G: Game>(
        &mut self,
        lab: &mut Lab<G>,
        random: &mut Random,
        runs: u64,
    ) -> Result<(), Stop> {
        let (game, grammar) = (lab.machine.game, lab.machine.grammar);
        let last_run = lab.machine.runs + runs;
        while lab.goes_on(last_run) {
            let Some(walk) = self.walk.as_mut().filter(|walk| walk.runs_left > 0) else {
                self.restart(lab)?;
                continue;
            };
            walk.runs_left -= 1;
            let mut draft = walk.draft;
            draft.mutate(grammar, random);
            let (won, run) = lab.test(&draft.code, draft.length())?;
            let length = draft.length();
            let excess = (length + 1).saturating_sub(lab.record.length());
            let charge = CHARGE_PER_SLOT * length as f32 + CHARGE_PER_EXCESS_SLOT * excess as f32;
            let merit = game.score(&run.world) - charge;
            let behaviour = game.behaviour(&run.world);
            let repeats = if won { 0.0 } else { self.seen.add(behaviour) };
            if behaviour == walk.behaviour {
                walk.repeats = repeats;
            }
            let gain = merit - walk.merit - CHARGE_FOR_REPEATS * (repeats - walk.repeats);
            if accepts(gain / TEMPERATURE, random) {
                draft.drop_uncalled(grammar);
                *walk = Walk { draft, merit, behaviour, repeats, runs_left: walk.runs_left };
            }
        }
        Ok(())
    }

    /// Starts afresh or, every other time, from the shortest win.
    fn restart<G: Game>(&mut self, lab: &mut Lab<G>) -> Result<(), Stop> {
        self.seen.reset(BEHAVIOURS, &mut lab.machine.meter)?;
        self.restarts += 1;
        let best = lab.record.best();
        let win = best.win.as_ref().filter(|_| self.restarts.is_multiple_of(2));
        let draft = Draft::new(win.unwrap_or(&lab.machine.grammar.given));
        let merit = f32::NEG_INFINITY;
        self.walk =
            Some(Walk { draft, merit, behaviour: 0, repeats: 0.0, runs_left: RUNS_PER_WALK });
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes()
    }
}

/// The Metropolis rule. Most edits are far worse, and are turned down without the exponential.
#[inline]
fn accepts(gain: f32, random: &mut Random) -> bool {
    gain >= 0.0 || gain > -8.0 && random.random::<f32>() < gain.exp()
}
