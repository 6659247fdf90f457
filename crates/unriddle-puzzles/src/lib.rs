//! The puzzles of unriddle: Sudoku, Hashiwokakero, exact cover, the cave, Snakebird, Robozzle and
//! Cargo-Bot, read from text in any of their formats.
//!
//! ```
//! use unriddle::Limits;
//! use unriddle_puzzles::{Status, solve};
//!
//! let reports = solve("1.3..4..2..3...1", Limits::none());
//! assert_eq!(reports[0].status, Status::Unique);
//! assert_eq!(reports[0].solution.as_deref(), Some("1234341221434321"));
//! ```
//!
//! What is documented here keeps working in later releases. The hidden modules are public only for
//! the command line and the Python package, which share them, and may change at any time.

#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod ask;
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod kinds;
mod library;
#[doc(hidden)]
pub mod parts;
#[doc(hidden)]
pub mod prose;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod report;

#[doc(inline)]
pub use input::Fault;
pub use library::{count, solve, verify};
#[doc(inline)]
pub use report::{Reason, Report, Status};

/// Cargo-Bot's cleanup error: how far one arrangement of crates is from another.
pub mod cargobot {
    #[doc(inline)]
    pub use crate::kinds::cargobot::{Arrangement, Cleanup, cleanup_error};
}
