//! What is said of one puzzle: its status, its answer, and the work behind them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use unriddle::{Stats, Stop};

use crate::input::Item;
use crate::puzzle::Details;

/// How much is known of a puzzle. It is never stronger than the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
    #[doc(hidden)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
    /// The reason as a clause for people.
    pub(crate) fn clause(self) -> &'static str {
        match self {
            Self::First => "only the first answer was asked for",
            Self::Time => "the time limit was reached",
            Self::States => "the limit on states was reached",
            Self::Memory => "the memory limit was reached",
            Self::Solutions => "the limit on solutions was reached",
            Self::Interrupt => "the search was interrupted",
            Self::Overflow => "a number grew too large",
            Self::Incomplete => "the search did not look everywhere",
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
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How much is known.
    pub status: Status,
    /// A solution that the checker has accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// Its cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// A cost that no solution is below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// The number of solutions.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "optional_count")]
    pub count: Option<u128>,
    /// What ended the search early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// Where and why the input is no puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Facts that only some kinds or commands have, as in the command line's JSON.
    #[serde(default, skip_serializing_if = "Details::is_empty")]
    pub details: serde_json::Map<String, serde_json::Value>,
    /// The work done, if there was a search.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "optional_stats")]
    pub stats: Option<Stats>,
    /// The program has contradicted itself.
    #[serde(skip)]
    #[doc(hidden)]
    pub is_bug: bool,
}

#[doc(hidden)]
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
#[derive(Serialize)]
pub struct Record<'a> {
    kind: Option<&'static str>,
    source: &'a str,
    index: u64,
    name: Option<&'a str>,
    #[serde(flatten)]
    report: &'a Report,
}

impl<'a> Record<'a> {
    /// The object for a report on an item.
    pub fn new(item: &'a Item, report: &'a Report) -> Self {
        let kind = item.kind.map(|kind| kind.about().name);
        Self { kind, source: &item.source, index: item.index, name: item.name(), report }
    }
}

/// A count as a string of digits, since it may pass 2^53, where JSON's readers lose some.
pub(crate) mod decimal {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(count: &u128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// The JSON of a value that is left out when there is none.
macro_rules! optional_as {
    ($module:ident, $value:ty, $stored:ty) => {
        mod $module {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            use super::*;

            pub fn serialize<S: Serializer>(
                value: &Option<$value>,
                serializer: S,
            ) -> Result<S::Ok, S::Error> {
                value.as_ref().map(<$stored>::from).serialize(serializer)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(
                deserializer: D,
            ) -> Result<Option<$value>, D::Error> {
                Ok(Some(<$stored>::deserialize(deserializer)?.into()))
            }
        }
    };
}
optional_as!(optional_count, u128, Count);
optional_as!(optional_stats, Stats, Work);

#[derive(Serialize, Deserialize)]
struct Count(#[serde(with = "decimal")] u128);

impl From<&u128> for Count {
    fn from(count: &u128) -> Self {
        Self(*count)
    }
}

impl From<Count> for u128 {
    fn from(count: Count) -> Self {
        count.0
    }
}

#[derive(Serialize, Deserialize)]
struct Work {
    states: u64,
    seconds: f64,
    memory: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    progress: Option<f64>,
}

impl From<&Stats> for Work {
    fn from(&Stats { states, elapsed, memory, progress, .. }: &Stats) -> Self {
        Self { states, seconds: elapsed.as_secs_f64(), memory, progress }
    }
}

impl From<Work> for Stats {
    fn from(work: Work) -> Self {
        let mut stats = Self::default();
        stats.elapsed = Duration::try_from_secs_f64(work.seconds).unwrap_or_default();
        (stats.states, stats.memory, stats.progress) = (work.states, work.memory, work.progress);
        stats
    }
}
