//! Every path to a goal, depth first, and their number.
//!
//! A count remembers the number of paths below each state, unless the walk below that state was
//! refused a move. If it was not, nothing that the state leads to lies on a cycle, so the number
//! is the same whatever path leads there.

use super::interface::Engine;
use crate::Stop;
use crate::run::Meter;
use crate::search::bounds::Bounds;
use crate::search::cost::Cost;
use crate::search::deepening::Stage;
use crate::search::expand::StartCursor;
use crate::search::gauges::report;
use crate::search::path_stack::PathStack;
use crate::search::problem::Problem;
use crate::search::solution::SolutionOf;
use crate::search::store::{Registry, poll_at};

/// What a count has found below a state.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The count of the whole search when the state was entered.
    before: u128,
    /// Whether all the paths since then were counted, and no move was refused.
    is_whole: bool,
}

pub struct AllPaths<P: Problem> {
    stack: PathStack<P, Tally>,
    stage: Stage,
    start_cursor: StartCursor,
    starts: Registry<P::State>,
    next_start: u32,
    /// The number of paths below each canonical state.
    counts: Registry<P::State, u128>,
}

impl<P: Problem> AllPaths<P> {
    pub fn new() -> Self {
        Self {
            stack: PathStack::new(),
            stage: Stage::Done,
            start_cursor: StartCursor::default(),
            starts: Registry::new(),
            next_start: 0,
            counts: Registry::new(),
        }
    }

    /// Walks to the next goal or, with a `count`, to the end.
    fn walk(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        mut count: Option<&mut u128>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.start_cursor.run(problem, meter, |start, meter| {
            let owned_bytes = problem.owned_bytes(&start);
            self.starts.insert((start, ()), owned_bytes, meter).map(drop)
        })?;
        // What lies below a state within a bound depends on the path to it.
        let remembers = count.is_some() && (bounds.max_cost, bounds.max_depth) == (None, None);
        loop {
            match self.stage {
                Stage::Done => {
                    let so_far = count.as_deref_mut().filter(|_| remembers);
                    if !self.take_next(problem, bounds, so_far, meter)? {
                        return Ok(false);
                    }
                }
                Stage::Count | Stage::Test => {
                    let (depth, frontier) = (self.stack.path.len() - 1, self.stack.pending.len());
                    meter.tick_reporting(|meter| report(meter, Some(depth), None, frontier))?;
                    let is_goal = problem.is_goal(&self.stack.last().state);
                    if let Some(count) = count.as_deref_mut() {
                        self.stack.last().note = Tally { before: *count, is_whole: remembers };
                        *count = count.checked_add(is_goal.into()).ok_or(Stop::Overflow)?;
                    }
                    self.stage = Stage::Expand;
                    if is_goal && count.is_none() {
                        // The count does not rise in step with a listing.
                        self.stack.path.iter_mut().for_each(|frame| frame.note.is_whole = false);
                        return Ok(true);
                    }
                }
                Stage::Expand => {
                    let first = self.stack.expand::<false>(problem, meter)?;
                    self.stack.pending[first..].reverse();
                    self.stage = Stage::Done;
                }
            }
        }
    }

    /// Takes the next pending move or start, if the path may, and says whether there was one.
    #[inline(always)]
    fn take_next(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        count: Option<&mut u128>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let depth = self.stack.pending.last().map_or(0, |next| next.parent as usize + 1);
        match &count {
            Some(count) => self.leave(problem, depth, **count, meter)?,
            None if self.stack.path.len() > depth => {
                self.stack.truncate(problem, depth, meter);
                self.stack
                    .path
                    .last_mut()
                    .into_iter()
                    .for_each(|frame| frame.note.is_whole = false);
            }
            None => {}
        }
        self.stack.reserve(meter)?;
        let Some(next) = self.stack.pending.last() else {
            if self.next_start == self.starts.len() {
                return Ok(false);
            }
            self.stack.begin(problem, self.starts.key(self.next_start), meter)?;
            (self.next_start, self.stage) = (self.next_start + 1, Stage::Count);
            return Ok(true);
        };
        let total = self.stack.path[depth - 1].total.checked_add(next.cost);
        let slot = self.stack.admit(problem.path_check(), &next.state);
        let mut entry = slot.filter(|_| bounds.admits(total, depth as u32)).zip(total);
        self.stack.path[depth - 1].note.is_whole &= entry.is_some();
        if let (Some(count), Some(_)) = (count, entry)
            && let Some(id) = self.counts.find(&problem.canonical(next.state.clone()))
        {
            *count = count.checked_add(*self.counts.value(id)).ok_or(Stop::Overflow)?;
            entry = None;
        }
        match (self.stack.pending.pop(), entry) {
            (Some(next), Some((slot, total))) => {
                self.stack.enter(next, total, slot);
                self.stage = Stage::Count;
            }
            (Some(next), None) => PathStack::<P, Tally>::discard(problem, next, meter),
            (None, _) => {}
        }
        Ok(true)
    }

    /// Shortens the path to `length`, and remembers the counts of the states that are left.
    #[inline(always)]
    fn leave(
        &mut self,
        problem: &P,
        length: usize,
        count: u128,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for depth in (length..self.stack.path.len()).rev() {
            let frame = &self.stack.path[depth];
            if frame.note.is_whole {
                let state = problem.canonical(frame.state.clone());
                let owned_bytes = problem.owned_bytes(&state);
                self.counts.insert((state, count - frame.note.before), owned_bytes, meter)?;
            } else if depth > 0 {
                self.stack.path[depth - 1].note.is_whole = false;
            }
            self.stack.truncate(problem, depth, meter);
            poll_at(depth - length, meter)?;
        }
        Ok(())
    }
}

impl<P: Problem> Engine<P> for AllPaths<P> {
    fn reset(&mut self) {
        *self = Self::new();
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.walk(problem, bounds, None, meter)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, Stop> {
        self.stack.solution(self.stack.path.len())
    }

    fn count_rest(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        count: &mut u128,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.walk(problem, bounds, Some(count), meter).map(drop)
    }
}
