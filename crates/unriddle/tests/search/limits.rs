//! Stopping, and going on.

use std::cell::Cell;
use std::time::Duration;

use unriddle::search::{Problem, Solver, Successors, from_fn};
use unriddle::{Cancel, Limits, Outcome, Status, Stop};

use crate::graph::{Graph, all};

/// A ring of numbers, on which every thousandth is a goal, and whose layers grow wide.
fn ring(size: u64) -> impl Problem<State = u64, Move = u64, Cost = u32> + Sync {
    from_fn(
        1,
        move |&n, next| (0..3).for_each(|digit| next.push(digit, (3 * n + digit) % size, 1)),
        |&n| n % 1000 == 0,
    )
}

fn endless() -> impl Problem<State = u64, Move = (), Cost = u32> {
    from_fn(0, |&n, next| next.push((), n + 1, 0), |_| false)
}

#[test]
fn each_limit_is_yielded_once_by_every_algorithm() {
    let cancel = Cancel::new();
    cancel.cancel();
    let backstop = || Limits::none().states(50_000_000);
    let cases = [
        (Limits::none().states(1000), Stop::States),
        (backstop().time(Duration::from_millis(2)), Stop::Time),
        (backstop().memory(1 << 20), Stop::Memory),
        (backstop().cancel(cancel), Stop::Cancelled),
    ];
    for (limits, stop) in cases {
        for new in all() {
            let mut solver = new(endless()).limits(limits.clone());
            assert_eq!(Vec::from_iter(&mut solver), [Err(stop.clone())]);
            assert_eq!((solver.next(), solver.status()), (None, &Status::Stopped(stop.clone())));
            assert!(stop != Stop::States || solver.stats().states == 1000);
            assert!(stop != Stop::Memory || solver.stats().memory <= 1 << 20);
        }
    }
}

#[test]
fn an_expansion_cut_short_by_memory_is_done_again() {
    let problem = ring(20_011);
    let deepening = 2..4;
    for (_, new) in all().into_iter().enumerate().filter(|(number, _)| !deepening.contains(number))
    {
        let expected = Vec::from_iter(new(&problem).flatten());
        let (mut solver, mut found, mut bytes) = (new(&problem), Vec::new(), 0);
        while bytes == 0 || *solver.status() == Status::Stopped(Stop::Memory) {
            bytes += 500;
            solver.resume(Limits::none().memory(bytes));
            found.extend(solver.by_ref().flatten());
        }
        assert!(bytes > 5000 && !found.is_empty() && found == expected);
    }
}

#[test]
fn a_stop_while_the_table_grows_loses_nothing() {
    let mut stopped = Solver::bfs(ring(300_007)).limits(Limits::none().states(16));
    while stopped.count_solutions() == Err(Stop::States) {
        stopped.resume(Limits::none().states(16));
    }
    assert_eq!((stopped.solutions_found(), stopped.stats().states), (301, 300_007));
}

#[test]
fn threads_give_the_solutions_of_one_thread_whatever_stops_them() {
    let expected = Vec::from_iter(Solver::bfs(ring(100_003)).flatten());
    assert_eq!(expected.len(), 101);
    for (threads, stride) in [(2, u64::MAX), (5, u64::MAX), (3, 7000)] {
        let (mut solver, mut found) = (Solver::bfs(ring(100_003)).threads(threads), Vec::new());
        while *solver.status() != Status::Exhausted {
            solver.resume(Limits::none().states(stride));
            found.extend(solver.by_ref().flatten());
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn deepening_on_threads_gives_the_solutions_of_one_thread_whatever_stops_it() {
    // Its last goals lie in the passes that are large enough to be shared.
    let problem = ring(100_003);
    for new in [Solver::ida_star, Solver::iterative_deepening] {
        let expected = Vec::from_iter(new(&problem).max_cost(11));
        assert_eq!(expected.len(), 101 + 1);
        for (threads, stride) in [(2, u64::MAX), (3, 7000), (2, 300)] {
            let (mut solver, mut found) = (new(&problem).max_cost(11).threads(threads), Vec::new());
            while *solver.status() != Status::Stopped(Stop::Incomplete) {
                solver.resume(Limits::none().states(stride));
                found.extend(solver.by_ref().filter(|item| *item != Err(Stop::States)));
            }
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn a_thread_gives_up_an_endless_subtree_that_comes_after_the_goal() {
    // A binary tree, whose first leaf is the goal and whose other leaves lead on for ever at no cost.
    const LEAVES: u64 = 1 << 16;
    let tree = from_fn(
        1,
        |&n, next| match n {
            ..LEAVES => (0..2).for_each(|bit| next.push((), 2 * n + bit, 1)),
            _ => next.push((), n + LEAVES, 0),
        },
        |&n| n == LEAVES,
    );
    let mut solver = Solver::ida_star(tree).threads(2).limits(Limits::none().memory(1 << 30));
    assert_eq!(solver.find_path().unwrap().unwrap().cost(), 16);
    assert!(solver.stats().memory < 1 << 29);
}

#[test]
fn successors_that_fail_stop_the_search_and_are_asked_again() {
    for number in 0..all::<Graph>().len() {
        let broken = Cell::new(true);
        let problem = from_fn(
            0,
            |&n, next| {
                next.push((), n + 1, 1);
                if n == 2 && broken.get() {
                    next.fail(Stop::failed("no disk"));
                }
            },
            |&n| n == 5,
        );
        let mut solver = all()[number](problem);
        assert_eq!(solver.next(), Some(Err(Stop::failed("no disk"))));
        broken.set(false);
        solver.resume(Limits::none());
        assert_eq!(solver.next().unwrap().unwrap().states(), [0, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn what_a_state_owns_counts_as_memory() {
    struct Heavy;

    impl Problem for Heavy {
        type State = u32;
        type Move = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = u32> {
            [0]
        }

        fn successors(&self, n: &u32, next: &mut impl Successors<Self>) {
            next.push((), n + 1, 0);
        }

        fn is_goal(&self, _: &u32) -> bool {
            false
        }

        fn owned_bytes(&self, _: &u32) -> usize {
            1 << 20
        }
    }

    for new in all() {
        let mut solver = new(Heavy).limits(Limits::none().memory(100 << 20));
        assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::Memory, best: None });
        assert!((45..100).contains(&solver.stats().states));
    }
}

#[test]
fn a_stopped_exact_search_has_a_lower_bound() {
    let line = from_fn(0, |&n, next| next.push((), n + 1, 2), |_| false);
    for new in [Solver::bfs, Solver::dijkstra, Solver::astar] {
        let mut solver = new(&line).limits(Limits::none().states(10));
        assert_eq!((solver.next(), solver.lower_bound()), (Some(Err(Stop::States)), Some(20)));
    }
}

#[test]
fn a_beam_that_drops_states_never_says_unsolvable() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 2), (2, 3, 1)], 3, &[]);
    let stopped = Outcome::Stopped { why: Stop::Incomplete, best: None };
    assert_eq!(Solver::beam(&graph, 1).solve(), stopped);
    assert!(matches!(Solver::beam(&graph, 2).solve(), Outcome::Found(path) if path.cost() == 3));
}
