//! One thread's depth-first search through one part.
//!
//! The tree is binary: an option is chosen, and afterwards excluded. So the path to any node is a
//! [`Part`], and so is each alternative along it. The search keeps its own stack, and can be left
//! after any step and taken up again.

use std::sync::Arc;

use super::algorithm::{AnySubproblem, resolve};
use super::batch::{Batcher, Request};
use super::cost::Bound;
use super::hook::DynHook;
use super::matrix::Matrix;
use super::part::{Decision, PendingPart};
use super::path::Path;
use super::storage::reserved;
use super::subproblem::{Branch, Node, Subproblem, examine};
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// A search returns after about this many states, so that threads can share work and results.
pub(super) const SLICE: u64 = 512;

/// What a batch may do, its packing included, before it looks at the limits itself.
const STEPS_PER_BATCH: usize = 1 << 13;
/// A count that wants this many solutions is unlikely to end within one batch.
const MIN_UNBOUNDED_COUNT: u128 = 1 << 16;
/// A search with fewer dead ends is over before a warm-up could repay its cost.
const DEAD_ENDS_BEFORE_WARM_UP: u64 = 64;

type Hook<'a, 'h> = Option<&'a mut (dyn DynHook + 'h)>;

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

/// What a search has done since this was last taken.
#[derive(Default)]
pub(super) struct Progress {
    pub listed: Vec<Vec<OptionId>>,
    pub found: u64,
    pub states: u64,
    pub dead_ends: u64,
    /// A measure of its time: see [`StepCounter`](super::storage::StepCounter).
    pub steps: u64,
    /// The share of the whole search that it has finished.
    pub done: f64,
}

pub(super) struct Dfs {
    pub subproblem: AnySubproblem,
    pub cursor: Cursor,
    has_weights: bool,
    is_warm: bool,
}

/// Where a search stands, whichever kind its subproblem is.
pub(super) struct Cursor {
    pub matrix: Arc<Matrix>,
    pub path: Path,
    pub progress: Progress,
    batcher: Option<Batcher>,
    /// In a search for cheaper solutions, which takes no batches.
    pub bound: Option<Box<Bound>>,
    /// What `Step::Enter` has still to apply, the next decision last.
    entry: Vec<Decision>,
    step: Step,
    /// The share of the subtree at the end of the path.
    share: f64,
    /// The states and the dead ends of all slices.
    total_states: u64,
    dead_ends: u64,
}

impl Dfs {
    pub fn new(
        matrix: &Arc<Matrix>,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let resolved = resolve(matrix, algorithm);
        let batches = !matches!(algorithm, Algorithm::Cells | Algorithm::Weighted);
        reserved(Path::bytes(matrix), meter, |meter| {
            let cursor = Cursor {
                matrix: Arc::clone(matrix),
                path: Path::new(matrix)?,
                progress: Progress::default(),
                batcher: batches.then(|| Batcher::new(resolved == Algorithm::Weighted)),
                entry: Vec::new(),
                bound: None,
                step: Step::Idle,
                share: 0.0,
                total_states: 0,
                dead_ends: 0,
            };
            let subproblem = AnySubproblem::new(matrix, resolved, meter)?;
            Ok(Self {
                subproblem,
                cursor,
                has_weights: resolved == Algorithm::Weighted,
                is_warm: resolved == Algorithm::Bits,
            })
        })
    }

    pub fn is_idle(&self) -> bool {
        self.cursor.step == Step::Idle
    }

    /// Starts an idle search on a part.
    pub fn begin(&mut self, PendingPart { part, share }: PendingPart) {
        let cursor = &mut self.cursor;
        (cursor.entry, cursor.share, cursor.step) = (part.into_decisions(), share, Step::Enter);
        cursor.entry.reverse();
        cursor.bound.iter_mut().for_each(|bound| bound.restart());
    }

