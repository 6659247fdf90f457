//! Problems that add something to another one.

use super::hooks::Dense;
use super::problem::{PathCheck, Problem, Shortcuts, Successors};

/// The methods of [`Problem`] that an adapter leaves to the problem `P` in its `$field`.
macro_rules! forward_rules {
    ($field:ident) => {
        type State = P::State;
        type Move = P::Move;
        type Cost = P::Cost;

        #[inline(always)]
        fn starts(&self) -> impl IntoIterator<Item = P::State> {
            self.$field.starts()
        }

        #[inline(always)]
        fn successors(&self, state: &P::State, next: &mut impl Successors<Self>) {
            self.$field.successors(state, next);
        }

        #[inline(always)]
        fn is_goal(&self, state: &P::State) -> bool {
            self.$field.is_goal(state)
        }

        #[inline(always)]
        fn is_valid(&self, state: &P::State) -> bool {
            self.$field.is_valid(state)
        }

        #[inline(always)]
        fn estimate(&self, state: &P::State) -> P::Cost {
            self.$field.estimate(state)
        }

        #[inline(always)]
        fn owned_bytes(&self, state: &P::State) -> usize {
            self.$field.owned_bytes(state)
        }

        #[inline(always)]
        fn path_check(&self) -> PathCheck {
            self.$field.path_check()
        }
    };
    ($field:ident, with its canonical form) => {
        forward_rules!($field);

        #[inline(always)]
        fn canonical(&self, state: P::State) -> P::State {
            self.$field.canonical(state)
        }

        #[inline(always)]
        fn shortcuts(&self) -> Shortcuts<P::Move, P::Cost> {
            self.$field.shortcuts()
        }
    };
}

/// The problem that [`FromFn::with_canonical`](super::FromFn::with_canonical) makes.
#[derive(Clone)]
#[must_use]
pub struct Canonical<P, F> {
    pub(super) problem: P,
    pub(super) canonical: F,
}

impl<P: Problem, F> Canonical<P, F> {
    /// Numbers the canonical states, as [`FromFn::with_index`](super::FromFn::with_index) does.
    pub fn with_index<I, J>(self, index: I, state: J) -> Indexed<Self, I, J>
    where
        I: Fn(&P::State) -> usize,
        J: Fn(usize) -> P::State,
    {
        Indexed { problem: self, index, state }
    }
}

impl<P: Problem, F: Fn(P::State) -> P::State> Problem for Canonical<P, F> {
    forward_rules!(problem);

    #[inline(always)]
    fn canonical(&self, state: P::State) -> P::State {
        (self.canonical)(state)
    }

    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<P::Move, P::Cost> {
        Shortcuts { only_move: None, ..self.problem.shortcuts() }
    }
}

/// The problem that [`FromFn::with_index`](super::FromFn::with_index) makes.
#[derive(Clone)]
#[must_use]
pub struct Indexed<P, I, J> {
    pub(super) problem: P,
    pub(super) index: I,
    pub(super) state: J,
}

impl<P: Problem, I, J> Problem for Indexed<P, I, J> {
    forward_rules!(problem, with its canonical form);
}

impl<P: Problem, I: Fn(&P::State) -> usize, J: Fn(usize) -> P::State> Dense for Indexed<P, I, J> {
    #[inline(always)]
    fn index(&self, state: &P::State) -> usize {
        (self.index)(state)
    }

    #[inline(always)]
    fn state(&self, index: usize) -> P::State {
        (self.state)(index)
    }
}

/// The two problems of [`Solver::bidirectional`](super::Solver::bidirectional). As a [`Problem`],
/// it is the forward one.
#[derive(Clone)]
pub struct Bidirectional<P, B> {
    pub(super) forward: P,
    pub(super) backward: B,
}

impl<P: Problem, B> Problem for Bidirectional<P, B> {
    forward_rules!(forward, with its canonical form);
}
