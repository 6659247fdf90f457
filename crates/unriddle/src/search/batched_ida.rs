//! A pass of deepening that goes down a few hundred paths at a time.
//!
//! On one path, each state waits for the one before it, and the processor idles. So a *layer*
//! holds the steps from many states of one depth, which do not depend on one another. A batch
//! of it is expanded into the next layer, which is finished before the next batch is begun.
//! It takes small states that are moved in place, whole costs, and no check of the path.

use std::hint::cold_path;
use std::ops::Range;

use super::bounds::Bounds;
use super::cost::{Cost, saturating_add};
use super::deepening::{Stage, Threshold};
use super::gauges::report;
use super::hooks::InPlace;
use super::problem::Problem;
use super::solution::{Solution, SolutionOf, room_for};
use super::store::push;
use crate::Stop;
use crate::run::Meter;

/// The steps of a batch, and the room that is kept for the steps that follow them.
const BATCH: usize = 256;
const ROOM: usize = 4 * BATCH;

/// A move that is within the threshold, with the cost and the estimate after it.
#[derive(Clone)]
struct Step<M, C> {
    step: M,
    /// The place in `BatchedIda::states` of the state that it is made in.
    from: u32,
    cost: C,
    rest: C,
}

pub struct BatchedIda<P: Problem> {
    /// The layers, one after another, and then room.
    steps: Vec<Step<P::Move, P::Cost>>,
    /// The start, and then the state after each step that has been taken.
    states: Vec<P::State>,
    /// For each depth, the steps that are still to be taken.
    layers: Vec<Range<usize>>,
    /// The place in `states` of a state that is being handled alone, and how far that has got.
    at: usize,
    stage: Stage,
    is_informed: bool,
}

/// [`BatchedIda::descend`], for code that does not know that the problem moves in place.
pub type Descend<P> = fn(
    &mut BatchedIda<P>,
    &P,
    &mut Threshold<<P as Problem>::Cost>,
    &mut Bounds<<P as Problem>::Cost>,
    &mut Meter,
) -> Result<bool, Stop>;

impl<P: Problem> BatchedIda<P> {
    pub(super) fn new(is_informed: bool) -> Self {
        let (steps, states, layers) = (Vec::new(), Vec::new(), Vec::new());
        Self { steps, states, layers, at: 0, stage: Stage::Done, is_informed }
    }

    pub(super) fn restart(&mut self, start: &P::State, meter: &mut Meter) -> Result<(), Stop> {
        match self.states.first_mut() {
            Some(first) => first.clone_from(start),
            None => push(&mut self.states, start.clone(), meter)?,
        }
        (self.at, self.stage) = (0, Stage::Count);
        Ok(())
    }

    /// The goal that the search stands at.
    pub(super) fn goal(&self) -> &P::State {
        &self.states[self.at]
    }

    /// Lets the search go on past that goal.
    pub(super) fn pass_goal(&mut self) {
        self.stage = Stage::Expand;
    }

    /// The step that led to the state at a place; none for the start.
    fn step_to(&self, place: usize) -> Option<&Step<P::Move, P::Cost>> {
        self.steps.get(place.checked_sub(1)?)
    }

    pub(super) fn solution(&self) -> Result<SolutionOf<P>, Stop> {
        let (mut states, mut moves) =
            (room_for(self.layers.len() + 1)?, room_for(self.layers.len())?);
        let before = |&place: &usize| Some(self.step_to(place)?.from as usize);
        for place in std::iter::successors(Some(self.at), before) {
            states.push(self.states[place].clone());
            moves.extend(self.step_to(place).map(|last| last.step.clone()));
        }
        states.reverse();
        moves.reverse();
        Ok(Solution::new(
            states,
            moves,
            self.step_to(self.at).map_or(P::Cost::ZERO, |last| last.cost),
        ))
    }

    /// Makes sure of `length` steps, and a place for the state after each.
    fn make_room(
        &mut self,
        length: usize,
        filler: &Step<P::Move, P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let more = length.saturating_sub(self.steps.len());
        if more > 0 {
            u32::try_from(length).map_err(|_| Stop::Memory)?;
            meter.grow(&mut self.steps, more)?;
            meter.grow(&mut self.states, more)?;
            self.steps.resize(length, filler.clone());
            self.states.resize(length + 1, self.states[0].clone());
        }
        Ok(())
    }
}

impl<P: InPlace> BatchedIda<P> {
    /// Searches below the start, up to the next goal.
    pub(super) fn descend(
        &mut self,
        problem: &P,
        threshold: &mut Threshold<P::Cost>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        loop {
            meter.grow(&mut self.layers, 1)?;
            match self.stage {
                Stage::Count => {
                    meter.tick_reporting(|meter| {
                        let frontier = self.layers.iter().map(Range::len).sum();
                        report(
                            meter,
                            Some(self.layers.len()),
                            threshold.current.as_gauge(),
                            frontier,
                        );
                    })?;
                    self.stage = Stage::Test;
                }
                Stage::Test if problem.is_goal(self.goal()) => return Ok(true),
                Stage::Test | Stage::Expand => {
                    self.branch(problem, threshold, bounds, meter)?;
                    self.stage = Stage::Done;
                }
                Stage::Done => {
                    while self.layers.pop_if(|layer| layer.start == layer.end).is_some() {}
                    let Some(layer) = self.layers.last().cloned() else { return Ok(false) };
                    self.make_room(layer.end + ROOM, &self.steps[layer.start].clone(), meter)?;
                    let is_shallow =
                        bounds.max_depth.is_none_or(|max| self.layers.len() < max as usize);
                    // The totals that are above this threshold and below the next.
                    let between = whole(threshold.current) + 1..whole(threshold.next);
                    let has_next_pass =
                        between.end < whole(P::Cost::MAX) && between.start <= between.end;
                    let (taken, end) = match (is_shallow && has_next_pass, self.is_informed) {
                        (false, _) => (0, layer.end),
                        (true, true) => self.expand_fast::<true>(problem, &layer, between, meter),
                        (true, false) => self.expand_fast::<false>(problem, &layer, between, meter),
                    };
                    let depth = self.layers.len() - 1;
                    self.layers[depth].start += taken.max(1);
                    match taken {
                        0 => self.take_alone(problem, layer.start),
                        _ => self.layers.push(layer.end..end),
                    }
                }
            }
        }
    }

