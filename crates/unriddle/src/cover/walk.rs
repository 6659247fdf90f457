//! One thread's depth-first walk through one part.
//!
//! The tree is binary: an option is chosen, and afterwards excluded. So the path to any node is a
//! [`Part`], and so is each alternative along it. The walk keeps its own stack, and can be left
//! after any step and taken up again.

use std::sync::Arc;

use super::board::{Board, Branch, Node, examine, new_board};
use super::hook::Judge;
use super::matrix::{Matrix, contains, reserved, with_room};
use super::part::Piece;
use super::sweep::{Request, Sweeper, Swept};
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// A walk returns after about this many states, so that threads can share work and results.
pub(super) const SLICE: u64 = 512;

/// What a sweep may do, its packing included, before it looks at the limits itself.
const STEPS_OF_A_SWEEP: usize = 1 << 13;
const GREAT_MANY: u128 = 1 << 16;

/// An option on the path.
#[derive(Clone, Copy)]
struct Frame {
    option: OptionId,
    /// How many options were excluded before it was chosen.
    excluded: u32,
    /// The share of the subtree without the option, if that is still this walk's to search.
    alternative: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Apply what is left of the part.
    Enter,
    /// Look at the node at the end of the path.
    Visit,
    /// That node is finished: go back to the nearest alternative.
    Retreat,
    Idle,
}

/// What a walk does with solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// List them, and return as soon as there is one.
    List,
    /// Only count them, up to this number or a little beyond.
    Count(u128),
}

pub(super) struct Walker {
    pub matrix: Arc<Matrix>,
    pub board: Box<dyn Board>,
    sweeper: Option<Sweeper>,
    frames: Vec<Frame>,
    excluded: Vec<OptionId>,
    /// What `Step::Enter` has still to apply.
    entry: Part,
    step: Step,
    /// The share of the subtree at the end of the path.
    share: f64,
    /// The states of all its slices.
    experience: u64,
    /// Solutions listed and met, states visited and the share finished, since they were last taken.
    pub listed: Vec<Vec<OptionId>>,
    pub found: u128,
    pub states: u64,
    pub done: f64,
}

impl Walker {
    pub fn new(
        matrix: &Arc<Matrix>,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let bytes = matrix.depth * size_of::<Frame>() + matrix.options() * size_of::<OptionId>();
        reserved(bytes, meter, |meter| {
            Ok(Self {
                frames: with_room(matrix.depth)?,
                excluded: with_room(matrix.options())?,
                board: new_board(matrix, algorithm, meter)?,
                sweeper: (algorithm != Algorithm::Cells).then(Sweeper::default),
                matrix: Arc::clone(matrix),
                entry: Part::default(),
                step: Step::Idle,
                share: 0.0,
                experience: 0,
                listed: Vec::new(),
                found: 0,
                states: 0,
                done: 0.0,
            })
        })
    }

    pub fn is_idle(&self) -> bool {
        self.step == Step::Idle
    }

    /// Starts an idle walk on a part.
    pub fn begin(&mut self, piece: Piece) {
        (self.entry, self.share, self.step) = (piece.part, piece.share, Step::Enter);
        self.entry.normalise();
        self.entry.forced.reverse();
    }

    /// Walks for a slice, or until it has the solutions that it is for.
    ///
    /// `last_state` is the meter's count at which the limit on states is reached.
    pub fn walk(
        &mut self,
        purpose: Purpose,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
        last_state: u64,
    ) -> Result<(), Stop> {
        let wanted = match purpose {
            Purpose::List => 1,
            Purpose::Count(most) => most,
        };
        while self.found < wanted {
            self.board.effort().spend(1, meter)?;
            match self.step {
                Step::Enter => self.enter(judge.as_deref_mut()),
                Step::Retreat => self.retreat(judge.as_deref_mut()),
                Step::Visit if self.states < SLICE => {
                    self.visit(purpose, judge.as_deref_mut(), meter, last_state)?;
                }
                Step::Visit | Step::Idle => break,
            }
        }
        Ok(())
    }

