//! All the cheapest paths.
//!
//! A move is tight if its cost is the difference between the least costs of its two states. The
//! cheapest paths are the paths of tight moves from a start to a cheapest goal.

mod free_cycles;
mod graph;
mod paths;

pub(super) use paths::Paths;
pub use paths::{CheapestPaths, IntoCheapestPaths};
