//! The proof of a shortest program, as parts for jobs and clusters.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use unriddle::Stop;
use unriddle::synth::{self, Program};

use super::{Engine, Programmable};
use crate::parts::{Divisible, Part, Worked};
use crate::puzzle::{End, Task};

/// The runs spent on a first solution before the search is split.
const SCOUTING_RUNS: u64 = 4_000_000;

/// A level's exact search. A part's tree is the `functions` of the engine's part.
pub struct Proof<'a, L> {
    level: &'a L,
    engine: Box<dyn Engine>,
}

impl<'a, L: Programmable> Proof<'a, L> {
    /// [`Puzzle::divisible`](crate::puzzle::Puzzle::divisible) for a level.
    pub fn of(level: &'a L, task: &Task) -> Result<Box<dyn Divisible + 'a>, String> {
        match task.algorithm {
            "auto" | "exact" => Ok(Box::new(Self { level, engine: level.engine() })),
            other => Err(format!("`{other}` cannot be split into parts; `exact` can")),
        }
    }

    fn translate(worked: synth::Worked) -> Worked {
        let part = |part: &synth::Part| Part {
            tree: json!(part)["functions"].take(),
            floor: Some(part.lower_bound() as u64),
        };
        Worked {
            best: worked.best.as_ref().map(L::write),
            rest: worked.remainder.iter().map(part).collect(),
            stop: worked.stop,
            stats: worked.stats,
            ..Worked::default()
        }
    }
}

impl<L: Programmable> Divisible for Proof<'_, L> {
    fn model(&self) -> String {
        self.level.model()
    }

    fn split(&self, parts: usize, task: &Task) -> Worked {
        if self.level.obstacle().is_some() {
            return Worked::default();
        }
        let mut split = self.engine.split(parts, task.limits.clone());
        if split.stop.is_none() {
            // One thread and the default seed, so that every shard meets the same solution.
            let left = task.limits.after(&split.stats);
            let runs = left.state_limit().unwrap_or(u64::MAX).min(SCOUTING_RUNS);
            let scouting = Task { limits: left.states(runs), ..Task::default() };
            let mut go_on = |_: &Program| ControlFlow::Continue(());
            let scouted = self.engine.solve(&scouting, Program::default(), None, &mut go_on);
            split.stats.add(&scouted.searched.stats);
            split.best = split.best.into_iter().chain(scouted.best).min_by_key(Program::len);
            split.stop = match scouted.searched.end {
                End::Stopped(Stop::States) if runs == SCOUTING_RUNS => None,
                End::Stopped(stop) => Some(stop),
                _ => None,
            };
        }
        Self::translate(split)
    }

    fn work(&self, part: &Part, task: &Task) -> Result<Worked, String> {
        let stored: Value = json!({ "functions": part.tree, "floor": part.floor.unwrap_or(0) });
        let part = serde_json::from_value(stored)
            .map_err(|error| format!("the part is not a partial program: {error}"))?;
        let worked = self.engine.work(&part, task.limits.clone());
        match &worked.stop {
            Some(Stop::Failed(failure)) => Err(failure.to_string()),
            _ => Ok(Self::translate(worked)),
        }
    }
}
