//! The searches for many paths, from both ends and for all states, against brute force.

use proptest::prelude::*;
use unriddle::search::{Reach, Solver, from_edges, from_neighbours};
use unriddle::{Limits, Outcome, Stop};

use crate::graph::{Constructor, Graph, Path, VERTICES, graphs, parts, sorted};
use crate::interruptions::{paces, seeded};

fn bounded(
    solver: Solver<&Graph>,
    (max_cost, max_depth): (Option<u32>, Option<usize>),
) -> Solver<&Graph> {
    max_depth
        .into_iter()
        .fold(max_cost.into_iter().fold(solver, Solver::max_cost), Solver::max_depth)
}

fn bounds() -> impl Strategy<Value = (Option<u32>, Option<usize>)> {
    (prop::option::weighted(0.3, 0..12u32), prop::option::weighted(0.3, 0..4usize))
}

fn reversed(graph: &Graph) -> Graph {
    let edges = graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
    Graph { edges, starts: graph.goals.clone(), goals: Vec::new(), estimates: Vec::new() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn all_paths_and_the_k_cheapest_are_the_simple_paths_within_the_bounds(
        graph in graphs(), bounds in bounds(), pace in paces(),
    ) {
        let mut expected = sorted(graph.simple_paths());
        let all = expected.len();
        expected.retain(|(_, moves, cost)| {
            *cost <= bounds.0.unwrap_or(u32::MAX) && moves.len() <= bounds.1.unwrap_or(usize::MAX)
        });
        for (new, is_ordered) in [(Solver::all_paths as Constructor<_>, false), (Solver::k_cheapest, true)] {
            let (paths, ending) = pace.collect(&mut bounded(new(&graph), bounds), Solver::resume);
            prop_assert!(!is_ordered || paths.is_sorted_by_key(Path::cost));
            prop_assert_eq!(&sorted(paths.iter().map(parts)), &expected);
            match ending {
                Ok(()) => prop_assert_eq!(paths.len(), all),
                Err(stop) => prop_assert!(stop == Stop::Incomplete && bounds != (None, None)),
            }
        }
    }

    #[test]
    fn paths_are_counted_whatever_was_listed_before(
        mut graph in graphs(), is_acyclic: bool, listed in 0..4usize, pace in paces(),
    ) {
        graph.edges.retain(|&(from, to, _)| !is_acyclic || from < to);
        let mut solver = Solver::all_paths(&graph);
        solver.by_ref().take(listed).for_each(drop);
        let count = pace.finish(|limits| {
            solver.resume(limits);
            solver.count_solutions()
        });
        prop_assert_eq!(count, Ok(graph.simple_paths().len() as u128));
    }

    #[test]
    fn each_goal_gets_its_cheapest_path_within_so_many_moves(
        graph in graphs(), moves in 0..5usize, pace in paces(),
    ) {
        let short = Vec::from_iter(graph.simple_paths().into_iter().filter(|path| path.1.len() <= moves));
        let least = |goal| short.iter().filter(|path| path.0.last() == Some(&goal)).map(|path| path.2).min();
        let (paths, ending) = pace.collect(&mut Solver::cheapest_within(&graph, moves), Solver::resume);
        paths.iter().for_each(|path| graph.assert_is_path(path));
        prop_assert!(ending.is_ok() && paths.is_sorted_by_key(Path::cost));
        prop_assert!(paths.iter().all(|path| path.moves().len() <= moves));
        let found = sorted(paths.iter().map(|path| (path.cost(), *path.goal())));
        prop_assert_eq!(found, graph.goals_by(std::array::from_fn(least)));
    }

    #[test]
    fn a_search_from_both_ends_is_optimal(graph in graphs(), pace in paces()) {
        let (backward, least) = (reversed(&graph), graph.least_cost());
        let mut solver = Solver::bidirectional(&graph, &backward);
        let outcome = pace.finish(|limits| {
            solver.resume(limits);
            let outcome = solver.solve();
            assert!(solver.lower_bound().unwrap() <= least.unwrap_or(u32::MAX));
            assert!(!matches!(outcome, Outcome::Found(_)));
            outcome.into_result()
        });
        let path = outcome.unwrap().inspect(|path| graph.assert_is_path(path));
        prop_assert_eq!(path.map(|path| path.cost()), least);
    }

    #[test]
    fn a_search_from_both_ends_takes_the_fewest_moves_of_one_cost(mut graph in graphs()) {
        graph.edges.iter_mut().for_each(|edge| edge.2 = 1);
        graph.goals.resize(1, 0);
        let backward = reversed(&graph);
        let closures = |graph: &Graph| {
            let Graph { edges, starts, goals, .. } = graph.clone();
            let ends = move |&at: &usize| Vec::from_iter(edges.iter().filter(|edge| edge.0 == at).map(|edge| edge.1));
            from_neighbours(starts[0], ends, move |at| goals.contains(at)).with_starts(starts)
        };
        let path = Solver::bidirectional(closures(&graph), closures(&backward)).find_path().unwrap();
        prop_assert_eq!(path.map(|path| path.cost() as u32), graph.least_cost());
    }

    #[test]
    fn no_bound_makes_an_outcome_stronger_than_the_truth(
        graph in graphs(), bounds in bounds(), states in 0..20u64,
    ) {
        let (backward, least, limits) = (reversed(&graph), graph.least_cost(), Limits::none().states(states));
        let both = bounds.0.into_iter().fold(Solver::bidirectional(&graph, &backward), Solver::max_cost);
        let mut both = bounds.1.into_iter().fold(both, Solver::max_depth).limits(limits.clone());
        let mut results = vec![(both.solve(), both.lower_bound())];
        for new in [Solver::all_paths, Solver::k_cheapest, |graph| Solver::cheapest_within(graph, VERTICES)] {
            let mut solver = bounded(new(&graph), bounds).limits(limits.clone());
            results.push((solver.solve(), solver.lower_bound()));
        }
        for (outcome, lower_bound) in results {
            prop_assert!(lower_bound.unwrap_or(0) <= least.unwrap_or(u32::MAX));
            match &outcome {
                Outcome::Optimal(path) => prop_assert_eq!(Some(path.cost()), least),
                Outcome::Unsolvable => prop_assert_eq!(least, None),
                _ => {}
            }
            if let Some(path) = outcome.solution() {
                prop_assert!(path.cost() <= bounds.0.unwrap_or(u32::MAX));
                prop_assert!(path.moves().len() <= bounds.1.unwrap_or(usize::MAX));
            }
        }
    }

    #[test]
    fn states_are_reached_cheapest_first_each_with_its_path(
        mut graph in graphs(), bounds in bounds(), pace in paces(),
    ) {
        graph.goals = Vec::from_iter(0..VERTICES);
        let mut expected = graph.goals_by(graph.costs_from_starts());
        expected.retain(|&(cost, _)| cost <= bounds.0.unwrap_or(u32::MAX));
        let mut reach = bounded(Solver::bfs(&graph), bounds).reach();
        let (states, ending) = pace.collect(&mut reach, Reach::resume);
        prop_assert!(states.is_sorted_by_key(|&(_, cost)| cost));
        for &(state, cost) in &states {
            let path = reach.path_to(&state).unwrap();
            graph.assert_is_path(&path);
            prop_assert!(expected.contains(&(cost, state)) && (*path.goal(), path.cost()) == (state, cost));
        }
        match ending {
            Ok(()) => prop_assert_eq!(sorted(states.iter().map(|&(state, cost)| (cost, state))), expected),
            Err(stop) => prop_assert!(stop == Stop::Incomplete && bounds.1.is_some()),
        }
    }

    #[test]
    fn a_table_of_distances_is_that_of_bellman_ford(graph in graphs()) {
        let (table, costs) = (Solver::dijkstra(&graph).into_distances().unwrap(), graph.costs_from_starts());
        prop_assert_eq!(table.len(), costs.iter().flatten().count());
        for (vertex, cost) in costs.into_iter().enumerate() {
            prop_assert_eq!((table.get(&vertex), table.path_to(&vertex).map(|path| path.cost())), (cost, cost));
        }
    }

    #[test]
    fn the_states_of_the_cheapest_paths_are_on_one_of_them(
        mut graph in graphs(), modulus in 1..4u32, pace in paces(),
    ) {
        graph.edges.iter_mut().for_each(|edge| edge.2 %= modulus);
        let least = graph.least_cost();
        let cheapest = graph.simple_paths().into_iter().filter(|path| Some(path.2) == least);
        let mut expected = sorted(cheapest.flat_map(|path| path.0));
        expected.dedup();
        let mut solver = Solver::dijkstra(&graph);
        let states = pace.finish(|limits| {
            solver.resume(limits);
            Ok(sorted(solver.cheapest_paths()?.iter().flat_map(|paths| paths.states())))
        });
        prop_assert_eq!(&states.unwrap(), &expected);
        let owned = Solver::dijkstra(&graph).into_cheapest_paths().unwrap();
        prop_assert_eq!(sorted(owned.iter().flat_map(|paths| paths.states())), expected);
    }

    #[test]
    fn the_closest_state_has_the_least_estimate_of_all_that_can_be_reached(mut graph in graphs()) {
        graph.goals.clear();
        let costs = graph.costs_from_starts();
        let least = (0..VERTICES).filter_map(|at| costs[at].and(Some(graph.estimates[at]))).min();
        for new in [Solver::bfs, Solver::astar, Solver::greedy, |graph| Solver::beam(graph, 100)] {
            let mut solver = new(&graph);
            prop_assert_eq!(solver.find_path(), Ok(None));
            let path = solver.closest().unwrap();
            Graph { goals: vec![*path.goal()], ..graph.clone() }.assert_is_path(&path);
            prop_assert_eq!(Some(graph.estimates[*path.goal()]), least);
        }
    }
}

#[test]
fn counting_without_cycles_expands_each_state_once() {
    let steps = |&(x, y): &(u8, u8)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= 50 && y <= 50)
    };
    let mut solver = Solver::all_paths(from_neighbours((0, 0), steps, |&at| at == (50, 50)));
    // 100 choose 50.
    assert_eq!(solver.count_solutions(), Ok(100_891_344_545_564_193_334_812_497_256));
    assert_eq!(solver.stats().states, 51 * 51);
}

