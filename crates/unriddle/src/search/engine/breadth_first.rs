//! Breadth-first search.
//!
//! The states are kept in the order in which they were found, so the list is the queue as well.
//! They are expanded a batch at a time, and the successors are entered afterwards, in order. That
//! lets their slots be fetched from memory together, and lets threads share the expanding while
//! the solutions stay those of one thread. A small search needs neither, and takes a shorter way.

use std::borrow::Cow;
use std::hint::cold_path;
use std::ops::Range;

use super::batch::{BATCH, Batch, BatchOf, Child, FillOnThreads, fill};
use super::interface::{Engine, Progress};
use super::threads::Threads;
use crate::Stop;
use crate::run::Meter;
use crate::search::ability::{Ability, is_dense};
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, sum_at_least};
use crate::search::expand::{StartCursor, each_move, estimate};
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::{SolutionOf, ancestry, through};
use crate::search::store::{
    Arena, ID_LIMIT, NO_ID, Paged, Parents, Registry, Small, charge, index_too_high, push, refund,
};

/// The most states in the batch of each of several threads.
const MAX_THREAD_BATCH: u32 = 4096;
/// Fewer states than this are not worth starting a thread for.
const MIN_THREAD_BATCH: u32 = 256;
/// How many successors ahead a slot is fetched, when a batch is too long to fetch at once.
const LOOKAHEAD: usize = 12;

/// The layer that is being expanded, and what the earlier ones prove.
struct Layers<C> {
    depth: u32,
    end: u32,
    /// No solution costs less. It rises with each layer, up to that of the first goal.
    bound: C,
    first_goal: Option<u32>,
}

impl<C: Cost> Layers<C> {
    /// Move `i` of any path leaves a state of layer `i` or earlier, so it costs at least the
    /// cheapest move seen by the end of that layer.
    #[inline(always)]
    fn begin_next(&mut self, end: u32, cheapest_move: C) {
        self.depth += u32::from(self.end > 0);
        if self.may_raise_bound() {
            self.bound = sum_at_least(self.bound, cheapest_move);
        }
        self.end = end;
    }

    #[inline(always)]
    fn may_raise_bound(&self) -> bool {
        self.end > 0 && self.first_goal.is_none_or(|goal| goal >= self.end)
    }
}

pub struct BreadthFirst<P: Problem, A: Ability<P>> {
    registry: Registry<A::Key>,
    /// In place of the registry's table, where the problem numbers its states: a bit for each.
    marks: Paged<u32>,
    parents: Parents,
    /// Kept only under a bound on cost.
    costs: Arena<P::Cost>,
    starts: StartCursor,
    /// The successors that are entered next.
    batch: BatchOf<P, A>,
    pub threads: Option<(Threads<P>, FillOnThreads<P, A>)>,
    /// The batches of the threads, and how many of them have been entered.
    thread_batches: Vec<BatchOf<P, A>>,
    entered: usize,
    /// Grows while all goes well, so that a short allowance is not spent on work that is dropped.
    thread_stride: u32,
    expanded: u32,
    /// States are tested for being goals as soon as they are entered, which saves a layer.
    tested: u32,
    layers: Layers<P::Cost>,
    /// How far `prove` has got.
    proved: u32,
}

impl<P: Problem, A: Ability<P>> BreadthFirst<P, A> {
    pub fn new() -> Self {
        Self {
            registry: Registry::new(),
            marks: Paged::new(0),
            parents: Parents::new(),
            costs: Arena::new(),
            starts: StartCursor::default(),
            batch: Batch::new(),
            threads: None,
            thread_batches: Vec::new(),
            entered: 0,
            thread_stride: BATCH,
            expanded: 0,
            tested: 0,
            layers: Layers { depth: 0, end: 0, bound: P::Cost::ZERO, first_goal: None },
            proved: 0,
        }
    }

