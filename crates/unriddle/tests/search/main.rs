//! The state-space search, through its public API.

mod abilities;
mod graph;
mod limits;
mod mistakes;
mod properties;
mod settings;
mod wide;
