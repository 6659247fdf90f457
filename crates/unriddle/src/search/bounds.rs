//! Bounds on cost and depth, and the record of what a search has left out.

use super::cost::Cost;
use crate::Stop;

#[derive(Clone, Copy)]
pub struct Bounds<C> {
    pub(super) max_cost: Option<C>,
    pub(super) max_depth: Option<u32>,
    /// No solution that was left out costs less than this.
    least_cut: Option<C>,
    overflowed: bool,
}

impl<C: Cost> Bounds<C> {
    pub(super) fn new(max_cost: Option<C>, max_depth: Option<u32>) -> Self {
        Self { max_cost, max_depth, least_cut: None, overflowed: false }
    }

    #[inline(always)]
    pub(super) fn cost_limit(&self) -> C {
        self.max_cost.unwrap_or(C::MAX)
    }

    /// Records that paths were left out, all of which cost `least` or more.
    #[cold]
    pub(super) fn cut(&mut self, least: C) {
        self.least_cut = Some(self.cap(least));
    }

    /// Records that a path was left out because its cost does not fit. Every solution whose cost
    /// does fit is cheaper, so the error can wait until those have been yielded. For tuples
    /// that is not so, and nothing is proved from here on.
    #[cold]
    pub(super) fn overflow(&mut self) {
        match self.max_cost {
            _ if !C::OVERFLOW_IS_DEAREST => {
                (self.overflowed, self.least_cut) = (true, Some(C::ZERO))
            }
            Some(_) => self.cut(C::MAX),
            None => self.overflowed = true,
        }
    }

    /// Whether to follow a path of `depth` moves whose solutions cost `least` or more.
    #[inline(always)]
    pub(super) fn admits(&mut self, least: Option<C>, depth: u32) -> bool {
        let admitted = least.is_some_and(|least| least <= self.cost_limit())
            && self.max_depth.is_none_or(|max| depth <= max);
        if !admitted {
            self.leave_out(least);
        }
        admitted
    }

    /// A cut, or an overflow if the cost does not fit.
    #[cold]
    pub(super) fn leave_out(&mut self, least: Option<C>) {
        match least {
            Some(least) => self.cut(least),
            None => self.overflow(),
        }
    }

    /// Adds what another thread has left out.
    pub(super) fn merge(&mut self, other: &Self) {
        self.overflowed |= other.overflowed;
        if let Some(least) = other.least_cut {
            self.cut(least);
        }
    }

    /// Turns a lower bound on the paths that were followed into one on all paths.
    pub(super) fn cap(&self, bound: C) -> C {
        self.least_cut.map_or(bound, |least_cut| least_cut.min(bound))
    }

    /// Whether a solution that costs `cost` or less may have been left out.
    pub(super) fn has_cut_within(&self, cost: C) -> bool {
        let may_hide = self.max_depth.is_some() || !C::OVERFLOW_IS_DEAREST && self.overflowed;
        may_hide && self.least_cut.is_some_and(|least| least <= cost)
    }

    /// What it means that no state is left.
    pub(super) fn verdict(&self) -> Result<(), Stop> {
        match (self.overflowed, self.least_cut) {
            (true, _) => Err(Stop::Overflow),
            (_, Some(_)) => Err(Stop::Incomplete),
            _ => Ok(()),
        }
    }
}
