//! The one iterator over all the algorithms.

use std::fmt;

use super::beam::Beam;
use super::best_first::{BestFirst, Order};
use super::bounds::Bounds;
use super::breadth_first::{BreadthFirst, Spread};
use super::depth_first::{DepthFirst, Passes};
use super::solution::SolutionOf;
use super::{Cost, Dense, Hooks, InPlace, Packed, Plain, Problem, Solution};
use super::{WithDense, WithInPlace, WithPacked};
use crate::run::Meter;
use crate::{Limits, Outcome, Stats, Status, Stop};

const MOST_THREADS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Algorithm {
    BreadthFirst,
    BestFirst(Order),
    DepthFirst(Passes),
    Beam(usize),
}

pub(super) enum Engine<P: Problem, H: Hooks<P>> {
    BreadthFirst(Box<BreadthFirst<P, H>>),
    BestFirst(Box<BestFirst<P, H>>),
    DepthFirst(Box<DepthFirst<P, H>>),
    Beam(Box<Beam<P, H>>),
}

/// A search of one [`Problem`]: an iterator that yields each goal state once, with one path to it.
///
/// A constructor picks the algorithm, and builder methods, called before the search begins, set it
/// up. It counts as a state each one that it takes up to expand, so a state that is reopened, or
/// met in several passes, counts each time.
#[must_use]
pub struct Solver<P: Problem, H: Hooks<P> = Plain> {
    pub(super) problem: P,
    pub(super) algorithm: Algorithm,
    pub(super) bounds: Bounds<P::Cost>,
    /// The caller's bound on cost, while `cheapest_paths` has put its own in `bounds`.
    pub(super) own_max_cost: Option<Option<P::Cost>>,
    pub(super) meter: Meter,
    /// Made when the search begins.
    pub(super) engine: Option<Engine<P, H>>,
    threads: Option<(usize, Spread<P, H>)>,
    status: Status,
    /// The engine stands at a goal that has not been yielded.
    at_goal: bool,
    goals: u128,
    pub(super) first: Option<SolutionOf<P>>,
}

impl<P: Problem> Solver<P> {
    /// Breadth-first search. Goals come in the order of their fewest moves, whatever those cost.
    pub fn bfs(problem: P) -> Self {
        Self::new(problem, Algorithm::BreadthFirst)
    }

    /// Depth-first search, which tries successors in the order given and enters no state twice.
    ///
    /// Under a bound, or with [`PathCheck::Off`](super::PathCheck::Off), it keeps only its path.
    pub fn dfs(problem: P) -> Self {
        Self::new(problem, Algorithm::DepthFirst(Passes::One))
    }

    /// Dijkstra's algorithm. Goals come cheapest first, and the estimate is not used.
    pub fn dijkstra(problem: P) -> Self {
        Self::new(problem, Algorithm::BestFirst(Order::Dijkstra))
    }

    /// A*. Goals come cheapest first, provided that the estimate never overshoots.
    pub fn astar(problem: P) -> Self {
        Self::new(problem, Algorithm::BestFirst(Order::AStar))
    }

    /// A* with the estimate multiplied by `weight`, which counts as 1 if it is less. If the
    /// estimate never overshoots, the first solution costs at most `weight` times the least.
    pub fn weighted_astar(problem: P, weight: f64) -> Self {
        Self::new(problem, Algorithm::BestFirst(Order::Weighted(weight.max(1.0))))
    }

    /// Greedy best-first search, which follows the estimate alone.
    pub fn greedy(problem: P) -> Self {
        Self::new(problem, Algorithm::BestFirst(Order::Greedy))
    }

    /// IDA*: the goals of A*, in the memory of one path. It suits spaces with few ways to a state.
    pub fn ida_star(problem: P) -> Self {
        Self::new(problem, Algorithm::DepthFirst(Passes::IdaStar))
    }

    /// Iterative deepening: the goals of Dijkstra's algorithm, in the memory of one path. It
    /// deepens by cost, which is by moves where all cost the same.
    pub fn iterative_deepening(problem: P) -> Self {
        Self::new(problem, Algorithm::DepthFirst(Passes::Deepening))
    }

    /// Beam search, which keeps of each layer the `width` states of least cost plus estimate.
    /// If it has dropped any, it ends with [`Stop::Incomplete`].
    pub fn beam(problem: P, width: usize) -> Self {
        Self::new(problem, Algorithm::Beam(width))
    }

