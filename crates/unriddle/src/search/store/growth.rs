//! Growing under a meter.

use crate::Stop;
use crate::run::Meter;

/// Ids stay below this, which leaves their top bit free for a flag.
pub const ID_LIMIT: u32 = (1 << 31) - 1024;
/// Stands for no id: the parent of a start, or the end of a list.
pub const NO_ID: u32 = u32::MAX;

/// A vector begins at this size, so that a small search allocates it once. Allocators keep blocks
/// up to about this size at hand.
const FIRST_BYTES: usize = 1024;

#[cold]
pub fn index_too_high() -> Stop {
    Stop::failed(format!("a dense index must be below {ID_LIMIT}"))
}

/// Accounts for what a state owns. For most problems that is nothing, and this compiles away.
#[inline(always)]
pub fn charge(meter: &mut Meter, bytes: usize) -> Result<(), Stop> {
    if bytes == 0 { Ok(()) } else { meter.reserve(bytes) }
}

/// Undoes [`charge`].
#[inline(always)]
pub fn refund(meter: &mut Meter, bytes: usize) {
    if bytes != 0 {
        meter.release(bytes);
    }
}

#[inline(always)]
pub fn reserve<T>(vec: &mut Vec<T>, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
    if vec.capacity() - vec.len() >= additional {
        return Ok(());
    }
    meter.grow(vec, additional.max(const { FIRST_BYTES / size_of::<T>().next_power_of_two() }))
}

#[inline(always)]
pub fn push<T>(vec: &mut Vec<T>, value: T, meter: &mut Meter) -> Result<(), Stop> {
    reserve(vec, 1, meter)?;
    vec.push(value);
    Ok(())
}

/// Looks at the limits once in many rounds of a loop that counts no states.
#[inline]
pub fn poll_at(round: usize, meter: &mut Meter) -> Result<(), Stop> {
    const ROUNDS: usize = 4096;
    if round % ROUNDS == ROUNDS - 1 { meter.poll() } else { Ok(()) }
}