#[test]
fn a_count_of_paths_never_wraps() {
    let doubling = from_neighbours(0, |&n| vec![n + 1; 2 * usize::from(n < 128)], |&n| n == 128);
    assert_eq!(Solver::all_paths(doubling).count_solutions(), Err(Stop::Overflow));
}

#[test]
fn a_backward_problem_that_is_not_the_reverse_gives_no_path() {
    let (forward, backward) =
        (Graph::new(&[(0, 1, 1), (0, 2, 1)], 3, &[]), Graph::new(&[(3, 1, 1u32)], 0, &[]));
    let backward = Graph { starts: vec![3], ..backward };
    assert!(matches!(Solver::bidirectional(&forward, &backward).find_path(), Err(Stop::Failed(_))));
}

#[test]
fn a_path_that_refutes_the_heuristic_is_not_called_optimal() {
    let graph = Graph::new(&[(0, 1, 1u32), (1, 3, 1), (0, 2, 5), (2, 3, 5)], 3, &[14, 20]);
    for new in [Solver::astar, Solver::ida_star] {
        let mut solver = new(&graph);
        assert!(matches!(solver.solve(), Outcome::Found(path) if path.cost() == 10));
        assert_eq!(solver.lower_bound(), Some(0));
        assert_eq!(solver.cheapest_paths().unwrap().unwrap().cost(), 2);
    }
}

#[test]
fn a_stop_is_never_taken_for_no_way_out() {
    let line = |cost| from_edges(0, move |&n| (n < 9).then_some((n + 1, cost)), |&n| n == 10);
    assert_eq!(Solver::dijkstra(line(1)).find_path(), Ok(None));
    assert_eq!(Solver::dijkstra(line(-1)).find_path(), Err(Stop::NegativeCost));
    let mut limited = Solver::dijkstra(line(1)).limits(Limits::none().states(3));
    assert_eq!(limited.find_path(), Err(Stop::States));
    assert_eq!(limited.closest().map(|path| path.cost()), Some(0));
}
