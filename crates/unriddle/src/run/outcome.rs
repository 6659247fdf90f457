//! How a search ends, and how much it has proved.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// Why a search ended before it was exhausted. A stop proves nothing about the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit was reached.
    #[error("the time limit was reached")]
    Time,
    /// The limit on states was reached.
    #[error("the limit on states was reached")]
    States,
    /// The memory limit was reached, or the system refused an allocation.
    #[error("the memory limit was reached")]
    Memory,
    /// The search was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
    /// A cost or a count does not fit its type.
    #[error("a cost or a count does not fit its type")]
    Overflow,
    /// The search ran out of states, but had left some out, as a beam or a bound on cost does.
    /// Resuming does not bring them back.
    #[error("the search ended without having looked everywhere")]
    Incomplete,
    /// A move has a cost below zero.
    #[error("a move has a negative cost")]
    NegativeCost,
    /// The problem's own code reported an error.
    #[error(transparent)]
    Failed(Failure),
}

impl Stop {
    /// A stop for an error of the problem's own, or for a message.
    pub fn failed(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Failed(Failure(error.into().into()))
    }
}

/// An error that a problem reported. Two failures are equal if they print the same.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Failure(Arc<dyn Error + Send + Sync>);

impl Failure {
    /// The error as the problem gave it, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Failure {}

/// Where a solver stands. New ways to end are added to [`Stop`], so a `match` needs no other arm.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// There may be more solutions.
    #[default]
    Searching,
    /// Every solution has been yielded.
    Exhausted,
    /// The solver yields nothing more until it is resumed.
    Stopped(Stop),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Searching => write!(f, "searching"),
            Self::Exhausted => write!(f, "exhausted"),
            Self::Stopped(why) => write!(f, "stopped: {why}"),
        }
    }
}

impl Status {
    /// One call of a solver's `next`. It runs `advance` if the search is live, and keeps the rule
    /// that a stop is yielded once. `advance` gives `Ok(None)` when the search is exhausted.
    #[inline(always)]
    pub(crate) fn step<S>(
        &mut self,
        advance: impl FnOnce() -> Result<Option<S>, Stop>,
    ) -> Option<Result<S, Stop>> {
        if !matches!(self, Self::Searching) {
            return None;
        }
        let item = advance().transpose();
        match &item {
            None => *self = Self::Exhausted,
            Some(Err(stop)) => *self = Self::Stopped(stop.clone()),
            Some(Ok(_)) => {}
        }
        item
    }

    /// Lets a stopped search go on.
    pub(crate) fn resume(&mut self) {
        if matches!(self, Self::Stopped(_)) {
            *self = Self::Searching;
        }
    }
}

/// An answer, with what is proved of it. Like [`Status`], it will have no further variants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<S> {
    /// A solution, and no better one exists.
    Optimal(S),
    /// A solution, with no claim about its cost.
    Found(S),
    /// There is no solution: the whole space was searched, with safe pruning only.
    Unsolvable,
    /// The search ended early.
    Stopped {
        /// What ended it.
        why: Stop,
        /// The best solution seen before that.
        best: Option<S>,
    },
}

impl<S> Outcome<S> {
    /// The solution, `None` if it is proved that there is none, or the reason for stopping early.
    ///
    /// ```
    /// use unriddle::{Outcome, Stop};
    ///
    /// assert_eq!(Outcome::Optimal(7).into_result(), Ok(Some(7)));
    /// assert_eq!(Outcome::<u8>::Unsolvable.into_result(), Ok(None));
    /// let stopped = Outcome::Stopped { why: Stop::Time, best: Some(9) };
    /// assert_eq!(stopped.into_result(), Err(Stop::Time));
    /// ```
    pub fn into_result(self) -> Result<Option<S>, Stop> {
        match self {
            Self::Stopped { why, .. } => Err(why),
            finished => Ok(finished.solution()),
        }
    }

    /// The solution, however much is proved of it.
    ///
    /// `None` does not mean that there is none: a limit or an error gives it too.
    /// [`into_result`](Self::into_result) tells these apart.
    pub fn solution(self) -> Option<S> {
        match self {
            Self::Optimal(solution) | Self::Found(solution) => Some(solution),
            Self::Unsolvable => None,
            Self::Stopped { best, .. } => best,
        }
    }
}

impl<S: fmt::Display> fmt::Display for Outcome<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal(solution) => write!(f, "optimal: {solution}"),
            Self::Found(solution) => write!(f, "found, not proved optimal: {solution}"),
            Self::Unsolvable => write!(f, "unsolvable"),
            Self::Stopped { why, best: None } => write!(f, "stopped: {why}"),
            Self::Stopped { why, best: Some(best) } => {
                write!(f, "stopped: {why}; best so far: {best}")
            }
        }
    }
}
