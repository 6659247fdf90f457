//! A path to a goal, and how its moves are recovered.
//!
//! A search stores no moves, and only canonical states. The moves are found by walking from the
//! true start and taking, each time, a successor whose canonical form is the next stored state.

use super::problem::each_move;
use super::{Cost, Problem};
use crate::Stop;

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

    pub(super) fn new(states: Vec<S>, moves: Vec<M>, cost: C) -> Self {
        Self { states, moves, cost }
    }
}

/// An empty vector with room for `length` elements, unless the system refuses.
pub(super) fn room_for<T>(length: usize) -> Result<Vec<T>, Stop> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(length).map_err(|_| Stop::Memory)?;
    Ok(vec)
}

/// The ids from a root down to `last`.
pub(super) fn ancestry(last: u32, parent: impl Fn(u32) -> Option<u32>) -> Result<Vec<u32>, Stop> {
    let mut ids = Vec::new();
    for id in std::iter::successors(Some(last), |&id| parent(id)) {
        ids.try_reserve(1).map_err(|_| Stop::Memory)?;
        ids.push(id);
    }
    ids.reverse();
    Ok(ids)
}

/// The true path through these canonical states, by the cheapest move at each step.
pub(super) fn replay<P: Problem>(
    problem: &P,
    path: impl ExactSizeIterator<Item = P::State>,
) -> Result<SolutionOf<P>, Stop> {
    replay_choosing(problem, path.map(|state| (state, 0)))
}

/// As [`replay`], with the number of equally cheap moves to pass over on the way to each state.
pub(super) fn replay_choosing<P: Problem>(
    problem: &P,
    mut path: impl ExactSizeIterator<Item = (P::State, usize)>,
) -> Result<SolutionOf<P>, Stop> {
    let changed = || Stop::failed("the problem gave other states when it was asked again");
    let stands_for = |state: &P::State, stored: &_| problem.canonical(state.clone()) == *stored;
    let mut solution = Solution::new(room_for(path.len())?, room_for(path.len())?, P::Cost::ZERO);
    let (first, _) = path.next().ok_or_else(changed)?;
    let start = problem.starts().into_iter().find(|start| stands_for(start, &first));
    solution.states.push(start.ok_or_else(changed)?);
    let mut matches = Vec::new();
    for (stored, passed_over) in path {
        each_move(problem, solution.goal(), |step, state, cost| {
            if stands_for(&state, &stored) {
                matches.push((step, state, cost));
            }
            Ok(())
        })?;
        matches.sort_by_key(|&(_, _, cost)| cost);
        let (step, state, cost) = matches.drain(..).nth(passed_over).ok_or_else(changed)?;
        solution.cost = solution.cost.checked_add(cost).ok_or(Stop::Overflow)?;
        solution.moves.push(step);
        solution.states.push(state);
    }
    Ok(solution)
}
