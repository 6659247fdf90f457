//! Searching a small subtree at once, many nodes at a time.
//!
//! A search spends most of its time on mispredicted branches. Where no hook is to see each step,
//! a *batch* packs the options that are still live into a few words, and takes the subtree's nodes
//! in blocks, one node to a vector lane, with no branch that depends on a node.
//!
//! A batch is all or nothing. It has a budget of states, and one that runs out leaves the subtree
//! to the search. So limits and parts need know nothing of it.

mod block;
mod pack;
mod throttle;

use super::OptionId;
use super::matrix::{Matrix, StepCounter, reserved};
use super::simd::{Isa, Kernel, Simd};
use super::subproblem::Subproblem;
use crate::Stop;
use crate::run::Meter;
use block::Block;
use pack::{BITS, Packed};
use throttle::{SizeEstimate, Throttle};

/// The result of a batch that was tried.
pub(super) struct BatchResult {
    pub states: u64,
    /// `None` if it gave up.
    pub solutions: Option<u64>,
    /// The limit that made it give up, if one did.
    pub stop: Option<Stop>,
}

/// A batch that lists gives up when its solutions hold so many options.
const MAX_LISTED: usize = 1 << 16;

/// A batch gives up after so many steps, however few its states, so that a stop wastes little.
const MAX_STEPS: usize = 1 << 22;

/// A node to batch, which has a live option and is not dead.
pub(super) struct Request<'a> {
    pub matrix: &'a Matrix,
    pub subproblem: &'a dyn Subproblem,
    /// The number of options chosen.
    pub depth: usize,
    /// The most states that the batch may visit.
    pub budget: u64,
    /// Takes the options that each solution adds to those chosen, unless they are only counted.
    pub listed: Option<&'a mut Vec<Vec<OptionId>>>,
}

/// Decides which subtrees to batch, and keeps the storage.
pub(super) struct Batcher {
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
    bytes: usize,
}

impl Default for Batcher {
    fn default() -> Self {
        Self { throttles: Vec::new(), storage: None, refused: false, isa: Isa::best() }
    }
}

impl Batcher {
    const DEPTHS: usize = 256;

    /// Tries to find all the solutions below a node, unless that looks a poor bet.
    pub fn search(&mut self, mut request: Request<'_>, meter: &mut Meter) -> Option<BatchResult> {
        let live = request.subproblem.live_count();
        if live > BITS || self.refused {
            return None;
        }
        self.throttles.resize(Self::DEPTHS, Throttle::default());
        let throttle = &mut self.throttles[request.depth % Self::DEPTHS];
        request.budget = request.budget.min(throttle.budget(live)?);
        if self.storage.is_none() {
            self.storage = Storage::new(request.matrix, meter);
            self.refused = self.storage.is_none();
        }
        let result = self.isa.run(BatchKernel { storage: self.storage.as_mut()?, request, meter });
        throttle.learn(live, &result);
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
        Some(Self { packed, blocks: Vec::new(), bytes })
    }

    /// The options on the way from the root to a node.
    fn path(&self, depth: usize, mut node: usize) -> Vec<OptionId> {
        let mut path = Vec::new();
        for block in self.blocks[1..=depth].iter().rev() {
            let (parent, bit) = block.origin(node);
            path.push(self.packed.options[bit]);
            node = parent;
        }
        path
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
    request: Request<'a>,
    meter: &'a mut Meter,
}

impl Kernel for BatchKernel<'_> {
    type Output = BatchResult;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> BatchResult {
        let Self { storage, request, meter } = self;
        let Request { matrix, subproblem, budget, mut listed, .. } = request;
        // Packing is work too, though it visits no state.
        let given_up =
            |states| BatchResult { states: states + BITS as u64, solutions: None, stop: None };
        if storage.packed.pack(matrix, subproblem).is_none() || !storage.make_room(0, meter) {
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
            if let Some(listed) = &mut listed
                && found > 0
            {
                named += found * (request.depth + depth + 1);
                if named > MAX_LISTED {
                    return given_up(states);
                }
                let nodes = storage.blocks[depth].solutions();
                listed.extend(nodes.map(|node| storage.path(depth, node)));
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
