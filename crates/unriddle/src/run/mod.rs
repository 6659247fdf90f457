//! What every search shares: limits, cancellation, progress, statistics and outcomes.
//!
//! All three engines use the same words for the same things.
//!
//! | Method of a `Solver` | Does |
//! | --- | --- |
//! | `limits(Limits)` | Sets the limits, as a builder |
//! | `next()` | Gives the next solution, or a [`Stop`] once, and `None` after that |
//! | `resume(Limits)` | Goes on after a stop, with a fresh allowance of time and states |
//! | `status()` | Tells an exhausted search from a stopped one |
//! | `stats()` | The work done so far |
//! | `solve()` | Runs to the answer, and says what is proved of it: an [`Outcome`] |
//!
//! A solver of your own can honour the same limits through a [`Meter`].

mod limits;
mod meter;
mod outcome;
mod stats;

pub use limits::{Cancel, Limits};
pub use meter::Meter;
pub use outcome::{Failure, Outcome, Status, Stop};
pub use stats::Stats;
