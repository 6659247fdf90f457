#![doc = include_str!("../../guides/cover.md")]

mod bits;
mod board;
mod cells;
mod crew;
mod hook;
mod isa;
mod matrix;
mod part;
mod problem;
mod solver;
mod split;
mod sweep;
mod walk;

pub use hook::{Hook, OpenItem};
pub use part::Part;
pub use problem::{ItemId, ModelError, OptionId, Problem};
pub use solver::{Algorithm, Solution, Solver};
