//! The rules of a puzzle, as the searches see them.

use std::hash::Hash;

use super::Cost;
use crate::Stop;
use crate::run::Meter;

/// A space of states and moves. It may be infinite.
///
/// The problem holds what is fixed, and a state only what changes. Every method must give the same
/// answer each time it is asked: a solution's moves are found by asking again.
pub trait Problem {
    /// A position.
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next; `()` if the states say enough.
    type Move: Clone;
    /// What a move costs.
    type Cost: Cost;

    /// The states that a path may begin with.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Pushes each move from `state` to `next`, with the state that it leads to and its cost.
    fn successors(&self, state: &Self::State, next: &mut impl Successors<Self>);

    /// Whether a path may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether a path may use this state. Starts and successors that may not are dropped.
    fn is_valid(&self, _state: &Self::State) -> bool {
        true
    }

    /// The cost from here to the nearest goal, at least.
    ///
    /// A* and IDA* are optimal only if it never overshoots, which
    /// [`Solver::check_estimate`](super::Solver::check_estimate) tests. It need not be consistent.
    fn estimate(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The one state that stands for all that are symmetric to this one.
    ///
    /// Symmetric states must agree on validity, on being a goal, and on their successors and costs
    /// up to symmetry. Only one is searched, yet a solution has true moves from a true start.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The bytes that a state owns on the heap, which then count towards the memory limit.
    fn owned_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// How the depth-first searches keep from going round in circles.
    fn path_check(&self) -> PathCheck {
        PathCheck::Whole
    }
}

/// Which states of its own path a depth-first search refuses to enter again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathCheck {
    /// All of them, so that the search of a finite space always ends.
    #[default]
    Whole,
    /// Only the state that it has just left. With longer cycles and no goal, or with a cycle that
    /// costs nothing, IDA* and iterative deepening then run until a limit.
    Parent,
    /// None, for a space that is a tree. Depth-first search then keeps no table of states either.
    Off,
}

/// Takes the successors of one state.
pub trait Sink<State, Move, Cost> {
    /// Adds a move, the state that it leads to, and its cost.
    fn push(&mut self, step: Move, state: State, cost: Cost);

    /// Stops the search, usually with [`Stop::failed`]. Resuming asks about this state again.
    fn fail(&mut self, stop: Stop);
}

/// A [`Sink`] for the types of one problem.
pub trait Successors<P: Problem + ?Sized>: Sink<P::State, P::Move, P::Cost> {}

impl<P: Problem + ?Sized, T: Sink<P::State, P::Move, P::Cost>> Successors<P> for T {}

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, next: &mut impl Successors<Self>) {
        P::successors(self, state, next);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    fn is_valid(&self, state: &P::State) -> bool {
        P::is_valid(self, state)
    }

    fn estimate(&self, state: &P::State) -> P::Cost {
        P::estimate(self, state)
    }

    fn canonical(&self, state: P::State) -> P::State {
        P::canonical(self, state)
    }

    fn owned_bytes(&self, state: &P::State) -> usize {
        P::owned_bytes(self, state)
    }

    fn path_check(&self) -> PathCheck {
        P::path_check(self)
    }
}

/// The estimate, raised to zero: a goal whose estimate is negative would be taken too early.
#[inline(always)]
pub(super) fn estimate<P: Problem>(problem: &P, state: &P::State) -> P::Cost {
    problem.estimate(state).max(P::Cost::ZERO)
}

/// Visits each valid successor as the problem gives it, up to the first error.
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

/// Visits the canonical form of each valid successor, up to the first error.
#[inline(always)]
pub(super) fn expand<P: Problem>(
    problem: &P,
    state: &P::State,
    mut visit: impl FnMut(P::State, P::Cost) -> Result<(), Stop>,
) -> Result<(), Stop> {
    each_move(
        problem,
        state,
        #[inline(always)]
        |_, next, cost| visit(problem.canonical(next), cost),
    )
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
#[derive(Default)]
pub(super) struct Seeding {
    taken: usize,
    done: bool,
}

impl Seeding {
    /// Visits the valid starts that have not been visited yet.
    pub(super) fn run<P: Problem>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        mut visit: impl FnMut(P::State, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.done {
            return Ok(());
        }
        for start in problem.starts().into_iter().skip(self.taken) {
            if problem.is_valid(&start) {
                visit(start, meter)?;
            }
            self.taken += 1;
            poll_at(self.taken, meter)?;
        }
        self.done = true;
        Ok(())
    }
}

/// Looks at the limits once in many rounds of a loop that counts no states.
#[inline]
pub(super) fn poll_at(round: usize, meter: &mut Meter) -> Result<(), Stop> {
    const ROUNDS: usize = 4096;
    if round % ROUNDS == ROUNDS - 1 { meter.poll() } else { Ok(()) }
}
