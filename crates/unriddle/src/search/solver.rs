//! The one iterator over all the algorithms.

use std::fmt;

use super::ability::{Ability, Plain};
use super::bounds::Bounds;
use super::engine::{Algorithm, Progress, Threads};
use super::problem::Problem;
use super::solution::{Solution, SolutionOf};
use crate::run::{MAX_THREADS, Meter};
use crate::{Limits, Outcome, Stats, Status, Stop};

/// A search of one [`Problem`]: an iterator that yields each goal state once, with one path to it.
/// Only [`all_paths`](Self::all_paths) and [`k_cheapest`](Self::k_cheapest) yield several.
///
/// A constructor picks the algorithm. Each builder but `limits` starts the search over. The solver
/// counts as a state each one that it takes up to expand, so a state that is reopened, or met in
/// several passes, counts each time.
#[must_use]
pub struct Solver<P: Problem, A: Ability<P> = Plain> {
    pub(super) problem: P,
    /// The user's bound on cost. That of `bounds` is lower once all cheapest paths are asked for.
    pub(super) max_cost: Option<P::Cost>,
    pub(super) bounds: Bounds<P::Cost>,
    pub(super) meter: Meter,
    pub(super) algorithm: Algorithm<P, A>,
    pub(super) threads: Option<Threads<P>>,
    status: Status,
    /// Whether the search has begun.
    is_used: bool,
    /// The engine stands at a goal that has not been yielded.
    at_goal: bool,
    goals: u128,
    /// The cost of the first solution, once that has been built.
    first_cost: Option<P::Cost>,
    /// Whether that solution shows the heuristic to be inadmissible.
    pub(super) is_refuted: bool,
    /// A copy of it, made when the engine moves on.
    first: Option<SolutionOf<P>>,
}

impl<P: Problem, A: Ability<P>> Solver<P, A> {
    #[inline]
    pub(super) fn new(problem: P, algorithm: Algorithm<P, A>) -> Self {
        Self::with(problem, algorithm, Bounds::new(None, None), Meter::new(Limits::none()))
    }

    #[inline]
    pub(super) fn with(
        problem: P,
        algorithm: Algorithm<P, A>,
        bounds: Bounds<P::Cost>,
        meter: Meter,
    ) -> Self {
        Self {
            problem,
            max_cost: bounds.max_cost,
            bounds,
            meter,
            algorithm,
            threads: None,
            status: Status::Searching,
            is_used: false,
            at_goal: false,
            goals: 0,
            first_cost: None,
            is_refuted: false,
            first: None,
        }
    }

