//! Cycles, grids, replays, audits and the forms of closures.

use proptest::prelude::*;
use unriddle::search::{
    Audit, Grid, Problem, ReplayError, Solver, find_cycle, from_edges, from_fn, from_fn_mut,
    from_neighbours, replay, state_after,
};
use unriddle::{Limits, Stop};

use crate::graph::{Graph, graphs, parts};
use crate::interruptions::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    /// The sizes lie on both sides of the table of first states.
    #[test]
    fn a_sequence_that_is_built_with_a_cycle_has_that_cycle(
        start in prop_oneof![0..5u64, 0..5000u64],
        length in prop_oneof![1..5u64, 1..5000u64],
        steps in prop_oneof![0..12_000u64, any::<u64>()],
    ) {
        let step = |&n: &u64| if n + 1 == start + length { start } else { n + 1 };
        let cycle = find_cycle(0, step, Limits::none()).unwrap();
        prop_assert_eq!((cycle.start, cycle.length, cycle.state), (start, length, start));
        let expected = steps.checked_sub(start).map_or(steps, |beyond| start + beyond % length);
        prop_assert_eq!(state_after(0, step, steps, Limits::none()), Ok(expected));
        let too_few = Limits::none().states(start + length - 1);
        prop_assert_eq!(find_cycle(0, step, too_few), Err(Stop::States));
    }

    #[test]
    fn every_path_replays_and_no_move_from_elsewhere_does(graph in graphs()) {
        for path in graph.simple_paths().into_iter().filter(|path| !path.1.is_empty()).take(10) {
            prop_assert_eq!(&parts(&replay(&&graph, path.1.clone()).unwrap()), &path);
            let (index, state) = (path.1.len(), path.0[path.1.len()]);
            let further = path.1.into_iter().chain([graph.edges.len()]);
            prop_assert_eq!(replay(&&graph, further), Err(ReplayError::Illegal { index, state }));
        }
    }

    #[test]
    fn true_hooks_pass_the_audit(graph in graphs()) {
        let reachable = graph.costs_from_starts().iter().flatten().count();
        prop_assert_eq!(Audit::new(&graph).dense().packed().in_place().run(100), Ok(reachable));
    }
}

#[test]
fn the_audit_names_the_hook_that_is_wrong() {
    let wide = Graph::new(&[(0, 256, 1u32)], 1, &[]);
    let mismatch = Audit::new(&wide).packed().run(10).unwrap_err();
    assert_eq!(mismatch.to_string(), "at 256: `unpack(pack(s))` is 0");
    let folded = from_neighbours(0i32, |&n| [n - 1, n + 1], |&n| n == 2).with_canonical(i32::abs);
    let mismatch = Audit::new(&folded).run(10).unwrap_err();
    assert_eq!(mismatch.to_string(), "at -2: `canonical` gives 2, which differs in being a goal");
}

#[test]
fn a_map_is_the_same_however_it_was_saved() {
    let clean = Grid::parse("S.#\n#.E").unwrap();
    for text in ["\u{feff}S.#\r\n#.E\r\n", "S.#\r#.E\r", "\nS.#\n#.E\n\n    "] {
        assert_eq!(Grid::parse(text).as_ref(), Ok(&clean));
    }
    assert_eq!(clean.to_string(), "S.#\n#.E\n");
    let ragged = Grid::parse("S.#\n#.").unwrap_err();
    assert_eq!(ragged.to_string(), "row 2 of the map has 2 characters, but the first has 3");
    assert_eq!(Grid::parse_padded("S.#\n#.", 'E'), clean);
    assert_eq!(Grid::parse("").map(|map| map.cells().count()), Ok(0));
}

#[test]
fn neighbours_stay_inside_the_grid() {
    let grid = Grid::from_fn(3, 2, |(x, y)| x + y);
    assert!(grid.neighbours((0, 0)).eq([(1, 0), (0, 1)]));
    assert!(grid.neighbours8((2, 1)).eq([(2, 0), (1, 1), (1, 0)]));
    assert!(grid.find_all(2).eq([(2, 0), (1, 1)]));
    assert_eq!((grid.step((0, 1), (-1, 0)), grid.get((3, 0))), (None, None));
    assert!(grid.cells().all(|cell| grid.cell_at(grid.index_of(cell)) == cell));
}

#[test]
fn closures_may_mutate_and_a_vector_takes_successors() {
    let mut asked = Vec::new();
    let problem = from_fn_mut(
        1,
        |&n, next| {
            asked.push(n);
            next.push("double", 2 * n, 1);
        },
        |_| false,
    );
    let mut successors = Vec::new();
    problem.successors(&21, &mut successors);
    drop(problem);
    assert_eq!((successors, asked), (vec![("double", 42, 1)], vec![21]));
}

#[test]
fn closures_take_a_canonical_form_and_an_index_and_still_give_true_states() {
    let line = from_neighbours(-1i32, |&n| [n - 1, n + 1], |n| n.abs() == 3)
        .with_canonical(i32::abs)
        .with_index(|&n| n as usize, |index| index as i32);
    let path = Solver::bfs(line).dense().find_path().unwrap().unwrap();
    assert_eq!(path.states(), [-1, -2, -3]);
}

#[test]
fn the_first_member_of_a_tuple_cost_decides_and_the_second_breaks_ties() {
    let edges = [
        ('a', 'b', (1, 9)),
        ('b', 'z', (1, 9)),
        ('a', 'z', (3, 0)),
        ('a', 'c', (2, 5)),
        ('c', 'z', (0, 5)),
    ];
    let leaving =
        |&at: &char| edges.iter().filter(move |edge| edge.0 == at).map(|edge| (edge.1, edge.2));
    let outcome = Solver::dijkstra(from_edges('a', leaving, |&at| at == 'z')).solve();
    assert_eq!(outcome.to_string(), "optimal: 2 moves, cost (2, 10)");
}

#[test]
fn an_observed_search_shows_its_depth_bound_and_frontier() {
    let line = from_fn(0, |&n, next| next.push((), n + 1, 2), |_| false);
    let mut solver = Solver::bfs(line).limits(Limits::none().states(10).observe(|_| {}));
    assert_eq!(solver.find_path(), Err(Stop::States));
    let gauges = ["depth", "bound", "frontier"].map(|name| solver.stats().gauge(name));
    assert_eq!(gauges, [Some(10.0), Some(20.0), Some(1.0)]);
}
