//! Bounds on cost and depth, and the record of what a search has left out.

use super::Cost;
use crate::Stop;

#[derive(Clone, Copy)]
pub struct Bounds<C> {
    pub(super) max_cost: Option<C>,
    pub(super) max_depth: Option<u32>,
    /// No solution that was left out costs less than this.
    floor: Option<C>,
    overflowed: bool,
}

impl<C: Cost> Bounds<C> {
    pub(super) fn new(max_cost: Option<C>, max_depth: Option<u32>) -> Self {
        Self { max_cost, max_depth, floor: None, overflowed: false }
    }

    #[inline(always)]
    pub(super) fn ceiling(&self) -> C {
        self.max_cost.unwrap_or(C::MAX)
    }

    /// Records that paths were left out, all of which cost `least` or more.
    #[cold]
    pub(super) fn cut(&mut self, least: C) {
        self.floor = Some(self.cap(least));
    }

    /// Records that a path was left out because its cost does not fit. Every solution whose cost
    /// does fit is cheaper, so the error can wait until those have been yielded.
    #[cold]
    pub(super) fn overflow(&mut self) {
        match self.max_cost {
            Some(_) => self.cut(C::MAX),
            None => self.overflowed = true,
        }
    }

    /// Whether to follow a path of `depth` moves whose solutions cost `least` or more.
    #[inline(always)]
    pub(super) fn admits(&mut self, least: Option<C>, depth: u32) -> bool {
        let admitted = least.is_some_and(|least| least <= self.ceiling())
            && self.max_depth.is_none_or(|most| depth <= most);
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

    /// Turns a lower bound on the paths that were followed into one on all paths.
    pub(super) fn cap(&self, bound: C) -> C {
        self.floor.map_or(bound, |floor| floor.min(bound))
    }

    /// Whether a solution that costs `cost` or less may have been left out.
    pub(super) fn has_cut_within(&self, cost: C) -> bool {
        self.floor.is_some_and(|floor| floor <= cost) && self.max_depth.is_some()
    }

    /// What it means that no state is left.
    pub(super) fn verdict(&self) -> Result<(), Stop> {
        match (self.overflowed, self.floor) {
            (true, _) => Err(Stop::Overflow),
            (_, Some(_)) => Err(Stop::Incomplete),
            _ => Ok(()),
        }
    }
}