    /// Sets the limits, as [`resume`](Self::resume) does.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.resume(limits);
        self
    }

    /// Follows no path that costs more than `cost`. If there was one, the search ends with
    /// [`Stop::Incomplete`], not as exhausted.
    ///
    /// Breadth-first search holds the bound against each state's path of fewest moves, so where
    /// costs differ it may miss a goal within the bound.
    pub fn max_cost(mut self, cost: P::Cost) -> Self {
        self.max_cost = Some(cost);
        self.reset()
    }

    /// Follows no path of more than `moves` moves. If there may be one, the search ends with
    /// [`Stop::Incomplete`], not as exhausted.
    ///
    /// The best-first searches hold the bound against each state's best path, so they may miss a
    /// goal that only a dearer path reaches within the bound.
    /// [`cheapest_within`](Solver::cheapest_within) misses none.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.bounds.max_depth = Some(moves.min(u32::MAX as usize - 1) as u32);
        self.reset()
    }

    /// Lets a breadth-first search, IDA* and iterative deepening use this many threads. The
    /// solutions are those of one thread. Other algorithms, and moves in place, use one thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        P: Sync,
        A::Key: Send + Sync,
    {
        self.threads = (threads > 1).then(|| Threads::new(threads.min(MAX_THREADS)));
        self.algorithm.set_threads(self.threads);
        self.reset()
    }

    /// Lets the search go on after a stop, with new limits whose time and states count from now.
    pub fn resume(&mut self, limits: Limits) {
        self.meter.renew(limits);
        self.status.resume();
        self.algorithm.engine_mut().resume();
    }

    /// Whether the search is live, exhausted or stopped.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// A cost that no solution is below, as far as the search has proved. It is `None` for the
    /// algorithms that prove nothing of cost: depth-first, weighted A*, greedy, beam and all paths.
    ///
    /// It falls to zero if the first solution shows that the heuristic is not admissible.
    pub fn lower_bound(&self) -> Option<P::Cost> {
        let has_run_out =
            matches!(self.status, Status::Exhausted | Status::Stopped(Stop::Incomplete));
        let progress = match self.first_cost {
            Some(cost) if !self.is_refuted => Progress::Solved(cost),
            _ if self.goals > 0 => Progress::Unknown,
            _ if has_run_out => Progress::Exhausted,
            _ => Progress::Searching,
        };
        Some(self.bounds.cap(self.algorithm.engine().lower_bound(&self.problem, progress)?))
    }

    /// The first solution, or `None` if it is proved that there is none. Anything that ends the
    /// search early is an error: a limit, a bound that cut a path off, a negative cost.
    ///
    /// The solution is as good as the constructor says. [`solve`](Self::solve) says what has been
    /// proved of it, which may take a little more work.
    #[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
    pub fn find_path(&mut self) -> Result<Option<Solution<P::State, P::Move, P::Cost>>, Stop> {
        let may_go_on = match &self.status {
            Status::Stopped(stop) => matches!(stop, Stop::Incomplete | Stop::Overflow),
            _ => true,
        };
        if self.goals > 0 && self.first_cost.is_none() && may_go_on {
            self.restart();
        }
        match (&self.first, self.first_cost) {
            (Some(first), _) => Ok(Some(first.clone())),
            (None, Some(_)) => self.algorithm.engine().solution(&self.problem).map(Some),
            _ => match self.next() {
                Some(item) => item.map(Some),
                None => self.ending().map(|()| None),
            },
        }
    }

    /// Searches for the first solution, unless that has been found, and says what is proved of it.
    ///
    /// It is [`Outcome::Optimal`] if it costs no more than the [lower bound](Self::lower_bound).
    /// After a breadth-first search that is so where all moves cost the same. After A* and IDA* it
    /// is only [`Outcome::Found`] if the heuristic overestimates at a state of the solution itself.
    ///
    /// If a count has passed the first solution by, the search begins again.
    pub fn solve(&mut self) -> Outcome<Solution<P::State, P::Move, P::Cost>> {
        self.timed(|solver| {
            let first = match solver.find_path() {
                Ok(Some(first)) => first,
                Ok(None) => return Outcome::Unsolvable,
                Err(why) => return Outcome::Stopped { why, best: None },
            };
            if let Err(why) =
                solver.algorithm.engine_mut().prove(&solver.problem, &mut solver.meter)
            {
                solver.status = Status::Stopped(why.clone());
                return Outcome::Stopped { why, best: Some(first) };
            }
            match solver.lower_bound() {
                Some(bound) if first.cost() <= bound => Outcome::Optimal(first),
                _ => Outcome::Found(first),
            }
        })
    }

    /// Searches to the end without building paths, and gives the number of solutions that the
    /// iterator would yield, those already yielded included. After a stop,
    /// [`solutions_found`](Self::solutions_found) has the number so far, and resuming goes on with
    /// the count.
    pub fn count_solutions(&mut self) -> Result<u128, Stop> {
        self.timed(|solver| while solver.step(false).is_some() {});
        self.ending().map(|()| self.goals)
    }

    /// The number of solutions that have been yielded or counted.
    pub fn solutions_found(&self) -> u128 {
        self.goals
    }

    fn ending(&self) -> Result<(), Stop> {
        match &self.status {
            Status::Stopped(stop) => Err(stop.clone()),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_at_rest = self.meter.start_clock();
        let result = work(self);
        if was_at_rest {
            self.meter.stop_clock();
        }
        result
    }

    /// Goes to the next goal and, if it `builds`, gives the path to it. If that fails, the goal is kept.
    pub(super) fn step(&mut self, builds: bool) -> Option<Result<Option<SolutionOf<P>>, Stop>> {
        let mut status = std::mem::take(&mut self.status);
        let item = status.step(|| {
            let (problem, bounds, meter) = (&self.problem, &mut self.bounds, &mut self.meter);
            let engine = self.algorithm.engine_mut();
            self.is_used = true;
            if !self.at_goal {
                if self.first_cost.is_some() && self.first.is_none() {
                    self.first = Some(engine.solution(problem)?);
                }
                if !builds {
                    engine.count_rest(problem, bounds, &mut self.goals, meter)?;
                }
                if !engine.advance(problem, bounds, meter)? {
                    return bounds.verdict().map(|()| None);
                }
                self.at_goal = true;
            }
            let solution = if builds { Some(engine.solution(problem)?) } else { None };
            if let (Some(first), 0) = (&solution, self.goals) {
                (self.first_cost, self.is_refuted) =
                    (Some(first.cost()), engine.is_refuted_by(problem, first));
            }
            (self.at_goal, self.goals) = (false, self.goals.checked_add(1).ok_or(Stop::Overflow)?);
            Ok(Some(solution))
        });
        self.status = status;
        item
    }

    /// Begins again. The statistics and the limits run on.
    pub(super) fn restart(&mut self) {
        self.bounds = Bounds::new(self.max_cost, self.bounds.max_depth);
        if std::mem::take(&mut self.is_used) {
            self.algorithm.engine_mut().reset();
            self.meter.abandon();
        }
        (self.status, self.at_goal, self.goals) = (Status::Searching, false, 0);
        (self.first_cost, self.is_refuted, self.first) = (None, false, None);
    }

    /// Begins again, with the statistics at zero. What a search has left out and proved holds only
    /// for the settings that it began with.
    pub(super) fn reset(mut self) -> Self {
        self.restart();
        self.meter.reset();
        self
    }
}

impl<P: Problem, A: Ability<P>> Iterator for Solver<P, A> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.timed(|solver| solver.step(true))?.transpose()
    }
}

impl<P: Problem, A: Ability<P>> fmt::Debug for Solver<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("status", &self.status)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
