//! Pieces of notation that two kinds have in common.

pub mod form;
pub mod json;
pub mod moves;
#[cfg(test)]
pub mod program_tests;
pub mod simd;
#[cfg(test)]
pub mod testing;
