//! The work that a search has done.

use std::time::Duration;

/// The work that a search has done so far, on all its threads.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// States visited. Each engine says what it counts as a state.
    pub states: u64,
    /// Time spent searching.
    pub elapsed: Duration,
    /// The most bytes of storage held at one time.
    pub memory: usize,
    /// An estimate of the share done, from 0 to 1, where the engine has one.
    pub progress: Option<f64>,
    /// Named readings of one algorithm, such as a generation's best fitness. They are for
    /// people to watch, and their names may change.
    pub gauges: Vec<(&'static str, f64)>,
}

impl Stats {
    /// Adds the work of a search that ran after this one.
    pub fn add(&mut self, later: &Self) {
        self.states = self.states.saturating_add(later.states);
        self.elapsed += later.elapsed;
        self.memory = self.memory.max(later.memory);
        self.progress = later.progress;
        self.gauges.clone_from(&later.gauges);
    }
}