    /// Sets up what only a long search repays, if it is time. That outlives a round, so `meter`
    /// must too.
    pub fn warm_up_if_due(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.is_due_to_warm_up()
            && let AnySubproblem::Cells(cells) = &mut self.subproblem
        {
            cells.warm_up(self.has_weights, meter)?;
            self.is_warm = true;
        }
        Ok(())
    }

    pub fn is_due_to_warm_up(&self) -> bool {
        !self.is_warm && self.cursor.dead_ends >= DEAD_ENDS_BEFORE_WARM_UP
    }

    /// Searches for a slice, or until it has the solutions that it is for.
    ///
    /// `last_state` is the meter's count at which the limit on states is reached.
    pub fn run_slice(
        &mut self,
        purpose: Purpose,
        hook: Hook,
        meter: &mut Meter,
        last_state: u64,
    ) -> Result<(), Stop> {
        let slice = Slice { purpose, last_state };
        let before = self.subproblem.get().work().total();
        let result = match &mut self.subproblem {
            AnySubproblem::Bits(bits) => self.cursor.run(&mut **bits, slice, hook, meter),
            AnySubproblem::Cells(cells) => self.cursor.run(&mut **cells, slice, hook, meter),
        };
        self.cursor.progress.steps += self.subproblem.get().work().total() - before;
        result
    }

    /// Frees the batcher's storage, which the meter that ran the search accounts for.
    pub fn free_batches(&mut self, meter: &mut Meter) {
        if let Some(batcher) = &mut self.cursor.batcher {
            batcher.free(meter);
        }
    }

    /// Goes to the first node of a part with no path at which there is a choice, or to its only
    /// solution. The caller looks round and then calls [`Dfs::leave`].
    pub fn descend_to_choice(
        &mut self,
        part: Part,
        mut hook: Hook,
        meter: &mut Meter,
    ) -> Result<Node, Stop> {
        self.begin(PendingPart { part, share: 0.0 });
        let (cursor, subproblem) = (&mut self.cursor, self.subproblem.get());
        loop {
            subproblem.work().spend(1, meter)?;
            match cursor.step {
                Step::Enter => cursor.enter(subproblem, hook.as_deref_mut()),
                Step::Backtrack | Step::Idle => return Ok(Node::Dead),
                Step::Visit => match examine(subproblem, hook.as_deref_mut())? {
                    Node::Branch(branch) if branch.is_forced() => {
                        cursor.choose(subproblem, branch.option, hook.as_deref_mut());
                    }
                    node => return Ok(node),
                },
            }
        }
    }

    /// Gives up the part, and becomes idle.
    pub fn leave(&mut self, hook: Hook) {
        self.cursor.leave(self.subproblem.get(), hook);
    }

    /// All that this thread has still to search.
    pub fn remainder(&self) -> Option<Part> {
        let Cursor { path, entry, step, .. } = &self.cursor;
        let is_unfinished = matches!(step, Step::Enter | Step::Visit);
        path.remainder(is_unfinished.then(|| entry.iter().rev().copied()))
    }
}

#[derive(Clone, Copy)]
struct Slice {
    purpose: Purpose,
    last_state: u64,
}

impl Cursor {
    fn run(
        &mut self,
        subproblem: &mut impl Subproblem,
        slice: Slice,
        mut hook: Hook,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let wanted = match slice.purpose {
            Purpose::List => 1,
            Purpose::Count(most) => u64::try_from(most).unwrap_or(u64::MAX),
        };
        while self.progress.found < wanted {
            subproblem.work().spend(1, meter)?;
            let branch = match self.step {
                Step::Visit if self.progress.states < SLICE => {
                    self.visit(subproblem, slice, hook.as_deref_mut(), meter)?
                }
                Step::Backtrack => self.backtrack(subproblem, hook.as_deref_mut()),
                Step::Enter => {
                    self.enter(subproblem, hook.as_deref_mut());
                    None
                }
                Step::Visit | Step::Idle => break,
            };
            if let Some(branch) = branch {
                self.descend(subproblem, &branch, hook.as_deref_mut());
            }
        }
        Ok(())
    }

