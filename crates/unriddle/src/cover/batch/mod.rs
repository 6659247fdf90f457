//! Searching a small subtree at once, many nodes at a time.
//!
//! A plain search spends most of its time on mispredicted branches.
//! A *batch* packs the options that are still live into a few words, and takes the subtree's nodes
//! in blocks, one node to a vector lane, with no branch that depends on a node.
//!
//! A batch is all or nothing. It has a budget of states, and one that runs out leaves the subtree
//! to the search. So limits and parts need know nothing of it.

mod block;
mod gate;
mod pack;
mod replay;
mod throttle;

use std::mem::replace;

use block::Block;
use gate::Gate;
use pack::{BITS, Packed};
use throttle::{SizeEstimate, Throttle};

use super::OptionId;
use super::hook::DynHook;
use super::matrix::Matrix;
use super::simd::{Isa, Kernel, Simd};
use super::storage::{StepCounter, reserved};
use super::subproblem::{Residual, Subproblem};
use crate::Stop;
use crate::run::Meter;

/// The result of a batch that was tried.
pub(super) struct BatchResult {
    pub states: u64,
    /// `None` if it gave up.
    pub solutions: Option<u64>,
    /// The limit that it met, if any.
    pub stop: Option<Stop>,
}

/// A batch that lists gives up when its solutions hold so many options.
const MAX_LISTED: usize = 1 << 16;

/// A batch gives up after so many steps, however few its states, so that a stop wastes little.
const MAX_STEPS: usize = 1 << 22;

/// A node to batch, which has a live option and is not dead.
pub(super) struct Request<'a, 'h> {
    pub matrix: &'a Matrix,
    pub subproblem: &'a mut dyn Subproblem,
    pub chosen: &'a [OptionId],
    /// The most states that the batch may visit.
    pub budget: u64,
    pub hook: Option<&'a mut (dyn DynHook + 'h)>,
    /// Takes the solutions, unless they are only counted.
    pub listed: Option<&'a mut Vec<Vec<OptionId>>>,
}

/// Decides which subtrees to batch, and keeps the storage.
pub(super) struct Batcher {
    pub gate: Gate,
    throttles: Vec<Throttle>,
    storage: Option<Storage>,
    /// The memory limit has no room for batches.
    refused: bool,
    isa: Isa,
}

struct Storage {
    packed: Packed,
    /// A block for each depth below the subtree's root.
    blocks: Vec<Block>,
    /// The options that the solutions add to those chosen, end to end, and where each one's end.
    listed: Vec<OptionId>,
    ends: Vec<usize>,
    bytes: usize,
}

impl Batcher {
    const DEPTHS: usize = 256;

    pub fn new(has_weights: bool) -> Self {
        let gate = Gate::new(has_weights);
        Self { gate, throttles: Vec::new(), storage: None, refused: false, isa: Isa::best() }
    }

    /// Tries to find all the solutions below a node, unless that looks a poor bet. It counts the
    /// states of a batch that succeeds.
    pub fn search(&mut self, request: Request, meter: &mut Meter) -> Option<BatchResult> {
        let Request { matrix, subproblem, chosen, budget, hook, listed } = request;
        let live = subproblem.live_count();
        if live > BITS || self.refused {
            return None;
        }
        self.throttles.resize(Self::DEPTHS, Throttle::default());
        let throttle = &mut self.throttles[chosen.len() % Self::DEPTHS];
        let budget = budget.min(throttle.budget(live)?);
        if self.storage.is_none() {
            self.storage = Storage::new(matrix, meter);
            self.refused = self.storage.is_none();
        }
        let (storage, residual) = (self.storage.as_mut()?, subproblem.residual());
        let listing = listed.as_ref().map(|_| chosen.len()).or(hook.as_ref().map(|_| 0));
        let mut result =
            self.isa.run(BatchKernel { storage, matrix, residual, budget, listing, meter });
        throttle.learn(live, result.states, result.solutions.is_some());
        let Some(count) = result.solutions else { return Some(result) };
        self.gate.note_batch(result.states, count, hook.is_some());

        let mut start = 0;
        let solutions =
            storage.ends.iter().map(|&end| &storage.listed[replace(&mut start, end)..end]);
        let mut solutions: Vec<_> = solutions.collect();
        if let Some(hook) = hook {
            result.stop = replay::keep_accepted(&mut solutions, hook, result.states, meter).err();
            result.solutions = result.stop.is_none().then_some(solutions.len() as u64);
        } else {
            result.stop = meter.tick_many(result.states).err();
        }
        if let Some(listed) = listed.filter(|_| result.solutions.is_some()) {
            listed.extend(solutions.iter().map(|added| [chosen, added].concat()));
        }
        Some(result)
    }