    #[inline(always)]
    fn state(&self, problem: &P, id: u32) -> Cow<'_, P::State> {
        A::state(problem, self.registry.key(id))
    }

    /// Expands the rest of the layer, and further ones, for as long as the search is small and
    /// nothing unusual turns up. It says whether there is something new to look at.
    #[inline(never)]
    fn advance_small(&mut self, problem: &P, max_depth: Option<u32>, meter: &mut Meter) -> bool {
        let (first, (parents, room)) = (self.expanded, self.parents.plain());
        let last = first.saturating_add(meter.credit() as u32);
        let (mut id, mut cheapest_move) = (first, self.batch.cheapest_move);
        self.registry.while_small(
            #[inline(always)]
            |mut registry| {
                registry.room = registry.room.min(room);
                let mut goal = None;
                while id < last && goal.is_none() {
                    if id == self.layers.end {
                        if id == registry.len() || max_depth == Some(self.layers.depth + 1) {
                            break;
                        }
                        self.layers.begin_next(registry.len(), cheapest_move);
                    }
                    let before = registry.len();
                    let found = (&mut goal, &mut cheapest_move);
                    if let Err(stop) =
                        enter_successors::<P, A>(problem, id, (&mut registry, parents), found)
                    {
                        registry.truncate(before);
                        parents.truncate(before as usize);
                        (self.batch.stop, goal) = (stop, None);
                        break;
                    }
                    id += 1;
                }
                self.tested = goal.unwrap_or(registry.len());
            },
        );
        // These are within the credit, so no limit is reached.
        let _ = meter.tick_many((id - first).into());
        (self.expanded, self.batch.cheapest_move) = (id, cheapest_move);
        id > first || self.batch.stop.is_some()
    }

    #[inline(always)]
    fn is_report_due(meter: &Meter) -> bool {
        meter.is_observed() && meter.credit() < u64::from(BATCH)
    }

    /// The states that are expanded together. A run may go on past a goal, so that of a small search is small.
    #[inline(always)]
    fn next_run(&self) -> Range<u32> {
        self.expanded..self.layers.end.min(self.expanded + BATCH.min(self.expanded / 8 + 1))
    }

    /// Expands states on threads, and says whether there were enough for that.
    #[inline(never)]
    fn expand_on_threads(&mut self, problem: &P, meter: &mut Meter) -> bool {
        let Some((threads, fill_on_threads)) = self.threads else { return false };
        let count = self.thread_stride.min(self.layers.end - self.expanded);
        self.thread_stride = (self.thread_stride * 2).min(MAX_THREAD_BATCH * threads.count as u32);
        let used = threads.count.min((count / MIN_THREAD_BATCH) as usize);
        if used < 2 {
            return false;
        }
        self.thread_batches.resize_with(used, Batch::new);
        let (problem, ids) = ((threads.share)(problem), self.expanded..self.expanded + count);
        fill_on_threads(&mut self.thread_batches, problem, &self.registry, ids, meter);
        self.entered = 0;
        true
    }

    /// Lets the next thread's batch be entered. What was expanded beyond a stop is dropped, and
    /// done again on resuming.
    #[inline(never)]
    fn take_thread_batch(&mut self) {
        let next = &mut self.thread_batches[self.entered];
        next.cheapest_move = next.cheapest_move.min(self.batch.cheapest_move);
        std::mem::swap(&mut self.batch, next);
        (self.expanded, self.entered) = (self.batch.end, self.entered + 1);
        if self.batch.stop.is_some() {
            self.thread_batches.clear();
        }
    }

    /// Enters the successors of the batch: all of them or, if memory or time runs out, none.
    #[inline(always)]
    fn enter(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (children, bounds_cost) = (&mut self.batch.children, bounds.max_cost.is_some());
        self.parents.reserve(self.registry.len() as usize + children.len(), meter)?;
        if bounds_cost {
            self.costs.reserve(children.len(), meter)?;
        }
        if is_dense::<P, A>() {
            self.registry.reserve_unindexed(children.len(), meter)?;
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

        let looks_ahead = self.threads.is_some();
        let mut children = children.drain(..);
        while let Some(Child { key, hash, parent, cost }) = children.next() {
            if looks_ahead && let Some(later) = children.as_slice().get(LOOKAHEAD) {
                self.registry.prefetch(later.hash);
            }
            let (is_new, vacancy) = match A::id_of(&key) {
                Some(index) => (self.marks.get(index / 32) >> (index % 32) & 1 == 0, None),
                None => match self.registry.probe(&key, hash) {
                    Ok(_) => (false, None),
                    Err(vacancy) => (true, Some(vacancy)),
                },
            };
            if !is_new
                || bounds_cost && !admit(&mut self.costs, (parent, cost), self.layers.bound, bounds)
            {
                refund(meter, A::owned_bytes(problem, &key));
                continue;
            }
            let id = self.registry.len();
            self.parents.push(id, parent);
            if self.tested == id && !problem.is_goal(&A::state(problem, &key)) {
                self.tested += 1;
            }
            if let Some(index) = A::id_of(&key)
                && let Some(marks) = self.marks.get_mut(index / 32)
            {
                *marks |= 1 << (index % 32);
            }
            match vacancy {
                Some(vacancy) => self.registry.fill(vacancy, key, ()),
                None => self.registry.push_unindexed(key, ()),
            }
        }
        Ok(())
    }

    fn path_to(&self, problem: &P, last: u32) -> Result<SolutionOf<P>, Stop> {
        let states =
            ancestry(last, |id| self.parents.get(id), |id| self.state(problem, id).into_owned())?;
        let add_up = |cost: fn() -> P::Cost| {
            (1..states.len()).try_fold(P::Cost::ZERO, |sum, _| sum.checked_add(cost()))
        };
        let cost = problem.shortcuts().only_cost.and_then(add_up);
        through(problem, states, cost)
    }

    /// The path to the first state of least estimate.
    pub fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let rank = |&id: &u32| estimate(problem, &self.state(problem, id));
        self.path_to(problem, (0..self.registry.len()).min_by_key(rank)?).ok()
    }
}