    /// Finishes the node, or gives the branch to take.
    #[inline(always)]
    fn visit(
        &mut self,
        subproblem: &mut impl Subproblem,
        slice: Slice,
        mut hook: Hook,
        meter: &mut Meter,
    ) -> Result<Option<Branch>, Stop> {
        meter.tick()?;
        self.progress.states += 1;
        self.total_states += 1;
        let mut node = examine(subproblem, hook.as_deref_mut())?;
        if self.bound.is_some() {
            node = self.apply_bound(subproblem, node, hook.as_deref_mut(), meter)?;
        }
        match node {
            Node::Dead => {
                self.dead_ends += 1;
                self.progress.dead_ends += 1;
                self.batcher.iter_mut().for_each(|batcher| batcher.gate.note_dead_end());
            }
            Node::Solved => {
                self.progress.found += 1;
                self.batcher.iter_mut().for_each(|batcher| batcher.gate.note_solution());
                if slice.purpose == Purpose::List {
                    self.progress.listed.push(self.path.chosen.clone());
                }
            }
            Node::Branch(branch) if branch.is_forced() || self.bound.is_some() => {
                return Ok(Some(branch));
            }
            Node::Branch(branch) => {
                let may_batch = self.batcher.as_mut().is_some_and(|batcher| batcher.gate.admits());
                if !may_batch
                    || branch.is_picked
                    || !self.try_batch(subproblem, &branch, slice, hook, meter)?
                {
                    subproblem.prepare(&branch);
                    return Ok(Some(branch));
                }
                return Ok(None);
            }
        }
        self.finish();
        Ok(None)
    }

    /// What a node is if only cheaper solutions count.
    #[inline(never)]
    fn apply_bound(
        &mut self,
        subproblem: &mut dyn Subproblem,
        node: Node,
        hook: Hook,
        meter: &mut Meter,
    ) -> Result<Node, Stop> {
        let Some(bound) = &mut self.bound else { return Ok(node) };
        let (matrix, chosen) = (&*self.matrix, &self.path.chosen[..]);
        let node = match node {
            // More options cannot make a cover cheaper, though a hook might insist on them.
            Node::Branch(Branch { item: None, .. }) if hook.is_none() => Node::Solved,
            Node::Branch(branch) if !branch.is_forced() => {
                if !bound.tighten(matrix, subproblem, chosen, meter)? {
                    return Ok(Node::Dead);
                }
                match examine(subproblem, hook)? {
                    Node::Branch(branch) if !branch.is_forced() => {
                        Node::Branch(bound.branch(matrix, subproblem, branch))
                    }
                    node => node,
                }
            }
            node => node,
        };
        Ok(if matches!(node, Node::Solved) && !bound.admits(matrix, chosen) {
            Node::Dead
        } else {
            node
        })
    }

    /// Searches the whole subtree at once, if that is worth trying, and says whether it did.
    #[inline(never)]
    fn try_batch(
        &mut self,
        subproblem: &mut dyn Subproblem,
        branch: &Branch,
        Slice { purpose, last_state }: Slice,
        mut hook: Hook,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        // A batch cannot stop at the last solution wanted. So unless a great many are, its budget
        // is in step with the work so far, and first solutions come about as soon as without it.
        let mut budget = match purpose {
            Purpose::Count(MIN_UNBOUNDED_COUNT..) if hook.is_none() => u64::MAX,
            _ if self.total_states < SLICE => return Ok(false),
            _ => self.total_states * 2,
        };
        let Some(batcher) = &mut self.batcher else { return Ok(false) };
        if last_state != u64::MAX {
            budget = budget.min(last_state.saturating_sub(meter.stats().states + 1));
        }
        let request = Request {
            matrix: &self.matrix,
            subproblem,
            chosen: &self.path.chosen,
            budget,
            hook: hook.as_deref_mut(),
            listed: (purpose == Purpose::List).then_some(&mut self.progress.listed),
        };
        let Some(result) = batcher.search(request, meter) else { return Ok(false) };
        self.progress.states += result.states;
        subproblem.work().add(STEPS_PER_BATCH);
        match (result.solutions, result.stop) {
            (Some(solutions), stop) => {
                self.progress.found += solutions;
                self.total_states += result.states;
                self.finish();
                stop.map_or(Ok(true), Err)
            }
            (None, None) => Ok(false),
            // Even after a stop the search takes its step, so that the shortest run gains.
            (None, Some(stop)) => {
                self.descend(subproblem, branch, hook);
                Err(stop)
            }
        }
    }

