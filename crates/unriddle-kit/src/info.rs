//! The fixed facts of a kind of puzzle.

use std::time::Duration;

/// A kind's name, and what is sought in its puzzles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Info {
    /// The value of `--kind`, and of `kind` in JSON.
    pub name: &'static str,
    /// The name as pictures print it.
    pub title: &'static str,
    /// What the best answer is.
    pub goal: Goal,
    /// The time limit where the user gives none.
    pub time_limit: Option<Duration>,
}

/// What makes an answer the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Solutions have no cost. They can be counted, and one may be the only one.
    Unique,
    /// Solutions have a cost, in this unit: `moves`, say.
    Cheapest(&'static str),
}

impl Info {
    /// A kind whose solutions are counted, and may be unique.
    pub const fn unique(name: &'static str) -> Self {
        Self { name, title: name, goal: Goal::Unique, time_limit: None }
    }

    /// A kind whose solutions have a cost. `unit` is a plural, such as `moves`.
    pub const fn cheapest(name: &'static str, unit: &'static str) -> Self {
        Self { goal: Goal::Cheapest(unit), ..Self::unique(name) }
    }

    /// Sets the name that pictures print.
    pub const fn title(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Sets a default time limit, for a search that may never end.
    pub const fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }
}
