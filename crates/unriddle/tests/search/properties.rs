//! Every algorithm and every hook, against Bellman-Ford and brute force on random graphs.

use proptest::prelude::*;
use unriddle::search::{Ability, Solver};
use unriddle::{Limits, Outcome, Status, Stop};

use crate::graph::{Constructor, Graph, Path, VERTICES, all, exact, graphs, parts, sorted};
use crate::interruptions::seeded;

/// All solutions, checked, from a solver that is stopped again and again.
fn paths<'a>(mut solver: Solver<&'a Graph, impl Ability<&'a Graph>>, stride: u64) -> Vec<Path> {
    let mut paths = Vec::new();
    while *solver.status() != Status::Exhausted {
        solver.resume(Limits::none().states(stride));
        for item in &mut solver {
            match item {
                Ok(path) => paths.push(path),
                Err(stop) => assert_eq!(stop, Stop::States),
            }
        }
    }
    paths.iter().for_each(|path| solver.problem().assert_is_path(path));
    paths
}

fn with_each_hook<'a>(new: Constructor<&'a Graph>, graph: &'a Graph) -> [Vec<Path>; 4] {
    [
        paths(new(graph), u64::MAX),
        paths(new(graph).dense(), u64::MAX),
        paths(new(graph).packed(), u64::MAX),
        paths(new(graph).in_place(), u64::MAX),
    ]
}

