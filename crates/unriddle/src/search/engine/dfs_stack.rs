//! The stack of a depth-first search, and its inner loop.

use std::hint::select_unpredictable;

use crate::Stop;
use crate::run::Meter;
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, saturating_add};
use crate::search::deepening::{Stage, Threshold};
use crate::search::problem::Problem;
use crate::search::store::{charge, push, refund};
use crate::search::walk::Walk;

/// Where a path stands.
#[derive(Clone, Copy)]
pub struct Position<C> {
    pub depth: u32,
    pub cost: C,
    pub rest: C,
}

/// The steps that branch off the path and are still to be tried.
pub struct DfsStack<S, C> {
    /// A stack of `top` steps. The slots above it hold old steps, so a push needs no growing.
    slots: Vec<(S, Position<C>)>,
    pub top: usize,
    pub threshold: Threshold<C>,
}

impl<S: Clone, C: Cost> DfsStack<S, C> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), top: 0, threshold: Threshold::new() }
    }

    /// The steps that are still to be tried, the next last.
    pub fn steps(&self) -> &[(S, Position<C>)] {
        &self.slots[..self.top]
    }

    /// The step that is tried next.
    pub fn peek(&self) -> Option<&(S, Position<C>)> {
        self.steps().last()
    }

    /// Pushes the steps from the end of the path that are within the threshold: all, or none.
    pub fn branch<P, W, const INFORMED: bool>(
        &mut self,
        problem: &P,
        walk: &W,
        at: Position<C>,
        keeps_order: bool,
        bounds: &mut Bounds<C>,
        meter: &mut Meter,
    ) -> Result<(), Stop>
    where
        P: Problem<Cost = C>,
        W: Walk<P, Step = S>,
    {
        let (before, depth) = (self.top, at.depth.checked_add(1).ok_or(Stop::Memory)?);
        let expanded = walk.expand(problem, INFORMED, at.rest, |step, cost, rest| {
            if W::is_padding(rest) {
                return Ok(());
            }
            let cost = at.cost.checked_add(cost);
            let total = cost.and_then(|cost| cost.checked_add(counted::<C, INFORMED>(rest)));
            let is_shallow = bounds.max_depth.is_none_or(|max| depth <= max);
            let (Some(cost), Some(total), true) = (cost, total, is_shallow) else {
                bounds.leave_out(total);
                return Ok(());
            };
            let entry = (step, Position { depth, cost, rest });
            // One slot more than is used, since `expand_fast` writes steps that it then lets go.
            while self.slots.len() <= self.top + 1 {
                push(&mut self.slots, entry.clone(), meter)?;
            }
            if total > self.threshold.current {
                self.threshold.reject(total);
                return Ok(());
            }
            charge(meter, W::owned_bytes(problem, &entry.0))?;
            self.slots[self.top] = entry;
            self.top += 1;
            Ok(())
        });
        if expanded.is_err() {
            let dropped = &self.slots[before..std::mem::replace(&mut self.top, before)];
            refund(meter, dropped.iter().map(|(step, _)| W::owned_bytes(problem, step)).sum());
        }
        if keeps_order {
            self.slots[before..self.top].reverse();
        }
        expanded
    }

    /// Takes steps and branches, for as long as nothing unusual turns up: a goal, a look at the limits, a path
    /// of `max_depth`, a cost near overflow, an error, or a full stack. It leaves that state to the
    /// caller, in `reached_at` and `stage`. It gives `false` when no step is left.
    #[inline(never)]
    pub fn expand_fast<P, W, const INFORMED: bool>(
        &mut self,
        problem: &P,
        walk: &mut W,
        max_depth: u32,
        (reached_at, stage): (&mut Position<C>, &mut Stage),
        meter: &mut Meter,
    ) -> Result<bool, Stop>
    where
        P: Problem<Cost = C>,
        W: Walk<P, Step = S>,
    {
        let (slots, threshold) = (&mut self.slots[..], self.threshold.current);
        let (mut top, mut next_threshold) = (self.top, self.threshold.next);
        let max_depth = if threshold == C::MAX { 0 } else { max_depth };
        let reached = loop {
            let Some(&(ref step, at)) = slots.get(top.wrapping_sub(1)) else { break Ok(false) };
            let entered = match walk.go(problem, at.depth, step, meter) {
                Ok(entered) => entered,
                Err(stop) => break Err(stop),
            };
            refund(meter, W::owned_bytes(problem, step));
            top -= 1;
            if !entered {
                continue;
            }
            if at.depth >= max_depth || problem.is_goal(walk.state()) {
                (*reached_at, *stage) = (at, Stage::Count);
                break Ok(true);
            }
            let (mut end, mut is_unusual, mut owned_bytes) = (top, false, 0);
            let expanded = walk.expand(
                problem,
                INFORMED,
                at.rest,
                #[inline(always)]
                |step, cost, rest| {
                    let cost = saturating_add(at.cost, cost);
                    let total = saturating_add(cost, counted::<C, INFORMED>(rest));
                    is_unusual |= (total == C::MAX) != W::is_padding(rest);
                    // No processor can predict which steps are within the threshold, so each is
                    // written, and then kept or not without a branch.
                    let within = total <= threshold;
                    next_threshold =
                        next_threshold.min(select_unpredictable(within, C::MAX, total));
                    owned_bytes += usize::from(within) * W::owned_bytes(problem, &step);
                    match slots.get_mut(end) {
                        Some(slot) => *slot = (step, Position { depth: at.depth + 1, cost, rest }),
                        None => is_unusual = true,
                    }
                    end += usize::from(within);
                    Ok(())
                },
            );
            // Counting comes last, so that no call stands between a step and its successors.
            if meter.credit() == 0 || meter.tick().is_err() {
                (*reached_at, *stage) = (at, Stage::Count);
                break Ok(true);
            }
            if let Err(stop) = expanded {
                (*reached_at, *stage) = (at, Stage::Expand);
                break Err(stop);
            }
            if is_unusual || charge(meter, owned_bytes).is_err() {
                (*reached_at, *stage) = (at, Stage::Expand);
                break Ok(true);
            }
            if W::KEEPS_ORDER {
                // One swap reverses up to three steps, with no branch on how many there are.
                slots.swap(top, end.max(top + 1) - 1);
                if end > top + 3 {
                    slots[top + 1..end - 1].reverse();
                }
            }
            top = end;
        };
        (self.top, self.threshold.next) = (top, next_threshold);
        reached
    }
}

/// The part of an estimate that counts towards the threshold.
#[inline(always)]
fn counted<C: Cost, const INFORMED: bool>(rest: C) -> C {
    if INFORMED { rest.max(C::ZERO) } else { C::ZERO }
}
