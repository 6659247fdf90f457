//! Depth-first search, iterative deepening and IDA*, on an explicit stack.
//!
//! A pass follows every path whose cost, with the estimate, is within a threshold. Deepening then
//! raises the threshold to the least that was rejected.

use super::dfs_stack::{DfsStack, Position};
use super::interface::{Engine, Progress};
use super::subtrees::{Claim, Subtree};
use super::threads::Threads;
use crate::run::Meter;
use crate::search::ability::Ability;
use crate::search::batched_ida::{BatchedIda, Descend};
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, LOOSE_ROUNDING, is_clearly_above, saturating_add};
use crate::search::deepening::Stage;
use crate::search::expand::{StartCursor, estimate, expand};
use crate::search::gauges::report;
use crate::search::problem::{PathCheck, Problem};
use crate::search::solution::SolutionOf;
use crate::search::store::{Registry, push, refund};
use crate::search::walk::Walk;
use crate::{Limits, Stop};

#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    One,
    Deepening,
    IdaStar,
}

pub(super) type Step<P, A> = <<A as Ability<P>>::Walk as Walk<P>>::Step;

pub(super) type SubtreeOf<P, A> = Subtree<<A as Ability<P>>::Key, <P as Problem>::Cost>;

/// [`DepthFirst::share_pass`], for code that does not know that keys can be sent.
type SharePass<P, A> = fn(
    &mut DepthFirst<P, A>,
    &P,
    &mut Bounds<<P as Problem>::Cost>,
    &mut Meter,
) -> Result<(), Stop>;

pub struct DepthFirst<P: Problem, A: Ability<P>> {
    pub passes: Passes,
    start_cursor: StartCursor,
    pub(super) starts: Vec<P::State>,
    next_start: usize,
    pub(super) walk: Option<A::Walk>,
    /// In place of the walk, where the problem and the algorithm allow it.
    batched: Option<BatchedIda<P>>,
    pub(super) at: Position<P::Cost>,
    pub(super) stage: Stage,
    pub(super) stack: DfsStack<Step<P, A>, P::Cost>,
    /// The goals so far or, where the search enters no state twice, all states so far.
    seen: Registry<A::Key>,
    pub threads: Option<(Threads<P>, SharePass<P, A>)>,
    /// What is left of a pass that was split, the next last.
    pub(super) subtrees: Vec<SubtreeOf<P, A>>,
    /// Set if this is one thread's search of a subtree.
    pub(super) claim: Option<Claim>,
}

impl<P: Problem, A: Ability<P>> DepthFirst<P, A> {
    pub fn new(passes: Passes) -> Self {
        Self {
            passes,
            start_cursor: StartCursor::default(),
            starts: Vec::new(),
            next_start: 0,
            walk: None,
            batched: None,
            at: Position { depth: 0, cost: P::Cost::ZERO, rest: P::Cost::ZERO },
            stage: Stage::Done,
            stack: DfsStack::new(),
            seen: Registry::new(),
            threads: None,
            subtrees: Vec::new(),
            claim: None,
        }
    }

    fn take_start(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        let start = &self.starts[self.next_start];
        self.at = Position { depth: 0, cost: P::Cost::ZERO, rest: problem.estimate(start) };
        if self.passes == Passes::IdaStar && self.at.rest > self.stack.threshold.current {
            self.stack.threshold.reject(self.at.rest);
        } else if self.batched_descent(problem).is_some() {
            let is_informed = self.passes == Passes::IdaStar;
            self.batched
                .get_or_insert_with(|| BatchedIda::new(is_informed))
                .restart(start, meter)?;
        } else {
            self.walk.get_or_insert_with(|| A::Walk::new(start)).restart(problem, start, meter)?;
            self.stage = Stage::Count;
        }
        self.next_start += 1;
        Ok(())
    }

    /// Makes the root of a subtree the state to count next, unless its path repeats a state.
    pub(super) fn go_to(
        &mut self,
        problem: &P,
        subtree: &SubtreeOf<P, A>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some((into_step, _)) = A::Walk::AS_STATES else { return Ok(()) };
        self.stage = Stage::Done;
        for (depth, key) in (0..).zip(&subtree.path) {
            let state = A::state(problem, key).into_owned();
            let walk = self.walk.get_or_insert_with(|| A::Walk::new(&state));
            if !walk.go(problem, depth, &into_step(state), meter)? {
                return Ok(());
            }
        }
        (self.at, self.stage) = (subtree.at, Stage::Count);
        Ok(())
    }

    pub(super) fn descend_any(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        match (self.batched_descent(problem), self.passes) {
            (Some(descend), _) => self.descend_batched(descend, problem, bounds, meter),
            (_, Passes::IdaStar) => self.descend::<true>(problem, bounds, meter),
            _ => self.descend::<false>(problem, bounds, meter),
        }
    }

    fn batched_descent(&self, problem: &P) -> Option<Descend<P>> {
        A::Walk::BATCHED.filter(|_| {
            self.passes != Passes::One
                && P::Cost::ZERO.whole().is_some()
                && problem.path_check() == PathCheck::Off
        })
    }