    fn new(problem: P, algorithm: Algorithm) -> Self {
        Solver::with(problem, algorithm, Bounds::new(None, None), Meter::new(Limits::none()))
    }

    /// Finds states by their [`Dense`] numbers, in place of hashing.
    pub fn dense(self) -> Solver<P, WithDense>
    where
        P: Dense,
    {
        Solver::with(self.problem, self.algorithm, self.bounds, self.meter)
    }

    /// Stores states in their [`Packed`] form.
    pub fn packed(self) -> Solver<P, WithPacked>
    where
        P: Packed,
    {
        Solver::with(self.problem, self.algorithm, self.bounds, self.meter)
    }

    /// Makes and unmakes moves [`InPlace`], if the algorithm is one of the depth-first ones.
    pub fn in_place(self) -> Solver<P, WithInPlace>
    where
        P: InPlace,
    {
        Solver::with(self.problem, self.algorithm, self.bounds, self.meter)
    }
}

impl<P: Problem, H: Hooks<P>> Solver<P, H> {
    fn with(problem: P, algorithm: Algorithm, bounds: Bounds<P::Cost>, meter: Meter) -> Self {
        let (engine, threads, first, status) = (None, None, None, Status::Searching);
        Self {
            problem,
            algorithm,
            bounds,
            meter,
            engine,
            threads,
            status,
            own_max_cost: None,
            at_goal: false,
            goals: 0,
            first,
        }
    }

