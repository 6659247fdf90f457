//! Searching a small subtree at once, many nodes at a time.
//!
//! A walk spends most of its time on mispredicted branches. Where no hook is to see each step,
//! a *sweep* packs the options that are still live into a few words, and takes the subtree's nodes
//! in blocks, one node to a vector lane, with no branch that depends on a node.
//!
//! A sweep is all or nothing. It has a budget of states, and one that runs out leaves the subtree
//! to the walk. So limits and parts need know nothing of it.

mod block;
mod pace;
mod pack;

use super::OptionId;
use super::board::Board;
use super::isa::{Isa, Kernel, Simd};
use super::matrix::{Effort, Matrix, reserved};
use crate::Stop;
use crate::run::Meter;
use block::Block;
use pace::{Forecast, Pace};
use pack::{BITS, Packed};

/// The result of a sweep that was tried.
pub(super) struct Swept {
    pub states: u64,
    /// `None` if it gave up.
    pub solutions: Option<u64>,
    /// The limit that made it give up, if one did.
    pub stop: Option<Stop>,
}

/// A sweep that lists gives up when its solutions hold so many options.
const MOST_LISTED: usize = 1 << 16;

/// A sweep gives up after so many steps, however few its states, so that a stop wastes little.
const MOST_STEPS: usize = 1 << 22;

/// A node to sweep, which has a live option and is not dead.
pub(super) struct Request<'a> {
    pub matrix: &'a Matrix,
    pub board: &'a dyn Board,
    /// The number of options chosen.
    pub depth: usize,
    /// The most states that the sweep may visit.
    pub budget: u64,
    /// Takes the options that each solution adds to those chosen, unless they are only counted.
    pub listed: Option<&'a mut Vec<Vec<OptionId>>>,
}

/// Decides which subtrees to sweep, and keeps the storage.
pub(super) struct Sweeper {
    paces: Vec<Pace>,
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
        Self { paces: Vec::new(), storage: None, refused: false, isa: Isa::best() }
    }
}

impl Sweeper {
    const DEPTHS: usize = 256;

    /// Tries to find all the solutions below a node, unless that looks a poor bet.
    pub fn sweep(&mut self, mut request: Request<'_>, meter: &mut Meter) -> Option<Swept> {
        let live = request.board.live_count();
        if live > BITS || self.refused {
            return None;
        }
        self.paces.resize(Self::DEPTHS, Pace::default());
        let pace = &mut self.paces[request.depth % Self::DEPTHS];
        request.budget = request.budget.min(pace.budget(live)?);
        if self.storage.is_none() {
            self.storage = Storage::new(request.matrix, meter);
            self.refused = self.storage.is_none();
        }
        let swept = self.isa.run(Sweep { storage: self.storage.as_mut()?, request, meter });
        pace.learn(live, &swept);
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

struct Sweep<'a> {
    storage: &'a mut Storage,
    request: Request<'a>,
    meter: &'a mut Meter,
}

impl Kernel for Sweep<'_> {
    type Output = Swept;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Swept {
        let Self { storage, request, meter } = self;
        let Request { matrix, board, budget, mut listed, .. } = request;
        // Packing is work too, though it visits no state.
        let given_up = |states| Swept { states: states + BITS as u64, solutions: None, stop: None };
        if storage.packed.pack(matrix, board).is_none() || !storage.make_room(0, meter) {
            return given_up(0);
        }
        storage.blocks[0].plant(&storage.packed);
        let (mut depth, mut states, mut solutions, mut named) = (0, 0, 0, 0);
        let (mut effort, mut all_steps) = (Effort::default(), 0);
        let mut forecast = Some(Forecast::default());
        loop {
            let steps = storage.blocks[depth].examine(simd, matrix, &mut storage.packed);
            all_steps += steps;
            if let Err(stop) = effort.spend(steps, meter) {
                return Swept { stop: Some(stop), ..given_up(states) };
            }
            let found = storage.blocks[depth].solutions().count();
            solutions += found as u64;
            if let Some(listed) = &mut listed
                && found > 0
            {
                named += found * (request.depth + depth + 1);
                if named > MOST_LISTED {
                    return given_up(states);
                }
                let nodes = storage.blocks[depth].solutions();
                listed.extend(nodes.map(|node| storage.path(depth, node)));
            }
            if let Some(forecast) = &mut forecast
                && forecast.deepen(storage.blocks[depth].branching()) > budget as f32
            {
                return given_up(states);
            }
            while !storage.blocks[depth].has_branches() {
                forecast = None;
                if depth == 0 {
                    return Swept { states, solutions: Some(solutions), stop: None };
                }
                depth -= 1;
            }
            depth += 1;
            if !storage.make_room(depth, meter) {
                return given_up(states);
            }
            let (above, below) = storage.blocks.split_at_mut(depth);
            states += below[0].descend_from(&mut above[depth - 1], &storage.packed) as u64;
            if states > budget || all_steps > MOST_STEPS {
                return given_up(states);
            }
        }
    }
}

#[cfg(test)]
mod tests;
