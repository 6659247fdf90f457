//! A block of nodes at one depth of a sweep, stored word by word so that a node is a vector lane.
//!
//! The loops over lanes have fixed lengths and no branches, which lets the compiler vectorise
//! them. Their arithmetic is `wrapping` only so that builds with overflow checks do the same.

use super::pack::{BITS, Item, Packed};
use crate::Stop;
use crate::cover::matrix::with_room;

/// A node's number in its block is a `u8`.
const NODES: usize = 256;
/// The nodes that are examined together.
const LANES: usize = 32;

/// A node's *key* has the branches of its scarcest item above that item's choice. The key of a
/// node with no open item is higher than any such, and has choice 0.
const CHOICE_BITS: u32 = BITS.ilog2();
const NONE_OPEN: u32 = u32::MAX << CHOICE_BITS;

/// One word of every node.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Plane([u64; NODES]);

impl Plane {
    #[inline(always)]
    fn group(&self, group: usize) -> &[u64; LANES] {
        &self.0.as_chunks().0[group]
    }
}

/// Options of one word that a node has yet to branch on.
#[derive(Clone, Copy, Default)]
struct Branches {
    options: u64,
    first_bit: u16,
    node: u8,
}

pub(super) struct Block {
    len: usize,
    /// The live options and the flags of the open items.
    live: Vec<Plane>,
    /// The options chosen since the root, if an item may take several.
    chosen: Vec<Plane>,
    keys: [u32; NODES],
    /// The first `pending` are still to be taken.
    branches: Vec<Branches>,
    pending: usize,
}

impl Block {
    pub fn bytes(words: usize) -> usize {
        2 * size_of::<Self>() + words * (2 * size_of::<Plane>() + NODES * size_of::<Branches>())
    }

    pub fn new(words: usize) -> Result<Self, Stop> {
        let (mut live, mut branches) = (with_room(words)?, with_room(words * NODES)?);
        live.resize(words, Plane([0; NODES]));
        branches.resize(words * NODES, Branches::default());
        Ok(Self { len: 0, live, chosen: with_room(words)?, keys: [0; NODES], branches, pending: 0 })
    }

    pub fn words(&self) -> usize {
        self.live.len()
    }

    pub fn has_branches(&self) -> bool {
        self.pending > 0
    }

    /// Makes this the block of the root alone.
    #[inline(always)]
    pub fn plant(&mut self, packed: &Packed) {
        self.len = 1;
        self.live.iter_mut().zip(packed.root).for_each(|(plane, word)| plane.0[0] = word);
        if packed.multiple {
            self.chosen.resize(self.words(), Plane([0; NODES]));
            self.chosen.iter_mut().for_each(|plane| plane.0[0] = 0);
        }
    }

    /// Fills this block with children of the nodes above, and says how many.
    #[inline(always)]
    pub fn descend_from(&mut self, above: &mut Self, packed: &Packed) -> usize {
        let (mut parents, mut options) = ([0; NODES], [0; NODES]);
        self.len = above.take_branches(&mut parents, &mut options);
        let (parents, options) = (&parents[..self.len], &options[..self.len]);
        for (word, rows) in packed.rows[..packed.words].iter().enumerate() {
            let (live, old) = (&mut self.live[word].0, &above.live[word].0);
            for ((live, &parent), &option) in live.iter_mut().zip(parents).zip(options) {
                *live = old[usize::from(parent)] & rows[usize::from(option) % BITS];
            }
        }
        if packed.multiple {
            self.chosen.resize(self.words(), Plane([0; NODES]));
            for (word, choices) in packed.choices[..packed.words].iter().enumerate() {
                let nodes = self.live[word].0.iter_mut().zip(&mut self.chosen[word].0);
                for (((live, chosen), &parent), &option) in nodes.zip(parents).zip(options) {
                    let (parent, option) = (usize::from(parent), usize::from(option));
                    let own = u64::from(option / 64 == word) << (option % 64);
                    let earlier = if option / 64 < word { 0 } else { own.wrapping_sub(1) };
                    // The option is the first that the item takes, so no set is met twice.
                    *live &= !(choices[above.keys[parent] as usize % BITS] & earlier);
                    *chosen = above.chosen[word].0[parent] | own;
                }
            }
        }
        self.len
    }

