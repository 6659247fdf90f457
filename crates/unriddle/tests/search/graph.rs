//! Explicit graphs as problems, and plain methods that say what the answers are.

use proptest::prelude::*;
use unriddle::search::{Cost, Dense, InPlace, Packed, Problem, Solution, Solver, Successors};

/// A move is the number of its edge.
#[derive(Clone, Debug)]
pub struct Graph<C = u32> {
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
}

pub type Path = Solution<usize, usize, u32>;
pub type Constructor<P> = fn(P) -> Solver<P>;

/// The algorithms that yield goals cheapest first.
pub fn exact<P: Problem>() -> [Constructor<P>; 4] {
    [Solver::dijkstra, Solver::astar, Solver::ida_star, Solver::iterative_deepening]
}

/// Every algorithm, with a beam that is wide enough for the tests' graphs.
pub fn all<P: Problem>() -> Vec<Constructor<P>> {
    let others: [Constructor<P>; 5] = [
        Solver::bfs,
        Solver::dfs,
        Solver::greedy,
        |problem| Solver::weighted_astar(problem, 2.5),
        |problem| Solver::beam(problem, 100),
    ];
    exact().into_iter().chain(others).collect()
}

impl<C: Cost> Graph<C> {
    /// From vertex 0 to `goal`. Vertices beyond `estimates` have zero.
    pub fn new(edges: &[(usize, usize, C)], goal: usize, estimates: &[C]) -> Self {
        let (edges, estimates) = (edges.to_vec(), estimates.to_vec());
        Self { edges, starts: vec![0], goals: vec![goal], estimates }
    }

    fn leaving(&self, vertex: usize) -> impl Iterator<Item = (usize, usize, C)> {
        let edges = self.edges.iter().enumerate().filter(move |(_, edge)| edge.0 == vertex);
        edges.map(|(number, &(_, to, cost))| (number, to, cost))
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    type Move = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn successors(&self, &vertex: &usize, next: &mut impl Successors<Self>) {
        self.leaving(vertex).for_each(|(number, to, cost)| next.push(number, to, cost));
    }

    fn is_goal(&self, vertex: &usize) -> bool {
        self.goals.contains(vertex)
    }

    fn estimate(&self, &vertex: &usize) -> C {
        self.estimates.get(vertex).copied().unwrap_or(C::ZERO)
    }
}

impl Dense for Graph {
    fn index(&self, vertex: &usize) -> usize {
        vertex * 700
    }

    fn state(&self, index: usize) -> usize {
        index / 700
    }
}

impl Packed for Graph {
    type Key = u8;

    fn pack(&self, &vertex: &usize) -> u8 {
        !(vertex as u8)
    }

    fn unpack(&self, key: u8) -> usize {
        (!key).into()
    }
}

impl InPlace for Graph {
    fn moves(&self, &at: &usize, _: u32, _: Option<&usize>, mut next: impl FnMut(usize, u32, u32)) {
        self.leaving(at).for_each(|(number, to, cost)| next(number, cost, self.estimate(&to)));
    }

    fn make(&self, vertex: &mut usize, &edge: &usize) {
        *vertex = self.edges[edge].1;
    }

    fn unmake(&self, vertex: &mut usize, &edge: &usize) {
        *vertex = self.edges[edge].0;
    }
}

pub const VERTICES: usize = 8;

pub fn bellman_ford(
    edges: impl Iterator<Item = (usize, usize, u32)> + Clone,
    sources: &[usize],
) -> [Option<u32>; VERTICES] {
    let mut costs = std::array::from_fn(|vertex| sources.contains(&vertex).then_some(0));
    for (from, to, cost) in (0..VERTICES).flat_map(|_| edges.clone()) {
        costs[to] = costs[to].into_iter().chain(costs[from].map(|so_far| so_far + cost)).min();
    }
    costs
}

impl Graph {
    pub fn costs_from_starts(&self) -> [Option<u32>; VERTICES] {
        bellman_ford(self.edges.iter().copied(), &self.starts)
    }

    pub fn moves_from_starts(&self) -> [Option<u32>; VERTICES] {
        bellman_ford(self.edges.iter().map(|&(from, to, _)| (from, to, 1)), &self.starts)
    }

    pub fn costs_to_goals(&self) -> [Option<u32>; VERTICES] {
        bellman_ford(self.edges.iter().map(|&(from, to, cost)| (to, from, cost)), &self.goals)
    }

    /// Each goal that has a value in `values`, after that value, lowest first.
    pub fn goals_by(&self, values: [Option<u32>; VERTICES]) -> Vec<(u32, usize)> {
        let goals = (0..VERTICES).filter(|vertex| self.goals.contains(vertex));
        sorted(goals.filter_map(|goal| Some((values[goal]?, goal))))
    }

    pub fn least_cost(&self) -> Option<u32> {
        self.goals_by(self.costs_from_starts()).first().map(|&(cost, _)| cost)
    }

    /// The states, moves and cost of every path to a goal that repeats no vertex.
    pub fn simple_paths(&self) -> Vec<(Vec<usize>, Vec<usize>, u32)> {
        let starts = (0..VERTICES).filter(|vertex| self.starts.contains(vertex));
        let mut open: Vec<_> = starts.map(|start| (vec![start], vec![], 0)).collect();
        let mut paths = Vec::new();
        while let Some((states, moves, cost)) = open.pop() {
            let last = states[moves.len()];
            for (edge, to, step) in self.leaving(last).filter(|(_, to, _)| !states.contains(to)) {
                open.push((
                    [&states[..], &[to]].concat(),
                    [&moves[..], &[edge]].concat(),
                    cost + step,
                ));
            }
            paths.extend(self.goals.contains(&last).then_some((states, moves, cost)));
        }
        paths
    }

    pub fn assert_is_path(&self, path: &Path) {
        assert!(self.starts.contains(&path.states()[0]) && self.goals.contains(path.goal()));
        let edges = path.moves().iter().map(|&number| self.edges[number]);
        let ends = path.states().windows(2).map(|pair| (pair[0], pair[1]));
        assert!(edges.clone().map(|(from, to, _)| (from, to)).eq(ends));
        assert_eq!(edges.map(|(_, _, cost)| cost).sum::<u32>(), path.cost());
    }
}

/// A path in the form of [`Graph::simple_paths`].
pub fn parts(path: &Path) -> (Vec<usize>, Vec<usize>, u32) {
    (path.states().to_vec(), path.moves().to_vec(), path.cost())
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

/// Graphs with loops, twin edges, free edges, and costs on both sides of the frontier's ring of
/// buckets. The estimates never overshoot, and are seldom consistent.
pub fn graphs() -> impl Strategy<Value = Graph> {
    let cost = prop_oneof![4 => 0..4u32, 1 => 0..150u32];
    let edges = prop::collection::vec((0..VERTICES, 0..VERTICES, cost), 0..24);
    let vertices = |count| prop::collection::vec(0..VERTICES, count);
    let percents = prop::array::uniform8(0..=100u32);
    (edges, vertices(1..3), vertices(0..4), percents).prop_map(
        |(edges, starts, goals, percents)| {
            let graph = Graph { edges, starts, goals, estimates: Vec::new() };
            let shares = graph.costs_to_goals().into_iter().zip(percents);
            let estimates =
                shares.map(|(cost, percent)| cost.unwrap_or(200) * percent / 100).collect();
            Graph { estimates, ..graph }
        },
    )
}
