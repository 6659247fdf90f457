//! State-space search over Python's objects. It runs the user's functions, so it keeps the GIL.

mod number;
mod pending;
mod rules;
mod solvers;

pub use solvers::{CheapestPaths, Reach, cheapest_paths, find_path, maximise};
