//! The puzzles of unriddle, and all that the command line and the Python package share.

pub mod advice;
pub mod input;
pub mod kinds;
pub mod parts;
pub mod puzzle;