    fn visit(
        &mut self,
        purpose: Purpose,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
        last_state: u64,
    ) -> Result<(), Stop> {
        meter.tick()?;
        self.states += 1;
        self.experience += 1;
        match examine(&mut *self.board, judge.as_deref_mut())? {
            Node::Dead => self.finish(),
            Node::Solved => {
                self.found += 1;
                if purpose == Purpose::List {
                    self.listed.push(self.path().collect());
                }
                self.finish();
            }
            Node::Branch(branch) => {
                let sweeps = judge.is_none() && !branch.forced;
                match sweeps.then(|| self.sweep(purpose, meter, last_state)).flatten() {
                    Some(Swept { solutions: Some(solutions), states, .. }) => {
                        self.found += u128::from(solutions);
                        self.experience += states;
                        self.finish();
                        meter.tick_many(states)?;
                    }
                    // Even after a stop the walk takes its step, so that the shortest run gains.
                    failed => {
                        self.descend(&branch, judge);
                        failed.and_then(|swept| swept.stop).map_or(Ok(()), Err)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Searches the whole subtree at once, if that is worth trying.
    fn sweep(&mut self, purpose: Purpose, meter: &mut Meter, last_state: u64) -> Option<Swept> {
        // A sweep cannot stop at the last solution wanted. So unless a great many are, its budget
        // is in step with the work so far, and first solutions come about as soon as without it.
        let mut budget = match purpose {
            Purpose::Count(GREAT_MANY..) => u64::MAX,
            _ if self.experience < SLICE => return None,
            _ => self.experience * 2,
        };
        let sweeper = self.sweeper.as_mut()?;
        if last_state != u64::MAX {
            budget = budget.min(last_state.saturating_sub(meter.stats().states + 1));
        }
        let (matrix, board, depth) = (&*self.matrix, &*self.board, self.frames.len());
        let listed = (purpose == Purpose::List).then_some(&mut self.listed);
        let swept = sweeper.sweep(Request { matrix, board, depth, budget, listed }, meter)?;
        self.states += swept.states;
        self.board.effort().add(STEPS_OF_A_SWEEP);
        if swept.solutions.is_none() {
            self.listed.clear();
        }
        for solution in &mut self.listed {
            solution.extend(self.frames.iter().map(|frame| frame.option));
        }
        Some(swept)
    }

    /// Frees the sweeper's storage, which the meter that ran the walk accounts for.
    pub fn rest(&mut self, meter: &mut Meter) {
        if let Some(sweeper) = &mut self.sweeper {
            sweeper.free(meter);
        }
    }

    fn enter(&mut self, judge: Option<&mut (dyn Judge + '_)>) {
        if self.board.is_dead() {
            self.finish();
        } else if let Some(option) = self.entry.excluded.pop() {
            if contains(self.board.live(), option.index()) {
                self.exclude(option);
            }
        } else if let Some(option) = self.entry.forced.pop() {
            if contains(self.board.live(), option.index()) {
                self.choose(option, None, judge);
            } else {
                self.finish();
            }
        } else {
            self.step = Step::Visit;
        }
    }

    fn descend(&mut self, branch: &Branch, judge: Option<&mut (dyn Judge + '_)>) {
        let alternative = (!branch.forced).then_some(self.share * (1.0 - branch.odds));
        self.share *= branch.odds;
        self.choose(branch.option, alternative, judge);
    }

    fn choose(
        &mut self,
        option: OptionId,
        alternative: Option<f64>,
        judge: Option<&mut (dyn Judge + '_)>,
    ) {
        self.frames.push(Frame { option, excluded: self.excluded.len() as u32, alternative });
        self.board.choose(option);
        if judge.is_some_and(|judge| !judge.choose(option)) {
            self.finish();
        }
    }

    fn exclude(&mut self, option: OptionId) {
        self.board.exclude(option);
        self.excluded.push(option);
    }

    fn finish(&mut self) {
        self.done += self.share;
        self.step = Step::Retreat;
    }

    fn retreat(&mut self, judge: Option<&mut (dyn Judge + '_)>) {
        let Some(frame) = self.frames.pop() else {
            self.board.clear();
            self.excluded.clear();
            (self.entry, self.step) = (Part::default(), Step::Idle);
            return;
        };
        self.board.withdraw(frame.option);
        self.excluded.truncate(frame.excluded as usize);
        if let Some(judge) = judge {
            judge.withdraw(frame.option);
        }
        if let Some(share) = frame.alternative {
            self.exclude(frame.option);
            (self.share, self.step) = (share, Step::Visit);
        }
    }

    /// Goes to the first node of a part at which there is a choice, or to its only solution.
    /// The caller looks round and then calls [`Walker::leave`].
    pub fn scout(
        &mut self,
        part: Part,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
    ) -> Result<Node, Stop> {
        self.begin(Piece { part, share: 0.0 });
        loop {
            self.board.effort().spend(1, meter)?;
            match self.step {
                Step::Enter => self.enter(judge.as_deref_mut()),
                Step::Retreat | Step::Idle => return Ok(Node::Dead),
                Step::Visit => {
                    meter.tick()?;
                    match examine(&mut *self.board, judge.as_deref_mut())? {
                        Node::Branch(branch) if branch.forced => {
                            self.descend(&branch, judge.as_deref_mut());
                        }
                        node => return Ok(node),
                    }
                }
            }
        }
    }

    /// Gives up a scouted part. The walk is idle after its next slice, or at once on success.
    pub fn leave(
        &mut self,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.step = Step::Retreat;
        while !self.is_idle() {
            self.board.effort().spend(1, meter)?;
            self.retreat(judge.as_deref_mut());
        }
        Ok(())
    }

    /// The options chosen.
    pub fn path(&self) -> impl Iterator<Item = OptionId> {
        self.frames.iter().map(|frame| frame.option)
    }

    /// The subtree at the end of the path.
    pub fn here(&self) -> Part {
        let forced = self.path().chain(self.entry.forced.iter().copied()).collect();
        Part { forced, excluded: [&self.excluded[..], &self.entry.excluded].concat() }
    }

    fn alternative(&self, depth: usize) -> Option<Piece> {
        let frame = self.frames[depth];
        let share = frame.alternative?;
        let excluded = [&self.excluded[..frame.excluded as usize], &[frame.option]].concat();
        Some(Piece { part: Part { forced: self.path().take(depth).collect(), excluded }, share })
    }

    /// Hands over the alternative nearest the root, which is likely to be the largest.
    pub fn give_away(&mut self) -> Option<Piece> {
        let depth = self.frames.iter().position(|frame| frame.alternative.is_some())?;
        let piece = self.alternative(depth);
        self.frames[depth].alternative = None;
        piece
    }

    /// Disjoint parts that hold all that this walk has still to search.
    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        let alternatives = (0..self.frames.len()).filter_map(|depth| self.alternative(depth));
        let here = matches!(self.step, Step::Enter | Step::Visit).then(|| self.here());
        alternatives.map(|piece| piece.part).chain(here)
    }
}
