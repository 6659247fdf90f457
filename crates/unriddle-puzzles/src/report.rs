//! What is said of one puzzle: its status, its answer, and the work behind them.

use serde::ser::{Serialize, SerializeMap, Serializer};
use unriddle::{Stats, Stop};

use crate::input::Item;
use crate::puzzle::Details;

/// How much is known of a puzzle. It is never stronger than the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Solved, and proved the only solution.
    Unique,
    /// Solved, and there is another solution.
    Multiple,
    /// Solved, and nothing cheaper exists.
    Optimal,
    /// Solved, with no further claim.
    Found,
    /// The count is exact.
    Counted,
    /// This shard is finished.
    Partial,
    /// The answer is right.
    Valid,
    /// The answer is right so far.
    Hint,
    /// The answer breaks a rule, or no solution extends it.
    Wrong,
    /// Proved to have no solution.
    Unsolvable,
    /// Not a puzzle, or not a question for this puzzle.
    Invalid,
    /// No answer, or a count that is only a lower bound.
    Stopped,
}

impl Status {
    /// Every status, in order.
    pub const ALL: [Self; 12] = {
        use Status::*;
        [
            Unique, Multiple, Optimal, Found, Counted, Partial, Valid, Hint, Wrong, Unsolvable,
            Invalid, Stopped,
        ]
    };

    /// The status word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Optimal => "optimal",
            Self::Found => "found",
            Self::Counted => "counted",
            Self::Partial => "partial",
            Self::Valid => "valid",
            Self::Hint => "hint",
            Self::Wrong => "wrong",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Stopped => "stopped",
        }
    }
}

/// What ended a search before it had proved all that it could.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Only the first answer was asked for.
    First,
    /// The time limit.
    Time,
    /// The limit on states.
    States,
    /// The memory limit.
    Memory,
    /// The limit on solutions.
    Solutions,
    /// A signal, or another cancellation.
    Interrupt,
    /// A cost or a count grew too large.
    Overflow,
    /// The search does not look everywhere, or parts of a job are missing.
    Incomplete,
}

impl Reason {
    /// The reason's word in JSON, and a clause for people.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::First => ("first", "only the first answer was asked for"),
            Self::Time => ("time", "the time limit was reached"),
            Self::States => ("states", "the limit on states was reached"),
            Self::Memory => ("memory", "the memory limit was reached"),
            Self::Solutions => ("solutions", "the limit on solutions was reached"),
            Self::Interrupt => ("interrupt", "the search was interrupted"),
            Self::Overflow => ("overflow", "a number grew too large"),
            Self::Incomplete => ("incomplete", "the search did not look everywhere"),
        }
    }
}

impl From<&Stop> for Reason {
    fn from(stop: &Stop) -> Self {
        match stop {
            Stop::Time => Self::Time,
            Stop::States => Self::States,
            Stop::Memory => Self::Memory,
            Stop::Cancelled => Self::Interrupt,
            Stop::Overflow => Self::Overflow,
            _ => Self::Incomplete,
        }
    }
}

/// How bad a result is. A batch exits with its worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// An answer.
    #[default]
    Success,
    /// A proof that there is none, a wrong answer, or one weaker than was required.
    Negative,
    /// A limit came first.
    Stopped,
    /// Bad input or usage.
    Invalid,
    /// A fault of this program.
    Bug,
}

impl Severity {
    /// The process's exit code.
    pub fn exit_code(self) -> u8 {
        [0, 1, 3, 2, 70][self as usize]
    }
}

/// What is said of one puzzle.
#[derive(Clone, Debug)]
pub struct Report {
    /// How much is known.
    pub status: Status,
    /// A solution that the checker has accepted.
    pub solution: Option<String>,
    /// Its cost.
    pub cost: Option<u64>,
    /// A cost that no solution is below.
    pub lower_bound: Option<u64>,
    /// The number of solutions.
    pub count: Option<u128>,
    /// What ended the search early.
    pub reason: Option<Reason>,
    /// Where and why the input is no puzzle.
    pub error: Option<String>,
    /// Facts that only some kinds or commands have.
    pub details: Details,
    /// The work done, if there was a search.
    pub stats: Option<Stats>,
    /// The program has contradicted itself.
    pub is_bug: bool,
}

impl Report {
    /// A report with nothing but a status.
    pub fn new(status: Status) -> Self {
        Self {
            status,
            solution: None,
            cost: None,
            lower_bound: None,
            count: None,
            reason: None,
            error: None,
            details: Details::new(),
            stats: None,
            is_bug: false,
        }
    }

    /// The report on bad input, or on a question that does not apply.
    pub fn invalid(error: String) -> Self {
        Self { error: Some(error), ..Self::new(Status::Invalid) }
    }

    /// The report on a fault of this program.
    pub fn bug(what: &str) -> Self {
        Self { is_bug: true, ..Self::invalid(format!("this is a bug in unriddle: {what}")) }
    }

    /// The report on a search that a limit ended before it had an answer.
    pub fn stopped(stop: &Stop) -> Self {
        Self { reason: Some(stop.into()), ..Self::new(Status::Stopped) }
    }

    /// How bad it is, where a solution must have the status `required`.
    pub fn severity(&self, required: Option<Status>) -> Severity {
        match self.status {
            _ if self.is_bug => Severity::Bug,
            Status::Invalid => Severity::Invalid,
            Status::Stopped => Severity::Stopped,
            Status::Wrong | Status::Unsolvable => Severity::Negative,
            Status::Partial => Severity::Success,
            status if required.is_some_and(|required| status != required) => Severity::Negative,
            _ => Severity::Success,
        }
    }
}

/// A report with the item that it is on: one object of `--format json`.
pub struct Record<'a>(pub &'a Item<'a>, pub &'a Report);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(item, report) = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &item.kind.map(|kind| kind.about().name))?;
        map.serialize_entry("source", item.source)?;
        map.serialize_entry("index", &item.index)?;
        map.serialize_entry("name", &item.name())?;
        map.serialize_entry("status", report.status.name())?;
        optional(&mut map, "solution", report.solution.as_ref())?;
        optional(&mut map, "cost", report.cost)?;
        optional(&mut map, "lower_bound", report.lower_bound)?;
        // A count may pass 2^53, where JSON's readers lose digits.
        optional(&mut map, "count", report.count.map(|count| count.to_string()))?;
        optional(&mut map, "reason", report.reason.map(|reason| reason.words().0))?;
        optional(&mut map, "error", report.error.as_ref())?;
        optional(&mut map, "details", Some(&report.details).filter(|details| !details.is_empty()))?;
        optional(&mut map, "stats", report.stats.as_ref().map(Work))?;
        map.end()
    }
}

struct Work<'a>(&'a Stats);

impl Serialize for Work<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("states", &self.0.states)?;
        map.serialize_entry("seconds", &self.0.elapsed.as_secs_f64())?;
        map.serialize_entry("memory", &self.0.memory)?;
        optional(&mut map, "progress", self.0.progress)?;
        map.end()
    }
}

fn optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}
