#![doc = include_str!("../../guides/cover.md")]

mod batch;
mod bits;
mod cells;
mod dfs;
mod hook;
mod matrix;
mod part;
mod pool;
mod problem;
mod simd;
mod solver;
mod split;
mod subproblem;

pub use hook::{Hook, OpenItem};
pub use part::Part;
pub use problem::{ItemId, ModelError, OptionId, Problem};
pub use solver::{Algorithm, Solution, Solver};