/// Enters the successors of a state as the problem gives them, and notes the first goal and the
/// cheapest move. The error is `None` if they need a batch, to grow or to charge their bytes.
#[inline(always)]
fn enter_successors<P: Problem, A: Ability<P>>(
    problem: &P,
    id: u32,
    (registry, parents): (&mut Small<A::Key, ()>, &mut Vec<u32>),
    (goal, cheapest_move): (&mut Option<u32>, &mut P::Cost),
) -> Result<(), Option<Stop>> {
    let (key, mut fits) = (registry.key(id).clone(), true);
    each_move(
        problem,
        &A::state(problem, &key),
        #[inline(always)]
        |_, next, cost| {
            *cheapest_move = cost.min(*cheapest_move);
            let (key, new) = (A::into_key(problem, problem.canonical(next)), registry.len());
            match registry.insert(key.clone(), ()).filter(|_| A::owned_bytes(problem, &key) == 0) {
                Some(false) => {}
                Some(true) => {
                    parents.push(id);
                    if problem.is_goal(&A::state(problem, &key)) {
                        cold_path();
                        goal.get_or_insert(new);
                    }
                }
                None => fits = false,
            }
            Ok(())
        },
    )?;
    if fits { Ok(()) } else { Err(None) }
}

/// Records the cost of a new state, and says whether it is within the bound. `proved` is a cost
/// that its parent is not below.
fn admit<C: Cost>(
    costs: &mut Arena<C>,
    (parent, cost): (u32, C),
    proved: C,
    bounds: &mut Bounds<C>,
) -> bool {
    let total = if parent == NO_ID { Some(cost) } else { costs[parent].checked_add(cost) };
    let total = total.filter(|&total| total <= bounds.cost_limit());
    match total {
        Some(total) => costs.push(total),
        None => bounds.cut(sum_at_least(proved, cost)),
    }
    total.is_some()
}

