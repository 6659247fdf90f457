//! The proof of a shortest program, as parts for jobs and clusters.

use std::ops::ControlFlow;

use serde_json::json;
use unriddle::synth::{self, Program};
use unriddle::{Limits, Stop};

use super::engine::{Algorithm, AnyGame};
use super::level::ProgramPuzzle;
use super::notation;
use crate::context::{Context, End, SolveOptions};
use crate::named::Named;
use crate::parts::{Divisible, Part, Parts, Worked};

/// The runs spent on a first solution before the search is split.
const OPENING_RUNS: u64 = 4_000_000;

pub(super) fn parts<'a, P: ProgramPuzzle>(
    level: &'a P,
    cx: &mut Context<()>,
) -> Result<Parts<'a>, Stop> {
    if let Some(other) = cx.algorithm().filter(|&algorithm| Algorithm::Exact != algorithm) {
        let name = other.name();
        return Err(Stop::failed(format!("`{name}` cannot be split into parts; `exact` can")));
    }
    Ok(Parts { model: level.model(), search: Box::new(ExactSearch { level, game: level.game() }) })
}

/// A part's tree is the `functions` of the engine's part.
struct ExactSearch<'a, P> {
    level: &'a P,
    game: AnyGame<'a>,
}

fn stored<P: ProgramPuzzle>(worked: synth::Worked) -> Worked {
    let part = |part: &synth::Part| Part {
        tree: json!(part)["functions"].take(),
        lower_bound: Some(part.lower_bound() as u64),
    };
    Worked {
        count: 0,
        best: worked.best.as_ref().map(notation::write::<P>),
        rest: worked.remainder.iter().map(part).collect(),
        stop: worked.stop,
        stats: worked.stats,
    }
}

impl<P: ProgramPuzzle> Divisible for ExactSearch<'_, P> {
    fn split(&self, parts: usize, limits: Limits) -> Worked {
        if self.level.obstacle().is_some() {
            return Worked::default();
        }
        let mut split = self.game.0.split(parts, limits.clone());
        if split.stop.is_none() {
            // One thread and the default seed, so that every shard meets the same solution.
            let left = limits.after(&split.stats);
            let runs = left.state_limit().unwrap_or(u64::MAX).min(OPENING_RUNS);
            let options =
                SolveOptions { limits: left.states(runs), ..SolveOptions::new(P::INFO.goal) };
            let mut keep = |win| {
                split.best = split.best.take().into_iter().chain([win]).min_by_key(Program::len);
                ControlFlow::Continue(())
            };
            let opening = Context::search(&options, Some(&mut keep), |cx| {
                self.game.0.solve(Program::default(), None, cx)
            });
            split.stats.add(&opening.stats);
            split.stop = match opening.end {
                End::Stopped(Stop::States) if runs == OPENING_RUNS => None,
                End::Stopped(stop) => Some(stop),
                _ => None,
            };
        }
        stored::<P>(split)
    }

    fn work(&self, part: &Part, limits: Limits) -> Result<Worked, String> {
        let whole = json!({ "functions": part.tree, "floor": part.lower_bound.unwrap_or(0) });
        let part = serde_json::from_value(whole)
            .map_err(|error| format!("the part is not a partial program: {error}"))?;
        let worked = self.game.0.work(&part, limits);
        match &worked.stop {
            Some(Stop::Failed(failure)) => Err(failure.to_string()),
            _ => Ok(stored::<P>(worked)),
        }
    }
}
