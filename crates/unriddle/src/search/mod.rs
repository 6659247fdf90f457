#![doc = include_str!("../../guides/search.md")]

mod abilities;
mod beam;
mod best_first;
mod bounds;
mod breadth_first;
mod cheapest;
mod closures;
mod cost;
mod depth_first;
mod forks;
mod overshoot;
mod problem;
mod solution;
mod solver;
mod store;
mod survey;
mod tree;
mod walk;
mod wide;

pub use abilities::{Ability, Dense, InPlace, Packed, Plain, WithDense, WithInPlace, WithPacked};
pub use cheapest::CheapestPaths;
pub use closures::{FromFn, from_fn};
pub use cost::{Cost, Real};
pub use overshoot::Overshoot;
pub use problem::{PathCheck, Problem, Sink, Successors};
pub use solution::Solution;
pub use solver::Solver;