    fn take_alone(&mut self, problem: &P, place: usize) {
        let step = &self.steps[place];
        let mut state = self.states[step.from as usize].clone();
        problem.make(&mut state, &step.step);
        if problem.is_valid(&state) {
            self.states[place + 1] = state;
            (self.at, self.stage) = (place + 1, Stage::Count);
        }
    }

    /// Makes a layer of the steps from one state, with every check.
    fn branch(
        &mut self,
        problem: &P,
        threshold: &mut Threshold<P::Cost>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (state, last) = (self.goal().clone(), self.step_to(self.at).cloned());
        let (so_far, rest) = last.as_ref().map_or_else(
            || (P::Cost::ZERO, problem.estimate(&state)),
            |last| (last.cost, last.rest),
        );
        let is_shallow = bounds.max_depth.is_none_or(|max| self.layers.len() < max as usize);
        let start = self.layers.last().map_or(0, |layer| layer.end);
        let (mut end, mut result) = (start, Ok(()));
        problem.moves(&state, rest, last.as_ref().map(|last| &last.step), |step, cost, rest| {
            if cost < P::Cost::ZERO {
                result = Err(Stop::NegativeCost);
            }
            if result.is_err() || rest == P::Cost::MAX {
                return;
            }
            let counted = if self.is_informed { rest.max(P::Cost::ZERO) } else { P::Cost::ZERO };
            let cost = so_far.checked_add(cost);
            match (cost, cost.and_then(|cost| cost.checked_add(counted)), is_shallow) {
                (Some(_), Some(total), true) if total > threshold.current => {
                    threshold.reject(total)
                }
                (Some(cost), Some(_), true) => {
                    let step = Step { step, from: self.at as u32, cost, rest };
                    result = self.make_room(end + 1, &step, meter).map(|()| self.steps[end] = step);
                    end += 1;
                }
                (_, total, _) => bounds.leave_out(total),
            }
        });
        result.map(|()| self.layers.push(start..end))
    }

    /// Expands a batch of the deepest layer, up to the first state that is unusual: a goal, a
    /// negative cost, a step that lowers the next threshold, or more steps than there is room
    /// for. It gives the number of steps taken, and the end of the new layer.
    ///
    /// It drops a cost that overflows without a word, so it is only for a pass that will have
    /// another after it. The last pass meets that step again, and reports it.
    #[inline(never)]
    fn expand_fast<const INFORMED: bool>(
        &mut self,
        problem: &P,
        layer: &Range<usize>,
        between: Range<u64>,
        meter: &mut Meter,
    ) -> (usize, usize) {
        let (old, room) = self.steps.split_at_mut(layer.end);
        let room = room.first_chunk_mut::<ROOM>().expect("room has been made");
        let (earlier, states) = self.states.split_at_mut(layer.start + 1);
        let batch = layer.len().min(BATCH).min(meter.credit() as usize);
        let (batch, states) = (&old[layer.start..][..batch], &mut states[..batch]);
        let (mut taken, mut invalid, mut length) = (0, 0, 0);
        while let Some(last) = batch.get(taken).cloned() {
            let mut state = earlier[last.from as usize].clone();
            problem.make(&mut state, &last.step);
            if !problem.is_valid(&state) {
                (taken, invalid) = (taken + 1, invalid + 1);
                continue;
            }
            if problem.is_goal(&state) {
                break;
            }
            states[taken] = state.clone();
            let (from, mut end) = ((layer.start + taken + 1) as u32, length);
            let so_far = whole(last.cost).wrapping_sub(between.start);
            problem.moves(
                &state,
                last.rest,
                Some(&last.step),
                #[inline(always)]
                |step, cost, rest| {
                    let counted = whole(rest) * u64::from(INFORMED || rest == P::Cost::MAX);
                    // Within the threshold this wraps below zero, and has its top bit set.
                    let excess = so_far.wrapping_add(whole(cost)).wrapping_add(counted);
                    let is_usual = cost >= P::Cost::ZERO && excess >= between.end - between.start;
                    // Each step is written, and then kept or not without a branch.
                    match room.get_mut(end).filter(|_| is_usual) {
                        Some(place) => {
                            *place =
                                Step { step, from, cost: saturating_add(last.cost, cost), rest }
                        }
                        None => {
                            cold_path();
                            end = ROOM + 1;
                        }
                    }
                    end += (excess >> 63) as usize;
                },
            );
            if end > ROOM {
                break;
            }
            (taken, length) = (taken + 1, end);
        }
        // These are within the credit, so no limit is reached.
        let _ = meter.tick_many((taken - invalid) as u64);
        (taken, layer.end + length)
    }
}

/// Costs up to this add up without reaching the top bit.
const MAX_WHOLE: u64 = 1 << 61;

/// A cost as a number from 0 to [`MAX_WHOLE`].
#[inline(always)]
fn whole<C: Cost>(cost: C) -> u64 {
    cost.max(C::ZERO).whole().map_or(MAX_WHOLE, |whole| whole.min(MAX_WHOLE))
}
