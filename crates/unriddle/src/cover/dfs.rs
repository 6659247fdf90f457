//! One thread's depth-first search through one part.
//!
//! The tree is binary: an option is chosen, and afterwards excluded. So the path to any node is a
//! [`Part`], and so is each alternative along it. The search keeps its own stack, and can be left
//! after any step and taken up again.

use std::sync::Arc;

use super::batch::{BatchResult, Batcher, Request};
use super::hook::DynHook;
use super::matrix::{Matrix, contains, reserved, try_with_capacity};
use super::part::PendingPart;
use super::subproblem::{Branch, Node, Subproblem, examine, new_subproblem};
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// A search returns after about this many states, so that threads can share work and results.
pub(super) const SLICE: u64 = 512;

/// What a batch may do, its packing included, before it looks at the limits itself.
const STEPS_PER_BATCH: usize = 1 << 13;
/// A count that wants this many solutions is unlikely to end within one batch.
const MIN_UNBOUNDED_COUNT: u128 = 1 << 16;

/// An option on the path.
#[derive(Clone, Copy)]
struct Frame {
    option: OptionId,
    /// How many options were excluded before it was chosen.
    excluded: u32,
    /// The share of the subtree without the option, if that is still this thread's to search.
    alternative: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Apply what is left of the part.
    Enter,
    /// Look at the node at the end of the path.
    Visit,
    /// That node is finished: go back to the nearest alternative.
    Backtrack,
    Idle,
}

/// What a search does with solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// List them, and return as soon as there is one.
    List,
    /// Only count them, up to this number or a little beyond.
    Count(u128),
}

pub(super) struct Dfs {
    pub matrix: Arc<Matrix>,
    pub subproblem: Box<dyn Subproblem>,
    batcher: Option<Batcher>,
    frames: Vec<Frame>,
    excluded: Vec<OptionId>,
    /// What `Step::Enter` has still to apply.
    entry: Part,
    step: Step,
    /// The share of the subtree at the end of the path.
    share: f64,
    /// The states of all its slices.
    total_states: u64,
    /// Solutions listed and met, states visited and the share finished, since they were last taken.
    pub listed: Vec<Vec<OptionId>>,
    pub found: u128,
    pub states: u64,
    pub done: f64,
}

