//! The successors of a run of states in a breadth-first search, ready to be entered.

use std::borrow::Borrow;
use std::ops::Range;

use super::threads::Shared;
use crate::Stop;
use crate::run::{Meter, parallel};
use crate::search::ability::{Ability, is_dense};
use crate::search::cost::Cost;
use crate::search::expand::each_move;
use crate::search::problem::Problem;
use crate::search::store::{Registry, hash, push};

/// The most states whose successors are gathered before they are hashed.
pub const BATCH: u32 = 16;

pub struct Child<K, C> {
    pub key: K,
    pub hash: u32,
    pub parent: u32,
    pub cost: C,
}

impl<K, C> Child<K, C> {
    #[inline(always)]
    pub fn new<P, A>(problem: &P, state: P::State, parent: u32, cost: C) -> Self
    where
        P: Problem,
        A: Ability<P, Key = K>,
        K: std::hash::Hash,
    {
        let key = A::into_key(problem, problem.canonical(state));
        let hash = if is_dense::<P, A>() { 0 } else { hash(&key) };
        Self { key, hash, parent, cost }
    }
}

pub struct Batch<K, C> {
    pub children: Vec<Child<K, C>>,
    /// The first state that is not expanded.
    pub end: u32,
    pub cheapest_move: C,
    /// Why the run ended early. It is reported after the goals that came before it.
    pub stop: Option<Stop>,
}

impl<K, C: Cost> Batch<K, C> {
    pub fn new() -> Self {
        Self { children: Vec::new(), end: 0, cheapest_move: C::MAX, stop: None }
    }
}

pub type BatchOf<P, A> = Batch<<A as Ability<P>>::Key, <P as Problem>::Cost>;

/// Expands a few states into `batch`. Each successor's slot is fetched while the next are made.
#[inline(never)]
pub fn fill<P: Problem, A: Ability<P>>(
    batch: &mut BatchOf<P, A>,
    problem: &P,
    registry: &Registry<A::Key>,
    ids: Range<u32>,
    meter: &mut Meter,
) {
    batch.end = ids.end;
    for id in ids {
        let (before, state) = (batch.children.len(), A::state(problem, registry.key(id)));
        let expanded = meter.tick().and_then(
            #[inline(always)]
            |()| {
                each_move(
                    problem,
                    &state,
                    #[inline(always)]
                    |_, next, cost| {
                        let child = Child::new::<P, A>(problem, next, id, cost);
                        registry.prefetch(child.hash);
                        batch.cheapest_move = batch.cheapest_move.min(cost);
                        push(&mut batch.children, child, meter)
                    },
                )
            },
        );
        if let Err(stop) = expanded {
            batch.children.truncate(before);
            (batch.end, batch.stop) = (id, Some(stop));
            return;
        }
    }
}

/// [`fill_on_threads`], for code that does not know that keys can be sent.
pub type FillOnThreads<P, A> =
    fn(&mut [BatchOf<P, A>], Shared<P>, &Registry<<A as Ability<P>>::Key>, Range<u32>, &mut Meter);

/// Shares the states among a thread for each batch. Each also drops the successors that are known.
pub fn fill_on_threads<P: Problem, A: Ability<P, Key: Send + Sync>>(
    batches: &mut [BatchOf<P, A>],
    problem: Shared<P>,
    registry: &Registry<A::Key>,
    ids: Range<u32>,
    meter: &mut Meter,
) {
    let share = (ids.len() as u32).div_ceil(batches.len() as u32);
    let work = |batch: &mut BatchOf<P, A>, first: u32, mut meter: Meter| {
        let end = ids.end.min(first + share);
        batch.stop = None;
        while batch.end < end && batch.stop.is_none() {
            let ids = batch.end..end.min(batch.end + BATCH);
            fill::<P, A>(batch, Borrow::borrow(problem), registry, ids, &mut meter);
        }
        batch
            .children
            .retain(|child| is_dense::<P, A>() || registry.probe(&child.key, child.hash).is_err());
    };
    let firsts = (ids.start..).step_by(share as usize);
    let mut tasks = batches.iter_mut().zip(firsts).map(|(batch, first)| {
        // If the system refuses the thread, the batch is left as this empty run.
        (batch.end, batch.stop) = (first, Some(Stop::Memory));
        let fork = meter.fork();
        move || work(batch, first, fork)
    });
    if let Some(own) = tasks.next() {
        parallel(own, tasks);
    }
}
