//! Three engines for puzzles, under one set of limits.
//!
//! - [`search`] finds paths through a space of states: mazes, sliding tiles, Sokoban.
//! - [`cover`] chooses options so that each item is covered: tilings, queens, Sudoku.
//! - [`synth`] writes small recursive programs: Robozzle, Cargo-Bot.
//!
//! Each engine has a `Solver`, which is a lazy iterator over solutions. It takes [`Limits`],
//! reports [`Stats`], and yields a [`Stop`] when it ends early, so that running out of time is
//! never mistaken for having no solution. The [`run`] module explains what they share.

pub mod cover;
pub mod run;
pub mod search;
pub mod synth;

pub use run::{Cancel, Limits, Outcome, Stats, Status, Stop};
