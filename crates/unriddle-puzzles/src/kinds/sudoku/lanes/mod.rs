//! The 9x9 kernel: sixteen boards side by side, one in each lane of a vector.
//!
//! The code is generic over the instruction set, which is chosen at run time. Every set does the
//! same arithmetic, so the portable one gives the same answers in the same order.

mod batch;
mod board;
mod single;
mod sweep;

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

pub(super) use batch::solve_each;
pub(super) use board::Board;
pub(super) use single::{Search, count};
use sweep::{LaneSet, Lanes};

/// The best instruction set of this processor, unless `UNRIDDLE_PORTABLE` asks for the one that
/// every processor of its family has.
pub(super) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("UNRIDDLE_PORTABLE") {
        Some(_) => Level::baseline(),
        None => Level::new(),
    });
    *LEVEL
}

#[inline(always)]
fn members(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then_some(lanes.trailing_zeros() as usize % sweep::LANES);
        lanes &= lanes.wrapping_sub(1);
        lowest
    })
}

impl Lanes {
    /// Makes a guess in a stalled lane, and puts the other side of it on `pending`.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S, lane: usize, pending: &mut Vec<Board>) {
        let other = pending.push_mut(Board::ZERO);
        self.store(lane, other);
        // A board that is sound but not solved has an open cell.
        let guess = other.guess(simd).expect("a stalled board has an open cell");
        other.0[guess.cell] &= !guess.digit;
        self.set(lane, guess.cell, guess.digit);
    }
}
