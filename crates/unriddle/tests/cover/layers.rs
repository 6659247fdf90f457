//! Counts in layers, and samples.

use std::collections::HashMap;

use unriddle::cover::{Algorithm, BigUint, OptionId, Part, Solver};
use unriddle::{Limits, Stop};

use crate::classics::{QUEENS_10, dominoes, independent, per_line, queens};

/// OEIS A004003.
const DOMINOES_12: u128 = 53_060_477_521_960_000;

#[test]
fn auto_counts_dominoes_whatever_the_order_of_the_cells() {
    let mut solver = Solver::new(dominoes(12, 12)).limits(Limits::none().states(1_000_000));
    assert_eq!(solver.count_solutions(), Ok(DOMINOES_12));
    assert_eq!((solver.remainder().count(), solver.next()), (0, None));
}

#[test]
fn layers_agree_with_published_counts_that_have_secondary_items_and_multiplicities() {
    // OEIS A001499.
    for (problem, expected) in [(queens(10), QUEENS_10), (per_line(8, 2), 187_530_840)] {
        assert_eq!(
            Solver::new(problem).algorithm(Algorithm::Layers).count_solutions(),
            Ok(expected)
        );
    }
}

#[test]
fn a_count_beyond_128_bits_overflows_or_is_exact() {
    // A strip of two rows has a Fibonacci number of tilings.
    let one = || BigUint::from(1_u8);
    let (_, fibonacci) = (1..500).fold((one(), one()), |(a, b), _| (b.clone(), a + b));
    let mut solver = Solver::new(dominoes(2, 500));
    assert_eq!(solver.count_solutions(), Err(Stop::Overflow));
    assert_eq!(solver.count_big(), Ok(fibonacci));
    assert_eq!(solver.count_up_to(1 << 100), Ok(1 << 100));

    assert_eq!(Solver::new(independent(127, 2)).count_solutions(), Ok(1 << 127));
    assert_eq!(Solver::new(independent(128, 2)).count_big(), Ok(one() << 128));
}

#[test]
fn layers_obey_the_limits_and_go_on() {
    let solver = || Solver::new(dominoes(12, 12)).algorithm(Algorithm::Layers);
    let limits = Limits::none().states(1000);
    let (mut stopped, mut stops) = (solver().limits(limits.clone()), 0);
    while stopped.count_solutions() == Err(Stop::States) {
        stops += 1;
        assert_eq!(stopped.stats().states, 1000 * stops);
        stopped.resume(limits.clone());
    }
    assert_eq!((stops > 5, stopped.count_solutions()), (true, Ok(DOMINOES_12)));

    let solver = Solver::new(dominoes(20, 20)).algorithm(Algorithm::Layers);
    let mut solver = solver.limits(Limits::none().memory(1 << 20));
    assert_eq!(solver.count_big(), Err(Stop::Memory));
    assert!(solver.stats().memory <= 1 << 20);
}

#[test]
fn layers_finish_the_checkpoint_of_a_search_that_never_could() {
    let (problem, mut part, mut met) = (independent(300, 2), Part::default(), 0);
    for _ in 0..3 {
        let mut solver = Solver::new(&problem).part(&part).limits(Limits::none().states(1000));
        assert_eq!(solver.count_big(), Err(Stop::States));
        met += solver.solutions_found();
        [part] = solver.checkpoint().try_into().unwrap();
    }
    let solver = || Solver::new(&problem).part(&part).limits(Limits::none().states(100_000));
    assert_eq!(solver().count_big().map(|rest| rest + met), Ok(BigUint::from(1_u8) << 300));
    // What is known of the whole says nothing of fewer solutions.
    assert_eq!(solver().exclude([OptionId::new(1)]).count_big(), Err(Stop::States));
}

#[test]
fn samples_are_uniform_and_depend_only_on_the_seed() {
    /// Of the 35 degrees of freedom of 36 tilings, one chance in a thousand lies above this.
    const MAX_CHI_SQUARED: f64 = 66.6;
    for algorithm in [Algorithm::Layers, Algorithm::Cells] {
        let solver = || Solver::new(dominoes(4, 4)).algorithm(algorithm);
        let drawn = solver().sample(3600, 7).unwrap();
        let mut times = HashMap::new();
        drawn.iter().for_each(|tiling| *times.entry(tiling).or_insert(0.0) += 1.0);
        let chi_squared: f64 = times.values().map(|n: &f64| (n - 100.0).powi(2) / 100.0).sum();
        assert!(times.len() == 36 && chi_squared < MAX_CHI_SQUARED, "{chi_squared}");
        assert_eq!(solver().threads(3).sample(3600, 7).unwrap(), drawn);
        assert_ne!(solver().sample(3600, 8).unwrap(), drawn);
    }
}

#[test]
fn samples_of_a_huge_count_are_tilings_and_favour_no_option() {
    for tiling in Solver::new(dominoes(2, 300)).sample(5, 1).unwrap() {
        let mut cells = tiling.options().concat();
        cells.sort_unstable();
        assert!(cells.into_iter().eq(0..600));
    }
    let drawn = Solver::new(independent(200, 2)).sample(400, 1).unwrap();
    for item in 0..200 {
        let seconds = drawn.iter().filter(|solution| solution.ids()[item].index() % 2 == 1).count();
        // Five standard deviations.
        assert!(seconds.abs_diff(200) <= 50, "{item}: {seconds}");
    }
}
