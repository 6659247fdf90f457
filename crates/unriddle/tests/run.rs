//! The meter keeps the promises that the limits make.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use unriddle::run::{MAX_THREADS, Meter, parallel};
use unriddle::{Cancel, Limits, Stop};

fn spin(meter: &mut Meter) -> Stop {
    meter.timed(|meter| std::iter::repeat_with(|| meter.tick()).find_map(Result::err).unwrap())
}

#[test]
fn the_state_limit_is_exact_and_counts_afresh_when_renewed() {
    let mut meter = Meter::new(Limits::none().states(12_345));
    assert_eq!((spin(&mut meter), meter.stats().states), (Stop::States, 12_345));
    meter.renew(Limits::none().states(5));
    assert_eq!((spin(&mut meter), meter.stats().states), (Stop::States, 12_350));
}

#[test]
fn time_passes_only_while_searching() {
    let mut meter = Meter::new(Limits::none().time(Duration::from_millis(5)));
    std::thread::sleep(Duration::from_millis(10));
    assert_eq!(meter.stats().elapsed, Duration::ZERO);
    assert_eq!(spin(&mut meter), Stop::Time);
    assert!(meter.stats().elapsed >= Duration::from_millis(5));
}

#[test]
fn an_observer_can_cancel_the_search_that_it_watches() {
    let (cancel, seen) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let (switch, states) = (cancel.clone(), Arc::clone(&seen));
    let limits = Limits::none().cancel(cancel).observe(move |stats| {
        states.store(stats.states, Ordering::Relaxed);
        switch.cancel();
    });
    assert_eq!(spin(&mut Meter::new(limits)), Stop::Cancelled);
    assert!(seen.load(Ordering::Relaxed) > 0);
}

#[test]
fn a_guard_gives_its_own_reason() {
    let limits = Limits::none().guard(|| Err(Stop::failed("battery low")));
    assert_eq!(spin(&mut Meter::new(limits)).to_string(), "battery low");
}

#[test]
fn clones_of_a_memory_limit_share_its_bytes() {
    let limits = Limits::none().memory(100);
    let (mut first, mut second) = (Meter::new(limits.clone()), Meter::new(limits));
    assert_eq!(first.reserve(60), Ok(()));
    assert_eq!(second.reserve(60), Err(Stop::Memory));
    drop(first);
    assert_eq!(second.reserve(60), Ok(()));
}

#[test]
fn growth_is_charged_at_its_peak() {
    let mut meter = Meter::new(Limits::none().memory(2999));
    let mut bytes: Vec<u8> = Vec::new();
    assert_eq!(meter.grow(&mut bytes, 1000), Ok(()));
    bytes.resize(1000, 0);
    assert_eq!(meter.grow(&mut bytes, 1), Err(Stop::Memory));
    meter.renew(Limits::none().memory(3000));
    assert_eq!(meter.grow(&mut bytes, 1), Ok(()));
    assert_eq!(meter.stats().memory, 3000);
}

#[test]
fn a_refused_allocation_is_a_stop() {
    let grown = Meter::new(Limits::none()).grow(&mut Vec::<u8>::new(), usize::MAX / 4);
    assert_eq!(grown, Err(Stop::Memory));
}

#[test]
fn the_states_of_forks_add_up() {
    let meter = Meter::new(Limits::none());
    std::thread::scope(|scope| {
        for mut fork in [meter.fork(), meter.fork()] {
            scope.spawn(move || (0..5000).try_for_each(|_| fork.tick()));
        }
    });
    assert_eq!(meter.stats().states, 10_000);
}

#[test]
fn parallel_gives_results_in_order_and_caps_the_threads() {
    let results = parallel(|| 0, (1..).map(|number| move || number));
    assert!(results.len() > 1 && results.len() <= MAX_THREADS);
    assert!(results.iter().copied().eq(0..results.len()));
}

#[test]
fn a_helpers_panic_keeps_its_payload() {
    let helper = || std::panic::resume_unwind(Box::new(7_u8));
    let panic = std::panic::catch_unwind(|| parallel(|| (), [helper])).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&7_u8));
}
