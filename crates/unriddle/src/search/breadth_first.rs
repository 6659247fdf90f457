//! Breadth-first search.
//!
//! The states are kept in the order in which they were found, so the list is the queue as well.
//! They are expanded a batch at a time, and the successors are entered afterwards, in order. That
//! lets their slots be fetched from memory together, and lets threads share the expanding while
//! the solutions stay those of one thread.

use std::borrow::{Borrow, Cow};
use std::ops::Range;

use super::bounds::Bounds;
use super::cost::saturating_add;
use super::problem::{Seeding, expand};
use super::solution::{SolutionOf, ancestry, replay};
use super::store::{Arena, ID_LIMIT, Lineage, Paged, Registry};
use super::store::{charge, hash, index_too_high, push, refund};
use super::{Ability, Cost, Problem};
use crate::Stop;
use crate::run::{Meter, parallel};

/// The states in a batch of one thread, and the most for each of several.
const BATCH: u32 = 16;
const THREAD_BATCH: u32 = 4096;
/// Fewer states than this are not worth starting a thread for.
const THREAD_WORTH: u32 = 256;
/// How many successors ahead a slot is fetched.
const LOOKAHEAD: usize = 12;
const NO_PARENT: u32 = u32::MAX;

struct Child<K, C> {
    key: K,
    hash: u64,
    parent: u32,
    cost: C,
}

/// The successors of a run of states.
pub(super) struct Batch<K, C> {
    children: Vec<Child<K, C>>,
    /// The first state that is not expanded.
    end: u32,
    cheapest_move: C,
    /// Why the run ended early. It is reported after the goals that came before it.
    stop: Option<Stop>,
}

impl<K, C: Cost> Batch<K, C> {
    fn new() -> Self {
        Self { children: Vec::new(), end: 0, cheapest_move: C::MAX, stop: None }
    }
}

