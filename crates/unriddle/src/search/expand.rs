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
    let mut sink = Gatherer::<P, SIGNED> { problem, list, parent, meter, stop: None };
    problem.successors(state, &mut sink);
    let Some(stop) = sink.stop else { return Ok(()) };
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
    stop: Option<Stop>,
}

impl<P: Problem, const SIGNED: bool> Sink<P::State, P::Move, P::Cost> for Gatherer<'_, P, SIGNED> {
    #[inline(always)]
    fn push(&mut self, step: P::Move, state: P::State, cost: P::Cost) {
        if !self.problem.is_valid(&state) {
            return;
        }
        // Not-a-number is below zero, and is the only cost that cannot be added to it.
        if cost < P::Cost::ZERO && (!SIGNED || cost.checked_add(P::Cost::ZERO).is_none()) {
            return record(
                &mut self.stop,
                if SIGNED { Stop::Overflow } else { Stop::NegativeCost },
            );
        }
        if let Err(stop) =
            push(self.list, Successor { state, step, cost, parent: self.parent }, self.meter)
        {
            record(&mut self.stop, stop);
        }
    }

    #[inline(always)]
    fn fail(&mut self, stop: Stop) {
        record(&mut self.stop, stop);
    }
}

#[cold]
fn record(first: &mut Option<Stop>, stop: Stop) {
    first.get_or_insert(stop);
}

/// Visits each valid successor as the problem gives it, up to the first error. The rules are
/// compiled anew for each caller, so this is for the inner loops that gain by it.
#[inline(always)]
pub(super) fn each_move<P: Problem>(
    problem: &P,
    state: &P::State,
    visit: impl FnMut(P::Move, P::State, P::Cost) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut visitor = Visitor { problem, visit, stop: None };
    problem.successors(state, &mut visitor);
    visitor.stop.map_or(Ok(()), Err)
}

struct Visitor<'a, P, F> {
    problem: &'a P,
    visit: F,
    stop: Option<Stop>,
}

impl<P, F> Sink<P::State, P::Move, P::Cost> for Visitor<'_, P, F>
where
    P: Problem,
    F: FnMut(P::Move, P::State, P::Cost) -> Result<(), Stop>,
{
    #[inline(always)]
    fn push(&mut self, step: P::Move, state: P::State, cost: P::Cost) {
        if self.stop.is_some() || !self.problem.is_valid(&state) {
            return;
        }
        if cost < P::Cost::ZERO {
            self.stop = Some(Stop::NegativeCost);
        } else if let Err(stop) = (self.visit)(step, state, cost) {
            self.stop = Some(stop);
        }
    }

    #[inline(always)]
    fn fail(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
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