    pub fn free(&mut self, meter: &mut Meter) {
        meter.release(self.storage.take().map_or(0, |storage| storage.bytes));
        self.refused = false;
    }
}

impl Storage {
    fn new(matrix: &Matrix, meter: &mut Meter) -> Option<Self> {
        let bytes = Packed::bytes(matrix);
        let packed = reserved(bytes, meter, |_| Packed::new(matrix)).ok()?;
        Some(Self { packed, blocks: Vec::new(), listed: Vec::new(), ends: Vec::new(), bytes })
    }

    /// Lists the solutions in the block at a depth.
    #[inline(always)]
    fn list(&mut self, depth: usize) {
        for mut node in self.blocks[depth].solutions() {
            let start = self.listed.len();
            self.listed.resize(start + depth, OptionId(0));
            for (option, block) in
                self.listed[start..].iter_mut().zip(&self.blocks[1..=depth]).rev()
            {
                let (parent, bit) = block.origin(node);
                (*option, node) = (self.packed.options[bit], parent);
            }
            self.ends.push(self.listed.len());
        }
    }

    /// Sees that the block at a depth is wide enough, if memory allows.
    #[inline(always)]
    fn make_room(&mut self, depth: usize, meter: &mut Meter) -> bool {
        if self.blocks.get(depth).is_some_and(|block| block.words() >= self.packed.words) {
            return true;
        }
        let bytes = Block::bytes(self.packed.words);
        let Ok(block) = reserved(bytes, meter, |_| Block::new(self.packed.words)) else {
            return false;
        };
        self.bytes += bytes;
        if let Some(narrow) = self.blocks.get_mut(depth) {
            let freed = Block::bytes(std::mem::replace(narrow, block).words());
            self.bytes -= freed;
            meter.release(freed);
        } else {
            self.blocks.push(block);
        }
        true
    }
}

struct BatchKernel<'a> {
    storage: &'a mut Storage,
    matrix: &'a Matrix,
    residual: Residual<'a>,
    budget: u64,
    /// If solutions are to be listed, the further options that each will be given.
    listing: Option<usize>,
    meter: &'a mut Meter,
}

impl Kernel for BatchKernel<'_> {
    type Output = BatchResult;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> BatchResult {
        let Self { storage, matrix, residual, budget, listing, meter } = self;
        storage.listed.clear();
        storage.ends.clear();
        // Packing is work too, though it visits no state.
        let given_up =
            |states| BatchResult { states: states + BITS as u64, solutions: None, stop: None };
        if storage.packed.pack(matrix, residual).is_none() || !storage.make_room(0, meter) {
            return given_up(0);
        }
        storage.blocks[0].set_root(&storage.packed);
        let (mut depth, mut states, mut solutions, mut named) = (0, 0, 0, 0);
        let (mut work, mut all_steps) = (StepCounter::default(), 0);
        let mut estimate = Some(SizeEstimate::default());
        loop {
            let steps = storage.blocks[depth].examine(simd, matrix, &mut storage.packed);
            all_steps += steps;
            if let Err(stop) = work.spend(steps, meter) {
                return BatchResult { stop: Some(stop), ..given_up(states) };
            }
            let found = storage.blocks[depth].solutions().count();
            solutions += found as u64;
            if let Some(chosen) = listing
                && found > 0
            {
                named += found * (chosen + depth + 1);
                if named > MAX_LISTED {
                    return given_up(states);
                }
                storage.list(depth);
            }
            if let Some(estimate) = &mut estimate
                && estimate.deepen(storage.blocks[depth].branching()) > budget as f32
            {
                return given_up(states);
            }
            while !storage.blocks[depth].has_branches() {
                estimate = None;
                if depth == 0 {
                    return BatchResult { states, solutions: Some(solutions), stop: None };
                }
                depth -= 1;
            }
            depth += 1;
            if !storage.make_room(depth, meter) {
                return given_up(states);
            }
            let (above, below) = storage.blocks.split_at_mut(depth);
            states += below[0].descend_from(&mut above[depth - 1], &storage.packed) as u64;
            if states > budget || all_steps > MAX_STEPS {
                return given_up(states);
            }
        }
    }
}

#[cfg(test)]
mod tests;
