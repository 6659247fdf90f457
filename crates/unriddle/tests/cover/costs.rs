//! Least costs of problems that are large enough for the bounds to matter.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::cover::{Algorithm, ModelError, OptionId, Problem, Solver};
use unriddle::{Limits, Outcome, Stop};

use crate::classics::{ALGORITHMS, Diagonals, dominoes, per_line, queens};

fn priced<I: Clone + Eq + std::hash::Hash, O: Clone>(
    mut problem: Problem<I, O>,
    most: u64,
    seed: u64,
) -> Problem<I, O> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let options = problem.options().len();
    for option in (0..options).map(OptionId::new) {
        problem.set_cost(option, rng.random_range(0..=most)).unwrap();
    }
    problem
}

fn optimum<O>(outcome: Outcome<unriddle::cover::Solution<O>>) -> u64 {
    let Outcome::Optimal(solution) = outcome else { panic!("the search has no proof") };
    solution.cost()
}

#[test]
fn the_least_cost_is_that_of_the_cheapest_in_a_listing() {
    for (seed, most) in [(1, 3), (2, 1000), (3, 1 << 56)] {
        for problem in [queens(9), per_line(5, 2)].map(|problem| priced(problem, most, seed)) {
            let least = Solver::new(&problem).map(|solution| solution.unwrap().cost()).min();
            for algorithm in ALGORITHMS.into_iter().chain([Algorithm::Layers]) {
                let mut solver = Solver::new(&problem).algorithm(algorithm);
                assert_eq!(
                    (Some(optimum(solver.solve())), Some(solver.lower_bound())),
                    (least, least)
                );
            }
        }
    }
}

#[test]
fn bounds_and_layers_agree_on_far_too_many_tilings_to_list() {
    for (seed, threads) in [(1, 1), (2, 1), (3, 3)] {
        let problem = priced(dominoes(10, 12), 1000, seed);
        let solve = |algorithm| {
            optimum(Solver::new(&problem).algorithm(algorithm).threads(threads).solve())
        };
        assert_eq!(solve(Algorithm::Cells), solve(Algorithm::Layers));
    }
}

#[test]
fn a_hook_has_its_say_in_the_cheapest() {
    let mut rooks = Solver::new(priced(per_line(9, 1), 1000, 5)).hook(Diagonals::default());
    assert_eq!(optimum(rooks.solve()), optimum(Solver::new(priced(queens(9), 1000, 5)).solve()));
}

#[test]
fn a_stop_gives_the_best_so_far_and_a_bound() {
    let problem = priced(queens(18), 1000, 1);
    let mut solver = Solver::new(&problem).limits(Limits::none().states(700));
    let Outcome::Stopped { why: Stop::States, best: Some(best) } = solver.solve() else {
        panic!("the limit should leave a solution and no proof");
    };
    let bound = solver.lower_bound();
    solver.resume(Limits::none());
    assert!(bound > 0 && (bound..=best.cost()).contains(&optimum(solver.solve())));
}

#[test]
fn costs_that_could_wrap_are_refused() {
    let mut problem = queens(1);
    let second = problem.option((0, 0), [('r', 0), ('c', 0)]).unwrap();
    problem.set_cost(OptionId::new(0), u64::MAX - 1).unwrap();
    assert_eq!(problem.set_cost(second, 2), Err(ModelError::CostOverflow));
    problem.set_cost(second, 1).unwrap();
    assert_eq!(optimum(Solver::new(&problem).solve()), 1);
}
