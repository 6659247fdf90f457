//! Asking a problem for its starts and successors.

use super::cost::Cost;
use super::problem::{Problem, Sink};
use super::store::{poll_at, push};
use crate::Stop;
use crate::run::Meter;

/// The estimate, raised to zero: a goal whose estimate is negative would be taken too early.
#[inline(always)]
pub(super) fn estimate<P: Problem>(problem: &P, state: &P::State) -> P::Cost {
    problem.estimate(state).max(P::Cost::ZERO)
}

/// A valid successor, as the problem gave it.
#[derive(Clone)]
pub struct Successor<S, M, C> {
    pub(super) state: S,
    pub(super) step: M,
    pub(super) cost: C,
    /// Whatever number the search has for the state before.
    pub(super) parent: u32,
}

pub(super) type SuccessorOf<P> =
    Successor<<P as Problem>::State, <P as Problem>::Move, <P as Problem>::Cost>;

/// Appends the valid successors of `state` to `list`: all of them or, after an error, none.
///
/// Most searches ask through this one function. So the rules are compiled once, and the compiler
/// sees through the `dyn Sink` of a closure, which it would not if that had several callers.
/// Hashing the successors afterwards also keeps loads from waiting on the stores that made them.
#[inline(never)]
pub(super) fn gather<P: Problem, const SIGNED: bool>(
    problem: &P,
    state: &P::State,
    parent: u32,
    list: &mut Vec<SuccessorOf<P>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let before = list.len();
    let mut stop = None;
    problem.successors(
        state,
        &mut Gatherer::<P, SIGNED> { problem, list, parent, meter, stop: &mut stop },
    );
    let Some(stop) = stop else { return Ok(()) };
    list.truncate(before);
    Err(stop)
}

/// [`gather`] for the searches that minimise, to which a negative cost is an error.
#[inline(always)]
pub(super) fn expand<P: Problem>(
    problem: &P,
    state: &P::State,
    parent: u32,
    list: &mut Vec<SuccessorOf<P>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    gather::<P, false>(problem, state, parent, list, meter)
}

struct Gatherer<'a, P: Problem, const SIGNED: bool> {
    problem: &'a P,
    list: &'a mut Vec<SuccessorOf<P>>,
    parent: u32,
    meter: &'a mut Meter,
    stop: &'a mut Option<Stop>,
}

impl<P: Problem, const SIGNED: bool> Sink<P::State, P::Move, P::Cost> for Gatherer<'_, P, SIGNED> {
    #[inline(always)]
    fn push(&mut self, step: P::Move, state: P::State, cost: P::Cost) {
        if !self.problem.is_valid(&state) {
            return;
        }
        // Not-a-number is below zero, and is the only cost that cannot be added to it.
        if cost < P::Cost::ZERO && (!SIGNED || cost.checked_add(P::Cost::ZERO).is_none()) {
            return record(self.stop, if SIGNED { Stop::Overflow } else { Stop::NegativeCost });
        }
        if let Err(stop) =
            push(self.list, Successor { state, step, cost, parent: self.parent }, self.meter)
        {
            record(self.stop, stop);
        }
    }

    #[inline(always)]
    fn fail(&mut self, stop: Stop) {
        record(self.stop, stop);
    }
}

/// Keeps the first error. That lives outside a sink, since a sink whose address is passed to a
/// call cannot be held in registers.
#[cold]
pub(super) fn record<E>(first: &mut Option<E>, error: E) {
    first.get_or_insert(error);
}

/// Visits each valid successor as the problem gives it, up to the first error. The rules are
/// compiled anew for each caller, so this is for the inner loops that gain by it.
#[inline(always)]
pub(super) fn each_move<P: Problem>(
    problem: &P,
    state: &P::State,
    visit: impl FnMut(P::Move, P::State, P::Cost) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut stop = None;
    problem.successors(state, &mut Visitor { problem, visit, has_failed: false, stop: &mut stop });
    stop.map_or(Ok(()), Err)
}

struct Visitor<'a, P, F> {
    problem: &'a P,
    visit: F,
    has_failed: bool,
    stop: &'a mut Option<Stop>,
}

impl<P, F> Sink<P::State, P::Move, P::Cost> for Visitor<'_, P, F>
where
    P: Problem,
    F: FnMut(P::Move, P::State, P::Cost) -> Result<(), Stop>,
{
    #[inline(always)]
    fn push(&mut self, step: P::Move, state: P::State, cost: P::Cost) {
        if self.has_failed || !self.problem.is_valid(&state) {
            return;
        }
        if cost < P::Cost::ZERO {
            self.fail(Stop::NegativeCost);
        } else if let Err(stop) = (self.visit)(step, state, cost) {
            self.fail(stop);
        }
    }

    #[inline(always)]
    fn fail(&mut self, stop: Stop) {
        self.has_failed = true;
        record(self.stop, stop);
    }
}

/// How far a search has got with taking in the starts, of which there may be millions.
#[derive(Clone, Copy, Default)]
pub(super) struct StartCursor {
    taken: usize,
    pub(super) is_done: bool,
}

impl StartCursor {
    /// Visits the valid starts that have not been visited yet.
    #[inline]
    pub(super) fn run<P: Problem>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        mut visit: impl FnMut(P::State, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.is_done {
            return Ok(());
        }
        for start in problem.starts().into_iter().skip(self.taken) {
            if problem.is_valid(&start) {
                visit(start, meter)?;
            }
            self.taken += 1;
            poll_at(self.taken, meter)?;
        }
        self.is_done = true;
        Ok(())
    }
}
