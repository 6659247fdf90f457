//! The choice of a solver's algorithm and ability.

use super::ability::{Ability, WithDense, WithInPlace, WithPacked};
use super::adapters::Bidirectional;
use super::engine::{Algorithm, Order, Passes, Purpose};
use super::hooks::{Dense, InPlace, Packed};
use super::problem::Problem;
use super::solver::Solver;

impl<P: Problem> Solver<P> {
    /// Breadth-first search. Goals come in the order of their fewest moves, whatever those cost.
    pub fn bfs(problem: P) -> Self {
        Self::new(problem, Algorithm::breadth_first())
    }

    /// Depth-first search, which tries successors in the order given and enters no state twice.
    ///
    /// Under a bound, or with [`PathCheck::Off`](super::PathCheck::Off), it keeps only its path and
    /// a table of the goals that it has yielded. [`all_paths`](Self::all_paths) keeps no table.
    pub fn dfs(problem: P) -> Self {
        Self::new(problem, Algorithm::depth_first(Passes::One))
    }

    /// Dijkstra's algorithm. Goals come cheapest first, and the heuristic is not used.
    pub fn dijkstra(problem: P) -> Self {
        Self::best_first(problem, Order::Dijkstra)
    }

    /// A*. Goals come cheapest first, provided that the [heuristic](Problem::estimate) is admissible.
    pub fn astar(problem: P) -> Self {
        Self::best_first(problem, Order::AStar)
    }

    /// A* with the heuristic multiplied by `weight`, which counts as 1 if it is less. If the
    /// heuristic is admissible, the first solution costs at most `weight` times the least.
    pub fn weighted_astar(problem: P, weight: f64) -> Self {
        Self::best_first(problem, Order::Weighted(weight.max(1.0)))
    }

    /// Greedy best-first search, which follows the heuristic alone.
    pub fn greedy(problem: P) -> Self {
        Self::best_first(problem, Order::Greedy)
    }

    /// IDA*: the goals of A*, in the memory of one path. It suits spaces with few ways to a state.
    pub fn ida_star(problem: P) -> Self {
        Self::new(problem, Algorithm::depth_first(Passes::IdaStar))
    }

    /// Iterative deepening: the goals of Dijkstra's algorithm, in the memory of one path. It
    /// deepens by cost, which is by moves where all cost the same.
    pub fn iterative_deepening(problem: P) -> Self {
        Self::new(problem, Algorithm::depth_first(Passes::Deepening))
    }

    /// Beam search, which keeps of each layer the `width` states of least cost plus estimate.
    /// If it has dropped any, it ends with [`Stop::Incomplete`](crate::Stop::Incomplete).
    pub fn beam(problem: P, width: usize) -> Self {
        Self::new(problem, Algorithm::beam(width))
    }

    /// Every path to a goal that repeats no state, depth first, in the memory of one path.
    ///
    /// A path may go on through a goal to another, and two moves between the same states make two
    /// paths. With a weaker [`path_check`](Problem::path_check), paths may repeat states.
    ///
    /// [`count_solutions`](Self::count_solutions) gives their number. It remembers that number for
    /// each state from which no cycle can be reached, so where there is no cycle it expands each
    /// state once. Elsewhere, and under a bound, it visits each path.
    pub fn all_paths(problem: P) -> Self {
        Self::new(problem, Algorithm::all_paths())
    }

    /// The paths to a goal that repeat no state, cheapest first (Yen's algorithm). `take(k)` gives
    /// the k cheapest. It uses neither the heuristic nor the canonical form.
    pub fn k_cheapest(problem: P) -> Self {
        Self::new(problem, Algorithm::k_cheapest())
    }

    /// The cheapest path of at most `moves` moves to each goal, cheapest first.
    ///
    /// Unlike [`max_depth`](Self::max_depth), that number is part of the question: the outcome and
    /// the lower bound speak of such paths only. It uses neither the heuristic nor the canonical form.
    pub fn cheapest_within(problem: P, moves: usize) -> Self {
        Self::new(problem, Algorithm::within(moves))
    }

    fn best_first(problem: P, order: Order) -> Self {
        Self::new(problem, Algorithm::best_first(order, Purpose::Goals))
    }

    fn with_ability<A: Ability<P, Key: Send + Sync>>(self) -> Solver<P, A> {
        let Self { problem, algorithm, bounds, meter, threads, .. } = self.reset();
        let mut solver = Solver::with(problem, algorithm.with_ability(), bounds, meter);
        solver.threads = threads;
        solver.algorithm.set_threads(threads);
        solver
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

impl<P: Problem, B: Problem<State = P::State, Cost = P::Cost>> Solver<Bidirectional<P, B>> {
    /// Dijkstra's algorithm from both ends, which gives one cheapest path.
    ///
    /// `backward` starts at all the goals of `forward`, and its successors are the states that lead
    /// to a state, with the costs of those moves. Its own goals and moves are not used. The search
    /// looks for no second solution, so the iterator ends with
    /// [`Stop::Incomplete`](crate::Stop::Incomplete) after the first.
    pub fn bidirectional(forward: P, backward: B) -> Self {
        Self::new(Bidirectional { forward, backward }, Algorithm::two_sided())
    }
}
