//! The rules of a puzzle, as the searches see them.

use std::hash::Hash;

use super::cost::Cost;
use crate::Stop;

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
    #[inline(always)]
    fn is_valid(&self, _state: &Self::State) -> bool {
        true
    }

    /// The heuristic: the cost from here to the nearest goal, at least.
    ///
    /// A* and IDA* are optimal only if it is admissible, that is, never above the true cost, which
    /// [`Solver::check_estimate`](super::Solver::check_estimate) tests. It need not be consistent.
    #[inline(always)]
    fn estimate(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The one state that stands for all that are symmetric to this one.
    ///
    /// Symmetric states must agree on validity, on being a goal, and on their successors and costs
    /// up to symmetry. Only one is searched, yet a solution has true moves from a true start.
    #[inline(always)]
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The bytes that a state owns on the heap, which then count towards the memory limit.
    #[inline(always)]
    fn owned_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// How the depth-first searches keep from going round in circles.
    #[inline(always)]
    fn path_check(&self) -> PathCheck {
        PathCheck::Whole
    }

    #[doc(hidden)]
    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<Self::Move, Self::Cost> {
        Shortcuts::NONE
    }
}

/// What the closure constructors know of all their moves, which spares a search some work.
pub struct Shortcuts<M, C> {
    /// The only move. With it, and no canonical form, a path needs no replay.
    pub(super) only_move: Option<fn() -> M>,
    /// The cost of every move.
    pub(super) only_cost: Option<fn() -> C>,
}

impl<M, C> Shortcuts<M, C> {
    pub(super) const NONE: Self = Self { only_move: None, only_cost: None };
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
    /// None, for a space that is a tree. [`Solver::dfs`](super::Solver::dfs) then remembers only
    /// its path and the goals that it has yielded, while
    /// [`Solver::all_paths`](super::Solver::all_paths) remembers no goals either.
    Off,
}

/// Takes the successors of one state.
pub trait Sink<State, Move, Cost> {
    /// Adds a move, the state that it leads to, and its cost.
    fn push(&mut self, step: Move, state: State, cost: Cost);

    /// Stops the search, usually with [`Stop::failed`]. Resuming asks about this state again.
    fn fail(&mut self, stop: Stop);
}

/// Collects the successors, as a test of the rules would.
///
/// # Panics
///
/// A vector has no place for an error, so [`fail`](Sink::fail) panics.
impl<S, M, C> Sink<S, M, C> for Vec<(M, S, C)> {
    #[inline]
    fn push(&mut self, step: M, state: S, cost: C) {
        Vec::push(self, (step, state, cost));
    }

    fn fail(&mut self, stop: Stop) {
        panic!("the successors failed: {stop}");
    }
}

/// A [`Sink`] for the types of one problem.
pub trait Successors<P: Problem + ?Sized>: Sink<P::State, P::Move, P::Cost> {}

impl<P: Problem + ?Sized, T: Sink<P::State, P::Move, P::Cost>> Successors<P> for T {}

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    #[inline(always)]
    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, next: &mut impl Successors<Self>) {
        P::successors(self, state, next);
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    #[inline(always)]
    fn is_valid(&self, state: &P::State) -> bool {
        P::is_valid(self, state)
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> P::Cost {
        P::estimate(self, state)
    }

    #[inline(always)]
    fn canonical(&self, state: P::State) -> P::State {
        P::canonical(self, state)
    }

    #[inline(always)]
    fn owned_bytes(&self, state: &P::State) -> usize {
        P::owned_bytes(self, state)
    }

    #[inline(always)]
    fn path_check(&self) -> PathCheck {
        P::path_check(self)
    }

    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<P::Move, P::Cost> {
        P::shortcuts(self)
    }
}
