//! A path to a goal, and how its moves are recovered.
//!
//! A search stores no moves, and only canonical states. The moves are found by walking from the
//! true start and taking, each time, a successor whose canonical form is the next stored state.

use std::fmt;

use super::cost::Cost;
use super::expand::{SuccessorOf, expand};
use super::problem::Problem;
use crate::Stop;
use crate::run::Meter;

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<State, Move, Cost> {
    states: Vec<State>,
    moves: Vec<Move>,
    cost: Cost,
}

pub(super) type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Move, <P as Problem>::Cost>;

impl<S, M, C: Cost> Solution<S, M, C> {
    /// The moves, in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The start, and the state after each move.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The last state.
    pub fn goal(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states, without a copy.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    pub(super) fn new(states: Vec<S>, moves: Vec<M>, cost: C) -> Self {
        Self { states, moves, cost }
    }
}

/// A summary, such as `3 moves, cost 7`.
impl<S, M, C: fmt::Debug> fmt::Display for Solution<S, M, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.moves.len() == 1 { "" } else { "s" };
        write!(f, "{} move{plural}, cost {:?}", self.moves.len(), self.cost)
    }
}

/// An empty vector with room for `length` elements, unless the system refuses.
pub(super) fn room_for<T>(length: usize) -> Result<Vec<T>, Stop> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(length).map_err(|_| Stop::Memory)?;
    Ok(vec)
}

/// The states from a root down to the one with the id `last`.
#[inline]
pub(super) fn ancestry<S>(
    last: u32,
    parent: impl Fn(u32) -> Option<u32>,
    state: impl Fn(u32) -> S,
) -> Result<Vec<S>, Stop> {
    let (mut states, mut next) = (room_for(8)?, Some(last));
    while let Some(id) = next {
        states.try_reserve(1).map_err(|_| Stop::Memory)?;
        states.push(state(id));
        next = parent(id);
    }
    states.reverse();
    Ok(states)
}

/// The solution through these canonical states, whose `cost` the search may know.
pub(super) fn through<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
    cost: Option<P::Cost>,
) -> Result<SolutionOf<P>, Stop> {
    let (Some(only_move), Some(cost)) = (problem.shortcuts().only_move, cost) else {
        return recover_moves(problem, states, &[]);
    };
    let moves = vec![only_move(); states.len() - 1];
    Ok(Solution { states, moves, cost })
}

/// The true path through these canonical states, by the cheapest move at each step. Where several
/// are as cheap, `twins` may say for each step how many of them to pass over.
pub(super) fn recover_moves<P: Problem>(
    problem: &P,
    mut states: Vec<P::State>,
    twins: &[usize],
) -> Result<SolutionOf<P>, Stop> {
    let stands_for =
        |state: &P::State, stored: &P::State| problem.canonical(state.clone()) == *stored;
    let start = problem.starts().into_iter().find(|start| stands_for(start, &states[0]));
    states[0] = start.ok_or_else(rules_changed)?;
    let (mut moves, mut total) = (room_for(states.len() - 1)?, P::Cost::ZERO);
    // The path has been found, so no limit holds it back.
    let (mut successors, meter) = (Vec::new(), &mut Meter::new(crate::Limits::none()));
    for index in 1..states.len() {
        expand(problem, &states[index - 1], 0, &mut successors, meter)?;
        successors.retain(|next| stands_for(&next.state, &states[index]));
        let place = cheapest::<P>(&successors, twins.get(index - 1).map_or(0, |&twin| twin));
        let next = successors.swap_remove(place.ok_or_else(rules_changed)?);
        successors.clear();
        total = total.checked_add(next.cost).ok_or(Stop::Overflow)?;
        moves.push(next.step);
        states[index] = next.state;
    }
    Ok(Solution { states, moves, cost: total })
}

/// The place of the cheapest successor, after passing over `twin` that are as cheap.
fn cheapest<P: Problem>(successors: &[SuccessorOf<P>], twin: usize) -> Option<usize> {
    let least = successors.iter().map(|next| next.cost).min()?;
    (0..successors.len()).filter(|&place| successors[place].cost == least).nth(twin)
}

#[cold]
pub(super) fn rules_changed() -> Stop {
    Stop::failed("the problem gave other states when it was asked again")
}
