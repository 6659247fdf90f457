//! The one iterator over all the algorithms.

use std::fmt;

use super::beam::Beam;
use super::best_first::{BestFirst, Order};
use super::bounds::Bounds;
use super::breadth_first::{BreadthFirst, Threads};
use super::depth_first::{DepthFirst, Passes};
use super::solution::SolutionOf;
use super::{Ability, Cost, Dense, InPlace, Packed, Plain, Problem, Solution};
use super::{WithDense, WithInPlace, WithPacked};
use crate::run::{MAX_THREADS, Meter};
use crate::{Limits, Outcome, Stats, Status, Stop};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Algorithm {
    BreadthFirst,
    BestFirst(Order),
    DepthFirst(Passes),
    Beam(usize),
}

pub(super) enum Engine<P: Problem, A: Ability<P>> {
    BreadthFirst(Box<BreadthFirst<P, A>>),
    BestFirst(Box<BestFirst<P, A>>),
    DepthFirst(Box<DepthFirst<P, A>>),
    Beam(Box<Beam<P, A>>),
}

/// A search of one [`Problem`]: an iterator that yields each goal state once, with one path to it.
///
/// A constructor picks the algorithm. Each builder but `limits` starts the search over. The solver
/// counts as a state each one that it takes up to expand, so a state that is reopened, or met in
/// several passes, counts each time.
#[must_use]
pub struct Solver<P: Problem, A: Ability<P> = Plain> {
    pub(super) problem: P,
    pub(super) algorithm: Algorithm,
    /// The user's bound on cost. That of `bounds` is lower once all cheapest paths are asked for.
    pub(super) max_cost: Option<P::Cost>,
    pub(super) bounds: Bounds<P::Cost>,
    pub(super) meter: Meter,
    /// Made when the search begins.
    pub(super) engine: Option<Engine<P, A>>,
    threads: Option<Threads<P, A>>,
    status: Status,
    /// The engine stands at a goal that has not been yielded.
    at_goal: bool,
    goals: u128,
    first: Option<SolutionOf<P>>,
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

    fn with_ability<A: Ability<P, Key: Send + Sync>>(self) -> Solver<P, A> {
        let Self { problem, algorithm, bounds, meter, threads, .. } = self.afresh();
        let threads = threads.map(Threads::with_ability);
        Solver { threads, ..Solver::with(problem, algorithm, bounds, meter) }
    }

    /// Finds states by their [`Dense`] numbers, in place of hashing.
    pub fn dense(self) -> Solver<P, WithDense>
    where
        P: Dense,
    {
        self.with_ability()
    }

    /// Stores states in their [`Packed`] form.
    pub fn packed(self) -> Solver<P, WithPacked>
    where
        P: Packed,
    {
        self.with_ability()
    }

    /// Makes and unmakes moves [`InPlace`], if the algorithm is one of the depth-first ones.
    pub fn in_place(self) -> Solver<P, WithInPlace>
    where
        P: InPlace<State: Send + Sync>,
    {
        self.with_ability()
    }
}

impl<P: Problem, A: Ability<P>> Solver<P, A> {
    fn with(problem: P, algorithm: Algorithm, bounds: Bounds<P::Cost>, meter: Meter) -> Self {
        let (engine, threads, first, status) = (None, None, None, Status::Searching);
        Self {
            problem,
            algorithm,
            max_cost: bounds.max_cost,
            bounds,
            meter,
            engine,
            threads,
            status,
            at_goal: false,
            goals: 0,
            first,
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
        self.afresh()
    }

    /// Follows no path of more than `moves` moves. If there may be one, the search ends with
    /// [`Stop::Incomplete`], not as exhausted.
    ///
    /// The best-first searches hold the bound against each state's best path, so they may miss a
    /// goal that only a dearer path reaches within the bound.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.bounds.max_depth = Some(moves.min(u32::MAX as usize - 1) as u32);
        self.afresh()
    }

    /// Lets a breadth-first search expand its layers on this many threads. The solutions are those
    /// of one thread. Other algorithms use one thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        P: Sync,
        A::Key: Send + Sync,
    {
        self.threads = (threads > 1).then(|| Threads::new(threads.min(MAX_THREADS)));
        self.afresh()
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
    ///
    /// If a count has passed the first solution by, the search begins again.
    pub fn solve(&mut self) -> Outcome<Solution<P::State, P::Move, P::Cost>> {
        let may_go_on = match &self.status {
            Status::Stopped(stop) => matches!(stop, Stop::Incomplete | Stop::Overflow),
            _ => true,
        };
        if self.goals > 0 && self.first.is_none() && may_go_on {
            self.restart(self.algorithm);
        }
        if self.goals == 0 {
            self.next();
        }
        let Some(first) = self.first.clone() else {
            return match &self.status {
                Status::Stopped(why) => Outcome::Stopped { why: why.clone(), best: None },
                _ => Outcome::Unsolvable,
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
        self.bounds = Bounds::new(self.max_cost, self.bounds.max_depth);
        self.meter.abandon();
    }

    /// What a search has left out and proved holds only for the settings that it began with.
    fn afresh(mut self) -> Self {
        self.restart(self.algorithm);
        self.meter.reset();
        self
    }
}

impl<P: Problem, A: Ability<P>> Iterator for Solver<P, A> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step(Self::solution)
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
