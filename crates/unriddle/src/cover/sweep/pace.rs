//! Which subtrees are worth a sweep.
//!
//! A sweep should have enough states to pay for its packing, and so few that its nodes are not much
//! narrower than its root. Nodes at one depth are alike, so each depth learns from its own sweeps.
//! Only counts of states come into it, so runs repeat.

use super::Swept;
use super::pack::BITS;

/// What the sweeps at one depth of a walk have shown.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The most live options with which a sweep is tried. It falls after one that was too large,
    /// and creeps up with each node that is turned down.
    reach: f32,
    /// The states of recent sweeps, less those that their packing was worth. While it is negative
    /// sweeps are turned down, and it creeps up.
    profit: i64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { reach: BITS as f32, profit: Self::MOST_PROFIT }
    }
}

impl Pace {
    const MOST_PROFIT: i64 = 512;

    fn target(live: usize) -> u64 {
        ((1 << 17) / live.div_ceil(64).pow(2) as u64).max(1 << 12)
    }

    /// The states that a sweep of a node with so many live options may take, if it is to be tried.
    pub fn budget(&mut self, live: usize) -> Option<u64> {
        if live as f32 > self.reach {
            self.reach *= 1.01;
            return None;
        }
        if self.profit < 0 {
            self.profit += 1;
            return None;
        }
        Some(8 * Self::target(live))
    }

    pub fn learn(&mut self, live: usize, swept: &Swept) {
        if swept.solutions.is_none() {
            self.reach = (live as f32 * 0.7).max(1.0);
            return;
        }
        if swept.states > Self::target(live) {
            self.reach = live as f32 * 0.95;
        }
        let packing = 4 + live as i64 / 12;
        self.profit = (self.profit + swept.states as i64 - packing).min(Self::MOST_PROFIT);
    }
}

/// Knuth's estimate of a subtree's size, from the first block at each depth. With it, a sweep that
/// is far too large gives up before it has spent its budget. That matters most for the parts of a
/// job, each of which starts with no pace.
pub(super) struct Forecast {
    /// The nodes at the last depth, and at all so far.
    width: f32,
    states: f32,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { width: 1.0, states: 0.0 }
    }
}

impl Forecast {
    /// Adds a depth, and gives the states down to it.
    pub fn deepen(&mut self, branching: f32) -> f32 {
        self.width *= branching;
        self.states += self.width;
        self.states
    }
}
