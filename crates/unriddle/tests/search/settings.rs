//! Builders and questions may come in any order.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use unriddle::search::{Ability, Dense, Packed, Problem, Solver, Successors};
use unriddle::{Limits, Outcome, Stop};

use crate::graph::{Graph, all};

/// Goals 2 and 4, at costs 2 and 4.
fn chain() -> Graph {
    let edges: Vec<_> = (0..5).map(|from| (from, from + 1, 1)).collect();
    Graph { goals: vec![2, 4], ..Graph::new(&edges, 0, &[]) }
}

#[test]
fn a_bound_set_late_starts_the_search_over() {
    for new in all() {
        let begun = || {
            let mut solver = new(chain());
            assert_eq!(solver.next().unwrap().unwrap().cost(), 2);
            solver
        };
        for mut solver in [begun().max_cost(1), begun().max_depth(1)] {
            assert_eq!((solver.stats().states, solver.solutions_found()), (0, 0));
            assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::Incomplete, best: None });
            assert_eq!(solver.max_cost(9).max_depth(9).count_solutions(), Ok(2));
        }
    }
}

#[test]
fn new_limits_let_a_stopped_search_go_on() {
    let mut solver = Solver::bfs(chain()).limits(Limits::none().states(1));
    assert_eq!(solver.count_solutions(), Err(Stop::States));
    let mut solver = solver.limits(Limits::none());
    assert_eq!((solver.stats().states, solver.count_solutions()), (1, Ok(2)));
}

#[test]
fn the_answer_is_the_same_after_a_count() {
    for new in all() {
        for moves in [3, 9] {
            let mut solver = new(chain()).max_depth(moves);
            let count = solver.count_solutions();
            assert_eq!(solver.solve().solution().unwrap().states(), [0, 1, 2]);
            assert_eq!(solver.count_solutions(), count);
        }
    }
}

/// Many starts and no moves. It notes the threads that expand them.
#[derive(Default)]
struct Witness(Mutex<HashSet<ThreadId>>);

impl Problem for Witness {
    type State = usize;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        0..10_000
    }

    fn successors(&self, _: &usize, _: &mut impl Successors<Self>) {
        self.0.lock().unwrap().insert(thread::current().id());
    }

    fn is_goal(&self, _: &usize) -> bool {
        false
    }
}

impl Dense for Witness {
    fn index(&self, &state: &usize) -> usize {
        state
    }

    fn state(&self, index: usize) -> usize {
        index
    }
}

impl Packed for Witness {
    type Key = u16;

    fn pack(&self, &state: &usize) -> u16 {
        state as u16
    }

    fn unpack(&self, key: u16) -> usize {
        key.into()
    }
}

#[test]
fn threads_outlast_the_choice_of_an_ability() {
    fn threads_used(mut solver: Solver<Witness, impl Ability<Witness>>) -> usize {
        assert_eq!(solver.solve(), Outcome::Unsolvable);
        solver.problem().0.lock().unwrap().len()
    }
    let solver = || Solver::bfs(Witness::default()).threads(2);
    assert!(threads_used(solver().dense()) > 1);
    assert!(threads_used(solver().packed()) > 1);
}
