//! Pieces of notation that two kinds have in common.

pub mod form;
pub mod json;
pub mod link;
pub mod moves;
#[cfg(test)]
pub mod program_tests;
pub mod pzpr;
pub mod simd;
pub mod tatham;
#[cfg(test)]
pub mod testing;
