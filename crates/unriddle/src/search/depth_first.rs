//! Depth-first search, iterative deepening and IDA*, on an explicit stack.
//!
//! A pass follows every path whose cost, with the estimate, is within a threshold. Deepening then
//! raises the threshold to the least that was turned down.

use std::borrow::Cow;

use super::bounds::Bounds;
use super::forks::{Forks, Mark, Stage};
use super::problem::Seeding;
use super::solution::SolutionOf;
use super::store::{Registry, push};
use super::walk::Walk;
use super::wide::{Descend, Wide};
use super::{Ability, Cost, PathCheck, Problem};
use crate::Stop;
use crate::run::Meter;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passes {
    One,
    Deepening,
    IdaStar,
}

type Step<P, A> = <<A as Ability<P>>::Walk as Walk<P>>::Step;

pub(super) struct DepthFirst<P: Problem, A: Ability<P>> {
    passes: Passes,
    seeding: Seeding,
    starts: Vec<P::State>,
    next_start: usize,
    walk: Option<A::Walk>,
    /// In place of the walk, where the problem and the algorithm allow it.
    wide: Option<Wide<P>>,
    at: Mark<P::Cost>,
    stage: Stage,
    forks: Forks<Step<P, A>, P::Cost>,
    /// The goals so far or, where the search enters no state twice, all states so far.
    seen: Registry<A::Key>,
}

impl<P: Problem, A: Ability<P>> DepthFirst<P, A> {
    pub(super) fn new(passes: Passes, bounds: &Bounds<P::Cost>) -> Self {
        Self {
            passes,
            seeding: Seeding::default(),
            starts: Vec::new(),
            next_start: 0,
            walk: None,
            wide: None,
            at: Mark { depth: 0, cost: P::Cost::ZERO, rest: P::Cost::ZERO },
            stage: Stage::Done,
            forks: Forks::new(if passes == Passes::One { bounds.ceiling() } else { P::Cost::ZERO }),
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
            let found = match (self.wide_descent(problem), self.passes) {
                (Some(descend), _) => self.descend_wide(descend, problem, bounds, meter)?,
                (_, Passes::IdaStar) => self.descend::<true>(problem, bounds, meter)?,
                _ => self.descend::<false>(problem, bounds, meter)?,
            };
            if found {
                return Ok(true);
            }
            if self.next_start < self.starts.len() {
                self.take_start(problem, meter)?;
            } else if self.forks.raise_threshold(bounds) {
                self.next_start = 0;
            } else {
                return Ok(false);
            }
        }
    }

    fn take_start(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        let start = &self.starts[self.next_start];
        self.at = Mark { depth: 0, cost: P::Cost::ZERO, rest: problem.estimate(start) };
        if self.passes == Passes::IdaStar && self.at.rest > self.forks.threshold {
            self.forks.turn_down(self.at.rest);
        } else if self.wide_descent(problem).is_some() {
            let is_informed = self.passes == Passes::IdaStar;
            self.wide.get_or_insert_with(|| Wide::new(is_informed)).restart(start, meter)?;
        } else {
            self.walk.get_or_insert_with(|| A::Walk::new(start)).restart(problem, start, meter)?;
            self.stage = Stage::Count;
        }
        self.next_start += 1;
        Ok(())
    }

    fn wide_descent(&self, problem: &P) -> Option<Descend<P, Step<P, A>>> {
        A::Walk::WIDE.filter(|_| {
            self.passes != Passes::One
                && P::Cost::ZERO.whole().is_some()
                && problem.path_check() == PathCheck::Off
        })
    }

    fn descend_wide(
        &mut self,
        descend: Descend<P, Step<P, A>>,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(wide) = &mut self.wide else { return Ok(false) };
        while descend(wide, problem, &mut self.forks, bounds, meter)? {
            let is_new = Self::remember(&mut self.seen, problem, wide.goal(), meter)?;
            wide.pass_goal();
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
        let sprint_depth = if one_pass { 0 } else { bounds.max_depth.unwrap_or(u32::MAX) };
        loop {
            match self.stage {
                Stage::Done => {
                    let Some((step, mark)) = self.forks.peek() else { return Ok(false) };
                    walk.make_room(mark.depth, step, meter)?;
                    let sprint_depth = sprint_depth.min(walk.room());
                    let reached = (&mut self.at, &mut self.stage);
                    if !self.forks.sprint::<P, _, INFORMED>(
                        problem,
                        walk,
                        sprint_depth,
                        reached,
                        meter,
                    )? {
                        return Ok(false);
                    }
                }
                Stage::Count => {
                    meter.tick()?;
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
                    self.forks.branch::<P, _, INFORMED>(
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
        let key = A::key(problem, Cow::Owned(problem.canonical(state.clone()))).into_owned();
        let owned_bytes = A::owned_bytes(problem, &key);
        Ok(seen.insert(key, owned_bytes, meter)?.1)
    }

    pub(super) fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        if let Some(wide) = &self.wide {
            return wide.solution();
        }
        self.walk.as_ref().ok_or(Stop::Incomplete)?.solution(problem, self.at.cost)
    }

    /// Until a goal is found: every path below the threshold has been followed.
    pub(super) fn lower_bound(&self) -> P::Cost {
        self.forks.threshold
    }
}
