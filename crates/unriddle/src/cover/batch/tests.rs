//! The batch in each instruction set, against the plain search.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Batcher, Isa, Matrix, Meter, Request};
use crate::Limits;
use crate::cover::bits::Bits;
use crate::cover::subproblem::{Node, examine};
use crate::cover::{Algorithm, Problem, Solver};

/// Problems of up to several words, with a few options in each solution.
fn random_problem(rng: &mut Xoshiro256PlusPlus) -> Problem<u32, ()> {
    let (mut problem, exact) = (Problem::new(), rng.random_bool(0.5));
    for item in 0..7 {
        let (lower, slack) = (rng.random_range(0..3), rng.random_range(0..2));
        problem.primary_between(item, if exact { 1..=1 } else { lower..=lower + slack }).unwrap();
        problem.secondary(10 + item).unwrap();
    }
    for _ in 0..rng.random_range(1..if exact { 400 } else { 150 }) {
        let plain: Vec<_> = (0..7).filter(|_| rng.random_bool(0.5)).collect();
        let uses = (10..17).map(|item| (item, rng.random_range(0..8_u32)));
        let uses: Vec<_> = uses.collect();
        let uncoloured = uses.iter().filter(|used| used.1 == 3).map(|used| used.0);
        let coloured = uses.iter().copied().filter(|used| used.1 < 3);
        problem.coloured_option((), plain.into_iter().chain(uncoloured), coloured).unwrap();
    }
    problem
}

#[test]
fn every_instruction_set_lists_the_solutions_that_cells_lists() {
    let (mut rng, mut compared) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..150 {
        let problem = random_problem(&mut rng);
        let solver = Solver::new(&problem).algorithm(Algorithm::Cells);
        let mut expected: Vec<_> = solver.map(|found| found.unwrap().ids().to_vec()).collect();
        expected.sort_unstable();
        let meter = &mut Meter::new(Limits::none());
        let matrix = &Matrix::of(&problem.model, meter).unwrap();
        let subproblem = &mut Bits::new(matrix, meter).unwrap();
        if !matches!(examine(subproblem, None), Ok(Node::Branch(_))) {
            continue;
        }
        for isa in Isa::available() {
            let mut listed = Vec::new();
            let request = Request {
                matrix,
                subproblem,
                chosen: &[],
                hook: None,
                budget: u64::MAX,
                listed: Some(&mut listed),
            };
            let result = Batcher { isa, ..Batcher::new(false) }.search(request, meter).unwrap();
            if let Some(count) = result.solutions {
                listed.iter_mut().for_each(|solution| solution.sort_unstable());
                listed.sort_unstable();
                assert_eq!((count, &listed), (expected.len() as u64, &expected), "{isa:?}");
                compared += usize::from(count > 0);
            }
        }
    }
    assert!(compared >= 50 * Isa::available().count(), "only {compared} batches found anything");
}
