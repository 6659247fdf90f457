//! Stopping, and games that the engine cannot take.

use std::time::Duration;

use unriddle::synth::{Command, Game, Genetics, Instruction, Language, Program, Solver};
use unriddle::{Cancel, Limits, Outcome, Status, Stop};

use crate::toy::{Toy, hard, strategies};

#[test]
fn a_stop_is_yielded_once_after_exactly_the_states_allowed() {
    let toy = hard();
    for strategy in strategies() {
        let mut solver = strategy(&toy).limits(Limits::none().states(12_345));
        assert_eq!((solver.next(), solver.next()), (Some(Err(Stop::States)), None));
        assert_eq!(
            (solver.status(), solver.stats().states),
            (&Status::Stopped(Stop::States), 12_345)
        );
        solver.resume(Limits::none().states(5));
        assert_eq!((solver.next(), solver.stats().states), (Some(Err(Stop::States)), 12_350));
    }
}

#[test]
fn time_and_cancellation_stop_every_thread() {
    let (toy, cancel) = (hard(), Cancel::new());
    cancel.cancel();
    for strategy in strategies() {
        let first = |limits| strategy(&toy).threads(3).limits(limits).next();
        assert_eq!(first(Limits::none().time(Duration::from_millis(5))), Some(Err(Stop::Time)));
        assert_eq!(first(Limits::none().cancel(cancel.clone())), Some(Err(Stop::Cancelled)));
    }
}

#[test]
fn a_beam_that_is_short_of_memory_stays_narrow_and_goes_on() {
    let mut solver = Solver::beam(hard()).limits(Limits::none().memory(100_000).states(1_000_000));
    assert_eq!(solver.next(), Some(Err(Stop::States)));
    assert!(solver.stats().memory <= 100_000);
}

#[test]
fn a_population_too_big_for_the_memory_is_a_stop() {
    for (population, limits) in
        [(1 << 20, Limits::none().memory(1 << 20)), (usize::MAX, Limits::none())]
    {
        let solver = Solver::genetic(hard()).genetics(Genetics::default().population(population));
        assert_eq!(solver.limits(limits).next(), Some(Err(Stop::Memory)));
    }
}

/// A game that is never won, and whose worlds never repeat.
struct Counter;

impl Game for Counter {
    type World = u64;

    fn language(&self) -> Language {
        Language::new(&[3], [0])
    }

    fn start(&self) -> u64 {
        0
    }

    fn sense(&self, _: &u64) -> usize {
        0
    }

    fn act(&self, count: &mut u64, _: usize) -> bool {
        *count += 1;
        true
    }

    fn is_won(&self, _: &u64) -> bool {
        false
    }
}

#[test]
fn limits_reach_into_a_single_endless_run() {
    let mut solver = Solver::exact(Counter).limits(Limits::none().memory(1 << 16));
    let slot = |command| Instruction { command, condition: None };
    assert_eq!(solver.next(), Some(Err(Stop::Memory)), "the stack of calls is counted");
    let tail_call =
        Program::new(vec![[Command::Act(0), Command::Act(0), Command::Call(0)].map(slot).to_vec()]);
    let limits = Limits::none().time(Duration::from_millis(5));
    assert_eq!(
        Solver::exact(Counter).extending(tail_call).limits(limits).next(),
        Some(Err(Stop::Time))
    );
}

#[test]
fn a_language_or_given_slots_out_of_bounds_are_a_failure() {
    let stray = Instruction { command: Command::Call(9), condition: Some(40) };
    let cases = [
        (Toy::spelling("0", &[]), Program::default()),
        (Toy::spelling("0", &[16]), Program::default()),
        (Toy::spelling("0", &[1; 9]), Program::default()),
        (Toy::spelling("0", &[3]), Program::new(vec![vec![stray]])),
    ];
    for (toy, given) in cases {
        let outcome = Solver::auto(toy).extending(given).solve();
        assert!(matches!(outcome, Outcome::Stopped { why: Stop::Failed(_), best: None }));
    }
}
