//! The 9x9 kernel: sixteen boards side by side, one in each lane of a vector.
//!
//! The code is generic over the instruction set, which is chosen at run time. Every set does the
//! same arithmetic, so the portable one gives the same answers in the same order.

mod batch;
mod board;
mod single;
mod sweep;

use std::sync::LazyLock;

pub(super) use batch::solve_each;
pub(super) use board::Board;
use fearless_simd::Level;
pub(super) use single::{Search, count};

/// The best instruction set of this processor, unless `UNRIDDLE_PORTABLE` asks for the one that
/// every processor of its family has.
pub(super) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("UNRIDDLE_PORTABLE") {
        Some(_) => Level::baseline(),
        None => Level::new(),
    });
    *LEVEL
}
