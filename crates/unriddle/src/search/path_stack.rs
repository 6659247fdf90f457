//! A depth-first walk over paths, for the searches that tell two paths to one state apart.

use std::hash::Hash;

use super::cost::Cost;
use super::expand::{Successor, SuccessorOf, gather};
use super::problem::{PathCheck, Problem};
use super::solution::{Solution, SolutionOf, room_for};
use super::store::{NO_ID, charge, hash, refund, reserve};
use crate::Stop;
use crate::run::Meter;

/// Slots for each state of the path, so that two seldom meet.
const SLOTS_PER_STATE: usize = 8;

/// A state of the path, with a `note` of what the search has learnt below it.
#[derive(Clone)]
pub struct Frame<S, M, C, N> {
    pub state: S,
    /// The move that led here, and its cost.
    step: Option<M>,
    pub cost: C,
    /// The cost from the start.
    pub total: C,
    pub slot: u32,
    pub note: N,
}

impl<S, M, C, N> Frame<S, M, C, N> {
    /// Takes a successor's place, but keeps its slot and its note.
    #[inline(always)]
    pub fn overwrite(&mut self, next: Successor<S, M, C>, total: C) {
        (self.state, self.step, self.cost, self.total) =
            (next.state, Some(next.step), next.cost, total);
    }
}

pub type FrameOf<P, N> =
    Frame<<P as Problem>::State, <P as Problem>::Move, <P as Problem>::Cost, N>;

pub struct PathStack<P: Problem, N> {
    pub path: Vec<FrameOf<P, N>>,
    /// The moves that branch off the path, each with the depth of its parent. The last is next.
    pub pending: Vec<SuccessorOf<P>>,
    /// A hash table of depths, with linear probing. A slot is in use only while the frame at its
    /// depth points back to it, so leaving a state needs no work. That is sound because states
    /// leave in the reverse of the order in which they came.
    pub slots: Vec<u32>,
    /// The length up to which the path can grow.
    room: usize,
}

impl<P: Problem, N: Default + Clone> PathStack<P, N> {
    pub fn new() -> Self {
        Self { path: Vec::new(), pending: Vec::new(), slots: Vec::new(), room: 0 }
    }

    /// The frame of the last state.
    #[inline(always)]
    pub fn last(&mut self) -> &mut FrameOf<P, N> {
        let last = self.path.len() - 1;
        &mut self.path[last]
    }