/// A problem that threads may share.
type Shared<'a, P> = &'a (dyn Borrow<P> + Sync + 'a);
/// Expands a run of states on threads.
type Spread<P, A> = fn(&mut BreadthFirst<P, A>, Shared<P>, Range<u32>, usize, &mut Meter);

/// Several threads. The pointers carry the proofs of `Sync`, so a search on one thread needs none.
pub(super) struct Threads<P: Problem, A: Ability<P>> {
    count: usize,
    share: fn(&P) -> Shared<P>,
    spread: Spread<P, A>,
}

impl<P: Problem, A: Ability<P>> Threads<P, A> {
    pub(super) fn new(count: usize) -> Self
    where
        P: Sync,
        A::Key: Send + Sync,
    {
        Self { count, share: |problem| problem, spread: BreadthFirst::spread }
    }

    pub(super) fn with_ability<B: Ability<P, Key: Send + Sync>>(self) -> Threads<P, B> {
        Threads { count: self.count, share: self.share, spread: BreadthFirst::spread }
    }
}

impl<P: Problem, A: Ability<P>> Clone for Threads<P, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem, A: Ability<P>> Copy for Threads<P, A> {}

pub(super) struct BreadthFirst<P: Problem, A: Ability<P>> {
    registry: Registry<A::Key>,
    /// In place of the registry's table, where the problem numbers its states: a bit for each.
    marks: Paged<u32>,
    lineage: Lineage,
    /// Kept only under a bound on cost.
    costs: Arena<P::Cost>,
    seeding: Seeding,
    /// Successors that wait to be entered: the first batch, and one more for each other thread.
    batches: Vec<Batch<A::Key, P::Cost>>,
    threads: Option<Threads<P, A>>,
    /// Grows while all goes well, so that a short allowance is not spent on work that is dropped.
    stride: u32,
    expanded: u32,
    /// States are tested for being goals as soon as they are entered, which saves a layer.
    tested: u32,
    stop: Option<Stop>,
    /// The layer that is being expanded.
    depth: u32,
    layer_end: u32,
    cheapest_move: P::Cost,
    /// No solution costs less. It rises with each layer, up to that of the first goal.
    bound: P::Cost,
    first_goal: Option<u32>,
    /// How far `prove` has got.
    proved: u32,
}

impl<P: Problem, A: Ability<P>> BreadthFirst<P, A> {
    pub(super) fn new(threads: Option<Threads<P, A>>) -> Self {
        Self {
            registry: Registry::new(),
            marks: Paged::new(0),
            lineage: Lineage::new(),
            costs: Arena::new(),
            seeding: Seeding::default(),
            batches: (0..threads.map_or(1, |threads| threads.count))
                .map(|_| Batch::new())
                .collect(),
            threads,
            stride: BATCH,
            expanded: 0,
            tested: 0,
            stop: None,
            depth: 0,
            layer_end: 0,
            cheapest_move: P::Cost::MAX,
            bound: P::Cost::ZERO,
            first_goal: None,
            proved: 0,
        }
    }

    /// Searches up to the next goal, and says whether there was one.
    pub(super) fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let children = &mut self.batches[0].children;
        self.seeding.run(problem, meter, |start, meter| {
            let start = problem.canonical(start);
            push(children, Self::child(problem, start, NO_PARENT, P::Cost::ZERO), meter)
        })?;
        loop {
            for number in 0..self.batches.len() {
                self.enter(problem, number, bounds, meter)?;
            }
            let found = self.registry.keys.len();
            while self.tested < found {
                self.tested += 1;
                if problem.is_goal(&A::state(problem, &self.registry.keys[self.tested - 1])) {
                    self.first_goal.get_or_insert(self.tested - 1);
                    return Ok(true);
                }
            }
            if let Some(stop) = self.stop.take() {
                self.stride = BATCH;
                return Err(stop);
            }
            if self.expanded == self.layer_end {
                if self.expanded == found {
                    return Ok(false);
                }
                self.begin_layer();
            }
            if bounds.max_depth == Some(self.depth) {
                bounds.cut(self.bound);
                return Ok(false);
            }
            self.expand_some(problem, meter);
        }
    }

    /// Move `i` of any path leaves a state of layer `i` or earlier, so it costs at least the
    /// cheapest move seen by the end of that layer.
    fn begin_layer(&mut self) {
        if self.layer_end > 0 {
            self.depth += 1;
            if self.may_raise_bound() {
                self.bound = saturating_add(self.bound, self.cheapest_move);
            }
        }
        self.layer_end = self.registry.keys.len();
    }

    fn may_raise_bound(&self) -> bool {
        self.layer_end > 0 && self.first_goal.is_none_or(|goal| goal >= self.layer_end)
    }

    fn expand_some(&mut self, problem: &P, meter: &mut Meter) {
        let count = self.stride.min(self.layer_end - self.expanded);
        let ids = self.expanded..self.expanded + count;
        let mut used = 1;
        if let Some(Threads { count: threads, .. }) = self.threads {
            used = ((count / THREAD_WORTH) as usize).clamp(1, threads);
            self.stride = (self.stride * 2).min(THREAD_BATCH * threads as u32);
        }
        match self.threads {
            Some(Threads { share, spread, .. }) if used > 1 => {
                spread(self, share(problem), ids, used, meter)
            }
            _ => Self::fill(&mut self.batches[0], problem, &self.registry, ids, meter),
        }
        // What was expanded beyond a stop is dropped, and done again on resuming.
        for batch in &mut self.batches[..used] {
            if self.stop.is_some() {
                batch.children.clear();
                continue;
            }
            (self.expanded, self.stop) = (batch.end, batch.stop.take());
            self.cheapest_move = self.cheapest_move.min(batch.cheapest_move);
        }
    }

    #[inline(always)]
    fn child(problem: &P, state: P::State, parent: u32, cost: P::Cost) -> Child<A::Key, P::Cost> {
        let key = A::key(problem, Cow::Owned(state)).into_owned();
        let hash = if A::id_of(&key).is_some() { 0 } else { hash(&key) };
        Child { key, hash, parent, cost }
    }

    fn fill(
        batch: &mut Batch<A::Key, P::Cost>,
        problem: &P,
        registry: &Registry<A::Key>,
        ids: Range<u32>,
        meter: &mut Meter,
    ) {
        (batch.end, batch.stop) = (ids.end, None);
        for id in ids {
            let before = batch.children.len();
            let result = meter.tick().and_then(|()| {
                expand(
                    problem,
                    &A::state(problem, &registry.keys[id]),
                    #[inline(always)]
                    |state, cost| {
                        let child = Self::child(problem, state, id, cost);
                        registry.prefetch(child.hash);
                        batch.cheapest_move = batch.cheapest_move.min(cost);
                        push(&mut batch.children, child, meter)
                    },
                )
            });
            if let Err(stop) = result {
                batch.children.truncate(before);
                (batch.end, batch.stop) = (id, Some(stop));
                return;
            }
        }
    }

    /// Shares the states among `threads` threads. Each also drops the successors that are known.
    fn spread(&mut self, problem: Shared<P>, ids: Range<u32>, threads: usize, meter: &mut Meter)
    where
        A::Key: Send + Sync,
    {
        let (registry, share) = (&self.registry, (ids.len() as u32).div_ceil(threads as u32));
        let work = |batch: &mut Batch<A::Key, P::Cost>, first: u32, meter: &mut Meter| {
            Self::fill(batch, problem.borrow(), registry, first..ids.end.min(first + share), meter);
            batch.children.retain(|child| {
                A::id_of(&child.key).is_some() || registry.probe(&child.key, child.hash).is_err()
            });
        };
        let Some((own, others)) = self.batches[..threads].split_first_mut() else { return };
        let firsts = (ids.start + share..).step_by(share as usize);
        let helper = |(batch, first)| {
            let batch: &mut Batch<A::Key, P::Cost> = batch;
            // If the system refuses the thread, the batch is left as this empty run.
            (batch.end, batch.stop) = (first, Some(Stop::Memory));
            let mut fork = meter.fork();
            move || work(batch, first, &mut fork)
        };
        let helpers: Vec<_> = others.iter_mut().zip(firsts).map(helper).collect();
        parallel(|| work(own, ids.start, meter), helpers);
    }

    /// Enters the successors of a batch: all of them or, if memory or time runs out, none.
    fn enter(
        &mut self,
        problem: &P,
        number: usize,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let children = &mut self.batches[number].children;
        if children.is_empty() {
            return Ok(());
        }
        self.lineage.reserve(self.registry.keys.len() as usize + children.len(), meter)?;
        if bounds.max_cost.is_some() {
            self.costs.reserve(children.len(), meter)?;
        }
        if A::key_of(0).is_some() {
            self.registry.keys.reserve(children.len(), meter)?;
            for index in children.iter().filter_map(|child| A::id_of(&child.key)) {
                if index >= ID_LIMIT {
                    return Err(index_too_high());
                }
                self.marks.entry(index / 32, meter)?;
            }
        } else {
            self.registry.reserve(children.len(), meter)?;
        }
        charge(meter, children.iter().map(|child| A::owned_bytes(problem, &child.key)).sum())?;

        let bounds_cost = bounds.max_cost.is_some();
        let mut children = children.drain(..);
        while let Some(Child { key, hash, parent, cost }) = children.next() {
            if let Some(later) = children.as_slice().get(LOOKAHEAD) {
                self.registry.prefetch(later.hash);
            }
            let (is_new, vacancy) = match A::id_of(&key) {
                Some(index) => (self.marks.get(index / 32) >> (index % 32) & 1 == 0, None),
                None => self
                    .registry
                    .probe(&key, hash)
                    .map_or_else(|at| (true, Some(at)), |_| (false, None)),
            };
            let parent = Some(parent).filter(|&parent| parent != NO_PARENT);
            let mut is_affordable = || {
                let total =
                    parent.map_or(Some(cost), |parent| self.costs[parent].checked_add(cost));
                let total = total.filter(|&total| total <= bounds.ceiling());
                match total {
                    Some(total) => self.costs.push(total),
                    None => bounds.cut(saturating_add(self.bound, cost)),
                }
                total.is_some()
            };
            if !is_new || bounds_cost && !is_affordable() {
                refund(meter, A::owned_bytes(problem, &key));
                continue;
            }
            self.lineage.push(self.registry.keys.len(), parent);
            if let Some(index) = A::id_of(&key)
                && let Some(marks) = self.marks.get_mut(index / 32)
            {
                *marks |= 1 << (index % 32);
            }
            match vacancy {
                Some(vacancy) => self.registry.fill(vacancy, key),
                None => self.registry.keys.push(key),
            }
        }
        Ok(())
    }

    /// Forgets a stop that was waiting behind a goal; the limits that caused it are gone.
    pub(super) fn resume(&mut self) {
        self.stop = None;
    }

    pub(super) fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        let ids = ancestry(self.tested - 1, |id| self.lineage.parent(id))?.into_iter();
        replay(problem, ids.map(|id| A::state(problem, &self.registry.keys[id]).into_owned()))
    }

    /// Looks at the moves of the rest of the layer before the first goal, and stores nothing. If
    /// none is cheaper than the others, the path with the fewest moves is the cheapest too.
    pub(super) fn prove(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        self.proved = self.proved.max(self.expanded);
        while self.may_raise_bound() && self.proved < self.layer_end {
            meter.tick()?;
            expand(problem, &A::state(problem, &self.registry.keys[self.proved]), |_, cost| {
                self.cheapest_move = self.cheapest_move.min(cost);
                Ok(())
            })?;
            self.proved += 1;
        }
        Ok(())
    }

    pub(super) fn lower_bound(&self) -> P::Cost {
        if self.may_raise_bound() && self.proved.max(self.expanded) >= self.layer_end {
            return saturating_add(self.bound, self.cheapest_move);
        }
        self.bound
    }
}