    /// Sets the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.meter.renew(limits);
        self
    }

    /// Follows no path that costs more than `cost`. If there was one, the search ends with
    /// [`Stop::Incomplete`], not as exhausted.
    ///
    /// Breadth-first search holds the bound against each state's path of fewest moves, so where
    /// costs differ it may miss a goal within the bound.
    pub fn max_cost(mut self, cost: P::Cost) -> Self {
        self.bounds.max_cost = Some(cost);
        self
    }

    /// Follows no path of more than `moves` moves. If there may be one, the search ends with
    /// [`Stop::Incomplete`], not as exhausted.
    ///
    /// The best-first searches hold the bound against each state's best path, so they may miss a
    /// goal that only a dearer path reaches within the bound.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.bounds.max_depth = Some(moves.min(u32::MAX as usize - 1) as u32);
        self
    }

    /// Lets a breadth-first search expand its layers on this many threads. The solutions are those
    /// of one thread. Other algorithms use one thread.
    ///
    /// Call it after [`dense`](Solver::dense) or [`packed`](Solver::packed), which reset it.
    pub fn threads(mut self, threads: usize) -> Self
    where
        P: Sync,
        P::Cost: Send,
        H::Key: Send + Sync,
    {
        let spread: Spread<P, H> = BreadthFirst::spread;
        self.threads = (threads > 1).then_some((threads.min(MOST_THREADS), spread));
        self
    }

    /// Lets the search go on after a stop, with new limits whose time and states count from now.
    pub fn resume(&mut self, limits: Limits) {
        self.meter.renew(limits);
        self.status.resume();
        if let Some(Engine::BreadthFirst(engine)) = &mut self.engine {
            engine.resume();
        }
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
    /// algorithms that prove nothing of cost: depth-first, weighted A*, greedy and beam.
    pub fn lower_bound(&self) -> Option<P::Cost> {
        if let Algorithm::Beam(_)
        | Algorithm::DepthFirst(Passes::One)
        | Algorithm::BestFirst(Order::Weighted(_) | Order::Greedy) = self.algorithm
        {
            return None;
        }
        let ran_dry = matches!(self.status, Status::Exhausted | Status::Stopped(Stop::Incomplete));
        let bound = match (&self.engine, &self.first) {
            (Some(Engine::BreadthFirst(engine)), _) => engine.lower_bound(),
            (_, Some(first)) => first.cost(),
            _ if ran_dry && self.goals == 0 => P::Cost::MAX,
            (Some(Engine::BestFirst(engine)), _) if self.goals == 0 => {
                engine.lower_bound(&self.problem)
            }
            (Some(Engine::DepthFirst(engine)), _) if self.goals == 0 => engine.lower_bound(),
            _ => P::Cost::ZERO,
        };
        Some(self.bounds.cap(bound))
    }

    /// Searches for the first solution, unless that has been found, and says what is proved of it.
    ///
    /// It is [`Outcome::Optimal`] if it costs no more than the [lower bound](Self::lower_bound).
    /// After a breadth-first search that is so where all moves cost the same.
    pub fn solve(&mut self) -> Outcome<Solution<P::State, P::Move, P::Cost>> {
        if self.goals == 0 {
            self.next();
        }
        let Some(first) = self.first.clone() else {
            return match &self.status {
                Status::Stopped(why) => Outcome::Stopped { why: why.clone(), best: None },
                _ if self.goals == 0 => Outcome::Unsolvable,
                _ => Outcome::Stopped { why: Stop::Incomplete, best: None },
            };
        };
        if let Some(Engine::BreadthFirst(engine)) = &mut self.engine
            && let Err(why) = self.meter.timed(|meter| engine.prove(&self.problem, meter))
        {
            self.status = Status::Stopped(why.clone());
            return Outcome::Stopped { why, best: Some(first) };
        }
        match self.lower_bound() {
            Some(bound) if first.cost() <= bound => Outcome::Optimal(first),
            _ => Outcome::Found(first),
        }
    }

    /// Searches to the end without building paths, and gives the number of goal states, those
    /// already yielded included. After a stop, [`solutions_found`](Self::solutions_found) has the
    /// number so far, and resuming goes on with the count.
    pub fn count_solutions(&mut self) -> Result<u128, Stop> {
        while self.step(|_| Ok(())).is_some() {}
        match &self.status {
            Status::Stopped(stop) => Err(stop.clone()),
            _ => Ok(self.goals),
        }
    }

    /// The number of goal states that have been yielded or counted.
    pub fn solutions_found(&self) -> u128 {
        self.goals
    }

    /// Goes to the next goal and lets `take` have it. If that fails, the goal is kept.
    fn step<T>(
        &mut self,
        take: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<Result<T, Stop>> {
        let mut status = std::mem::take(&mut self.status);
        let item = status.step(|| {
            if !self.at_goal && !self.advance()? {
                return self.bounds.verdict().map(|()| None);
            }
            self.at_goal = true;
            let item = take(self)?;
            (self.at_goal, self.goals) = (false, self.goals + 1);
            Ok(Some(item))
        });
        self.status = status;
        item
    }

    fn advance(&mut self) -> Result<bool, Stop> {
        let (problem, bounds) = (&self.problem, &mut self.bounds);
        let engine = self.engine.get_or_insert_with(|| match self.algorithm {
            Algorithm::BreadthFirst => Engine::BreadthFirst(BreadthFirst::new(self.threads).into()),
            Algorithm::BestFirst(order) => Engine::BestFirst(BestFirst::new(order).into()),
            Algorithm::DepthFirst(passes) => {
                Engine::DepthFirst(DepthFirst::new(passes, bounds).into())
            }
            Algorithm::Beam(width) => Engine::Beam(Beam::new(width).into()),
        });
        self.meter.timed(|meter| match engine {
            Engine::BreadthFirst(engine) => engine.advance(problem, bounds, meter),
            Engine::BestFirst(engine) => engine.advance(problem, bounds, meter),
            Engine::DepthFirst(engine) => engine.advance(problem, bounds, meter),
            Engine::Beam(engine) => engine.advance(problem, bounds, meter),
        })
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Stop> {
        let solution =
            self.meter.timed(|_| match self.engine.as_ref().ok_or(Stop::Incomplete)? {
                Engine::BreadthFirst(engine) => engine.solution(&self.problem),
                Engine::BestFirst(engine) => engine.solution(&self.problem),
                Engine::DepthFirst(engine) => engine.solution(&self.problem),
                Engine::Beam(engine) => engine.solution(&self.problem),
            })?;
        if self.goals == 0 {
            self.first = Some(solution.clone());
        }
        Ok(solution)
    }

    /// Begins again with another algorithm. The statistics and the limits run on.
    pub(super) fn restart(&mut self, algorithm: Algorithm) {
        (self.algorithm, self.engine, self.status) = (algorithm, None, Status::Searching);
        (self.at_goal, self.goals, self.first) = (false, 0, None);
        self.bounds = Bounds::new(self.bounds.max_cost, self.bounds.max_depth);
        self.meter.release(usize::MAX);
    }
}

impl<P: Problem, H: Hooks<P>> Iterator for Solver<P, H> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step(Self::solution)
    }
}

impl<P: Problem, H: Hooks<P>> fmt::Debug for Solver<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("status", &self.status)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
