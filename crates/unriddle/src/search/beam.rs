//! Beam search: breadth-first, keeping only the most promising states of each layer.

use std::borrow::Cow;

use super::bounds::Bounds;
use super::cost::saturating_add;
use super::problem::{Seeding, estimate, expand, poll_at};
use super::solution::SolutionOf;
use super::store::{Arena, Queue, charge, push, refund};
use super::tree::Tree;
use super::{Ability, Cost, Problem};
use crate::Stop;
use crate::run::Meter;

struct Candidate<K, C> {
    key: K,
    parent: Option<u32>,
    cost: C,
}

pub(super) struct Beam<P: Problem, A: Ability<P>> {
    width: usize,
    /// The states that were kept, of all layers.
    tree: Tree<P, A>,
    layer: Vec<u32>,
    depth: u32,
    /// How many states of the layer are fully expanded, and whether the next has been tested.
    expanded: usize,
    tested: bool,
    /// The successors of the layer, their numbers by promise, and the bytes that they own.
    candidates: Arena<Candidate<A::Key, P::Cost>>,
    ranking: Queue<P::Cost>,
    owned_bytes: usize,
    /// While the next layer is being chosen: the candidate whose turn it is.
    choosing: Option<u32>,
    seeding: Seeding,
}

impl<P: Problem, A: Ability<P>> Beam<P, A> {
    pub(super) fn new(width: usize) -> Self {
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
            seeding: Seeding::default(),
        }
    }

    /// Searches up to the next goal, and says whether there was one.
    pub(super) fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut seeding = std::mem::take(&mut self.seeding);
        let seeded = seeding.run(problem, meter, |start, meter| {
            let start = problem.canonical(start);
            self.propose(problem, &start, (None, Some(P::Cost::ZERO)), bounds, meter)
        });
        self.seeding = seeding;
        seeded?;
        loop {
            self.choose(problem, bounds, meter)?;
            while let Some(&id) = self.layer.get(self.expanded) {
                let state = self.tree.state(problem, id);
                if !self.tested {
                    meter.tick()?;
                    self.tested = true;
                    if problem.is_goal(&state) {
                        return Ok(true);
                    }
                }
                let cost = self.tree.cost(id);
                expand(problem, &state, |next, step| {
                    self.propose(problem, &next, (Some(id), cost.checked_add(step)), bounds, meter)
                })?;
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

    fn propose(
        &mut self,
        problem: &P,
        state: &P::State,
        (parent, cost): (Option<u32>, Option<P::Cost>),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let key = A::key(problem, Cow::Borrowed(state));
        if self.tree.locate(&key, meter)?.node.is_seen() || !bounds.admits(cost, self.depth) {
            return Ok(());
        }
        let cost = cost.unwrap_or(P::Cost::MAX);
        // A goal goes first, so that it is not dropped for a state that only looks better.
        let promise = match problem.is_goal(state) {
            true => P::Cost::ZERO,
            false => saturating_add(cost, estimate(problem, state)),
        };
        charge(meter, A::owned_bytes(problem, &key))?;
        self.owned_bytes += A::owned_bytes(problem, &key);
        self.candidates.add(Candidate { key: key.into_owned(), parent, cost }, meter)?;
        self.ranking.push(promise, self.candidates.len() - 1, meter)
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
            let place = self.tree.locate(key, meter)?;
            let (id, is_new) = (place.id, !place.node.is_seen());
            let overflows = is_new && self.layer.len() == self.width;
            if overflows {
                bounds.cut(P::Cost::ZERO);
            } else if is_new {
                let keep = |meter: &mut Meter| push(&mut self.layer, id, meter);
                let place = (place, Cow::Borrowed(key));
                self.tree.record(problem, place, (*parent, *cost), meter, keep)?;
            }
            self.choosing = self.ranking.pop().filter(|_| !overflows);
            if self.choosing.is_none() {
                self.candidates.clear();
                self.ranking.clear();
                refund(meter, std::mem::take(&mut self.owned_bytes));
            }
            poll_at(round, meter)?;
            round += 1;
        }
        Ok(())
    }

    pub(super) fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.tree.solution(problem, self.layer[self.expanded])
    }
}