    fn descend_batched(
        &mut self,
        descend: Descend<P>,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(batched) = &mut self.batched else { return Ok(false) };
        while descend(batched, problem, &mut self.stack.threshold, bounds, meter)? {
            let is_new = Self::remember(&mut self.seen, problem, batched.goal(), meter)?;
            batched.pass_goal();
            if is_new {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches below the current start, up to the next goal.
    fn descend<const INFORMED: bool>(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(walk) = &mut self.walk else { return Ok(false) };
        let one_pass = self.passes == Passes::One;
        // Under a bound a state may be worth entering again, by a shorter path.
        let enters_once = one_pass
            && problem.path_check() != PathCheck::Off
            && (bounds.max_cost, bounds.max_depth) == (None, None);
        let fast_depth = if one_pass { 0 } else { bounds.max_depth.unwrap_or(u32::MAX) };
        loop {
            match self.stage {
                Stage::Done => {
                    let Some((step, position)) = self.stack.peek() else { return Ok(false) };
                    walk.make_room(position.depth, step, meter)?;
                    let fast_depth = fast_depth.min(walk.room());
                    let reached = (&mut self.at, &mut self.stage);
                    if !self
                        .stack
                        .expand_fast::<P, _, INFORMED>(problem, walk, fast_depth, reached, meter)?
                    {
                        return Ok(false);
                    }
                }
                Stage::Count if self.claim.as_ref().is_some_and(Claim::is_void) => {
                    return Err(Stop::Cancelled);
                }
                Stage::Count => {
                    let (depth, stack) = (Some(self.at.depth as usize), &self.stack);
                    let bound = || stack.threshold.current.as_gauge().filter(|_| !one_pass);
                    meter.tick_reporting(|meter| report(meter, depth, bound(), stack.top))?;
                    self.stage = Stage::Test;
                }
                Stage::Test => {
                    let is_goal = problem.is_goal(walk.state());
                    let is_new = (is_goal || enters_once)
                        && Self::remember(&mut self.seen, problem, walk.state(), meter)?;
                    self.stage = if enters_once && !is_new { Stage::Done } else { Stage::Expand };
                    if is_goal && is_new {
                        return Ok(true);
                    }
                }
                Stage::Expand => {
                    let keeps_order = one_pass || A::Walk::KEEPS_ORDER;
                    self.stack.branch::<P, _, INFORMED>(
                        problem,
                        walk,
                        self.at,
                        keeps_order,
                        bounds,
                        meter,
                    )?;
                    self.stage = Stage::Done;
                }
            }
        }
    }

    #[inline(never)]
    fn remember(
        seen: &mut Registry<A::Key>,
        problem: &P,
        state: &P::State,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let key = A::into_key(problem, problem.canonical(state.clone()));
        let owned_bytes = A::owned_bytes(problem, &key);
        Ok(seen.insert((key, ()), owned_bytes, meter)?.1)
    }
}

impl<P: Problem, A: Ability<P>> Engine<P> for DepthFirst<P, A> {
    fn reset(&mut self) {
        *self = Self { threads: self.threads, ..Self::new(self.passes) };
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if self.passes == Passes::One {
            self.stack.threshold.current = bounds.cost_limit();
        }
        self.start_cursor
            .run(problem, meter, |start, meter| push(&mut self.starts, start, meter))?;
        loop {
            if self.descend_any(problem, bounds, meter)? {
                return Ok(true);
            }
            if let Some(subtree) = self.subtrees.pop() {
                if !subtree.is_struck
                    && let Err(stop) = self.go_to(problem, &subtree, meter)
                {
                    self.subtrees.push(subtree);
                    return Err(stop);
                }
                refund(meter, SubtreeOf::<P, A>::bytes(subtree.path.len()));
            } else if self.next_start < self.starts.len() {
                self.take_start(problem, meter)?;
                if let Some((_, share_pass)) = self.threads {
                    share_pass(self, problem, bounds, meter)?;
                }
            } else if self.stack.threshold.raise(bounds) {
                self.next_start = 0;
            } else {
                return Ok(false);
            }
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        if let Some(batched) = &self.batched {
            return batched.solution();
        }
        self.walk.as_ref().ok_or(Stop::Incomplete)?.solution(problem, self.at.cost)
    }

    /// Until a goal is found, every path below the threshold has been followed.
    fn lower_bound(&self, _: &P, progress: Progress<P::Cost>) -> Option<P::Cost> {
        progress
            .cheapest_first(|| self.stack.threshold.current)
            .filter(|_| self.passes != Passes::One)
    }

    fn is_refuted_by(&self, problem: &P, solution: &SolutionOf<P>) -> bool {
        let (mut so_far, mut successors) = (P::Cost::ZERO, Vec::new());
        let (states, meter) = (solution.states(), &mut Meter::new(Limits::none()));
        self.passes == Passes::IdaStar
            && states.iter().enumerate().any(|(index, state)| {
                let total = saturating_add(so_far, estimate(problem, state));
                if let Some(after) = states.get(index + 1)
                    && expand(problem, state, 0, &mut successors, meter).is_ok()
                {
                    let costs = successors
                        .drain(..)
                        .filter(|next| next.state == *after)
                        .map(|next| next.cost);
                    so_far = saturating_add(so_far, costs.min().unwrap_or(P::Cost::ZERO));
                }
                is_clearly_above(total, solution.cost(), LOOSE_ROUNDING)
            })
    }
}
