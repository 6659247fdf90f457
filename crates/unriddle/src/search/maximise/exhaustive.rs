//! The inner loop of a search that tries every path, for states that are cheap to copy.
//!
//! Checking each state against the path takes longer than all the rest, and most spaces that are
//! searched this way have no cycle. So the check is left out until a cycle has been seen. The path
//! is checked afterwards, whenever the loop is left, and is cut back if it repeats a state. That
//! loses nothing, and a better path is only ever taken outside the loop.

use std::hint::cold_path;

use crate::Stop;
use crate::run::Meter;
use crate::search::cost::Cost;
use crate::search::expand::{Successor, SuccessorOf, record};
use crate::search::path_stack::{FrameOf, PathStack, vacancy};
use crate::search::problem::{PathCheck, Problem, Sink};
use crate::search::store::reserve;

/// The most states between two checks of the path. It is fixed, so that runs repeat.
const MAX_UNCHECKED: u64 = 8192;
/// How much longer the path can get before the loop is left.
const SPARE_FRAMES: usize = 32;

/// What the loop needs to know of the search.
#[derive(Clone, Copy)]
pub struct Aim<C> {
    pub best: Option<C>,
    pub horizon: usize,
    /// This many states of the path must stay, since they are a solution that has not been copied.
    pub unsaved: usize,
}

/// Why the loop was left. After the first two, the last state has been expanded.
enum Exit {
    Credit,
    UnusualMove,
    NoRoom,
    Failed(Stop),
}

#[derive(Clone, Copy, Default)]
pub struct Exhaustive {
    has_seen_cycle: bool,
}

impl Exhaustive {
    #[inline(always)]
    pub fn suits<P: Problem>(problem: &P) -> bool {
        !std::mem::needs_drop::<SuccessorOf<P>>() && problem.path_check() != PathCheck::Parent
    }

    /// Expands the last state of the stack and goes on, up to a move that is unusual or until
    /// `must_pause` when it looks at the limits. It says whether the last state is then expanded.
    pub fn run<P: Problem, N: Default + Clone>(
        &mut self,
        (problem, aim): (&P, Aim<P::Cost>),
        stack: &mut PathStack<P, N>,
        meter: &mut Meter,
        must_pause: impl Fn() -> bool,
    ) -> (bool, Result<(), Stop>) {
        let check = problem.path_check();
        let defers = check == PathCheck::Whole && !self.has_seen_cycle;
        let (mut checked, mut left, mut is_expanded) = (stack.path.len(), MAX_UNCHECKED, false);
        let result = loop {
            let granted = left.min(meter.credit());
            let at = (&mut checked, is_expanded, granted);
            let (exit, credit) = match defers || check == PathCheck::Off {
                true => search::<P, N, false>(problem, aim, stack, at),
                false => search::<P, N, true>(problem, aim, stack, at),
            };
            // These are within the meter's credit, so no limit is reached.
            let _ = meter.tick_many(granted - credit);
            left -= granted - credit;
            is_expanded = matches!(exit, Exit::Credit | Exit::UnusualMove);
            let room = stack.pending.capacity() + 1 - stack.pending.len();
            let renewed = match exit {
                Exit::Credit if left > 0 && !must_pause() => meter.poll(),
                Exit::Credit | Exit::UnusualMove => break Ok(()),
                Exit::NoRoom => reserve(&mut stack.pending, room, meter),
                Exit::Failed(stop) => Err(stop),
            };
            if renewed.is_err() {
                break renewed;
            }
        };
        if defers && !stack.check_from(checked) {
            (self.has_seen_cycle, is_expanded) = (true, true);
        }
        (is_expanded, result)
    }
}

/// The loop itself, which gives back the credit that is left. It lowers `checked` to the length of
/// the part of the path that it has not changed.
///
/// Stores are what it waits for. So frames beyond `depth` stay on the path, to be overwritten.
#[inline(never)]
fn search<P: Problem, N: Default + Clone, const CHECKS: bool>(
    problem: &P,
    aim: Aim<P::Cost>,
    stack: &mut PathStack<P, N>,
    (checked, mut is_expanded, mut credit): (&mut usize, bool, u64),
) -> (Exit, u64) {
    let (mut state, mut depth) = (stack.last().state.clone(), stack.path.len() as u32 - 1);
    let horizon = u32::try_from(aim.horizon).unwrap_or(u32::MAX);
    let (mut last_checked, mut ending) = (*checked as u32 - 1, None);
    stack.add_spare_frames(SPARE_FRAMES);
    let (path, pending, slots) = (&mut stack.path[..], &mut stack.pending, &mut stack.slots[..]);
    let exit = loop {
        if !std::mem::take(&mut is_expanded) && depth < horizon {
            let (before, exit) = (pending.len(), &mut ending);
            let mut sink = Pusher::<P, N, CHECKS> { problem, path, pending, slots, depth, exit };
            problem.successors(&state, &mut sink);
            if ending.is_some() {
                cold_path();
                pending.truncate(before);
                break Exit::NoRoom;
            }
        }
        let Some(next) = pending.last().cloned() else { break Exit::UnusualMove };
        let slot = if CHECKS { vacancy(slots, path, next.parent, &next.state) } else { Some(0) };
        let Some([parent, frame]) = path.get_mut(next.parent as usize..next.parent as usize + 2)
        else {
            break Exit::UnusualMove;
        };
        let (Some(total), Some(slot)) = (parent.total.checked_add(next.cost), slot) else {
            break Exit::UnusualMove;
        };
        if Some(total) > aim.best && problem.is_goal(&next.state) {
            break Exit::UnusualMove;
        }
        if credit == 0 {
            break Exit::Credit;
        }
        if next.parent < last_checked {
            cold_path();
            if next.parent as usize + 1 < aim.unsaved {
                break Exit::UnusualMove;
            }
            last_checked = next.parent;
        }
        pending.pop();
        (state, depth, credit) = (next.state.clone(), next.parent + 1, credit - 1);
        frame.overwrite(next, total);
        if CHECKS {
            (slots[slot as usize], frame.slot) = (depth, slot);
        }
    };
    stack.path.truncate(depth as usize + 1);
    *checked = last_checked as usize + 1;
    (ending.unwrap_or(exit), credit)
}

/// Makes the successors of the state at `depth` pending, in the room that there is.
struct Pusher<'a, P: Problem, N, const CHECKS: bool> {
    problem: &'a P,
    path: &'a [FrameOf<P, N>],
    pending: &'a mut Vec<SuccessorOf<P>>,
    slots: &'a [u32],
    depth: u32,
    exit: &'a mut Option<Exit>,
}

impl<P: Problem, N: Default + Clone, const CHECKS: bool> Sink<P::State, P::Move, P::Cost>
    for Pusher<'_, P, N, CHECKS>
{
    #[inline(always)]
    fn push(&mut self, step: P::Move, state: P::State, cost: P::Cost) {
        if !self.problem.is_valid(&state)
            || CHECKS && vacancy(self.slots, self.path, self.depth, &state).is_none()
        {
            return;
        }
        if self.pending.len() == self.pending.capacity() {
            return record(self.exit, Exit::NoRoom);
        }
        self.pending.push(Successor { state, step, cost, parent: self.depth });
    }

    #[inline(always)]
    fn fail(&mut self, stop: Stop) {
        record(self.exit, Exit::Failed(stop));
    }
}
