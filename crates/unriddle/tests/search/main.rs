//! The state-space search, through its public API.

mod abilities;
mod buckets;
mod graph;
mod interruptions;
mod limits;
mod maximise;
mod mistakes;
mod paths;
mod properties;
mod settings;
mod tools;
mod wide;
