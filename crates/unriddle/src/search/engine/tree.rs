//! The states that a search has reached, each with the cost and the parent of its best path.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::mem::needs_drop;

use crate::Stop;
use crate::run::Meter;
use crate::search::ability::{Ability, is_dense};
use crate::search::cost::Cost;
use crate::search::expand::estimate;
use crate::search::problem::Problem;
use crate::search::solution::{SolutionOf, ancestry, through};
use crate::search::store::{NO_ID, Paged, Registry, Vacancy, charge, hash};

const CLOSED: u32 = 1 << 31;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node<C> {
    pub cost: C,
    /// The parent's id, or a start's own, with `CLOSED` once the state is taken at this cost.
    link: u32,
}

impl<C: Cost> Node<C> {
    const UNSEEN: Self = Self { cost: C::MAX, link: UNSEEN };

    #[inline(always)]
    pub fn is_seen(&self) -> bool {
        self.link != UNSEEN
    }

    #[inline(always)]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0 && self.is_seen()
    }

    #[inline(always)]
    pub fn reopen_if(&mut self, condition: bool, parent: u32, cost: C) {
        self.cost = select_unpredictable(condition, cost, self.cost);
        self.link = select_unpredictable(condition, parent, self.link);
    }
}

/// Where a state is, or where it would go.
pub struct Place<C> {
    pub id: u32,
    pub node: Node<C>,
    vacancy: Option<Vacancy>,
}

pub struct Tree<P: Problem, A: Ability<P>> {
    hashed: Registry<A::Key, Node<P::Cost>>,
    /// In place of `hashed`, where the problem numbers its states.
    dense: Paged<Node<P::Cost>>,
}

impl<P: Problem, A: Ability<P>> Tree<P, A> {
    pub fn new() -> Self {
        Self { hashed: Registry::new(), dense: Paged::new(Node::UNSEEN) }
    }

    /// Makes room for this many more states. It must succeed before [`Tree::locate`] is called.
    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if is_dense::<P, A>() { Ok(()) } else { self.hashed.reserve(additional, meter) }
    }

    /// Whether the table is in the processor's caches.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.hashed.is_small()
    }

    /// Begins to fetch a state's slot, if hashing it twice costs less than waiting for that.
    /// It is another slot, which does no harm, if the state is not its own key.
    #[inline(always)]
    pub fn prefetch(&self, state: &P::State) {
        if !is_dense::<P, A>() && size_of::<P::State>() <= 32 && !needs_drop::<P::State>() {
            self.hashed.prefetch(hash(state));
        }
    }

    #[inline(always)]
    pub fn locate(&self, problem: &P, state: &P::State) -> Place<P::Cost> {
        let key = A::key(problem, state);
        if let Some(id) = A::id_of(&key) {
            return Place { id, node: self.dense.get(id), vacancy: None };
        }
        match self.hashed.probe(&key, hash(&*key)) {
            Ok(id) => Place { id, node: *self.hashed.value(id), vacancy: None },
            Err(vacancy) => {
                Place { id: self.hashed.len(), node: Node::UNSEEN, vacancy: Some(vacancy) }
            }
        }
    }

    /// The id of a canonical state, if it has been reached.
    #[inline]
    pub fn find(&self, problem: &P, state: &P::State) -> Option<u32> {
        let key = A::key(problem, state);
        match A::id_of(&key) {
            Some(id) => self.dense.get(id).is_seen().then_some(id),
            None => self.hashed.find(&key),
        }
    }

    /// Records a path to the state that was located last, provided that `enqueue` succeeds. The
    /// parent of a start is [`NO_ID`].
    #[inline(always)]
    pub fn record(
        &mut self,
        problem: &P,
        (place, state): (Place<P::Cost>, P::State),
        (parent, cost): (u32, P::Cost),
        meter: &mut Meter,
        enqueue: impl FnOnce(&mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let node = Node { cost, link: if parent == NO_ID { place.id } else { parent } };
        if is_dense::<P, A>() {
            let slot = self.dense.entry(place.id, meter)?;
            return enqueue(meter).map(|()| *slot = node);
        }
        let new = place.vacancy.map(|vacancy| (vacancy, A::into_key(problem, state)));
        charge(meter, new.as_ref().map_or(0, |(_, key)| A::owned_bytes(problem, key)))?;
        enqueue(meter)?;
        match new {
            Some((vacancy, key)) => self.hashed.fill(vacancy, key, node),
            None => *self.hashed.value_mut(place.id) = node,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn node(&self, id: u32) -> Node<P::Cost> {
        if is_dense::<P, A>() { self.dense.get(id) } else { *self.hashed.value(id) }
    }

    /// A state's node. That of a numbered state may have no page yet.
    #[inline(always)]
    pub fn node_mut(&mut self, id: u32) -> Option<&mut Node<P::Cost>> {
        if is_dense::<P, A>() { self.dense.get_mut(id) } else { Some(self.hashed.value_mut(id)) }
    }

    /// Closes a state, and says whether it was open.
    #[inline(always)]
    pub fn close(&mut self, id: u32) -> bool {
        self.node_mut(id).is_some_and(|node| {
            let was_open = node.link & CLOSED == 0;
            node.link |= CLOSED;
            was_open
        })
    }

    #[inline(always)]
    pub fn cost(&self, id: u32) -> P::Cost {
        self.node(id).cost
    }

    #[inline(always)]
    pub fn parent(&self, id: u32) -> Option<u32> {
        Some(self.node(id).link & !CLOSED).filter(|&parent| parent != id)
    }

    #[inline(always)]
    pub fn state(&self, problem: &P, id: u32) -> Cow<'_, P::State> {
        match A::key_of(id) {
            Some(key) => Cow::Owned(A::state(problem, &key).into_owned()),
            None => A::state(problem, self.hashed.key(id)),
        }
    }

    /// Every state's id and cost.
    pub fn costs(&self) -> impl Iterator<Item = (u32, P::Cost)> {
        let dense = self.dense.iter().filter(|(_, node)| node.is_seen());
        let hashed = (0..self.hashed.len()).map(|id| (id, *self.hashed.value(id)));
        hashed.chain(dense).map(|(id, node)| (id, node.cost))
    }

    /// The canonical states from a start to this one.
    pub fn states_to(&self, problem: &P, last: u32) -> Result<Vec<P::State>, Stop> {
        ancestry(last, |id| self.parent(id), |id| self.state(problem, id).into_owned())
    }

    /// The path to a state. It costs what the state's node says if `is_settled`, that is, unless a
    /// state on it may have got a cheaper path since.
    pub fn solution(
        &self,
        problem: &P,
        last: u32,
        is_settled: bool,
    ) -> Result<SolutionOf<P>, Stop> {
        through(problem, self.states_to(problem, last)?, is_settled.then(|| self.cost(last)))
    }

    /// The path to the state of least estimate and, among those, of least cost.
    pub fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let rank =
            |&(id, cost): &(u32, P::Cost)| (estimate(problem, &self.state(problem, id)), cost);
        self.solution(problem, self.costs().min_by_key(rank)?.0, false).ok()
    }
}
