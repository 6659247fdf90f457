//! Abilities that make a search faster, for the problems that have them.

use std::borrow::Cow;
use std::hash::Hash;

use super::Problem;
use super::walk::{Copying, Mutating, Walk};

/// States that have numbers, so that no hashing is needed. See [`Solver::dense`](super::Solver::dense).
///
/// Memory is taken in pages of 1,024 numbers as they are met, so there may be wide gaps. States
/// that are near each other should have numbers that are. A* then asks for the estimate of every
/// successor, known or not, so that should be quick too.
pub trait Dense: Problem {
    /// A number below 2³¹ − 1,024 that no other state has. A higher one stops the search.
    fn index(&self, state: &Self::State) -> usize;

    /// The state that has this number.
    fn state(&self, index: usize) -> Self::State;
}

/// States that can be stored in fewer bytes. See [`Solver::packed`](super::Solver::packed).
pub trait Packed: Problem {
    /// The stored form, such as a `u64`.
    type Key: Copy + Eq + Hash + Send + Sync;

    /// A key that no other state has.
    fn pack(&self, state: &Self::State) -> Self::Key;

    /// The state that has this key.
    fn unpack(&self, key: Self::Key) -> Self::State;
}

/// Moves that can be made and taken back on a single state, so that the depth-first searches copy
/// nothing (but states of a few bytes, for which that is quicker). See [`Solver::in_place`](super::Solver::in_place).
///
/// Checking the path still needs copies. To be rid of them, leave out the move that undoes `last`
/// and choose [`PathCheck::Off`](super::PathCheck::Off).
pub trait InPlace: Problem {
    /// Gives `next` each move from `state`, with its cost and the estimate after it.
    ///
    /// `estimate` is that of `state`, so it need only be adjusted, and a move that is too dear is
    /// never made. Nor is a move whose estimate is [`Cost::MAX`](super::Cost::MAX), so a list of
    /// moves may be padded to one length, which spares the processor a guess. `last` is the move
    /// that led here. IDA* and iterative deepening try the moves in an order of their own.
    /// They are fastest with [`PathCheck::Off`](super::PathCheck::Off) and a state of up to 16
    /// bytes, since they then follow hundreds of paths at a time.
    fn moves(
        &self,
        state: &Self::State,
        estimate: Self::Cost,
        last: Option<&Self::Move>,
        next: impl FnMut(Self::Move, Self::Cost, Self::Cost),
    );

    /// Makes a move.
    fn make(&self, state: &mut Self::State, step: &Self::Move);

    /// Takes back the move that was made last.
    fn unmake(&self, state: &mut Self::State, step: &Self::Move);
}

impl<P: Dense> Dense for &P {
    fn index(&self, state: &P::State) -> usize {
        P::index(self, state)
    }

    fn state(&self, index: usize) -> P::State {
        P::state(self, index)
    }
}

impl<P: Packed> Packed for &P {
    type Key = P::Key;

    fn pack(&self, state: &P::State) -> P::Key {
        P::pack(self, state)
    }

    fn unpack(&self, key: P::Key) -> P::State {
        P::unpack(self, key)
    }
}

impl<P: InPlace> InPlace for &P {
    #[inline(always)]
    fn moves(
        &self,
        state: &P::State,
        estimate: P::Cost,
        last: Option<&P::Move>,
        next: impl FnMut(P::Move, P::Cost, P::Cost),
    ) {
        P::moves(self, state, estimate, last, next);
    }

    fn make(&self, state: &mut P::State, step: &P::Move) {
        P::make(self, state, step);
    }

    fn unmake(&self, state: &mut P::State, step: &P::Move) {
        P::unmake(self, state, step);
    }
}

/// The ability that a [`Solver`](super::Solver) uses. It is not for implementing elsewhere.
pub trait Ability<P: Problem> {
    /// What is stored for a state.
    type Key: Clone + Eq + Hash;

    #[doc(hidden)]
    type Walk: Walk<P>;

    #[doc(hidden)]
    fn key<'a>(problem: &P, state: Cow<'a, P::State>) -> Cow<'a, Self::Key>;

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
        fn key<'a>(_: &P, state: Cow<'a, P::State>) -> Cow<'a, P::State> {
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
    fn key<'a>(problem: &P, state: Cow<'a, P::State>) -> Cow<'a, P::Key> {
        Cow::Owned(problem.pack(&state))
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
    fn key<'a>(problem: &P, state: Cow<'a, P::State>) -> Cow<'a, usize> {
        Cow::Owned(problem.index(&state))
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
