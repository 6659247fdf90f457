//! Cases that search libraries are known to get wrong.

use unriddle::search::{Solver, from_fn};
use unriddle::{Outcome, Stop};

use crate::graph::{Graph, all, exact};

fn assert_optimum(graph: &Graph, cost: u32) {
    for new in exact() {
        let Outcome::Optimal(path) = new(graph).solve() else { panic!("no optimum") };
        assert_eq!(path.cost(), cost);
    }
}

#[test]
fn a_cost_that_does_not_fit_is_an_error_and_never_wraps() {
    let graph = Graph::<u8>::new(&[(0, 1, 200), (1, 2, 100)], 2, &[]);
    for new in all() {
        assert_eq!(Vec::from_iter(new(&graph)), [Err(Stop::Overflow)]);
    }
}

#[test]
fn an_overflow_elsewhere_does_not_hide_a_path_that_fits() {
    let graph = Graph::<u8>::new(&[(0, 1, 200), (1, 2, 100), (0, 2, 255)], 2, &[]);
    for new in exact() {
        assert!(matches!(new(&graph).solve(), Outcome::Optimal(path) if path.cost() == 255));
    }
}

#[test]
fn states_are_reopened_where_the_estimate_is_not_consistent() {
    let edges = [(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)];
    assert_optimum(&Graph::new(&edges, 3, &[9, 6]), 9);
}

#[test]
fn a_cheaper_way_to_a_closed_state_reaches_the_goal() {
    assert_optimum(&Graph::new(&[(0, 1, 3), (0, 2, 1), (2, 1, 1), (1, 3, 1)], 3, &[0, 0, 2]), 3);
}

#[test]
fn a_free_loop_adds_no_cheapest_path() {
    let mut solver = Solver::astar(Graph::new(&[(0, 1, 1), (1, 1, 0), (1, 2, 1)], 2, &[]));
    let mut paths = solver.cheapest_paths().unwrap().unwrap();
    assert_eq!((paths.cost(), paths.count_paths()), (2, Ok(1)));
    assert_eq!(Vec::from_iter(paths.map(|path| path.unwrap().states().to_vec())), [[0, 1, 2]]);
}

#[test]
fn a_chain_of_200_000_states_does_not_overflow_the_stack() {
    const LAST: u32 = 200_000;
    let chain = from_fn(0, |&n, next| next.push((), n + 1, 1), |&n| n == LAST);
    let chain = chain.with_estimate(|&n| LAST.saturating_sub(n));
    let deepening = 3;
    // Deepening with no estimate needs a pass for each state, so it gets free moves below.
    for (_, new) in all().into_iter().enumerate().filter(|&(number, _)| number != deepening) {
        assert_eq!(new(&chain).solve().solution().unwrap().cost(), LAST);
    }
    let free = from_fn(0, |&n, next| next.push((), n + 1, 0), |&n| n == LAST);
    let path = Solver::iterative_deepening(free).solve().solution().unwrap();
    assert_eq!(path.moves().len(), LAST as usize);
    assert_eq!(Solver::astar(&chain).cheapest_paths().unwrap().unwrap().flatten().count(), 1);
}

#[test]
fn a_negative_cost_is_an_error() {
    let graph = Graph::new(&[(0, 1, 2), (1, 2, -1)], 2, &[]);
    for new in all() {
        assert_eq!(Vec::from_iter(new(&graph)), [Err(Stop::NegativeCost)]);
    }
}

/// Runs itself again in a shell that limits its address space.
#[test]
#[cfg(target_os = "linux")]
fn an_infinite_graph_stops_for_memory_under_ulimit() {
    const INSIDE: &str = "UNRIDDLE_TEST_UNDER_ULIMIT";
    if std::env::var_os(INSIDE).is_some() {
        let endless = from_fn([0u64; 8], |&[n, ..], next| next.push((), [n + 1; 8], 0), |_| false);
        for new in all() {
            let mut solver = new(&endless);
            assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::Memory, best: None });
            assert!(solver.stats().states > 10_000 && solver.stats().memory > 1 << 20);
        }
        return;
    }
    let script = "ulimit -v 100000 && exec \"$0\" --test-threads 1 for_memory_under_ulimit";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(std::env::current_exe().unwrap());
    let output = shell.env(INSIDE, "1").env("MALLOC_ARENA_MAX", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"), "{output:?}");
}
