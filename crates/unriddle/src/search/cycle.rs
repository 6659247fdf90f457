//! Where a sequence of states begins to repeat.
//!
//! The first states go in a table, so that a short sequence of dear steps takes each step once. A
//! longer one goes on with Brent's algorithm, which keeps two states.

use std::hash::Hash;

use super::store::Registry;
use crate::run::Meter;
use crate::{Limits, Stop};

const MAX_REMEMBERED: u32 = 2048;

/// The cycle that a sequence falls into, from [`find_cycle`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle<S> {
    /// The number of steps before the cycle.
    pub start: u64,
    /// The number of steps once round it.
    pub length: u64,
    /// The first state that comes again.
    pub state: S,
}

/// Finds the cycle of `start`, `step(start)` and so on. Each call of `step` counts as a state.
///
/// ```
/// use unriddle::{Limits, search::find_cycle};
///
/// // 1, 2, 4, 8, 16, 12, 4, ...
/// let cycle = find_cycle(1, |n| n * 2 % 20, Limits::none()).unwrap();
/// assert_eq!((cycle.start, cycle.length, cycle.state), (2, 4, 4));
/// ```
pub fn find_cycle<S: Clone + Eq + Hash>(
    start: S,
    step: impl FnMut(&S) -> S,
    limits: Limits,
) -> Result<Cycle<S>, Stop> {
    let mut sequence = Sequence::new(step, limits);
    let (length, mut behind) = match sequence.run(start, u64::MAX)? {
        Ending::Last(_) => return Err(Stop::Overflow),
        Ending::Remembered { start, length } => {
            return Ok(Cycle { start, length, state: sequence.remembered(start) });
        }
        Ending::Repeats { length, .. } => (length, sequence.remembered(0)),
    };
    let (mut ahead, mut start) = (sequence.advance(behind.clone(), length)?, 0);
    while behind != ahead {
        (behind, ahead, start) = (sequence.step(&behind)?, sequence.step(&ahead)?, start + 1);
    }
    Ok(Cycle { start, length, state: behind })
}

/// The state after `steps` calls of `step`, which skips the whole turns of any cycle.
///
/// ```
/// use unriddle::{Limits, search::state_after};
///
/// assert_eq!(state_after(1, |n| n * 2 % 20, 1_000_000_000_000, Limits::none()), Ok(16));
/// ```
pub fn state_after<S: Clone + Eq + Hash>(
    start: S,
    step: impl FnMut(&S) -> S,
    steps: u64,
    limits: Limits,
) -> Result<S, Stop> {
    let mut sequence = Sequence::new(step, limits);
    match sequence.run(start, steps)? {
        Ending::Last(state) => Ok(state),
        Ending::Remembered { start, length } => {
            Ok(sequence.remembered(start + (steps - start) % length))
        }
        Ending::Repeats { state, taken, length } => {
            sequence.advance(state, (steps - taken) % length)
        }
    }
}

enum Ending<S> {
    /// All the steps were taken.
    Last(S),
    /// The whole cycle is in the table.
    Remembered { start: u64, length: u64 },
    /// The state after `taken` steps is on a cycle.
    Repeats { state: S, taken: u64, length: u64 },
}

struct Sequence<S, F> {
    step: F,
    table: Registry<S>,
    meter: Meter,
}

impl<S: Clone + Eq + Hash, F: FnMut(&S) -> S> Sequence<S, F> {
    fn new(step: F, limits: Limits) -> Self {
        let mut meter = Meter::new(limits);
        meter.start_clock();
        Self { step, table: Registry::new(), meter }
    }

    #[inline(always)]
    fn step(&mut self, state: &S) -> Result<S, Stop> {
        self.meter.tick().map(|()| (self.step)(state))
    }

    fn advance(&mut self, state: S, steps: u64) -> Result<S, Stop> {
        (0..steps).try_fold(state, |state, _| self.step(&state))
    }

    fn remembered(&self, steps: u64) -> S {
        self.table.key(steps as u32).clone()
    }

    /// Takes up to `steps` steps, until a state comes again.
    fn run(&mut self, mut state: S, steps: u64) -> Result<Ending<S>, Stop> {
        let mut taken = 0;
        while taken < steps.min(MAX_REMEMBERED.into()) {
            let (id, is_new) = self.table.insert((state, ()), 0, &mut self.meter)?;
            if !is_new {
                return Ok(Ending::Remembered { start: id.into(), length: taken - u64::from(id) });
            }
            self.meter.tick()?;
            (state, taken) = ((self.step)(self.table.key(id)), taken + 1);
        }
        while taken < steps {
            let (mark, marked_at) = (state.clone(), taken);
            while taken < steps.min(marked_at.saturating_mul(2)) {
                (state, taken) = (self.step(&state)?, taken + 1);
                if state == mark {
                    return Ok(Ending::Repeats { state, taken, length: taken - marked_at });
                }
            }
        }
        Ok(Ending::Last(state))
    }
}
