//! Playing given moves by a problem's rules.

use super::cost::Cost;
use super::expand::gather;
use super::problem::Problem;
use super::solution::{Solution, SolutionOf};
use crate::run::Meter;
use crate::{Limits, Stop};

/// Why some moves are no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError<S> {
    /// A move is not among those of the state that it is made in.
    #[error("move {} is not legal", index + 1)]
    Illegal {
        /// The move's place, from 0.
        index: usize,
        /// The state before it.
        state: S,
    },
    /// All the moves are legal, but they end at no goal.
    #[error("the moves do not end at a goal")]
    Unfinished {
        /// The state after the last move.
        state: S,
    },
    /// The problem has no valid start.
    #[error("there is no start")]
    NoStart,
    /// The rules failed, or the cost does not fit its type.
    #[error(transparent)]
    Stopped(Stop),
}

/// Plays `moves` from a start, and gives the states and the cost if they are a solution.
///
/// It takes the first successor whose move is equal. With several starts it tries each, and an
/// error is that of the one that gets furthest.
///
/// ```
/// use unriddle::search::{ReplayError, from_fn, replay};
///
/// let problem = from_fn(1, |&n, next| next.push('*', n * 2, 3), |&n| n == 4);
/// assert_eq!(replay(&problem, ['*', '*']).unwrap().cost(), 6);
/// assert_eq!(replay(&problem, ['*', '+']), Err(ReplayError::Illegal { index: 1, state: 2 }));
/// assert_eq!(replay(&problem, ['*']), Err(ReplayError::Unfinished { state: 2 }));
/// ```
#[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
pub fn replay<P: Problem<Move: PartialEq>>(
    problem: &P,
    moves: impl IntoIterator<Item = P::Move>,
) -> Result<Solution<P::State, P::Move, P::Cost>, ReplayError<P::State>> {
    let moves = Vec::from_iter(moves);
    let progress = |error: &ReplayError<_>| match error {
        ReplayError::NoStart => None,
        ReplayError::Illegal { index, .. } => Some(*index),
        _ => Some(usize::MAX),
    };
    let mut furthest = ReplayError::NoStart;
    for start in problem.starts().into_iter().filter(|start| problem.is_valid(start)) {
        match play(problem, start, &moves) {
            Ok(solution) => return Ok(solution),
            Err(error) if progress(&error) > progress(&furthest) => furthest = error,
            Err(_) => {}
        }
    }
    Err(furthest)
}

fn play<P: Problem<Move: PartialEq>>(
    problem: &P,
    mut state: P::State,
    moves: &[P::Move],
) -> Result<SolutionOf<P>, ReplayError<P::State>> {
    let (mut states, mut cost) = (Vec::new(), P::Cost::ZERO);
    let (mut successors, meter) = (Vec::new(), &mut Meter::new(Limits::none()));
    for (index, step) in moves.iter().enumerate() {
        gather::<P, true>(problem, &state, 0, &mut successors, meter)
            .map_err(ReplayError::Stopped)?;
        let Some(next) = successors.drain(..).find(|next| next.step == *step) else {
            return Err(ReplayError::Illegal { index, state });
        };
        cost = cost.checked_add(next.cost).ok_or(ReplayError::Stopped(Stop::Overflow))?;
        states.push(std::mem::replace(&mut state, next.state));
    }
    if !problem.is_goal(&state) {
        return Err(ReplayError::Unfinished { state });
    }
    states.push(state);
    Ok(Solution::new(states, moves.to_vec(), cost))
}
