//! What the two inner loops of depth-first search share.

use super::bounds::Bounds;
use super::cost::Cost;

/// What is still to be done for the last state of the path.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Count,
    Test,
    Expand,
    Done,
}

/// The highest total, of cost and estimate, that a pass follows.
#[derive(Clone, Copy)]
pub struct Threshold<C> {
    pub(super) current: C,
    /// The least total that this pass has rejected, and whether one was `MAX`.
    pub(super) next: C,
    rejected_max: bool,
}

impl<C: Cost> Threshold<C> {
    pub(super) fn new() -> Self {
        Self { current: C::ZERO, next: C::MAX, rejected_max: false }
    }

    pub(super) fn reject(&mut self, total: C) {
        self.next = self.next.min(total);
        self.rejected_max |= total == C::MAX;
    }

    /// Adds what another thread has rejected in the same pass.
    pub(super) fn merge(&mut self, other: &Self) {
        self.next = self.next.min(other.next);
        self.rejected_max |= other.rejected_max;
    }

    /// Sets up the next pass, and says whether one is due.
    pub(super) fn raise(&mut self, bounds: &mut Bounds<C>) -> bool {
        let is_due = self.next < C::MAX || self.rejected_max;
        if !is_due || !bounds.admits(Some(self.next), 0) {
            return false;
        }
        *self = Self { current: self.next, ..Self::new() };
        true
    }
}
