//! Limits, resuming and progress.

use std::time::Duration;

use unriddle::cover::{Algorithm, Solver};
use unriddle::{Cancel, Limits, Status, Stop};

use crate::classics::{ALGORITHMS, QUEENS_11, independent, queens};

#[test]
fn each_limit_stops_an_endless_count_once() {
    for (algorithm, threads) in ALGORITHMS.into_iter().flat_map(|a| [(a, 1), (a, 3)]) {
        let cancel = Cancel::new();
        let trigger = cancel.clone();
        let cancelling = Limits::none().cancel(cancel).guard(move || {
            trigger.cancel();
            Ok(())
        });
        for (limits, stop) in [
            (Limits::none().time(Duration::from_millis(10)), Stop::Time),
            (Limits::none().states(50_000), Stop::States),
            (Limits::none().memory(1000), Stop::Memory),
            (Limits::none().guard(|| Err(Stop::failed("enough"))), Stop::failed("enough")),
            (cancelling, Stop::Cancelled),
        ] {
            let solver = Solver::new(queens(24)).algorithm(algorithm).threads(threads);
            let mut solver = solver.limits(limits);
            assert_eq!(solver.count_solutions(), Err(stop.clone()));
            assert_eq!((solver.next(), solver.status()), (None, &Status::Stopped(stop)));
        }
    }
}

#[test]
fn on_one_thread_the_limit_on_states_is_exact_and_runs_repeat() {
    for algorithm in ALGORITHMS {
        let run = || {
            let solver = Solver::new(queens(13)).algorithm(algorithm);
            let mut solver = solver.limits(Limits::none().states(77_777));
            let listed: Vec<_> = solver.by_ref().collect();
            assert_eq!((listed.last(), solver.stats().states), (Some(&Err(Stop::States)), 77_777));
            listed
        };
        assert_eq!(run(), run());
    }
}

#[test]
fn a_count_resumed_many_times_is_exact_and_its_progress_grows_to_one() {
    for (algorithm, threads) in ALGORITHMS.into_iter().flat_map(|a| [(a, 1), (a, 3)]) {
        let limits = Limits::none().states(3000);
        let solver = Solver::new(queens(11)).algorithm(algorithm).threads(threads);
        let (mut solver, mut readings) = (solver.limits(limits.clone()), Vec::new());
        while solver.count_solutions().is_err() {
            readings.push((solver.stats().states as f64, solver.stats().progress.unwrap()));
            solver.resume(limits.clone());
        }
        assert_eq!((solver.solutions_found(), solver.stats().progress), (QUEENS_11, Some(1.0)));
        let all = solver.stats().states as f64;
        assert!(readings.len() > 5);
        assert!(readings.iter().all(|(states, share)| (states / all - share).abs() < 0.25));
    }
}

#[test]
fn a_tight_memory_limit_costs_only_speed() {
    for kibibytes in [48, 128, 512] {
        let limits = Limits::none().memory(kibibytes << 10);
        let mut solver = Solver::new(queens(11)).threads(4).limits(limits);
        assert_eq!(solver.count_solutions(), Ok(QUEENS_11));
        assert!(solver.stats().memory <= kibibytes << 10);
    }
}

/// Work that grew with the square of these options would take minutes.
#[test]
fn one_item_s_many_options_are_counted_in_linear_time() {
    let problem = independent(1, 300_000);
    for algorithm in [Algorithm::Auto, Algorithm::Cells, Algorithm::Weighted] {
        let limits = Limits::none().time(Duration::from_secs(30));
        let mut solver = Solver::new(&problem).algorithm(algorithm).limits(limits);
        assert_eq!(solver.count_solutions(), Ok(300_000));
    }
}

#[test]
fn set_up_obeys_the_limits_and_can_be_resumed() {
    let problem = independent(50_000, 2);
    let mut solver = Solver::new(&problem).limits(Limits::none().time(Duration::ZERO));
    assert_eq!(solver.next(), Some(Err(Stop::Time)));
    solver.resume(Limits::none());
    assert!(matches!(solver.next(), Some(Ok(_))));

    let solver = Solver::new(&problem).algorithm(Algorithm::Bits);
    assert_eq!(solver.limits(Limits::none().memory(64 << 20)).next(), Some(Err(Stop::Memory)));
}
