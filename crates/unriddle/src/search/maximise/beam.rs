//! Beam search for the highest value: layer by layer, keeping only the most promising paths.

use std::cmp::Reverse;

use super::incumbent::{Incumbent, Job};
use crate::Stop;
use crate::run::Meter;
use crate::search::cost::Cost;
use crate::search::expand::{SuccessorOf, gather};
use crate::search::gauges::report;
use crate::search::problem::{PathCheck, Problem};
use crate::search::solution::{Solution, ancestry, room_for};
use crate::search::store::{Arena, NO_ID, Registry, poll_at, reserve};

/// A path that was kept.
struct Node<M, C> {
    state: u32,
    parent: u32,
    step: Option<M>,
    total: C,
}

pub struct Beam<P: Problem> {
    width: usize,
    /// The states that were kept, each with its latest node.
    states: Registry<P::State, u32>,
    nodes: Arena<Node<P::Move, P::Cost>>,
    /// The first node of the latest layer, its number of moves, and the first node not expanded.
    layer: u32,
    depth: usize,
    expanded: u32,
    /// The successors of the layer, and for those that have not had their turn, promise and place.
    candidates: Vec<SuccessorOf<P>>,
    ranking: Vec<(P::Cost, Reverse<usize>)>,
    best: Option<u32>,
}

impl<P: Problem> Beam<P> {
    pub fn new(width: usize) -> Self {
        let (states, nodes, candidates, ranking) =
            (Registry::new(), Arena::new(), Vec::new(), Vec::new());
        Self {
            width,
            states,
            nodes,
            layer: 0,
            depth: 0,
            expanded: 0,
            candidates,
            ranking,
            best: None,
        }
    }

    /// Searches up to the end or, if the job pauses, to the end of a layer with a better path. It
    /// says whether anything is left.
    pub fn run<B: Fn(&P::State) -> P::Cost>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let searched = self.search(job, meter);
        if let Some(best) = self.best.filter(|_| self.has_improved(job)) {
            let path = ancestry(best, |node| self.parent(node), |node| &self.nodes[node])?;
            let (mut states, mut moves) = (room_for(path.len())?, room_for(path.len())?);
            states.extend(path.iter().map(|node| self.states.key(node.state).clone()));
            moves.extend(path.iter().filter_map(|node| node.step.clone()));
            let path = Solution::new(states, moves, self.nodes[best].total);
            job.shared.offer(Incumbent { path, refutes_bound: false });
        }
        searched
    }

    fn value(&self) -> Option<P::Cost> {
        self.best.map(|best| self.nodes[best].total)
    }

    fn has_improved<B>(&self, job: &Job<P, B>) -> bool {
        self.value() > job.shared.value()
    }

    fn parent(&self, node: u32) -> Option<u32> {
        Some(self.nodes[node].parent).filter(|&parent| parent != NO_ID)
    }

    fn search<B: Fn(&P::State) -> P::Cost>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut starts = job.shared.starts();
        while let Some(start) = starts.last() {
            self.keep(job.problem, (start.clone(), None), (NO_ID, P::Cost::ZERO), meter)?;
            starts.pop();
        }
        loop {
            self.choose(job.problem, meter)?;
            if self.layer == self.nodes.len() || job.horizon == Some(self.depth) {
                return Ok(false);
            }
            if job.pauses && self.has_improved(job) {
                return Ok(true);
            }
            while self.expanded < self.nodes.len() {
                meter.tick_reporting(|meter| {
                    report(meter, Some(self.depth), None, self.candidates.len())
                })?;
                let state = self.states.key(self.nodes[self.expanded].state);
                gather::<P, true>(job.problem, state, self.expanded, &mut self.candidates, meter)?;
                self.expanded += 1;
            }
            self.rank(job, meter).inspect_err(|_| self.ranking.clear())?;
            (self.layer, self.depth) = (self.nodes.len(), self.depth + 1);
        }
    }

    fn total(&self, next: &SuccessorOf<P>) -> Result<P::Cost, Stop> {
        self.nodes[next.parent].total.checked_add(next.cost).ok_or(Stop::Overflow)
    }

    fn rank<B: Fn(&P::State) -> P::Cost>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        reserve(&mut self.ranking, self.candidates.len(), meter)?;
        for (place, next) in self.candidates.iter().enumerate() {
            let rest = job.bound.map_or(P::Cost::ZERO, |promise| promise(&next.state));
            self.ranking.push((
                self.total(next)?.checked_add(rest).unwrap_or(P::Cost::MAX),
                Reverse(place),
            ));
        }
        self.ranking.sort_unstable();
        if self.ranking.is_empty() {
            self.candidates.clear();
        }
        Ok(())
    }

    /// Fills the layer with the best distinct candidates. A better goal is kept even beyond the width.
    fn choose(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        while let Some(&(_, Reverse(place))) = self.ranking.last() {
            let next = &self.candidates[place];
            let total = self.total(next)?;
            let has_room = ((self.nodes.len() - self.layer) as usize) < self.width;
            if (has_room || Some(total) > self.value() && problem.is_goal(&next.state))
                && self.admits(problem, next)
            {
                self.keep(
                    problem,
                    (next.state.clone(), Some(next.step.clone())),
                    (next.parent, total),
                    meter,
                )?;
            }
            self.ranking.pop();
            if self.ranking.is_empty() {
                self.candidates.clear();
            }
            poll_at(self.ranking.len(), meter)?;
        }
        Ok(())
    }

    /// Whether a candidate is new to the layer, and passes the check of its own path.
    fn admits(&self, problem: &P, next: &SuccessorOf<P>) -> bool {
        let Some(state) = self.states.find(&next.state) else { return true };
        let path = std::iter::successors(Some(next.parent), |&node| self.parent(node));
        let (skipped, checked) = match problem.path_check() {
            PathCheck::Whole => (0, usize::MAX),
            PathCheck::Parent => (1, 1),
            PathCheck::Off => (0, 0),
        };
        *self.states.value(state) < self.layer
            && path.skip(skipped).take(checked).all(|node| self.nodes[node].state != state)
    }

    fn keep(
        &mut self,
        problem: &P,
        (state, step): (P::State, Option<P::Move>),
        (parent, total): (u32, P::Cost),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.nodes.reserve(1, meter)?;
        let (node, owned_bytes) = (self.nodes.len(), problem.owned_bytes(&state));
        let is_better = Some(total) > self.value() && problem.is_goal(&state);
        let (state, _) = self.states.insert((state, node), owned_bytes, meter)?;
        *self.states.value_mut(state) = node;
        self.nodes.push(Node { state, parent, step, total });
        if is_better {
            self.best = Some(node);
        }
        Ok(())
    }
}
