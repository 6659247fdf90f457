//! Running the synthesis engine for a task.

use std::ops::ControlFlow;

use unriddle::Limits;
use unriddle::synth::{Game, Genetics, Part, Program, Solver, Worked};

use super::Programmable;
use crate::puzzle::{Breeding, End, Found, Searched, Task};

/// The engine with its game's type erased, so that a level can choose that type by its size.
/// Only whole searches cross this boundary.
pub trait Engine: Send + Sync {
    /// Searches among the programs that begin with `given`. It hands each better one to `found`,
    /// and after the first it goes on for at most `polish` runs, if that is set.
    fn solve(
        &self,
        task: &Task,
        given: Program,
        polish: Option<u64>,
        found: &mut dyn FnMut(&Program) -> ControlFlow<()>,
    ) -> Solved;

    fn split(&self, parts: usize, limits: Limits) -> Worked;

    fn work(&self, part: &Part, limits: Limits) -> Worked;
}

pub struct Solved {
    pub searched: Searched,
    pub best: Option<Program>,
    pub attempt: Option<Program>,
}

impl<G: Game + Send> Engine for G {
    fn solve(
        &self,
        task: &Task,
        given: Program,
        polish: Option<u64>,
        found: &mut dyn FnMut(&Program) -> ControlFlow<()>,
    ) -> Solved {
        let solver = match task.algorithm {
            "exact" => Solver::exact(self),
            "beam" => Solver::beam(self),
            "anneal" => Solver::anneal(self),
            "genetic" => Solver::genetic(self),
            _ => Solver::auto(self),
        };
        let solver = solver.extending(given).genetics(genetics(task.breeding));
        let mut solver = solver.threads(task.threads).seed(task.seed).limits(task.limits.clone());
        let mut best = None;
        let end = loop {
            let program = match solver.next() {
                None => break End::Exhausted,
                Some(Err(stop)) => break End::Stopped(stop),
                Some(Ok(program)) => program,
            };
            if let Some(runs) = polish.filter(|_| best.is_none()) {
                let left = task.limits.after(&solver.stats());
                let runs = runs.min(left.state_limit().unwrap_or(runs));
                solver.resume(left.states(runs));
            }
            let is_shortest = program.len() == solver.lower_bound();
            if found(best.insert(program)).is_break() {
                break if is_shortest { End::Exhausted } else { End::Enough };
            }
        };
        let is_unsolvable = end == End::Exhausted && best.is_none();
        let mut searched = Searched::new(end, solver.stats());
        let bound = solver.lower_bound() as u64;
        searched.lower_bound = (bound > 0 && !is_unsolvable).then_some(bound);
        let attempt = solver.best_attempt().filter(|_| best.is_none() && !is_unsolvable);
        Solved { searched, best, attempt }
    }

    fn split(&self, parts: usize, limits: Limits) -> Worked {
        Part::split(self, parts, limits)
    }

    fn work(&self, part: &Part, limits: Limits) -> Worked {
        part.work(self, limits)
    }
}

fn genetics(breeding: Breeding) -> Genetics {
    let genetics = Genetics::default();
    let genetics = breeding.population.map_or(genetics, |size| genetics.population(size));
    let genetics = breeding.crossover_rate.map_or(genetics, |rate| genetics.crossover_rate(rate));
    breeding.mutation_rate.map_or(genetics, |rate| genetics.mutation_rate(rate))
}

/// [`Puzzle::search`](crate::puzzle::Puzzle::search) for a level.
pub fn search<L: Programmable>(level: &L, task: &Task, found: Found<'_>) -> Searched {
    if let Some(cause) = level.obstacle() {
        return Searched::impossible(cause);
    }
    let mut found = |program: &Program| found(L::write(program));
    let Solved { mut searched, attempt, .. } =
        level.engine().solve(task, Program::default(), None, &mut found);
    if let Some(attempt) = attempt {
        searched.details.insert("attempt".to_owned(), L::write(&attempt).into());
    }
    searched
}
