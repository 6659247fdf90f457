//! The search for the highest value, against brute force.

use proptest::prelude::*;
use unriddle::search::{Maximiser, PathCheck, Problem, Solution, from_fn};
use unriddle::{Limits, Outcome, Stop};

use crate::graph::{Graph, VERTICES, graphs};
use crate::interruptions::{paces, seeded};

type Path = Solution<usize, usize, i32>;

/// The same graph, where each move gains `loss` less.
fn lowered(graph: &Graph, loss: i32) -> Graph<i32> {
    let edges =
        graph.edges.iter().map(|&(from, to, cost)| (from, to, cost as i32 - loss)).collect();
    Graph { edges, starts: graph.starts.clone(), goals: graph.goals.clone(), estimates: Vec::new() }
}

/// The moves and the value of each simple path, with `loss` taken off each move.
fn values(graph: &Graph, loss: i32, horizon: usize) -> Vec<(Vec<usize>, i32)> {
    let paths = graph.simple_paths().into_iter().filter(|path| path.1.len() <= horizon);
    paths.map(|(_, moves, cost)| (moves.clone(), cost as i32 - loss * moves.len() as i32)).collect()
}

fn assert_improve_among(paths: &[Path], known: &[(Vec<usize>, i32)]) {
    assert!(paths.is_sorted_by(|earlier, later| earlier.cost() < later.cost()));
    assert!(paths.iter().all(|path| known.contains(&(path.moves().to_vec(), path.cost()))));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn ever_better_paths_end_with_the_best(
        mut graph in graphs(),
        (is_acyclic, has_table) in any::<(bool, bool)>(),
        (loss, horizon) in (0..4, prop::option::of(0..5usize)),
        slack in prop::option::of(prop::array::uniform8(0..3)),
        threads in prop_oneof![9 => Just(1), 1 => 2..4usize],
        pace in paces(),
    ) {
        graph.edges.retain(|&(from, to, _)| !is_acyclic || from < to);
        let (gains, known) = (lowered(&graph, loss), values(&graph, loss, horizon.unwrap_or(VERTICES)));
        let best = known.iter().map(|path| path.1).max();
        let most_from: [i32; VERTICES] = std::array::from_fn(|start| {
            let paths = values(&Graph { starts: vec![start], ..graph.clone() }, loss, VERTICES);
            paths.iter().map(|path| path.1).max().unwrap_or(-1000) + slack.map_or(0, |slack| slack[start])
        });
        macro_rules! check {
            ($new:expr) => {{
                let search = horizon.into_iter().fold($new.threads(threads), Maximiser::horizon);
                let mut search = if has_table { search.table() } else { search };
                let (paths, ending) = pace.collect(&mut search, Maximiser::resume);
                assert_improve_among(&paths, &known);
                prop_assert_eq!((paths.last().map(Path::cost), ending), (best, Ok(())));
                prop_assert_eq!(search.solve(), paths.last().cloned().map_or(Outcome::Unsolvable, Outcome::Optimal));
            }};
        }
        match slack {
            Some(_) => check!(Maximiser::branch_and_bound(&gains, |&at: &usize| most_from[at])),
            None => check!(Maximiser::exhaustive(&gains)),
        }
    }

    #[test]
    fn a_stop_keeps_the_best_path_so_far_and_proves_nothing(graph in graphs(), pace in paces()) {
        let (gains, known) = (lowered(&graph, 1), values(&graph, 1, VERTICES));
        let (mut search, mut so_far) = (Maximiser::exhaustive(&gains), None);
        let best = pace.finish(|limits| {
            search.resume(limits);
            let outcome = search.solve();
            let value = outcome.clone().solution().map(|path| path.cost());
            assert!(value >= std::mem::replace(&mut so_far, value));
            outcome.into_result()
        });
        prop_assert_eq!(best.unwrap().map(|path| path.cost()), known.iter().map(|path| path.1).max());
    }

    #[test]
    fn a_beam_gives_true_paths_and_if_it_is_wide_the_best_at_its_horizon(
        mut graph in graphs(), is_acyclic: bool, width in 1..12usize, horizon in 0..6usize, pace in paces(),
    ) {
        graph.edges.retain(|&(from, to, _)| !is_acyclic || from < to);
        let (gains, known) = (lowered(&graph, 1), values(&graph, 1, horizon));
        let mut beam = Maximiser::beam(&gains, width, |_: &usize| 0).horizon(horizon);
        let (paths, ending) = pace.collect(&mut beam, Maximiser::resume);
        assert_improve_among(&paths, &known);
        prop_assert_eq!(ending, Err(Stop::Incomplete));
        if is_acyclic && width >= VERTICES {
            prop_assert_eq!(paths.last().map(Path::cost), known.iter().map(|path| path.1).max());
        }
    }
}

