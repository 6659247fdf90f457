//! Which subtrees are worth a batch.
//!
//! A batch should have enough states to pay for its packing, and so few that its nodes are not much
//! narrower than its root. Nodes at one depth are alike, so each depth learns from its own batches.
//! Only counts of states come into it, so runs repeat.

use super::pack::BITS;

/// What the batches at one depth of a search have shown.
#[derive(Clone, Copy)]
pub(super) struct Throttle {
    /// The most live options with which a batch is tried. It falls after one that was too large,
    /// and creeps up with each node that is turned down.
    max_live: f32,
    /// The states of recent batches, less those that their packing was worth. While it is negative
    /// batches are turned down, and it creeps up.
    profit: i64,
}

impl Default for Throttle {
    fn default() -> Self {
        Self { max_live: BITS as f32, profit: Self::MAX_PROFIT }
    }
}

impl Throttle {
    /// A few dozen batches that do not repay their packing use this up.
    const MAX_PROFIT: i64 = 512;
    /// A batch may run this far past its target, since giving up wastes all its work.
    const BUDGET_IN_TARGETS: u64 = 8;
    /// `max_live` falls steeply after a batch that was given up, gently after one that was only
    /// above its target, and rises so slowly that failures stay rare.
    const AFTER_FAILURE: f32 = 0.7;
    const AFTER_EXCESS: f32 = 0.95;
    const AFTER_REFUSAL: f32 = 1.01;
    /// Packing takes about as long as one plain state for so many live options, and a few more.
    const OPTIONS_PACKED_PER_STATE: i64 = 12;
    const MIN_PACKING_STATES: i64 = 4;

    /// The states that a batch should have. A wide one gains more from being packed again lower
    /// down, so its target is lower.
    fn target(live: usize) -> u64 {
        const FOR_ONE_WORD: u64 = 1 << 17;
        const MIN: u64 = 1 << 12;
        (FOR_ONE_WORD / live.div_ceil(64).pow(2) as u64).max(MIN)
    }

    /// The states that a batch of a node with so many live options may take, if it is to be tried.
    pub fn budget(&mut self, live: usize) -> Option<u64> {
        if live as f32 > self.max_live {
            self.max_live *= Self::AFTER_REFUSAL;
            return None;
        }
        if self.profit < 0 {
            self.profit += 1;
            return None;
        }
        Some(Self::BUDGET_IN_TARGETS * Self::target(live))
    }

    pub fn learn(&mut self, live: usize, states: u64, is_complete: bool) {
        if !is_complete {
            self.max_live = (live as f32 * Self::AFTER_FAILURE).max(1.0);
            return;
        }
        if states > Self::target(live) {
            self.max_live = live as f32 * Self::AFTER_EXCESS;
        }
        let packing = Self::MIN_PACKING_STATES + live as i64 / Self::OPTIONS_PACKED_PER_STATE;
        self.profit = (self.profit + states as i64 - packing).min(Self::MAX_PROFIT);
    }
}

/// Knuth's estimate of a subtree's size, from the first block at each depth. With it, a batch that
/// is far too large gives up before it has spent its budget. That matters most for the parts of a
/// job, each of which starts with no throttle.
pub(super) struct SizeEstimate {
    /// The nodes at the last depth, and at all so far.
    width: f32,
    states: f32,
}

impl Default for SizeEstimate {
    fn default() -> Self {
        Self { width: 1.0, states: 0.0 }
    }
}

impl SizeEstimate {
    /// Adds a depth, and gives the states down to it.
    pub fn deepen(&mut self, branching: f32) -> f32 {
        self.width *= branching;
        self.states += self.width;
        self.states
    }
}