    #[inline(never)]
    fn enter(&mut self, subproblem: &mut dyn Subproblem, hook: Hook) {
        if subproblem.is_dead() {
            self.finish();
        } else if let Some(decision) = self.entry.pop() {
            match (decision, subproblem.is_live(decision.option())) {
                (Decision::Exclude(option), true) => {
                    subproblem.exclude(option);
                    self.path.excluded.push(option);
                }
                (Decision::Exclude(_), false) => {}
                (Decision::Force(option), true) => self.choose(subproblem, option, hook),
                (Decision::Force(_), false) => self.finish(),
                (Decision::Try(option), true) => {
                    self.descend(subproblem, &Branch::new(option, None, 1, 2), hook);
                }
                // Only the alternative is left.
                (Decision::Try(_), false) => self.entry.clear(),
            }
        } else {
            self.step = Step::Visit;
        }
        if self.step == Step::Backtrack {
            self.entry.clear();
        }
    }

    #[inline(always)]
    fn descend(
        &mut self,
        subproblem: &mut (impl Subproblem + ?Sized),
        branch: &Branch,
        hook: Hook,
    ) {
        if !branch.is_forced() {
            let share = self.share * branch.odds();
            self.path.push_alternative(self.share - share);
            self.share = share;
        }
        self.choose(subproblem, branch.option, hook);
    }

    #[inline(always)]
    fn choose(
        &mut self,
        subproblem: &mut (impl Subproblem + ?Sized),
        option: OptionId,
        hook: Hook,
    ) {
        self.path.chosen.push(option);
        subproblem.choose(option);
        if hook.is_some_and(|hook| !hook.choose(option)) {
            self.batcher.iter_mut().for_each(|batcher| batcher.gate.note_rejection());
            self.finish();
        }
    }

    #[inline(always)]
    fn finish(&mut self) {
        self.progress.done += self.share;
        self.step = Step::Backtrack;
    }

    /// Goes to the nearest alternative, and gives its branch if that is known already.
    #[inline(always)]
    fn backtrack(&mut self, subproblem: &mut impl Subproblem, hook: Hook) -> Option<Branch> {
        let Some(alternative) = self.path.alternatives.pop() else {
            self.leave(subproblem, hook);
            return None;
        };
        let withdrawn = &self.path.chosen[alternative.depth as usize..];
        let next = subproblem.backtrack(withdrawn);
        if let Some(hook) = hook {
            hook.withdraw(withdrawn);
        }
        self.path.excluded.truncate(alternative.excluded as usize);
        self.path.excluded.push(withdrawn[0]);
        self.path.chosen.truncate(alternative.depth as usize);
        (self.share, self.step) = (alternative.share, Step::Visit);
        next
    }

    #[inline(never)]
    fn leave(&mut self, subproblem: &mut dyn Subproblem, hook: Hook) {
        if !self.path.chosen.is_empty() {
            subproblem.withdraw(&self.path.chosen);
        }
        if let Some(hook) = hook {
            hook.withdraw(&self.path.chosen);
        }
        subproblem.clear();
        self.path.chosen.clear();
        self.path.excluded.clear();
        self.path.alternatives.clear();
        self.entry.clear();
        self.step = Step::Idle;
    }
}
