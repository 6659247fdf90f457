//! Depth-first search, iterative deepening and IDA*, on an explicit stack.
//!
//! A pass follows every path whose cost, with the estimate, is within a threshold. Deepening then
//! raises the threshold to the least that was turned down.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use super::bounds::Bounds;
use super::problem::Seeding;
use super::solution::SolutionOf;
use super::store::{Registry, charge, push, refund};
use super::walk::Walk;
use super::{Cost, Hooks, PathCheck, Problem};
use crate::Stop;
use crate::run::Meter;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passes {
    One,
    Deepening,
    IdaStar,
}

/// Where a path stands.
#[derive(Clone, Copy)]
struct Mark<C> {
    depth: u32,
    cost: C,
    rest: C,
}

/// What is still to be done for the last state of the path.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Count,
    Test,
    Expand,
    Done,
}

type Branch<P, H> = (<<H as Hooks<P>>::Walk as Walk<P>>::Step, Mark<<P as Problem>::Cost>);

pub(super) struct DepthFirst<P: Problem, H: Hooks<P>> {
    passes: Passes,
    seeding: Seeding,
    starts: Vec<P::State>,
    next_start: usize,
    walk: Option<H::Walk>,
    at: Mark<P::Cost>,
    stage: Stage,
    /// The steps that branch off the path and are still to be tried.
    pending: Vec<Branch<P, H>>,
    threshold: P::Cost,
    /// Whether this pass has turned a path down, and the least that such a path would cost.
    turned_down: bool,
    next_threshold: P::Cost,
    /// The goals so far or, where the search enters no state twice, all states so far.
    seen: Registry<H::Key>,
}

impl<P: Problem, H: Hooks<P>> DepthFirst<P, H> {
    pub(super) fn new(passes: Passes, bounds: &Bounds<P::Cost>) -> Self {
        Self {
            passes,
            seeding: Seeding::default(),
            starts: Vec::new(),
            next_start: 0,
            walk: None,
            at: Mark { depth: 0, cost: P::Cost::ZERO, rest: P::Cost::ZERO },
            stage: Stage::Done,
            pending: Vec::new(),
            threshold: if passes == Passes::One { bounds.ceiling() } else { P::Cost::ZERO },
            turned_down: false,
            next_threshold: P::Cost::MAX,
            seen: Registry::new(),
        }
    }

    /// Searches up to the next goal, and says whether there was one.
    pub(super) fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.seeding.run(problem, meter, |start, meter| push(&mut self.starts, start, meter))?;
        loop {
            let found = match self.passes {
                Passes::IdaStar => self.descend::<true>(problem, bounds, meter)?,
                _ => self.descend::<false>(problem, bounds, meter)?,
            };
            if found {
                return Ok(true);
            }
            if self.next_start < self.starts.len() {
                self.take_start(problem, meter)?;
            } else if self.turned_down && bounds.admits(Some(self.next_threshold), 0) {
                self.threshold = std::mem::replace(&mut self.next_threshold, P::Cost::MAX);
                (self.next_start, self.turned_down) = (0, false);
            } else {
                return Ok(false);
            }
        }
    }

    fn take_start(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        let start = &self.starts[self.next_start];
        self.at = Mark { depth: 0, cost: P::Cost::ZERO, rest: problem.estimate(start) };
        if self.passes == Passes::IdaStar && self.at.rest > self.threshold {
            self.turned_down = true;
            self.next_threshold = self.next_threshold.min(self.at.rest);
        } else {
            self.walk.get_or_insert_with(|| H::Walk::new(start)).restart(problem, start, meter)?;
            self.stage = Stage::Count;
        }
        self.next_start += 1;
        Ok(())
    }

    /// Searches below the current start, up to the next goal.
    #[inline(never)]
    fn descend<const INFORMED: bool>(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(walk) = &mut self.walk else { return Ok(false) };
        let one_pass = !INFORMED && self.passes == Passes::One;
        // Under a bound a state may be worth entering again, by a shorter path.
        let enters_once = one_pass
            && problem.path_check() != PathCheck::Off
            && (bounds.max_cost, bounds.max_depth) == (None, None);
        let least = |cost: P::Cost, rest: P::Cost| match INFORMED {
            true => cost.checked_add(rest.max(P::Cost::ZERO)),
            false => Some(cost),
        };
        let (threshold, max_depth) = (self.threshold, bounds.max_depth.unwrap_or(u32::MAX - 1));
        loop {
            while self.stage == Stage::Done {
                let Some((step, mark)) = self.pending.last() else { return Ok(false) };
                if walk.go(problem, mark.depth, step, meter)? {
                    (self.at, self.stage) = (*mark, Stage::Count);
                }
                refund(meter, H::Walk::owned_bytes(problem, step));
                self.pending.pop();
            }
            let at = self.at;
            if self.stage == Stage::Count {
                meter.tick()?;
                self.stage = Stage::Test;
            }
            if self.stage == Stage::Test {
                let is_goal = problem.is_goal(walk.state());
                if is_goal || enters_once {
                    let is_new = Self::remember(&mut self.seen, problem, walk.state(), meter)?;
                    if !is_new && enters_once {
                        self.stage = Stage::Done;
                        continue;
                    }
                    if is_new && is_goal {
                        self.stage = Stage::Expand;
                        return Ok(true);
                    }
                }
            }
            self.stage = Stage::Expand;
            let before = self.pending.len();
            let (mut turned_down, mut next_threshold) = (self.turned_down, self.next_threshold);
            let expanded = walk.expand(
                problem,
                INFORMED,
                at.rest,
                #[inline(always)]
                |step, cost, rest| {
                    let cost = at.cost.checked_add(cost);
                    let total = cost.and_then(|cost| least(cost, rest));
                    let (Some(cost), Some(total), true) = (cost, total, at.depth < max_depth)
                    else {
                        bounds.leave_out(total);
                        return Ok(());
                    };
                    // No processor can predict which steps are within the threshold, so each is
                    // pushed, and then kept or not without a branch.
                    let within = total <= threshold;
                    turned_down |= !within;
                    next_threshold =
                        next_threshold.min(select_unpredictable(within, P::Cost::MAX, total));
                    charge(meter, usize::from(within) * H::Walk::owned_bytes(problem, &step))?;
                    let length = self.pending.len() + usize::from(within);
                    push(
                        &mut self.pending,
                        (step, Mark { depth: at.depth + 1, cost, rest }),
                        meter,
                    )?;
                    self.pending.truncate(length);
                    Ok(())
                },
            );
            if let Err(stop) = expanded {
                for (step, _) in self.pending.drain(before..) {
                    refund(meter, H::Walk::owned_bytes(problem, &step));
                }
                return Err(stop);
            }
            (self.turned_down, self.next_threshold) = (turned_down, next_threshold);
            if one_pass {
                self.pending[before..].reverse();
            }
            self.stage = Stage::Done;
        }
    }

    #[inline(never)]
    fn remember(
        seen: &mut Registry<H::Key>,
        problem: &P,
        state: &P::State,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let key = H::key(problem, Cow::Owned(problem.canonical(state.clone()))).into_owned();
        let owned_bytes = H::owned_bytes(problem, &key);
        Ok(seen.insert(key, owned_bytes, meter)?.1)
    }

    pub(super) fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.walk.as_ref().ok_or(Stop::Incomplete)?.solution(problem, self.at.cost)
    }

    /// Until a goal is found: every path below the threshold has been followed.
    pub(super) fn lower_bound(&self) -> P::Cost {
        self.threshold
    }
}
