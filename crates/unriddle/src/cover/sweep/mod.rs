//! Counting a small subtree at once, many nodes at a time.
//!
//! A walk spends most of its time on mispredicted branches. A count needs no order and no path, so
//! a *sweep* packs the options that are still live into a few words, and takes the subtree's nodes
//! in blocks, one node to a vector lane, with no branch that depends on a node.
//!
//! A sweep is all or nothing. It has a budget of states, and one that runs out leaves the subtree
//! to the walk. So limits and parts need know nothing of it.

mod block;
mod pack;

use super::board::Board;
use super::isa::Isa;
use super::matrix::Matrix;
use crate::run::Meter;
use block::Block;
use pack::{BITS, Packed};

/// The result of a sweep that was tried.
pub(super) struct Swept {
    pub states: u64,
    /// `None` if it gave up.
    pub solutions: Option<u64>,
}

/// Decides which subtrees to sweep, and keeps the storage.
pub(super) struct Sweeper {
    /// At each depth of the walk, the most live options with which a sweep is tried. It falls
    /// after a sweep that was too large, and creeps up again.
    reach: Vec<f32>,
    storage: Option<Storage>,
    /// The memory limit has no room for sweeps.
    refused: bool,
    isa: Isa,
}

struct Storage {
    packed: Packed,
    /// A block for each depth below the subtree's root.
    blocks: Vec<Block>,
    bytes: usize,
}

impl Default for Sweeper {
    fn default() -> Self {
        Self { reach: Vec::new(), storage: None, refused: false, isa: Isa::best() }
    }
}

impl Sweeper {
    const DEPTHS: usize = 256;
    const CREEP: f32 = 1.01;
    const BUDGET_IN_TARGETS: u64 = 8;

    /// The states that a sweep should have: enough to pay for packing, and so few that its nodes
    /// are not much narrower than its root.
    fn target(words: usize) -> u64 {
        ((1 << 17) / (words * words) as u64).max(1 << 12)
    }

    /// Tries to count the solutions below a node that is not dead, unless it looks too large.
    pub fn sweep(
        &mut self,
        matrix: &Matrix,
        board: &dyn Board,
        depth: usize,
        meter: &mut Meter,
        last_state: u64,
    ) -> Option<Swept> {
        let live = board.live_count();
        if live > BITS || self.refused {
            return None;
        }
        self.reach.resize(Self::DEPTHS, BITS as f32);
        let reach = &mut self.reach[depth % Self::DEPTHS];
        if live as f32 > *reach {
            *reach *= Self::CREEP;
            return None;
        }
        if self.storage.is_none() {
            self.storage = Storage::new(matrix, meter);
            self.refused = self.storage.is_none();
        }
        let storage = self.storage.as_mut()?;
        let target = Self::target(live.div_ceil(64));
        let mut budget = target * Self::BUDGET_IN_TARGETS;
        if last_state != u64::MAX {
            budget = budget.min(last_state.saturating_sub(meter.stats().states + 1));
        }
        let swept = self.isa.run(
            #[inline(always)]
            || storage.sweep(matrix, board, budget, meter),
        );
        if swept.solutions.is_none() {
            *reach = (live as f32 * 0.7).max(1.0);
        } else if swept.states > target {
            *reach = live as f32 * 0.95;
        }
        Some(swept)
    }

    pub fn free(&mut self, meter: &mut Meter) {
        meter.release(self.storage.take().map_or(0, |storage| storage.bytes));
        self.refused = false;
    }
}

impl Storage {
    fn new(matrix: &Matrix, meter: &mut Meter) -> Option<Self> {
        let bytes = Packed::bytes(matrix);
        let packed = super::matrix::reserved(bytes, meter, |_| Packed::new(matrix)).ok()?;
        Some(Self { packed, blocks: Vec::new(), bytes })
    }

    #[inline(always)]
    fn sweep(
        &mut self,
        matrix: &Matrix,
        board: &dyn Board,
        budget: u64,
        meter: &mut Meter,
    ) -> Swept {
        // Packing is work too, though it visits no state.
        let given_up = |states| Swept { states: states + BITS as u64, solutions: None };
        if !self.packed.pack(matrix, board) || !self.make_room(0, meter) {
            return given_up(0);
        }
        self.blocks[0].plant(&self.packed);
        let mut solutions = self.blocks[0].examine(&self.packed);
        let (mut depth, mut states) = (0, 0);
        loop {
            while !self.blocks[depth].has_branches() {
                if depth == 0 {
                    return Swept { states, solutions: Some(solutions) };
                }
                depth -= 1;
            }
            depth += 1;
            if !self.make_room(depth, meter) {
                return given_up(states);
            }
            let (above, below) = self.blocks.split_at_mut(depth);
            states += below[0].descend_from(&mut above[depth - 1], &self.packed) as u64;
            if states > budget {
                return given_up(states);
            }
            solutions += below[0].examine(&self.packed);
        }
    }

    /// Sees that the block at a depth is wide enough, if memory allows.
    #[inline(always)]
    fn make_room(&mut self, depth: usize, meter: &mut Meter) -> bool {
        if self.blocks.get(depth).is_some_and(|block| block.words() >= self.packed.words) {
            return true;
        }
        let bytes = Block::bytes(self.packed.words);
        let Ok(block) = super::matrix::reserved(bytes, meter, |_| Block::new(self.packed.words))
        else {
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
