//! The two ways for a depth-first search to move along a path: by copies, or in place.

use std::convert::identity;

use super::batched_ida::{BatchedIda, Descend};
use super::cost::Cost;
use super::expand::{each_move, estimate};
use super::hooks::InPlace;
use super::problem::{PathCheck, Problem};
use super::solution::{Solution, SolutionOf, room_for, through};
use super::store::{PathSet, push};
use crate::Stop;
use crate::run::Meter;

pub type StepsAsStates<State, Step> = (fn(State) -> Step, fn(Step) -> State);

/// The current path of a depth-first search. After an error, a call may be made again.
pub trait Walk<P: Problem>: Sized {
    /// What takes the path one move further.
    type Step: Clone;

    /// Whether deepening tries steps in the order given, which takes a moment, or last first.
    const KEEPS_ORDER: bool;

    /// The search that goes down many paths at a time, where the states allow it.
    const BATCHED: Option<Descend<P>> = None;

    /// The step to a canonical state and back, if steps are states.
    const AS_STATES: Option<StepsAsStates<P::State, Self::Step>> = None;

    /// The path of no moves.
    fn new(start: &P::State) -> Self;

    /// Goes back to the path of no moves, at another start.
    fn restart(&mut self, problem: &P, start: &P::State, meter: &mut Meter) -> Result<(), Stop>;

    /// The depth to which the path can go. Growing is kept out of [`Walk::go`], so that the compiler
    /// can hold the path in registers.
    fn room(&self) -> u32 {
        u32::MAX
    }

