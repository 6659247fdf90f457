//! Weights and clause learning, on problems that are large enough for them to learn something.

use std::collections::HashSet;

use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::cover::{Algorithm, Problem, Solver};
use unriddle::{Limits, Outcome, Stop};

use crate::classics::{QUEENS_10, queens};

/// The three-colourings of the edges of a flower snark, which has none if `petals` is odd.
fn flower(petals: usize) -> Problem<(usize, usize), ()> {
    let mut edges = Vec::new();
    for hub in (0..petals).map(|petal| 4 * petal) {
        let next = (hub + 4) % (4 * petals);
        let twist = usize::from(next == 0);
        edges.extend([[hub, hub + 1], [hub, hub + 2], [hub, hub + 3], [hub + 1, next + 1]]);
        edges.extend([[hub + 2, next + 2 + twist], [hub + 3, next + 3 - twist]]);
    }
    let mut problem = Problem::new();
    for nth in 0..12 * petals {
        problem.secondary((nth / 3, nth % 3)).unwrap();
    }
    for (edge, [a, b]) in edges.into_iter().enumerate() {
        problem.primary((edge, 3)).unwrap();
        for colour in 0..3 {
            problem.option((), [(edge, 3), (a, colour), (b, colour)]).unwrap();
        }
    }
    problem
}

/// Random clauses of three variables. An option is a way to satisfy one, as colours.
fn formula(rng: &mut Xoshiro256PlusPlus) -> Problem<usize, ()> {
    const VARIABLES: usize = 30;
    let mut problem = Problem::new();
    (0..VARIABLES).for_each(|variable| _ = problem.secondary(variable).unwrap());
    for clause in VARIABLES..5 * VARIABLES {
        problem.primary(clause).unwrap();
        let (variables, bad) = (sample(rng, VARIABLES, 3), rng.random_range(0..8));
        for way in (0..8).filter(|&way| way != bad) {
            let colours = variables.iter().enumerate().map(|(bit, it)| (it, way >> bit & 1));
            problem.coloured_option((), [clause], colours).unwrap();
        }
    }
    problem
}

/// Random options for items that are each wanted about twice.
fn design(rng: &mut Xoshiro256PlusPlus) -> Problem<usize, ()> {
    let mut problem = Problem::new();
    for item in 0..24 {
        problem.primary_between(item, if item < 3 { 1..=3 } else { 2..=2 }).unwrap();
    }
    (0..56).for_each(|_| _ = problem.option((), sample(rng, 24, 4)).unwrap());
    problem
}

#[test]
fn weights_and_clauses_find_what_the_plain_search_does() {
    let (mut rng, mut solvable) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for problem in [formula, design].repeat(10).into_iter().map(|make| make(&mut rng)) {
        let solutions = |algorithm| -> Vec<_> {
            let solver = Solver::new(&problem).algorithm(algorithm);
            let mut all: Vec<_> = solver.map(|solution| solution.unwrap().ids().to_vec()).collect();
            all.sort();
            all
        };
        let expected = solutions(Algorithm::Bits);
        solvable += usize::from(!expected.is_empty());
        assert_eq!(solutions(Algorithm::Weighted), expected);
        assert_eq!(solutions(Algorithm::Clauses), expected);
    }
    assert!((3..20).contains(&solvable), "{solvable}");
}

#[test]
fn auto_proves_that_a_snark_has_no_colouring() {
    // A search alone takes four times as many states for every two petals, and billions here.
    let limits = Limits::none().states(10_000_000);
    assert_eq!(Solver::new(flower(25)).limits(limits).solve(), Outcome::Unsolvable);
    assert!(matches!(Solver::new(flower(18)).solve(), Outcome::Found(_)));
}

#[test]
fn the_search_takes_over_from_clauses_and_meets_no_solution_twice() {
    for threads in [1, 3] {
        let solver = || Solver::new(queens(10)).algorithm(Algorithm::Clauses).threads(threads);
        let listed: Vec<_> = solver().map(Result::unwrap).collect();
        assert_eq!([listed.len(), HashSet::<_>::from_iter(&listed).len()], [QUEENS_10 as usize; 2]);

        let mut solver = solver();
        assert_eq!(solver.by_ref().take(400).count(), 400);
        let count = |part| Solver::new(queens(10)).part(&part).count_solutions().unwrap();
        assert_eq!(
            solver.solutions_found() + solver.remainder().map(count).sum::<u128>(),
            QUEENS_10
        );
        assert_eq!(solver.count_solutions(), Ok(QUEENS_10));
    }
}

#[test]
fn clause_learning_obeys_the_limits_and_goes_on() {
    let solver = |limits| Solver::new(flower(9)).algorithm(Algorithm::Clauses).limits(limits);
    let mut stopped = solver(Limits::none().states(100));
    assert_eq!((stopped.count_solutions(), stopped.stats().states), (Err(Stop::States), 100));
    stopped.resume(Limits::none());
    assert_eq!(stopped.count_solutions(), Ok(0));

    let mut cramped = solver(Limits::none().memory(200 << 10));
    assert_eq!(cramped.count_solutions(), Ok(0));
    assert!(cramped.stats().memory <= 200 << 10);
}
