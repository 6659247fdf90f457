//! The search in buckets, against Bellman-Ford on small graphs and Dijkstra on large ones.

use proptest::prelude::*;
use unriddle::search::{BucketSolver, Packed, Problem, Solver, Successors};
use unriddle::{Limits, Outcome, Stop};

use crate::graph::{Graph, graphs};

/// A graph whose keys lie so far apart that their differences have every length.
struct Spread<'a>(&'a Graph);

impl Problem for Spread<'_> {
    type State = usize;
    type Move = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn successors(&self, vertex: &usize, next: &mut impl Successors<Self>) {
        self.0.successors(vertex, next);
    }

    fn is_goal(&self, vertex: &usize) -> bool {
        self.0.is_goal(vertex)
    }

    fn estimate(&self, vertex: &usize) -> u32 {
        self.0.estimate(vertex)
    }
}

const KEYS: [u128; 8] = [0, 127, 255, (1 << 56) + 254, (2 << 56) + 254, 1 << 64, 1 << 127, !0];

impl Packed for Spread<'_> {
    type Key = u128;

    fn pack(&self, &vertex: &usize) -> u128 {
        KEYS[vertex]
    }

    fn unpack(&self, key: u128) -> usize {
        KEYS.binary_search(&key).unwrap()
    }
}

proptest! {
    #[test]
    fn a_consistent_estimate_gives_the_least_cost(mut graph in graphs(), percent in 0..=100u32) {
        let share = |cost: Option<u32>| cost.map_or(u32::MAX, |cost| cost * percent / 100);
        graph.estimates = graph.costs_to_goals().map(share).to_vec();
        match BucketSolver::new(Spread(&graph)).solve() {
            Outcome::Optimal(path) => {
                graph.assert_is_path(&path);
                prop_assert_eq!(Some(path.cost()), graph.least_cost());
            }
            other => prop_assert_eq!((other, graph.least_cost()), (Outcome::Unsolvable, None)),
        }
    }

    #[test]
    fn an_inconsistent_estimate_never_gives_a_wrong_proof(graph in graphs()) {
        let mut solver = BucketSolver::new(Spread(&graph));
        match solver.solve() {
            Outcome::Optimal(path) => prop_assert_eq!(Some(path.cost()), graph.least_cost()),
            Outcome::Stopped { why: Stop::Failed(_), best: None } => {}
            other => prop_assert_eq!((other, graph.least_cost()), (Outcome::Unsolvable, None)),
        }
        prop_assert!(solver.lower_bound() <= graph.least_cost().map_or(u64::MAX, u64::from));
    }
}

#[test]
fn a_goal_with_an_estimate_proves_nothing() {
    let graph = Graph::new(&[(0, 1, 1)], 1, &[0, 5]);
    assert!(matches!(BucketSolver::new(Spread(&graph)).solve(), Outcome::Found(_)));
}

/// Numbers below a prime, joined by three affine maps, so that layers are large and overlap.
#[derive(Clone, Copy)]
struct Affine {
    prime: u64,
    goal: u64,
}

impl Problem for Affine {
    type State = u64;
    type Move = u64;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }

    fn successors(&self, &number: &u64, next: &mut impl Successors<Self>) {
        for (factor, cost) in [(2, 1), (3, 1), (7919, 2)] {
            next.push(factor, (number * factor + 1) % self.prime, cost);
        }
    }

    fn is_goal(&self, &number: &u64) -> bool {
        number == self.goal
    }
}

impl Packed for Affine {
    type Key = u64;

    fn pack(&self, &number: &u64) -> u64 {
        number << 20
    }

    fn unpack(&self, key: u64) -> u64 {
        key >> 20
    }
}

#[test]
fn every_state_is_expanded_once_on_any_number_of_threads() {
    let prime = 200_003;
    let mut plain = Solver::dijkstra(Affine { prime, goal: prime });
    assert_eq!(plain.solve(), Outcome::Unsolvable);
    for threads in [1, 3] {
        let mut solver = BucketSolver::new(Affine { prime, goal: prime }).threads(threads);
        assert_eq!(solver.solve(), Outcome::Unsolvable);
        assert_eq!(solver.stats().states, plain.stats().states);
    }
}

#[test]
fn the_path_is_the_cheapest_and_does_not_depend_on_the_threads() {
    for goal in [0, 1, 12_345, 99_990] {
        let problem = Affine { prime: 99_991, goal };
        let [one, three] = [1, 3].map(|it| BucketSolver::new(problem).threads(it).solve());
        assert_eq!(one, three);
        let Outcome::Optimal(path) = one else { panic!("{one:?}") };
        assert_eq!(path.cost(), Solver::dijkstra(problem).solve().solution().unwrap().cost());
    }
}

#[test]
fn a_stopped_search_keeps_to_its_limits_and_gives_a_true_bound() {
    let problem = Affine { prime: 99_991, goal: 12_345 };
    let least = Solver::dijkstra(problem).solve().solution().unwrap().cost();
    let mut solver = BucketSolver::new(problem).limits(Limits::none().states(777));
    assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::States, best: None });
    assert_eq!(solver.stats().states, 777);
    assert!((1..=least.into()).contains(&solver.lower_bound()));

    let mut solver = BucketSolver::new(problem).threads(2).limits(Limits::none().memory(50_000));
    assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::Memory, best: None });
    assert!(solver.stats().memory <= 50_000);
}

#[cfg(feature = "disk")]
#[test]
fn old_layers_on_disk_make_room_and_give_the_same_path() {
    /// A square, from corner to corner. Its layers are small, so that they are most of the memory.
    struct Square;

    impl Problem for Square {
        type State = (u64, u64);
        type Move = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = (u64, u64)> {
            [(0, 0)]
        }

        fn successors(&self, &(x, y): &(u64, u64), next: &mut impl Successors<Self>) {
            let steps = [(x + 1, y), (x, y + 1)].into_iter();
            steps.filter(|&(x, y)| x.max(y) <= 400).for_each(|cell| next.push((), cell, 1));
        }

        fn is_goal(&self, &cell: &(u64, u64)) -> bool {
            cell == (400, 400)
        }

        fn estimate(&self, &(x, y): &(u64, u64)) -> u32 {
            (800 - x - y) as u32
        }
    }

    impl Packed for Square {
        type Key = u64;

        fn pack(&self, &(x, y): &(u64, u64)) -> u64 {
            x << 40 | y
        }

        fn unpack(&self, key: u64) -> (u64, u64) {
            (key >> 40, key % (1 << 40))
        }
    }

    let mut ample = BucketSolver::new(Square);
    let path = ample.solve();
    assert!(matches!(&path, Outcome::Optimal(path) if path.cost() == 800));
    let short = Limits::none().memory(ample.stats().memory / 4 * 3);
    let mut cramped = BucketSolver::new(Square).limits(short);
    assert_eq!(cramped.solve(), Outcome::Stopped { why: Stop::Memory, best: None });
    assert_eq!(cramped.spill_to_disk().solve(), path);
}
