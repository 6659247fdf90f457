//! The states that a search has reached, each with the cost and the parent of its best path.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use super::solution::{SolutionOf, ancestry, replay};
use super::store::{Paged, Registry, Vacancy, charge, hash};
use super::{Ability, Cost, Problem};
use crate::Stop;
use crate::run::Meter;

const CLOSED: u32 = 1 << 31;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node<C> {
    pub(super) cost: C,
    /// The parent's id, or a start's own, with `CLOSED` once the state is taken at this cost.
    link: u32,
}

impl<C: Copy> Node<C> {
    #[inline(always)]
    pub(super) fn is_seen(&self) -> bool {
        self.link != UNSEEN
    }

    #[inline(always)]
    pub(super) fn reopen_if(&mut self, condition: bool, parent: u32, cost: C) {
        self.cost = select_unpredictable(condition, cost, self.cost);
        self.link = select_unpredictable(condition, parent, self.link);
    }
}

/// Where a state is, or where it would go.
pub(super) struct Place<C> {
    pub(super) id: u32,
    pub(super) node: Node<C>,
    vacancy: Option<Vacancy>,
}

pub(super) struct Tree<P: Problem, A: Ability<P>> {
    /// Unused where the problem numbers its states.
    registry: Registry<A::Key>,
    nodes: Paged<Node<P::Cost>>,
}

impl<P: Problem, A: Ability<P>> Tree<P, A> {
    pub(super) fn new() -> Self {
        let nodes = Paged::new(Node { cost: P::Cost::MAX, link: UNSEEN });
        Self { registry: Registry::new(), nodes }
    }

    /// Does the growing that the next [`Tree::locate`] would do.
    pub(super) fn make_room(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.registry.reserve(1, meter)
    }

    #[inline(always)]
    pub(super) fn locate(
        &mut self,
        key: &A::Key,
        meter: &mut Meter,
    ) -> Result<Place<P::Cost>, Stop> {
        let (id, vacancy) = match A::id_of(key) {
            Some(id) => (id, None),
            None => {
                self.registry.reserve(1, meter)?;
                match self.registry.probe(key, hash(key)) {
                    Ok(id) => (id, None),
                    Err(vacancy) => (self.registry.keys.len(), Some(vacancy)),
                }
            }
        };
        Ok(Place { id, node: self.nodes.get(id), vacancy })
    }

    /// Records a path to the state that was located last, provided that `enqueue` succeeds.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        problem: &P,
        (place, key): (Place<P::Cost>, Cow<'_, A::Key>),
        (parent, cost): (Option<u32>, P::Cost),
        meter: &mut Meter,
        enqueue: impl FnOnce(&mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let node = self.nodes.entry(place.id, meter)?;
        if place.vacancy.is_some() {
            charge(meter, A::owned_bytes(problem, &key))?;
        }
        enqueue(meter)?;
        *node = Node { cost, link: parent.unwrap_or(place.id) };
        if let Some(vacancy) = place.vacancy {
            self.registry.fill(vacancy, key.into_owned());
        }
        Ok(())
    }

    /// A state's node, if its page is there.
    #[inline(always)]
    pub(super) fn node_mut(&mut self, id: u32) -> Option<&mut Node<P::Cost>> {
        self.nodes.get_mut(id)
    }

    /// Closes a state, and says whether it was open.
    #[inline(always)]
    pub(super) fn close(&mut self, id: u32) -> bool {
        self.nodes.get_mut(id).is_some_and(|node| {
            let was_open = node.link & CLOSED == 0;
            node.link |= CLOSED;
            was_open
        })
    }

    #[inline(always)]
    pub(super) fn cost(&self, id: u32) -> P::Cost {
        self.nodes.get(id).cost
    }

    #[inline(always)]
    pub(super) fn state(&self, problem: &P, id: u32) -> P::State {
        match A::key_of(id) {
            Some(key) => A::state(problem, &key).into_owned(),
            None => A::state(problem, &self.registry.keys[id]).into_owned(),
        }
    }

    /// Every state's id and cost.
    pub(super) fn costs(&self) -> impl Iterator<Item = (u32, P::Cost)> {
        self.nodes.iter().filter(|(_, node)| node.is_seen()).map(|(id, node)| (id, node.cost))
    }

    pub(super) fn solution(&self, problem: &P, goal: u32) -> Result<SolutionOf<P>, Stop> {
        let parent = |id| Some(self.nodes.get(id).link & !CLOSED).filter(|&parent| parent != id);
        replay(problem, ancestry(goal, parent)?.into_iter().map(|id| self.state(problem, id)))
    }
}
