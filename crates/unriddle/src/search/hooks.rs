//! Traits that make a search faster, for the problems that can implement them.

use std::hash::Hash;

use super::problem::Problem;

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
    #[inline(always)]
    fn index(&self, state: &P::State) -> usize {
        P::index(self, state)
    }

    #[inline(always)]
    fn state(&self, index: usize) -> P::State {
        P::state(self, index)
    }
}

impl<P: Packed> Packed for &P {
    type Key = P::Key;

    #[inline(always)]
    fn pack(&self, state: &P::State) -> P::Key {
        P::pack(self, state)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn make(&self, state: &mut P::State, step: &P::Move) {
        P::make(self, state, step);
    }

    #[inline(always)]
    fn unmake(&self, state: &mut P::State, step: &P::Move) {
        P::unmake(self, state, step);
    }
}