    /// Takes up to a block of pending branches: in each pass, the lowest option of each entry.
    #[inline(always)]
    fn take_branches(&mut self, parents: &mut [u8; NODES], options: &mut [u16; NODES]) -> usize {
        let mut taken = 0;
        while self.pending > 0 && taken < NODES {
            let start = self.pending.saturating_sub(NODES - taken);
            let entries = &mut self.branches[start..self.pending];
            let mut kept = 0;
            for index in 0..entries.len() {
                let mut entry = entries[index];
                parents[(taken + index) % NODES] = entry.node;
                options[(taken + index) % NODES] =
                    entry.first_bit | entry.options.trailing_zeros() as u16;
                entry.options &= entry.options.wrapping_sub(1);
                entries[kept] = entry;
                kept += usize::from(entry.options != 0);
            }
            taken += entries.len();
            self.pending = start + kept;
        }
        taken
    }

    /// Finds each node's scarcest item and lists its branches. Returns the number of solutions.
    #[inline(always)]
    pub fn examine(&mut self, packed: &Packed) -> u64 {
        for group in 0..self.len.div_ceil(LANES) {
            for item in &packed.capped {
                self.close_if_full(item, group, packed);
            }
            self.keys.as_chunks_mut().0[group] = self.scarcest(group, packed);
        }

        // A node with no open item is a solution, and may still take any live option.
        let (mut survivors, mut len, mut solutions) = ([0; NODES], 0, 0_u64);
        for (node, &key) in self.keys[..self.len].iter().enumerate() {
            solutions = solutions.wrapping_add(u64::from(key == NONE_OPEN));
            survivors[len % NODES] = node as u8;
            len += usize::from(key >> CHOICE_BITS != 0);
        }
        let mut pending = 0;
        for (word, choices) in packed.choices[..packed.words].iter().enumerate() {
            let (live, first_bit) = (&self.live[word].0, word as u16 * 64);
            for &node in &survivors[..len] {
                let choice = self.keys[usize::from(node)] as usize % BITS;
                let options = live[usize::from(node)] & choices[choice];
                self.branches[pending] = Branches { options, first_bit, node };
                pending += usize::from(options != 0);
            }
        }
        self.pending = pending;
        solutions
    }

    #[inline(always)]
    fn close_if_full(&mut self, item: &Item, group: usize, packed: &Packed) {
        let used = count(&self.chosen, group, item, packed);
        for term in &packed.terms[item.terms.clone()] {
            let live = &mut self.live[term.word].0.as_chunks_mut::<LANES>().0[group];
            for lane in 0..LANES {
                live[lane] &= if used[lane] == item.room { !term.mask } else { u64::MAX };
            }
        }
    }

    #[inline(always)]
    fn scarcest(&self, group: usize, packed: &Packed) -> [u32; LANES] {
        let mut keys = [u64::from(NONE_OPEN); LANES];
        for item in &packed.flagged {
            // Less the flag, the count is the branches. A covered item's count of 0 wraps round.
            let counts = count(&self.live, group, item, packed);
            let offset = item.choice.wrapping_sub(1 << CHOICE_BITS);
            for lane in 0..LANES {
                keys[lane] = keys[lane].min((counts[lane] << CHOICE_BITS).wrapping_add(offset));
            }
        }
        for item in &packed.needy {
            let used = count(&self.chosen, group, item, packed);
            let options = count(&self.live, group, item, packed);
            for lane in 0..LANES {
                let need = item.need.wrapping_sub(used[lane] as i64);
                let branches = (options[lane] as i64).wrapping_add(1).wrapping_sub(need).max(0);
                let key = (branches as u64) << CHOICE_BITS | item.choice;
                keys[lane] = keys[lane].min(if need > 0 { key } else { u64::MAX });
            }
        }
        let mut narrow = [0; LANES];
        for lane in 0..LANES {
            narrow[lane] = keys[lane] as u32;
        }
        narrow
    }
}

/// For each node of a group, how many members of its set are in an item's mask.
#[inline(always)]
fn count(sets: &[Plane], group: usize, item: &Item, packed: &Packed) -> [u64; LANES] {
    let mut counts = [0_u64; LANES];
    for term in &packed.terms[item.terms.clone()] {
        let words = sets[term.word].group(group);
        for lane in 0..LANES {
            let shared = (words[lane] & term.mask).count_ones();
            counts[lane] = counts[lane].wrapping_add(shared.into());
        }
    }
    counts
}
