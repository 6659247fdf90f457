//! How a solver stores and walks states: as they are, or through one of the problem's hooks.

use std::borrow::Cow;
use std::hash::Hash;

use super::hooks::{Dense, InPlace, Packed};
use super::problem::Problem;
use super::walk::{Copying, Mutating, Walk};

/// The ability that a [`Solver`](super::Solver) uses. It is not for implementing elsewhere.
pub trait Ability<P: Problem> {
    /// What is stored for a state.
    type Key: Clone + Eq + Hash;

    #[doc(hidden)]
    type Walk: Walk<P>;

    #[doc(hidden)]
    fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, Self::Key>;

    /// Not by way of a `Cow`, whose layout makes the compiler copy an array in odd pieces.
    #[doc(hidden)]
    #[inline(always)]
    fn into_key(problem: &P, state: P::State) -> Self::Key {
        Self::key(problem, &state).into_owned()
    }

    #[doc(hidden)]
    fn state<'a>(problem: &P, key: &'a Self::Key) -> Cow<'a, P::State>;

    /// The state's id, where the problem numbers its states.
    #[doc(hidden)]
    #[inline(always)]
    fn id_of(_key: &Self::Key) -> Option<u32> {
        None
    }

    /// The inverse of `id_of`.
    #[doc(hidden)]
    #[inline(always)]
    fn key_of(_id: u32) -> Option<Self::Key> {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn owned_bytes(_problem: &P, _key: &Self::Key) -> usize {
        0
    }
}

/// Marks a solver that hashes and copies states as they are.
#[derive(Clone, Copy, Debug)]
pub enum Plain {}

/// Marks a solver that uses [`Dense`].
#[derive(Clone, Copy, Debug)]
pub enum WithDense {}

/// Marks a solver that uses [`Packed`].
#[derive(Clone, Copy, Debug)]
pub enum WithPacked {}

/// Marks a solver that uses [`InPlace`].
#[derive(Clone, Copy, Debug)]
pub enum WithInPlace {}

macro_rules! states_are_keys {
    () => {
        type Key = P::State;

        #[inline(always)]
        fn key<'a>(_: &P, state: &'a P::State) -> Cow<'a, P::State> {
            Cow::Borrowed(state)
        }

        #[inline(always)]
        fn into_key(_: &P, state: P::State) -> P::State {
            state
        }

        #[inline(always)]
        fn state<'a>(_: &P, key: &'a P::State) -> Cow<'a, P::State> {
            Cow::Borrowed(key)
        }

        #[inline(always)]
        fn owned_bytes(problem: &P, key: &P::State) -> usize {
            problem.owned_bytes(key)
        }
    };
}

impl<P: Problem> Ability<P> for Plain {
    type Walk = Copying<P>;
    states_are_keys!();
}

impl<P: InPlace> Ability<P> for WithInPlace {
    type Walk = Mutating<P>;
    states_are_keys!();
}

impl<P: Packed> Ability<P> for WithPacked {
    type Key = P::Key;
    type Walk = Copying<P>;

    #[inline(always)]
    fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, P::Key> {
        Cow::Owned(problem.pack(state))
    }

    #[inline(always)]
    fn state<'a>(problem: &P, key: &'a P::Key) -> Cow<'a, P::State> {
        Cow::Owned(problem.unpack(*key))
    }
}

impl<P: Dense> Ability<P> for WithDense {
    type Key = usize;
    type Walk = Copying<P>;

    #[inline(always)]
    fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, usize> {
        Cow::Owned(problem.index(state))
    }

    #[inline(always)]
    fn state<'a>(problem: &P, key: &'a usize) -> Cow<'a, P::State> {
        Cow::Owned(problem.state(*key))
    }

    #[inline(always)]
    fn id_of(key: &usize) -> Option<u32> {
        Some(u32::try_from(*key).unwrap_or(u32::MAX))
    }

    #[inline(always)]
    fn key_of(id: u32) -> Option<usize> {
        Some(id as usize)
    }
}

/// Whether states are found by their numbers, with no table.
#[inline(always)]
pub(super) fn is_dense<P: Problem, A: Ability<P>>() -> bool {
    A::key_of(0).is_some()
}