    /// Makes room for `step` at `depth`.
    fn make_room(
        &mut self,
        _depth: u32,
        _step: &Self::Step,
        _meter: &mut Meter,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// Makes `step` move number `depth` of the path, and says whether it may be there.
    fn go(
        &mut self,
        problem: &P,
        depth: u32,
        step: &Self::Step,
        meter: &mut Meter,
    ) -> Result<bool, Stop>;

    /// The last state.
    fn state(&self) -> &P::State;

    /// Visits each step from the last state, whose estimate is `rest`, with its cost and the
    /// estimate after it. Unless `informed`, estimates mean nothing.
    fn expand(
        &self,
        problem: &P,
        informed: bool,
        rest: P::Cost,
        visit: impl FnMut(Self::Step, P::Cost, P::Cost) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// The path, which is known to cost `cost`.
    fn solution(&self, problem: &P, cost: P::Cost) -> Result<SolutionOf<P>, Stop>;

    /// Whether an estimate marks a step that is never to be taken.
    #[inline(always)]
    fn is_padding(_rest: P::Cost) -> bool {
        false
    }

    /// The bytes that a step owns.
    fn owned_bytes(problem: &P, step: &Self::Step) -> usize;
}

/// A path of canonical states.
pub struct Copying<P: Problem>(PathSet<P>);

impl<P: Problem> Walk<P> for Copying<P> {
    type Step = P::State;
    const KEEPS_ORDER: bool = true;
    const AS_STATES: Option<StepsAsStates<P::State, P::State>> = Some((identity, identity));

    fn new(_: &P::State) -> Self {
        Self(PathSet::new())
    }

    fn restart(&mut self, problem: &P, start: &P::State, meter: &mut Meter) -> Result<(), Stop> {
        self.go(problem, 0, &problem.canonical(start.clone()), meter).map(drop)
    }

    #[inline(always)]
    fn go(
        &mut self,
        problem: &P,
        depth: u32,
        state: &P::State,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.0.truncate(problem, depth as usize, meter);
        self.0.enter(problem, state, meter)
    }

    #[inline(always)]
    fn state(&self) -> &P::State {
        self.0.last()
    }

    #[inline(always)]
    fn expand(
        &self,
        problem: &P,
        informed: bool,
        _: P::Cost,
        mut visit: impl FnMut(P::State, P::Cost, P::Cost) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        each_move(
            problem,
            self.0.last(),
            #[inline(always)]
            |_, next, cost| {
                let next = problem.canonical(next);
                if problem.path_check() != PathCheck::Off && self.0.is_parent(&next) {
                    return Ok(());
                }
                let rest = if informed { estimate(problem, &next) } else { P::Cost::ZERO };
                visit(next, cost, rest)
            },
        )
    }

    fn solution(&self, problem: &P, cost: P::Cost) -> Result<SolutionOf<P>, Stop> {
        let mut states = room_for(self.0.states().len())?;
        states.extend(self.0.states().cloned());
        through(problem, states, Some(cost))
    }

    #[inline(always)]
    fn owned_bytes(problem: &P, state: &P::State) -> usize {
        problem.owned_bytes(state)
    }
}

/// One state, and the moves that led to it.
pub struct Mutating<P: Problem> {
    state: P::State,
    /// The first `depth` are the moves of the path; the rest are old.
    moves: Vec<P::Move>,
    depth: usize,
    last: Option<P::Move>,
    /// For small states: the state at each depth.
    copies: Vec<P::State>,
    /// Kept only where the path is checked.
    path_set: PathSet<P>,
}

impl<P: InPlace> Mutating<P> {
    /// Copying a small state back is quicker than a loop of unmaking, whose end is hard to predict.
    const IS_SMALL: bool = size_of::<P::State>() <= 16 && !std::mem::needs_drop::<P::State>();

    /// Says whether the state may be at `depth` of the path.
    #[inline(always)]
    fn check(&mut self, problem: &P, depth: u32, meter: &mut Meter) -> Result<bool, Stop> {
        if !problem.is_valid(&self.state) {
            return Ok(false);
        }
        if problem.path_check() == PathCheck::Off {
            return Ok(true);
        }
        let state = problem.canonical(self.state.clone());
        self.path_set.truncate(problem, depth as usize, meter);
        Ok(!self.path_set.is_parent(&state) && self.path_set.enter(problem, &state, meter)?)
    }
}

impl<P: InPlace> Walk<P> for Mutating<P> {
    type Step = P::Move;
    const KEEPS_ORDER: bool = false;
    const BATCHED: Option<Descend<P>> =
        if Self::IS_SMALL { Some(BatchedIda::descend) } else { None };

    fn new(start: &P::State) -> Self {
        Self {
            state: start.clone(),
            moves: Vec::new(),
            depth: 0,
            last: None,
            copies: Vec::new(),
            path_set: PathSet::new(),
        }
    }

    fn restart(&mut self, problem: &P, start: &P::State, meter: &mut Meter) -> Result<(), Stop> {
        self.state.clone_from(start);
        (self.depth, self.last) = (0, None);
        self.moves.clear();
        self.copies.clear();
        self.check(problem, 0, meter).map(drop)
    }

    fn room(&self) -> u32 {
        self.moves.len() as u32
    }

    fn make_room(&mut self, depth: u32, step: &P::Move, meter: &mut Meter) -> Result<(), Stop> {
        while Self::IS_SMALL && self.copies.len() <= depth as usize {
            push(&mut self.copies, self.state.clone(), meter)?;
        }
        while self.moves.len() < depth as usize {
            push(&mut self.moves, step.clone(), meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn go(
        &mut self,
        problem: &P,
        depth: u32,
        step: &P::Move,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (index, step) = (depth as usize - 1, step.clone());
        if Self::IS_SMALL {
            let mut state = self.copies[index].clone();
            problem.make(&mut state, &step);
            self.moves[index] = step.clone();
            (self.copies[index + 1], self.state) = (state.clone(), state);
        } else {
            for last in self.moves[index..self.depth].iter().rev() {
                problem.unmake(&mut self.state, last);
            }
            self.moves[index] = step.clone();
            problem.make(&mut self.state, &step);
        }
        (self.depth, self.last) = (index + 1, Some(step));
        self.check(problem, depth, meter)
    }

    #[inline(always)]
    fn state(&self) -> &P::State {
        &self.state
    }

    #[inline(always)]
    fn expand(
        &self,
        problem: &P,
        _: bool,
        rest: P::Cost,
        mut visit: impl FnMut(P::Move, P::Cost, P::Cost) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut result = Ok(());
        problem.moves(
            &self.state,
            rest,
            self.last.as_ref(),
            #[inline(always)]
            |step, cost, rest| {
                if cost < P::Cost::ZERO {
                    result = Err(Stop::NegativeCost);
                } else if let Err(stop) = visit(step, cost, rest) {
                    result = Err(stop);
                }
            },
        );
        result
    }

    fn solution(&self, problem: &P, cost: P::Cost) -> Result<SolutionOf<P>, Stop> {
        let (mut states, mut moves) = (room_for(self.depth + 1)?, room_for(self.depth)?);
        let mut state = self.state.clone();
        for step in self.moves[..self.depth].iter().rev() {
            states.push(state.clone());
            problem.unmake(&mut state, step);
        }
        states.push(state);
        states.reverse();
        moves.extend_from_slice(&self.moves[..self.depth]);
        Ok(Solution::new(states, moves, cost))
    }

    #[inline(always)]
    fn is_padding(rest: P::Cost) -> bool {
        rest == P::Cost::MAX
    }

    #[inline(always)]
    fn owned_bytes(_: &P, _: &P::Move) -> usize {
        0
    }
}