impl<P: Problem, A: Ability<P>> Engine<P> for BreadthFirst<P, A> {
    fn reset(&mut self) {
        *self = Self { threads: self.threads, ..Self::new() };
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let is_plain = !is_dense::<P, A>() && bounds.max_cost.is_none();
        self.starts.run(problem, meter, |start, meter| {
            let start = Child::new::<P, A>(problem, start, NO_ID, P::Cost::ZERO);
            if !is_plain {
                return push(&mut self.batch.children, start, meter);
            }
            self.parents.reserve(self.registry.len() as usize + 1, meter)?;
            let owned_bytes = A::owned_bytes(problem, &start.key);
            if let (id, true) = self.registry.insert((start.key, ()), owned_bytes, meter)? {
                self.parents.push(id, NO_ID);
            }
            Ok(())
        })?;
        loop {
            if !self.batch.children.is_empty() {
                self.enter(problem, bounds, meter)?;
            }
            let found = self.registry.len();
            while self.tested < found {
                self.tested += 1;
                if problem.is_goal(&self.state(problem, self.tested - 1)) {
                    self.layers.first_goal.get_or_insert(self.tested - 1);
                    return Ok(true);
                }
            }
            if self.batch.stop.is_some() {
                self.thread_stride = BATCH;
                self.batch.stop.take().map_or(Ok(()), Err)?;
            }
            if self.entered < self.thread_batches.len() {
                self.take_thread_batch();
                continue;
            }
            if self.expanded == self.layers.end {
                if self.expanded == found {
                    return Ok(false);
                }
                self.layers.begin_next(found, self.batch.cheapest_move);
            }
            if bounds.max_depth == Some(self.layers.depth) {
                bounds.cut(self.layers.bound);
                return Ok(false);
            }
            if Self::is_report_due(meter) {
                let frontier = (found - self.expanded) as usize;
                report(
                    meter,
                    Some(self.layers.depth as usize),
                    self.layers.bound.as_gauge(),
                    frontier,
                );
            }
            if is_plain && self.threads.is_none() && self.registry.is_small() {
                if meter.credit() == 0 {
                    meter.poll()?;
                }
                if self.advance_small(problem, bounds.max_depth, meter) {
                    continue;
                }
            }
            if self.threads.is_some() && self.expand_on_threads(problem, meter) {
                continue;
            }
            let ids = self.next_run();
            fill::<P, A>(&mut self.batch, problem, &self.registry, ids, meter);
            self.expanded = self.batch.end;
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.path_to(problem, self.tested - 1)
    }

    fn lower_bound(&self, _: &P, _: Progress<P::Cost>) -> Option<P::Cost> {
        let is_layer_seen =
            self.layers.may_raise_bound() && self.proved.max(self.expanded) >= self.layers.end;
        Some(if is_layer_seen {
            sum_at_least(self.layers.bound, self.batch.cheapest_move)
        } else {
            self.layers.bound
        })
    }

    /// Looks at the moves of the rest of the layer before the first goal, and stores nothing. If
    /// none is cheaper than the others, the path with the fewest moves is the cheapest too.
    fn prove(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        self.proved = self.proved.max(self.expanded);
        while self.layers.may_raise_bound() && self.proved < self.layers.end {
            if problem.shortcuts().only_cost.is_some() {
                self.proved = self.layers.end;
                break;
            }
            meter.tick()?;
            let state = A::state(problem, self.registry.key(self.proved));
            each_move(
                problem,
                &state,
                #[inline(always)]
                |_, _, cost| {
                    self.batch.cheapest_move = self.batch.cheapest_move.min(cost);
                    Ok(())
                },
            )?;
            self.proved += 1;
        }
        Ok(())
    }

    fn resume(&mut self) {
        self.batch.stop = None;
        // A later thread's stop is reached in its turn, and is as stale.
        if self.thread_batches.iter().any(|batch| batch.stop.is_some()) {
            self.thread_batches.clear();
        }
    }
}
