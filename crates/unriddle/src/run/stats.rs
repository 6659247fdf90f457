//! The work that a search has done.

use std::fmt;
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
    /// people to watch, and their names may change. For an observer, a state-space search
    /// keeps those of `depth`, `bound`, `frontier` and `best` that its algorithm has.
    pub gauges: Vec<(&'static str, f64)>,
}

impl Stats {
    /// The reading of one of the [`gauges`](Self::gauges), if the search has it.
    pub fn gauge(&self, name: &str) -> Option<f64> {
        self.gauges.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// Adds the work of a search that ran after this one.
    pub fn add(&mut self, later: &Self) {
        self.states = self.states.saturating_add(later.states);
        self.elapsed += later.elapsed;
        self.memory = self.memory.max(later.memory);
        self.progress = later.progress;
        self.gauges.clone_from(&later.gauges);
    }
}

/// One line, such as `1200 states in 3.5ms, 48.0 KiB, depth 7`.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.states == 1 { "" } else { "s" };
        let (unit, shift) = if self.memory < 1 << 20 { ("KiB", 10) } else { ("MiB", 20) };
        let memory = self.memory as f64 / f64::from(1 << shift);
        write!(f, "{} state{plural} in {:.1?}, {memory:.1} {unit}", self.states, self.elapsed)?;
        if let Some(share) = self.progress {
            write!(f, ", about {:.0}% done", share * 100.0)?;
        }
        self.gauges.iter().try_for_each(|(name, value)| write!(f, ", {name} {value}"))
    }
}
