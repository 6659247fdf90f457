//! The puzzles of unriddle, and all that the command line and the Python package share.

pub mod advice;
pub mod ask;
pub mod batch;
pub mod draw;
pub mod generate;
pub mod input;
pub mod job;
pub mod kinds;
pub mod parts;
pub mod prose;
pub mod puzzle;
pub mod report;
