//! Storage for states. All of it grows through the [`Meter`], in steps short enough to stop
//! between, and stays whole when a step is refused.

mod arena;
mod lineage;
mod paged;
mod queue;
mod registry;
mod table;
mod trail;

pub(super) use arena::Arena;
pub(super) use lineage::Lineage;
pub(super) use paged::Paged;
pub(super) use queue::Queue;
pub(super) use registry::{Registry, Vacancy, hash};
pub(super) use trail::Trail;

use crate::Stop;
use crate::run::Meter;

/// Ids stay below this, which leaves their top bit free for a flag.
pub(super) const ID_LIMIT: u32 = (1 << 31) - 1024;

pub(super) fn index_too_high() -> Stop {
    Stop::failed(format!("a dense index must be below {ID_LIMIT}"))
}

/// Accounts for what a state owns. For most problems that is nothing, and this compiles away.
#[inline(always)]
pub(super) fn charge(meter: &mut Meter, bytes: usize) -> Result<(), Stop> {
    if bytes == 0 { Ok(()) } else { meter.reserve(bytes) }
}

/// Undoes [`charge`].
#[inline(always)]
pub(super) fn refund(meter: &mut Meter, bytes: usize) {
    if bytes != 0 {
        meter.release(bytes);
    }
}

#[inline(always)]
pub(super) fn push<T>(vec: &mut Vec<T>, value: T, meter: &mut Meter) -> Result<(), Stop> {
    meter.grow(vec, 1)?;
    vec.push(value);
    Ok(())
}