/// Walks between two corners of a square of junctions, which gain 1 for each step.
fn walks(side: u8) -> impl Problem<State = (u8, u8), Move = (), Cost = u32> + Sync {
    from_fn(
        (0, 0),
        move |&(x, y): &(u8, u8), next| {
            let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            around
                .into_iter()
                .filter(|at| at.0.max(at.1) < side)
                .for_each(|at| next.push((), at, 1));
        },
        move |&at| at == (side - 1, side - 1),
    )
}

#[test]
fn threads_visit_each_path_once_whatever_stops_them() {
    let mut alone = Maximiser::exhaustive(walks(5));
    // A walk between opposite corners of an odd square can take in every junction.
    assert!(matches!(alone.solve(), Outcome::Optimal(path) if path.cost() == 24));
    for (threads, stride) in [(2, u64::MAX), (5, u64::MAX), (3, 7000)] {
        let mut search = Maximiser::exhaustive(walks(5)).threads(threads);
        while let Outcome::Stopped { .. } = search.solve() {
            search.resume(Limits::none().states(stride));
        }
        assert!(matches!(search.solve(), Outcome::Optimal(path) if path.cost() == 24));
        assert_eq!(search.stats().states, alone.stats().states);
    }
}

#[test]
fn a_cycle_that_comes_after_many_paths_without_one_is_not_gone_round() {
    // A ladder of 2^14 paths, beside a chain whose end leads back into it at a gain.
    let ladder = (1..15).flat_map(|at| [(at, at + 1, 1), (at, at + 1, 2)]);
    let chain = (100..300).map(|at| (at, at + 1, 0));
    for (exit, best) in [(0, 28), (40, 40)] {
        let joints = [(0, 100, 0), (0, 1, 0), (300, 15, exit), (300, 298, 7)];
        let graph =
            Graph::new(&Vec::from_iter(ladder.clone().chain(chain.clone()).chain(joints)), 15, &[]);
        let mut search = Maximiser::exhaustive(&graph).limits(Limits::none().states(100_000));
        assert!(matches!(search.solve(), Outcome::Optimal(path) if path.cost() == best));
    }
}

#[test]
fn a_table_makes_a_search_of_many_paths_one_of_few_states() {
    let stairs = from_fn(
        0u32,
        |&n, next| (n + 1..=(n + 2).min(200)).for_each(|to| next.push((), to, (to - n).pow(2))),
        |&n| n == 200,
    );
    let mut search = Maximiser::exhaustive(stairs).table().limits(Limits::none().states(100_000));
    assert!(matches!(search.solve(), Outcome::Optimal(path) if path.cost() == 400));
}

#[test]
fn a_path_that_refutes_the_upper_bound_is_not_called_optimal() {
    let graph = Graph::new(&[(0, 1, 5), (1, 2, 5)], 2, &[]);
    let outcome = Maximiser::branch_and_bound(&graph, |_: &usize| 1).solve();
    assert!(matches!(outcome, Outcome::Found(path) if path.cost() == 10));
}

#[test]
fn states_repeat_only_where_the_problem_allows_it_and_values_never_wrap() {
    let laps =
        |check| from_fn(0, |&n, next| next.push((), 1 - n, 100u8), |_| true).with_path_check(check);
    let value =
        |mut search: Maximiser<_>| search.solve().into_result().map(|best| best.unwrap().cost());
    assert_eq!(value(Maximiser::exhaustive(laps(PathCheck::Whole))), Ok(100));
    assert_eq!(value(Maximiser::exhaustive(laps(PathCheck::Off)).horizon(2)), Ok(200));
    assert_eq!(value(Maximiser::exhaustive(laps(PathCheck::Off))), Err(Stop::Overflow));
}