    /// Makes room for one more state on the path.
    #[inline(always)]
    pub fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.path.len() < self.room { Ok(()) } else { self.grow(self.path.len() + 1, meter) }
    }

    #[cold]
    fn grow(&mut self, length: usize, meter: &mut Meter) -> Result<(), Stop> {
        let room = length.next_power_of_two().max(64);
        u32::try_from(room * SLOTS_PER_STATE).map_err(|_| Stop::Memory)?;
        let (frames, slots) = (room - self.path.len(), room * SLOTS_PER_STATE - self.slots.len());
        meter.grow(&mut self.path, frames)?;
        meter.grow(&mut self.slots, slots)?;
        self.slots.clear();
        self.slots.resize(room * SLOTS_PER_STATE, NO_ID);
        for depth in 0..self.path.len() {
            let mut slot = hash(&self.path[depth].state) as usize & (self.slots.len() - 1);
            // Where states may repeat, their copies share a slot, or this would take quadratic time.
            let is_other = |other: &FrameOf<P, N>| other.state != self.path[depth].state;
            while self.path.get(self.slots[slot] as usize).is_some_and(is_other) {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            (self.slots[slot], self.path[depth].slot) = (depth as u32, slot as u32);
        }
        self.room = room;
        Ok(())
    }

    /// Begins a new path at a start.
    pub fn begin(&mut self, problem: &P, state: &P::State, meter: &mut Meter) -> Result<(), Stop> {
        self.truncate(problem, 0, meter);
        self.reserve(meter)?;
        charge(meter, problem.owned_bytes(state))?;
        let slot = hash(state) as usize & (self.slots.len() - 1);
        self.slots[slot] = 0;
        let (state, zero, slot) = (state.clone(), P::Cost::ZERO, slot as u32);
        self.path.push(Frame {
            state,
            step: None,
            cost: zero,
            total: zero,
            slot,
            note: N::default(),
        });
        Ok(())
    }

    #[inline(always)]
    pub fn truncate(&mut self, problem: &P, length: usize, meter: &mut Meter) {
        refund(
            meter,
            self.path.iter().skip(length).map(|frame| problem.owned_bytes(&frame.state)).sum(),
        );
        self.path.truncate(length);
    }

    /// The slot for a successor of the last state, or `None` if the path may not enter it.
    #[inline(always)]
    pub fn admit(&self, check: PathCheck, state: &P::State) -> Option<u32> {
        if check != PathCheck::Whole {
            let is_parent = || matches!(&self.path[..], [.., parent, _] if parent.state == *state);
            return (check == PathCheck::Off || !is_parent()).then_some(0);
        }
        vacancy(&self.slots, &self.path, self.path.len() as u32 - 1, state)
    }

    /// Adds a successor of the last state, for which there is room, and which has been admitted.
    #[inline(always)]
    pub fn enter(&mut self, next: SuccessorOf<P>, total: P::Cost, slot: u32) {
        self.slots[slot as usize] = self.path.len() as u32;
        let (state, step, cost) = (next.state, Some(next.step), next.cost);
        self.path.push(Frame { state, step, cost, total, slot, note: N::default() });
    }

    /// Adds up to `spare` frames beyond the end of the path, for a loop that overwrites frames. It
    /// must cut them off again.
    pub fn add_spare_frames(&mut self, spare: usize) {
        let filler = self.last().clone();
        self.path.resize(self.room.min(self.path.len() + spare), filler);
    }

    /// Gives slots to the states from the depth `first` on, and says whether none is a repeat. If
    /// one is, it is dropped, with all that follows from it.
    pub fn check_from(&mut self, first: usize) -> bool {
        for depth in first..self.path.len() {
            let Some(slot) =
                vacancy(&self.slots, &self.path, depth as u32 - 1, &self.path[depth].state)
            else {
                self.path.truncate(depth);
                self.pending.retain(|next| (next.parent as usize) < depth);
                return false;
            };
            (self.slots[slot as usize], self.path[depth].slot) = (depth as u32, slot);
        }
        true
    }

    /// Drops a successor that was pending.
    #[inline(always)]
    pub fn discard(problem: &P, next: SuccessorOf<P>, meter: &mut Meter) {
        refund(meter, problem.owned_bytes(&next.state));
    }

    /// Makes the successors of the last state pending, all or none, and says where they begin.
    #[inline(always)]
    pub fn expand<const SIGNED: bool>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let (first, depth) = (self.pending.len(), self.path.len() - 1);
        gather::<P, SIGNED>(
            problem,
            &self.path[depth].state,
            depth as u32,
            &mut self.pending,
            meter,
        )?;
        let bytes = self.pending.iter().skip(first).map(|next| problem.owned_bytes(&next.state));
        charge(meter, bytes.sum()).inspect_err(|_| self.pending.truncate(first))?;
        Ok(first)
    }

    /// Takes a copy of another stack's path, and room for this many pending moves.
    pub fn copy_path(
        &mut self,
        problem: &P,
        other: &Self,
        moves: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.truncate(problem, 0, meter);
        reserve(&mut self.pending, moves, meter)?;
        let room = self.room.max(other.room);
        self.grow(room, meter)?;
        charge(meter, other.path.iter().map(|frame| problem.owned_bytes(&frame.state)).sum())?;
        self.path.extend_from_slice(&other.path);
        self.grow(room, meter)
    }

    /// The first `length` states of the path.
    pub fn solution(&self, length: usize) -> Result<SolutionOf<P>, Stop> {
        let (frames, mut states, mut moves) =
            (&self.path[..length], room_for(length)?, room_for(length - 1)?);
        states.extend(frames.iter().map(|frame| frame.state.clone()));
        moves.extend(frames.iter().filter_map(|frame| frame.step.clone()));
        Ok(Solution::new(states, moves, frames[length - 1].total))
    }
}

/// The slot for a state, unless it is on the path at the depth `last` or before.
#[inline(always)]
pub fn vacancy<S: Eq + Hash, M, C, N>(
    slots: &[u32],
    path: &[Frame<S, M, C, N>],
    last: u32,
    state: &S,
) -> Option<u32> {
    let mut slot = hash(state) as usize;
    loop {
        slot &= slots.len() - 1;
        // A depth beyond the path is read as the last, whose slot is then another one.
        let frame = &path[slots[slot].min(last) as usize];
        if frame.slot != slot as u32 {
            return Some(slot as u32);
        }
        if frame.state == *state {
            return None;
        }
        slot += 1;
    }
}
