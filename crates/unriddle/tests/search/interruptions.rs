//! Limits that stop a search again and again, and yet let it finish.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle::{Cancel, Limits, Stop};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    Unlimited,
    /// So many states at a time, with a cancellation and a time limit in between.
    States(u64),
    /// So many more bytes each time.
    Memory(usize),
}

pub fn paces() -> impl Strategy<Value = Pace> {
    prop_oneof![
        Just(Pace::Unlimited),
        (1..6u64).prop_map(Pace::States),
        (100..700usize).prop_map(Pace::Memory)
    ]
}

impl Pace {
    fn limits(self, round: usize) -> (Limits, Option<Stop>) {
        let (none, cancel) = (Limits::none(), Cancel::new());
        cancel.cancel();
        match (self, round % 3) {
            (Self::Unlimited, _) => (none, None),
            (Self::States(_), 0) => (none.cancel(cancel), Some(Stop::Cancelled)),
            (Self::States(_), 1) => (none.time(Duration::ZERO), Some(Stop::Time)),
            (Self::States(states), _) => (none.states(states), Some(Stop::States)),
            (Self::Memory(bytes), _) => (none.memory(round * bytes), Some(Stop::Memory)),
        }
    }

    /// Calls `attempt` with new limits until it ends for another reason than those.
    pub fn finish<T>(self, mut attempt: impl FnMut(Limits) -> Result<T, Stop>) -> Result<T, Stop> {
        for round in 0..1_000_000 {
            let (limits, expected) = self.limits(round);
            match attempt(limits) {
                Err(stop) if Some(&stop) == expected.as_ref() => {}
                result => return result,
            }
        }
        panic!("the search makes no progress");
    }

    /// The items of a search, and how it ends.
    pub fn collect<T, I: Iterator<Item = Result<T, Stop>>>(
        self,
        search: &mut I,
        resume: fn(&mut I, Limits),
    ) -> (Vec<T>, Result<(), Stop>) {
        let mut items = Vec::new();
        let ending = self.finish(|limits| {
            resume(search, limits);
            search.try_for_each(|item| item.map(|item| items.push(item)))
        });
        (items, ending)
    }
}