#[test]
fn dense_astar_is_optimal_on_a_wide_frontier_with_an_estimate_that_is_not_consistent() {
    const SIDE: usize = 24;
    let noise = |n: usize| (n.wrapping_mul(2_654_435_761) >> 7) as u32;
    for seed in 0..20 {
        let cells = 0..SIDE * SIDE;
        let edges = cells
            .clone()
            .flat_map(|at| [1, SIDE].map(|step| (at, at + step, 1 + noise(at * step + seed) % 2)));
        let edges = Vec::from_iter(edges.filter(|edge| edge.1 < cells.end));
        // Every edge leads to a higher cell, so one sweep backwards gives the true costs.
        let mut rest = vec![u32::MAX; cells.end];
        rest[cells.end - 1] = 0;
        edges
            .iter()
            .rev()
            .for_each(|&(from, to, cost)| rest[from] = rest[from].min(rest[to] + cost));
        let estimates =
            Vec::from_iter(cells.map(|at| rest[at].saturating_sub(6 + noise(at + seed) % 4)));
        let graph = Graph::new(&edges, rest.len() - 1, &estimates);
        assert_eq!(paths(Solver::astar(&graph).dense(), 7)[0].cost(), rest[0]);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn exact_algorithms_yield_each_goal_once_at_its_least_cost_cheapest_first(graph in graphs()) {
        for paths in exact().into_iter().flat_map(|new| with_each_hook(new, &graph)) {
            prop_assert!(paths.is_sorted_by_key(Path::cost));
            let found = sorted(paths.iter().map(|path| (path.cost(), *path.goal())));
            prop_assert_eq!(found, graph.goals_by(graph.costs_from_starts()));
        }
    }

    #[test]
    fn breadth_first_yields_each_goal_in_its_fewest_moves(graph in graphs()) {
        for paths in with_each_hook(Solver::bfs, &graph) {
            prop_assert!(paths.is_sorted_by_key(|path| path.moves().len()));
            let found = sorted(paths.iter().map(|path| (path.moves().len() as u32, *path.goal())));
            prop_assert_eq!(found, graph.goals_by(graph.moves_from_starts()));
        }
    }

    #[test]
    fn every_algorithm_yields_and_counts_each_reachable_goal_once(graph in graphs()) {
        let goals = sorted(graph.goals_by(graph.moves_from_starts()).iter().map(|goal| goal.1));
        for new in all() {
            prop_assert_eq!(new(&graph).count_solutions(), Ok(goals.len() as u128));
            for paths in with_each_hook(new, &graph) {
                prop_assert_eq!(&sorted(paths.iter().map(|path| *path.goal())), &goals);
            }
        }
    }

    #[test]
    fn resuming_after_any_number_of_states_changes_nothing(graph in graphs(), stride in 1..6u64) {
        for new in all() {
            prop_assert_eq!(paths(new(&graph), stride), paths(new(&graph), u64::MAX));
            let in_place = |stride| paths(new(&graph).in_place(), stride);
            prop_assert_eq!(in_place(stride), in_place(u64::MAX));
        }
    }

    #[test]
    fn no_outcome_or_lower_bound_is_stronger_than_the_truth(
        graph in graphs(),
        states in prop::option::of(0..12u64),
        max_cost in prop::option::of(0..12u32),
        max_depth in prop::option::of(0..4usize),
    ) {
        let least = graph.least_cost();
        let narrow: Constructor<&Graph> = |graph| Solver::beam(graph, 1);
        for new in all().into_iter().chain([narrow]) {
            let mut solver = new(&graph).limits(Limits::none().states(states.unwrap_or(u64::MAX)));
            if let Some(cost) = max_cost {
                solver = solver.max_cost(cost);
            }
            if let Some(moves) = max_depth {
                solver = solver.max_depth(moves);
            }
            let outcome = solver.solve();
            match &outcome {
                Outcome::Optimal(path) => prop_assert_eq!(Some(path.cost()), least),
                Outcome::Unsolvable => prop_assert_eq!(least, None),
                _ => {}
            }
            if let Some(path) = outcome.solution() {
                prop_assert!(path.cost() <= max_cost.unwrap_or(u32::MAX));
                prop_assert!(path.moves().len() <= max_depth.unwrap_or(usize::MAX));
            }
            for _ in 0..2 {
                prop_assert!(solver.lower_bound().unwrap_or(0) <= least.unwrap_or(u32::MAX));
                solver.by_ref().for_each(drop);
            }
        }
    }

    #[test]
    fn only_exact_algorithms_report_an_optimum(graph in graphs()) {
        for (number, new) in all().into_iter().enumerate().filter(|_| graph.least_cost().is_some()) {
            let is_optimal = matches!(new(&graph).solve(), Outcome::Optimal(_));
            let is_breadth_first = number == exact::<Graph>().len();
            prop_assert!(is_breadth_first || is_optimal == (number < exact::<Graph>().len()));
        }
    }

    #[test]
    fn breadth_first_is_optimal_where_all_moves_cost_the_same(mut graph in graphs()) {
        graph.edges.iter_mut().for_each(|edge| edge.2 = 3);
        let is_optimal = matches!(Solver::bfs(&graph).solve(), Outcome::Optimal(_));
        prop_assert_eq!(is_optimal, graph.least_cost().is_some());
    }

    #[test]
    fn weighted_astar_stays_within_its_weight(graph in graphs()) {
        let cost = Solver::weighted_astar(&graph, 2.0).solve().solution().map(|path| path.cost());
        prop_assert!(cost <= graph.least_cost().map(|least| 2 * least));
    }

    #[test]
    fn bounds_keep_exactly_the_goals_within_them(graph in graphs(), bound in 0..6u32) {
        let within = |values| {
            let goals = graph.goals_by(values).into_iter();
            sorted(goals.filter(|&(value, _)| value <= bound).map(|(_, goal)| goal))
        };
        let goals = |solver: Solver<&Graph>| sorted(solver.flatten().map(|path| *path.goal()));
        for new in exact().into_iter().chain([Solver::dfs, Solver::greedy] as [Constructor<_>; 2]) {
            prop_assert_eq!(goals(new(&graph).max_cost(bound)), within(graph.costs_from_starts()));
        }
        for new in [Solver::bfs, Solver::dfs, Solver::ida_star, Solver::iterative_deepening] {
            let solver = new(&graph).max_depth(bound as usize);
            prop_assert_eq!(goals(solver), within(graph.moves_from_starts()));
        }
    }

    #[test]
    fn distances_are_those_of_bellman_ford(graph in graphs(), bound in 0..200u32) {
        let costs = graph.costs_from_starts();
        let mut expected = Vec::from_iter((0..VERTICES).filter_map(|at| Some((at, costs[at]?))));
        let mut used = Solver::bfs(&graph);
        prop_assert!(used.cheapest_paths().is_ok());
        prop_assert_eq!(&sorted(used.distances().unwrap()), &expected);
        expected.retain(|&(_, cost)| cost <= bound);
        let mut bounded = Solver::dijkstra(&graph).dense().max_cost(bound);
        prop_assert_eq!(sorted(bounded.distances().unwrap()), expected);
    }

    #[test]
    fn cheapest_paths_are_those_of_brute_force(graph in graphs()) {
        let least = graph.least_cost();
        let expected = sorted(graph.simple_paths().into_iter().filter(|path| Some(path.2) == least));
        for new in [Solver::astar, Solver::dfs] {
            let mut solver = new(&graph);
            let Some(mut paths) = solver.cheapest_paths().unwrap() else {
                prop_assert_eq!(least, None);
                continue;
            };
            prop_assert_eq!(paths.count_paths(), Ok(expected.len() as u128));
            prop_assert_eq!(&sorted(paths.map(|path| parts(&path.unwrap()))), &expected);
        }
    }

    #[test]
    fn the_check_names_a_state_exactly_when_an_estimate_overshoots(
        mut graph in graphs(),
        vertex in 0..VERTICES,
    ) {
        prop_assert_eq!(Solver::astar(&graph).check_estimate(), Ok(None));
        let cost = graph.costs_to_goals()[vertex];
        graph.estimates[vertex] = cost.unwrap_or(0) + 1;
        let matters = cost.and(graph.costs_from_starts()[vertex]).is_some();
        let overshoot = Solver::astar(&graph).check_estimate().unwrap();
        let named = overshoot.map(|overshoot| (overshoot.state, Some(overshoot.cost)));
        prop_assert_eq!(named, matters.then_some((vertex, cost)));
    }
}
