//! Beam search: breadth-first, keeping only the most promising states of each layer.

use super::interface::Engine;
use super::tree::Tree;
use crate::Stop;
use crate::run::Meter;
use crate::search::ability::Ability;
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, saturating_add};
use crate::search::expand::{StartCursor, SuccessorOf, estimate, expand};
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::SolutionOf;
use crate::search::store::{Arena, NO_ID, Queue, charge, poll_at, push, refund};

struct Candidate<K, C> {
    key: K,
    parent: u32,
    cost: C,
}

pub struct Beam<P: Problem, A: Ability<P>> {
    pub width: usize,
    /// The states that were kept, of all layers.
    pub tree: Tree<P, A>,
    layer: Vec<u32>,
    depth: u32,
    /// How many states of the layer are fully expanded, and whether the next has been tested.
    expanded: usize,
    tested: bool,
    /// The successors of the layer, their numbers by priority, and the bytes that they own.
    candidates: Arena<Candidate<A::Key, P::Cost>>,
    ranking: Queue<P::Cost>,
    owned_bytes: usize,
    /// While the next layer is being chosen: the candidate whose turn it is.
    choosing: Option<u32>,
    starts: StartCursor,
    successors: Vec<SuccessorOf<P>>,
}

impl<P: Problem, A: Ability<P>> Beam<P, A> {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            tree: Tree::new(),
            layer: Vec::new(),
            depth: 0,
            expanded: 0,
            tested: false,
            candidates: Arena::new(),
            ranking: Queue::new(),
            owned_bytes: 0,
            choosing: None,
            starts: StartCursor::default(),
            successors: Vec::new(),
        }
    }

    fn propose(
        &mut self,
        problem: &P,
        state: P::State,
        (parent, cost): (u32, Option<P::Cost>),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let state = problem.canonical(state);
        self.tree.reserve(0, meter)?;
        if self.tree.locate(problem, &state).node.is_seen() || !bounds.admits(cost, self.depth) {
            return Ok(());
        }
        let cost = cost.unwrap_or(P::Cost::MAX);
        // A goal goes first, so that it is not dropped for a state that only looks better.
        let priority = match problem.is_goal(&state) {
            true => P::Cost::ZERO,
            false => saturating_add(cost, estimate(problem, &state)),
        };
        let key = A::into_key(problem, state);
        charge(meter, A::owned_bytes(problem, &key))?;
        self.owned_bytes += A::owned_bytes(problem, &key);
        self.candidates.add(Candidate { key, parent, cost }, meter)?;
        self.ranking.push(priority, self.candidates.len() - 1, meter)
    }

    /// Fills the layer with the best distinct candidates, if it is being chosen.
    fn choose(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut round = 0;
        while let Some(number) = self.choosing {
            let Candidate { key, parent, cost } = &self.candidates[number];
            let state = A::state(problem, key);
            self.tree.reserve(1, meter)?;
            let place = self.tree.locate(problem, &state);
            let (id, is_new) = (place.id, !place.node.is_seen());
            let overflows = is_new && self.layer.len() == self.width;
            if overflows {
                bounds.cut(P::Cost::ZERO);
            } else if is_new {
                let keep = |meter: &mut Meter| push(&mut self.layer, id, meter);
                let place = (place, state.into_owned());
                self.tree.record(problem, place, (*parent, *cost), meter, keep)?;
            }
            self.choosing = self.ranking.pop().filter(|_| !overflows);
            if self.choosing.is_none() {
                self.candidates.truncate(0);
                self.ranking.clear();
                refund(meter, std::mem::take(&mut self.owned_bytes));
            }
            poll_at(round, meter)?;
            round += 1;
        }
        Ok(())
    }
}

impl<P: Problem, A: Ability<P>> Engine<P> for Beam<P, A> {
    fn reset(&mut self) {
        *self = Self::new(self.width);
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut starts = self.starts;
        let taken = starts.run(problem, meter, |start, meter| {
            self.propose(problem, start, (NO_ID, Some(P::Cost::ZERO)), bounds, meter)
        });
        self.starts = starts;
        taken?;
        loop {
            self.choose(problem, bounds, meter)?;
            while let Some(&id) = self.layer.get(self.expanded) {
                let state = self.tree.state(problem, id);
                if !self.tested {
                    let frontier =
                        self.candidates.len() as usize + self.layer.len() - self.expanded;
                    meter.tick_reporting(|meter| {
                        report(meter, Some(self.depth as usize - 1), None, frontier)
                    })?;
                    self.tested = true;
                    if problem.is_goal(&state) {
                        return Ok(true);
                    }
                }
                let cost = self.tree.cost(id);
                expand(problem, &state, id, &mut self.successors, meter)?;
                let mut successors = std::mem::take(&mut self.successors);
                let proposed = successors.drain(..).try_for_each(|next| {
                    self.propose(
                        problem,
                        next.state,
                        (id, cost.checked_add(next.cost)),
                        bounds,
                        meter,
                    )
                });
                self.successors = successors;
                proposed?;
                (self.expanded, self.tested) = (self.expanded + 1, false);
            }
            self.choosing = self.ranking.pop();
            if self.choosing.is_none() {
                return Ok(false);
            }
            self.layer.clear();
            (self.expanded, self.depth) = (0, self.depth + 1);
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.tree.solution(problem, self.layer[self.expanded], true)
    }
}
