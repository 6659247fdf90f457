//! Splitting a pass of deepening into [`Subtree`]s, and searching them on threads.

use std::borrow::Borrow;

use super::depth_first::{DepthFirst, Passes, Step, SubtreeOf};
use super::subtrees::{Subtree, on_threads};
use crate::Stop;
use crate::run::Meter;
use crate::search::ability::Ability;
use crate::search::bounds::Bounds;
use crate::search::deepening::Stage;
use crate::search::problem::Problem;
use crate::search::store::refund;
use crate::search::walk::Walk;

/// A search takes threads once it has counted this many states for each start.
const MIN_SHARED_STATES: u64 = 1 << 15;
/// A pass is split until it has this many subtrees, or they are this deep.
const ENOUGH_SUBTREES: usize = 1024;
const MAX_SPLIT_DEPTH: usize = 24;

impl<P: Problem, A: Ability<P>> DepthFirst<P, A> {
    /// Splits the pass below the start that has just been taken, and lets threads strike out subtrees.
    pub fn share_pass(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop>
    where
        A::Key: Send,
    {
        let is_due = self.passes != Passes::One
            && self.stage == Stage::Count
            && A::Walk::AS_STATES.is_some()
            && meter.stats().states / self.starts.len() as u64 >= MIN_SHARED_STATES;
        let (Some((threads, _)), Some(walk), true) = (self.threads, &self.walk, is_due) else {
            return Ok(());
        };
        meter.reserve(SubtreeOf::<P, A>::bytes(1))?;
        let path = vec![A::into_key(problem, walk.state().clone())];
        self.subtrees.push(Subtree { path, at: self.at, is_struck: false });
        for _ in 0..MAX_SPLIT_DEPTH {
            // From the back, so that what is put in a subtree's place moves none that is to come.
            for place in (0..self.subtrees.len()).rev() {
                if self.subtrees.len() < ENOUGH_SUBTREES {
                    self.split(problem, place, bounds, meter)?;
                }
            }
        }
        let (problem, passes) = ((threads.share)(problem), self.passes);
        let inputs = (0..threads.count).map(|_| (self.stack.threshold, *bounds, meter.fork()));
        let results =
            on_threads(&mut self.subtrees, inputs, |claims, (threshold, mut bounds, mut meter)| {
                let (problem, mut own) = (Borrow::borrow(problem), Self::new(passes));
                own.stack.threshold = threshold;
                claims.strike_out(|subtree, claim| {
                    own.claim = Some(claim);
                    own.go_to(problem, subtree, &mut meter).is_ok()
                        && own.descend_any(problem, &mut bounds, &mut meter) == Ok(false)
                });
                (own.stack.threshold, bounds)
            });
        for (threshold, others) in &results {
            self.stack.threshold.merge(threshold);
            bounds.merge(others);
        }
        Ok(())
    }

    /// Replaces a subtree by those of its root's successors, unless that root is a goal.
    fn split(
        &mut self,
        problem: &P,
        place: usize,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let subtree = self.subtrees.remove(place);
        let children = self.children(problem, &subtree, bounds, meter);
        (self.stage, self.stack.top) = (Stage::Done, 0);
        let Ok(Some(children)) = children else {
            self.subtrees.insert(place, subtree);
            return children.map(drop);
        };
        refund(meter, SubtreeOf::<P, A>::bytes(subtree.path.len()));
        self.subtrees.splice(place..place, children);
        Ok(())
    }

    fn children(
        &mut self,
        problem: &P,
        subtree: &SubtreeOf<P, A>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<SubtreeOf<P, A>>>, Stop> {
        self.go_to(problem, subtree, meter)?;
        let (Some(walk), Some((_, into_state)), Stage::Count) =
            (&self.walk, A::Walk::AS_STATES, self.stage)
        else {
            return Ok(Some(Vec::new()));
        };
        if problem.is_goal(walk.state()) {
            return Ok(None);
        }
        meter.tick()?;
        match self.passes {
            Passes::IdaStar => {
                self.stack.branch::<P, _, true>(problem, walk, self.at, true, bounds, meter)
            }
            _ => self.stack.branch::<P, _, false>(problem, walk, self.at, true, bounds, meter),
        }?;
        let steps = self.stack.steps();
        refund(meter, steps.iter().map(|(step, _)| A::Walk::owned_bytes(problem, step)).sum());
        meter.reserve(steps.len() * SubtreeOf::<P, A>::bytes(subtree.path.len() + 1))?;
        let child = |(step, at): &(Step<P, A>, _)| {
            let root = A::into_key(problem, into_state(step.clone()));
            Subtree {
                path: subtree.path.iter().cloned().chain([root]).collect(),
                at: *at,
                is_struck: false,
            }
        };
        Ok(Some(steps.iter().map(child).collect()))
    }
}
