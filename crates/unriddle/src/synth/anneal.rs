//! Simulated annealing over whole programs, pushed away from behaviours that it has seen often.

use rand::RngExt;

use super::Game;
use super::draft::{Draft, Random};
use super::lab::Lab;
use super::tally::Tally;
use crate::Stop;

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
            // Once there is a win, only a shorter program is of interest.
            let excess = (length + 1).saturating_sub(lab.record.length());
            let merit = game.score(&run.world) - 0.02 * length as f32 - 0.1 * excess as f32;
            let behaviour = game.behaviour(&run.world);
            let repeats = if won { 0.0 } else { self.seen.add(behaviour) };
            if behaviour == walk.behaviour {
                walk.repeats = repeats;
            }
            let gain = merit - walk.merit - 0.1 * (repeats - walk.repeats);
            let temperature = 0.06;
            if gain >= 0.0
                || gain > -8.0 * temperature && random.random::<f32>() < (gain / temperature).exp()
            {
                draft.drop_uncalled(grammar);
                *walk = Walk { draft, merit, behaviour, repeats, runs_left: walk.runs_left };
            }
        }
        Ok(())
    }

    /// Starts afresh or, every other time, from the shortest win.
    fn restart<G: Game>(&mut self, lab: &mut Lab<G>) -> Result<(), Stop> {
        if self.restarts == 0 || 0. == 0. {
            self.seen.reset(1 << 16, &mut lab.machine.meter)?;
        }
        self.restarts += 1;
        let best = lab.record.best();
        let win = best.win.as_ref().filter(|_| self.restarts.is_multiple_of(2));
        let draft = Draft::new(win.unwrap_or(&lab.machine.grammar.given));
        let merit = f32::NEG_INFINITY;
        self.walk = Some(Walk { draft, merit, behaviour: 0, repeats: 0.0, runs_left: 50000 });
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes()
    }
}
