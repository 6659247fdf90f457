//! What each strategy yields.

use std::collections::HashMap;

use unriddle::synth::{Command, Genetics, Instruction, Program, Solver};
use unriddle::{Limits, Outcome, Stop};

use crate::toy::{Toy, hard, strategies};

fn nested() -> Toy {
    Toy::spelling(&"0010011".repeat(4), &[6, 4, 4])
}

fn wins(solver: Solver<&Toy>, runs: u64) -> Vec<Program> {
    solver.limits(Limits::none().states(runs)).flatten().collect()
}

#[test]
fn each_strategy_yields_ever_shorter_wins_on_any_number_of_threads() {
    let toy = nested();
    for (strategy, threads) in strategies().into_iter().flat_map(|it| [(it, 1), (it, 3)]) {
        let wins = wins(strategy(&toy).threads(threads), 300_000);
        assert!(!wins.is_empty() && wins.iter().all(|program| toy.is_won_by(program)));
        assert!(wins.is_sorted_by(|earlier, later| earlier.len() > later.len()));
    }
}

#[test]
fn each_strategy_keeps_the_given_slots() {
    let slot = |command| Instruction { command, condition: None };
    let given =
        Program::new(vec![vec![slot(Command::Call(2))], vec![], vec![slot(Command::Act(0))]]);
    let toy = nested();
    for strategy in strategies() {
        let wins = wins(strategy(&toy).extending(given.clone()), 300_000);
        let keeps = |win: &Program| (0..3).all(|f| win.function(f).starts_with(given.function(f)));
        assert!(!wins.is_empty() && wins.iter().all(|win| keeps(win) && toy.is_won_by(win)));
    }
}

#[test]
fn a_seed_repeats_its_search_and_another_differs() {
    let toy = hard();
    for strategy in [Solver::auto, Solver::anneal, Solver::genetic] {
        let attempt = |seed| {
            let mut solver = strategy(&toy).seed(seed).limits(Limits::none().states(150_000));
            assert_eq!(solver.solve(), Outcome::Stopped { why: Stop::States, best: None });
            solver.best_attempt().unwrap()
        };
        assert_eq!(attempt(1), attempt(1));
        assert_ne!(attempt(1), attempt(2));
    }
}

#[test]
fn inexact_strategies_never_claim_a_proof() {
    let (solvable, unsolvable) = (Toy::spelling("01", &[2]), Toy::spelling("011", &[2]));
    for strategy in [Solver::beam, Solver::anneal, Solver::genetic] {
        for toy in [&solvable, &unsolvable] {
            let mut solver = strategy(toy).limits(Limits::none().states(5000));
            assert!(matches!(solver.solve(), Outcome::Stopped { why: Stop::States, .. }));
            assert_eq!(solver.lower_bound(), 0);
        }
    }
}

#[test]
fn a_game_that_is_won_at_the_start_needs_no_slot() {
    let toy = Toy::spelling("", &[3]);
    for strategy in strategies() {
        assert_eq!(strategy(&toy).solve(), Outcome::Optimal(Program::default()));
    }
}

#[test]
fn selection_raises_the_mean_fitness_of_a_random_population() {
    let toy = hard();
    let gauges_after = |generations: u64| {
        let limits = Limits::none().states(generations * 100);
        let mut solver =
            Solver::genetic(&toy).genetics(Genetics::default().population(100)).limits(limits);
        solver.by_ref().for_each(drop);
        let gauges: HashMap<_, _> = solver.stats().gauges.into_iter().collect();
        assert_eq!(gauges["generation"], generations as f64);
        (gauges["mean fitness"], gauges["best fitness"])
    };
    let (first, later) = (gauges_after(1), gauges_after(25));
    assert!(later.0 > 2.0 * first.0 && later.1 > first.1, "{first:?} then {later:?}");
}

#[test]
fn without_crossover_or_mutation_no_generation_beats_the_first() {
    let toy = hard();
    let attempt = |genetics: Genetics, runs| {
        let limits = Limits::none().states(runs);
        let mut solver = Solver::genetic(&toy).genetics(genetics.population(50)).limits(limits);
        solver.by_ref().for_each(drop);
        solver.best_attempt()
    };
    let frozen = Genetics::default().crossover_rate(0.0).mutation_rate(0.0);
    assert_eq!(attempt(frozen, 1000), attempt(frozen, 50));
    assert_ne!(attempt(frozen.crossover_rate(1.0), 1000), attempt(frozen, 50));
    assert_ne!(attempt(frozen.mutation_rate(1.0), 1000), attempt(frozen, 50));
}
