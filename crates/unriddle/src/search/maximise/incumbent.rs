//! What the threads of a search for the highest value share.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::search::problem::Problem;
use crate::search::solution::SolutionOf;

/// The best path so far.
pub struct Incumbent<P: Problem> {
    pub path: SolutionOf<P>,
    /// Whether it gains more from one of its states than the upper bound allows.
    pub refutes_bound: bool,
}

pub struct Shared<P: Problem> {
    best: Mutex<Option<Incumbent<P>>>,
    /// The starts that no thread has taken, the last first.
    starts: Mutex<Vec<P::State>>,
    /// The round ends once this many more threads have left it.
    quorum: AtomicUsize,
}

impl<P: Problem> Shared<P> {
    pub fn new() -> Self {
        Self { best: Mutex::new(None), starts: Mutex::new(Vec::new()), quorum: AtomicUsize::new(1) }
    }

    pub fn best(&self) -> MutexGuard<'_, Option<Incumbent<P>>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn starts(&self) -> MutexGuard<'_, Vec<P::State>> {
        self.starts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn value(&self) -> Option<P::Cost> {
        self.best().as_ref().map(|best| best.path.cost())
    }

    /// Keeps the path if it is better.
    pub fn offer(&self, offered: Incumbent<P>) {
        let mut best = self.best();
        if best.as_ref().is_none_or(|best| offered.path.cost() > best.path.cost()) {
            *best = Some(offered);
        }
    }

    pub fn set_quorum(&self, threads: usize) {
        self.quorum.store(threads, Relaxed);
    }

    /// Notes that a thread has run out of work.
    pub fn leave(&self) {
        let _ = self.quorum.fetch_update(Relaxed, Relaxed, |quorum| quorum.checked_sub(1));
    }

    pub fn is_round_over(&self) -> bool {
        self.quorum.load(Relaxed) == 0
    }
}

/// The question, and how it is to be answered.
pub struct Job<'a, P: Problem, B> {
    pub problem: &'a P,
    pub bound: Option<&'a B>,
    pub horizon: Option<usize>,
    pub keeps_table: bool,
    /// Whether to come back with each better path.
    pub pauses: bool,
    pub shared: &'a Shared<P>,
}
