//! What the exact search claims, whole and in parts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle::synth::{Command, Instruction, Part, Program, Solver};
use unriddle::{Limits, Outcome, Stop};

use crate::toy::Toy;

fn proved(toy: &Toy, outcome: Outcome<Program>) -> Option<usize> {
    match outcome {
        Outcome::Optimal(program) if toy.is_won_by(&program) => Some(program.len()),
        Outcome::Unsolvable => None,
        other => panic!("{other:?} for {toy:?}"),
    }
}

/// The shortest length, from parts that are each worked on for `runs` runs at a time.
fn proved_in_parts(toy: &Toy, parts: usize, runs: u64) -> Option<usize> {
    let (mut worked, mut best, mut parts) = (Part::split(toy, parts, Limits::none()), None, vec![]);
    loop {
        assert!(worked.best.iter().all(|program| toy.is_won_by(program)));
        best = best.into_iter().chain(worked.best.map(|program| program.len())).min();
        parts.extend(worked.remainder);
        parts.retain(|part| best.is_none_or(|best| part.lower_bound() < best));
        let Some(part) = parts.pop() else { return best };
        #[cfg(feature = "serde")]
        let part: Part = serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap();
        worked = part.work(toy, Limits::none().states(runs));
        assert!(matches!(worked.stop, None | Some(Stop::States)), "{:?}", worked.stop);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_way_of_proving_agrees_with_brute_force(seed: u64, parts in 1..40usize, runs in 1..50u64) {
        let toy = Toy::random(seed);
        let shortest = toy.brute_force(&Program::default());
        prop_assert_eq!(proved(&toy, Solver::exact(&toy).solve()), shortest);
        prop_assert_eq!(proved(&toy, Solver::auto(&toy).threads(3).solve()), shortest);
        prop_assert_eq!(proved_in_parts(&toy, parts, runs), shortest);
    }

    #[test]
    fn extending_given_slots_agrees_with_brute_force(seed: u64, picks: [(prop::sample::Index, bool); 3]) {
        let toy = Toy::random(seed);
        let words = toy.instructions();
        let first_slots = toy.capacities.iter().zip(picks).map(|(&room, (pick, is_given))| {
            if is_given && room > 0 { vec![*pick.get(&words)] } else { vec![] }
        });
        let given = Program::new(first_slots.collect());
        let outcome = Solver::exact(&toy).extending(given.clone()).solve();
        prop_assert_eq!(proved(&toy, outcome), toy.brute_force(&given));
    }

    #[test]
    fn resuming_after_any_number_of_runs_proves_the_same(seed: u64, runs in 1..30u64) {
        let toy = Toy::random(seed);
        let shortest = proved(&toy, Solver::exact(&toy).solve());
        let mut solver = Solver::exact(&toy).limits(Limits::none().states(runs));
        while let Outcome::Stopped { .. } = solver.solve() {
            prop_assert!(shortest.is_none_or(|length| solver.lower_bound() <= length));
            solver.resume(Limits::none().states(runs));
        }
        prop_assert_eq!(proved(&toy, solver.solve()), shortest);
    }
}

#[test]
fn helpers_are_matched_to_the_capacities_that_fit_them() {
    // The helper that is called first must be the long one, which is the last function.
    let toy = Toy::spelling(&["0111", "0111", "00", "0111", "00"].concat().repeat(3), &[6, 2, 4]);
    let shortest = proved(&toy, Solver::exact(&toy).solve());
    let mut swapped = toy.clone();
    swapped.capacities.swap(1, 2);
    assert!(shortest.is_some_and(|length| length <= 12));
    assert_eq!(proved(&swapped, Solver::exact(&swapped).solve()), shortest);
}

#[test]
fn a_win_after_a_million_steps_is_not_cut_off() {
    let toy = Toy::spelling(&"01".repeat(500_000), &[3]);
    assert!(matches!(Solver::exact(&toy).solve(), Outcome::Optimal(program) if program.len() == 3));
}

#[test]
fn threads_and_parts_prove_the_same_length_as_one_thread() {
    let toy = Toy::spelling("01101001100101101", &[5, 4, 3]).with_noise();
    let shortest = proved(&toy, Solver::exact(&toy).solve());
    assert!(shortest > Some(6), "the game is too easy to be shared: {shortest:?}");
    assert_eq!(proved(&toy, Solver::exact(&toy).threads(4).solve()), shortest);
    assert_eq!(proved_in_parts(&toy, 50, 20_000), shortest);
}

#[test]
fn a_part_of_another_game_is_refused() {
    let parts = Part::split(&crate::toy::hard(), 500, Limits::none()).remainder;
    let other = Toy::spelling("0101", &[1]);
    let worked = parts.last().unwrap().work(&other, Limits::none());
    assert!(parts.len() >= 500 && matches!(worked.stop, Some(Stop::Failed(_))));
}

#[test]
fn a_builder_called_late_starts_the_search_over() {
    let toy = Toy::spelling("00", &[3]);
    let mut solver = Solver::exact(&toy);
    assert!(matches!(solver.solve(), Outcome::Optimal(_)));
    let wrong = Instruction { command: Command::Act(1), condition: None };
    let mut solver = solver.extending(Program::new(vec![vec![wrong]]));
    assert_eq!(solver.stats().states, 0);
    assert_eq!(solver.solve(), Outcome::Unsolvable);
}