impl Dfs {
    pub fn new(
        matrix: &Arc<Matrix>,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let bytes = matrix.depth * size_of::<Frame>() + matrix.options() * size_of::<OptionId>();
        reserved(bytes, meter, |meter| {
            Ok(Self {
                frames: try_with_capacity(matrix.depth)?,
                excluded: try_with_capacity(matrix.options())?,
                subproblem: new_subproblem(matrix, algorithm, meter)?,
                batcher: (algorithm != Algorithm::Cells).then(Batcher::default),
                matrix: Arc::clone(matrix),
                entry: Part::default(),
                step: Step::Idle,
                share: 0.0,
                total_states: 0,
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

    /// Starts an idle search on a part.
    pub fn begin(&mut self, pending: PendingPart) {
        (self.entry, self.share, self.step) = (pending.part, pending.share, Step::Enter);
        self.entry.normalise();
        self.entry.forced.reverse();
    }

    /// Searches for a slice, or until it has the solutions that it is for.
    ///
    /// `last_state` is the meter's count at which the limit on states is reached.
    pub fn run_slice(
        &mut self,
        purpose: Purpose,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
        last_state: u64,
    ) -> Result<(), Stop> {
        let wanted = match purpose {
            Purpose::List => 1,
            Purpose::Count(most) => most,
        };
        while self.found < wanted {
            self.subproblem.work().spend(1, meter)?;
            match self.step {
                Step::Enter => self.enter(hook.as_deref_mut()),
                Step::Backtrack => self.backtrack(hook.as_deref_mut()),
                Step::Visit if self.states < SLICE => {
                    self.visit(purpose, hook.as_deref_mut(), meter, last_state)?;
                }
                Step::Visit | Step::Idle => break,
            }
        }
        Ok(())
    }

    fn visit(
        &mut self,
        purpose: Purpose,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
        last_state: u64,
    ) -> Result<(), Stop> {
        meter.tick()?;
        self.states += 1;
        self.total_states += 1;
        match examine(&mut *self.subproblem, hook.as_deref_mut())? {
            Node::Dead => self.finish(),
            Node::Solved => {
                self.found += 1;
                if purpose == Purpose::List {
                    self.listed.push(self.path().collect());
                }
                self.finish();
            }
            Node::Branch(branch) => {
                let batches = hook.is_none() && !branch.forced;
                match batches.then(|| self.try_batch(purpose, meter, last_state)).flatten() {
                    Some(BatchResult { solutions: Some(solutions), states, .. }) => {
                        self.found += u128::from(solutions);
                        self.total_states += states;
                        self.finish();
                        meter.tick_many(states)?;
                    }
                    // Even after a stop the search takes its step, so that the shortest run gains.
                    failed => {
                        self.descend(&branch, hook);
                        failed.and_then(|result| result.stop).map_or(Ok(()), Err)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Searches the whole subtree at once, if that is worth trying.
    fn try_batch(
        &mut self,
        purpose: Purpose,
        meter: &mut Meter,
        last_state: u64,
    ) -> Option<BatchResult> {
        // A batch cannot stop at the last solution wanted. So unless a great many are, its budget
        // is in step with the work so far, and first solutions come about as soon as without it.
        let mut budget = match purpose {
            Purpose::Count(MIN_UNBOUNDED_COUNT..) => u64::MAX,
            _ if self.total_states < SLICE => return None,
            _ => self.total_states * 2,
        };
        let batcher = self.batcher.as_mut()?;
        if last_state != u64::MAX {
            budget = budget.min(last_state.saturating_sub(meter.stats().states + 1));
        }
        let (matrix, subproblem, depth) = (&*self.matrix, &*self.subproblem, self.frames.len());
        let listed = (purpose == Purpose::List).then_some(&mut self.listed);
        let result =
            batcher.search(Request { matrix, subproblem, depth, budget, listed }, meter)?;
        self.states += result.states;
        self.subproblem.work().add(STEPS_PER_BATCH);
        if result.solutions.is_none() {
            self.listed.clear();
        }
        for solution in &mut self.listed {
            solution.extend(self.frames.iter().map(|frame| frame.option));
        }
        Some(result)
    }

    /// Frees the batcher's storage, which the meter that ran the search accounts for.
    pub fn free_batches(&mut self, meter: &mut Meter) {
        if let Some(batcher) = &mut self.batcher {
            batcher.free(meter);
        }
    }

    fn enter(&mut self, hook: Option<&mut (dyn DynHook + '_)>) {
        if self.subproblem.is_dead() {
            self.finish();
        } else if let Some(option) = self.entry.excluded.pop() {
            if contains(self.subproblem.live(), option.index()) {
                self.exclude(option);
            }
        } else if let Some(option) = self.entry.forced.pop() {
            if contains(self.subproblem.live(), option.index()) {
                self.choose(option, None, hook);
            } else {
                self.finish();
            }
        } else {
            self.step = Step::Visit;
        }
    }

    fn descend(&mut self, branch: &Branch, hook: Option<&mut (dyn DynHook + '_)>) {
        let alternative = (!branch.forced).then_some(self.share * (1.0 - branch.odds));
        self.share *= branch.odds;
        self.choose(branch.option, alternative, hook);
    }

    fn choose(
        &mut self,
        option: OptionId,
        alternative: Option<f64>,
        hook: Option<&mut (dyn DynHook + '_)>,
    ) {
        self.frames.push(Frame { option, excluded: self.excluded.len() as u32, alternative });
        self.subproblem.choose(option);
        if hook.is_some_and(|hook| !hook.choose(option)) {
            self.finish();
        }
    }

    fn exclude(&mut self, option: OptionId) {
        self.subproblem.exclude(option);
        self.excluded.push(option);
    }

    fn finish(&mut self) {
        self.done += self.share;
        self.step = Step::Backtrack;
    }

    fn backtrack(&mut self, hook: Option<&mut (dyn DynHook + '_)>) {
        let Some(frame) = self.frames.pop() else {
            self.subproblem.clear();
            self.excluded.clear();
            (self.entry, self.step) = (Part::default(), Step::Idle);
            return;
        };
        self.subproblem.withdraw(frame.option);
        self.excluded.truncate(frame.excluded as usize);
        if let Some(hook) = hook {
            hook.withdraw(frame.option);
        }
        if let Some(share) = frame.alternative {
            self.exclude(frame.option);
            (self.share, self.step) = (share, Step::Visit);
        }
    }

    /// Goes to the first node of a part at which there is a choice, or to its only solution.
    /// The caller looks round and then calls [`Dfs::leave`].
    pub fn descend_to_choice(
        &mut self,
        part: Part,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) -> Result<Node, Stop> {
        self.begin(PendingPart { part, share: 0.0 });
        loop {
            self.subproblem.work().spend(1, meter)?;
            match self.step {
                Step::Enter => self.enter(hook.as_deref_mut()),
                Step::Backtrack | Step::Idle => return Ok(Node::Dead),
                Step::Visit => {
                    meter.tick()?;
                    match examine(&mut *self.subproblem, hook.as_deref_mut())? {
                        Node::Branch(branch) if branch.forced => {
                            self.descend(&branch, hook.as_deref_mut());
                        }
                        node => return Ok(node),
                    }
                }
            }
        }
    }

    /// Gives up the part of [`Dfs::descend_to_choice`]. The search is idle at once on success, and
    /// otherwise after its next slice.
    pub fn leave(
        &mut self,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.step = Step::Backtrack;
        while !self.is_idle() {
            self.subproblem.work().spend(1, meter)?;
            self.backtrack(hook.as_deref_mut());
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

    fn alternative(&self, depth: usize) -> Option<PendingPart> {
        let frame = self.frames[depth];
        let share = frame.alternative?;
        let excluded = [&self.excluded[..frame.excluded as usize], &[frame.option]].concat();
        Some(PendingPart {
            part: Part { forced: self.path().take(depth).collect(), excluded },
            share,
        })
    }

    /// Hands over the alternative nearest the root, which is likely to be the largest.
    pub fn donate(&mut self) -> Option<PendingPart> {
        let depth = self.frames.iter().position(|frame| frame.alternative.is_some())?;
        let pending = self.alternative(depth);
        self.frames[depth].alternative = None;
        pending
    }

    /// Disjoint parts that hold all that this thread has still to search.
    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        let alternatives = (0..self.frames.len()).filter_map(|depth| self.alternative(depth));
        let here = matches!(self.step, Step::Enter | Step::Visit).then(|| self.here());
        alternatives.map(|pending| pending.part).chain(here)
    }
}
