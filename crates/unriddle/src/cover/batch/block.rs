//! A block of nodes at one depth of a batch, stored word by word so that a node is a vector lane.

use super::pack::{BITS, Item, Packed, WORDS};
use crate::Stop;
use crate::cover::matrix::Matrix;
use crate::cover::simd::{LANES, Simd};
use crate::cover::storage::{contains, try_with_capacity};
use crate::run::set_bits;

/// A node's number in its block is a `u8`.
const NODES: usize = 256;
/// The vectors of nodes that are examined together, as a *group*.
const VECTORS: usize = 4;
const GROUP: usize = VECTORS * LANES;

/// A node's *key* has the branches of its branching item above that item's choice. The key of a
/// node with no open item is higher than any such, and has choice 0.
const CHOICE_BITS: u32 = BITS.ilog2();
const NONE_OPEN: u64 = (u32::MAX << CHOICE_BITS) as u64;

/// One word of every node.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Plane([u64; NODES]);

impl Plane {
    #[inline(always)]
    fn group(&self, group: usize) -> &[[u64; LANES]; VECTORS] {
        &self.0.as_chunks().0.as_chunks().0[group % (NODES / GROUP)]
    }

    #[inline(always)]
    fn group_mut(&mut self, group: usize) -> &mut [[u64; LANES]; VECTORS] {
        &mut self.0.as_chunks_mut().0.as_chunks_mut().0[group % (NODES / GROUP)]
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
    parents: [u8; NODES],
    options: [u16; NODES],
    /// The live options and the flags of the open items.
    live: Vec<Plane>,
    /// The options chosen since the root, if an item may take several.
    chosen: Vec<Plane>,
    /// The bits that are live in any node.
    union: [u64; WORDS],
    keys: Plane,
    /// The first `pending` are still to be taken.
    branches: Vec<Branches>,
    pending: usize,
}

impl Block {
    pub fn bytes(words: usize) -> usize {
        2 * size_of::<Self>() + words * (2 * size_of::<Plane>() + NODES * size_of::<Branches>())
    }

    pub fn new(words: usize) -> Result<Self, Stop> {
        let (mut live, mut branches) =
            (try_with_capacity(words)?, try_with_capacity(words * NODES)?);
        live.resize(words, Plane([0; NODES]));
        branches.resize(words * NODES, Branches::default());
        Ok(Self {
            len: 0,
            parents: [0; NODES],
            options: [0; NODES],
            live,
            chosen: try_with_capacity(words)?,
            union: [0; WORDS],
            keys: Plane([0; NODES]),
            branches,
            pending: 0,
        })
    }

    pub fn words(&self) -> usize {
        self.live.len()
    }

    pub fn has_branches(&self) -> bool {
        self.pending > 0
    }

    /// The mean number of branches that a node has yet to take.
    pub fn branching(&self) -> f32 {
        let pending = self.branches[..self.pending].iter();
        pending.map(|entry| entry.options.count_ones()).sum::<u32>() as f32 / self.len as f32
    }

    /// Makes this the block of the root alone.
    #[inline(always)]
    pub fn set_root(&mut self, packed: &Packed) {
        self.len = 1;
        self.live.iter_mut().zip(packed.root).for_each(|(plane, word)| plane.0[0] = word);
        self.union = packed.root;
        if packed.multiple {
            self.chosen.resize(self.words(), Plane([0; NODES]));
            self.chosen.iter_mut().for_each(|plane| plane.0[0] = 0);
        }
    }

    /// Fills this block with children of the nodes above, and says how many.
    #[inline(always)]
    pub fn descend_from(&mut self, above: &mut Self, packed: &Packed) -> usize {
        self.len = above.take_branches(&mut self.parents, &mut self.options);
        let (parents, options, len) = (&self.parents, &self.options, self.len.min(NODES));
        for (word, rows) in packed.rows[..packed.words].iter().enumerate() {
            let (live, old, mut union) = (&mut self.live[word].0, &above.live[word].0, 0);
            for node in 0..len {
                live[node] =
                    old[usize::from(parents[node])] & rows[usize::from(options[node]) % BITS];
                union |= live[node];
            }
            self.union[word] = union;
        }
        if packed.multiple {
            self.chosen.resize(self.live.len(), Plane([0; NODES]));
            for (word, choices) in packed.choices[..packed.words].iter().enumerate() {
                let (live, chosen) = (&mut self.live[word].0, &mut self.chosen[word].0);
                let old = &above.chosen[word].0;
                for node in 0..len {
                    let (parent, option) = (usize::from(parents[node]), usize::from(options[node]));
                    let own = u64::from(option / 64 == word) << (option % 64);
                    let earlier = if option / 64 < word { 0 } else { own.wrapping_sub(1) };
                    // The option is the first that the item takes, so no set is met twice.
                    live[node] &= !(choices[above.keys.0[parent] as usize % BITS] & earlier);
                    chosen[node] = old[parent] | own;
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
            let start = self.pending.saturating_sub((NODES - taken).min(64));
            let entries = &mut self.branches[start..self.pending];
            let mut unfinished = 0;
            for (index, entry) in entries.iter_mut().enumerate() {
                parents[(taken + index) % NODES] = entry.node;
                options[(taken + index) % NODES] =
                    entry.first_bit | entry.options.trailing_zeros() as u16;
                entry.options &= entry.options.wrapping_sub(1);
                unfinished |= u64::from(entry.options != 0) << (index % 64);
            }
            let mut kept = 0;
            for index in set_bits(unfinished) {
                entries[kept] = entries[index];
                kept += 1;
            }
            taken += entries.len();
            self.pending = start + kept;
        }
        taken
    }

    /// Finds each node's branching item and lists its branches. Returns the steps that it took.
    #[inline(always)]
    pub fn examine(&mut self, simd: impl Simd, matrix: &Matrix, packed: &mut Packed) -> usize {
        for group in 0..self.len.div_ceil(GROUP) {
            for item in &packed.capped {
                self.close_if_full(simd, item, group, packed);
            }
            self.find_keys(simd, group, packed);
        }

        // A node with no open item is a solution, and may still take any live option.
        let (keys, mut survivors, mut len) = (&self.keys.0[..self.len], [0; NODES], 0);
        for_each_kept(
            keys,
            |key| key >> CHOICE_BITS != 0,
            |node, _| {
                survivors[len % NODES] = node as u8;
                len += 1;
            },
        );
        let (mut pending, mut options) = (0, [0; NODES]);
        for word in 0..packed.words {
            let (live, choices) = (&self.live[word].0, &packed.choices[word]);
            for index in 0..len.min(NODES) {
                let node = usize::from(survivors[index]);
                options[index] = live[node] & choices[self.keys.0[node] as usize % BITS];
            }
            let (branches, first_bit, mut wanted) = (&mut self.branches[..], word as u16 * 64, 0);
            for_each_kept(
                &options[..len],
                |options| options != 0,
                |index, options| {
                    branches[pending] =
                        Branches { options, first_bit, node: survivors[index % NODES] };
                    pending += 1;
                    wanted |= options;
                },
            );
            packed.want_rows(matrix, word, wanted);
        }
        self.pending = pending;
        self.len.div_ceil(GROUP) * packed.terms.len()
    }

    /// The nodes that are solutions.
    #[inline(always)]
    pub fn solutions(&self) -> impl Iterator<Item = usize> {
        (0..self.len.min(NODES)).filter(|&node| self.keys.0[node] == NONE_OPEN)
    }

    /// A node's parent in the block above, and the bit of the option that leads from it.
    pub fn origin(&self, node: usize) -> (usize, usize) {
        (self.parents[node].into(), self.options[node].into())
    }

    #[inline(always)]
    fn close_if_full(&mut self, simd: impl Simd, item: &Item, group: usize, packed: &Packed) {
        let mut full = count(simd, &self.chosen, group, item, packed);
        for used in &mut full {
            *used = simd.negative(simd.sub(simd.splat(item.room - 1), *used));
        }
        for term in &packed.terms[item.terms.clone()] {
            let live = self.live[term.word].group_mut(group);
            for vector in 0..VECTORS {
                let closed = simd.and(full[vector], simd.splat(term.mask));
                live[vector] = simd.lanes(simd.and_not(closed, simd.load(&live[vector])));
            }
        }
    }

    #[inline(always)]
    fn find_keys(&mut self, simd: impl Simd, group: usize, packed: &Packed) {
        let (mut keys, shift) = ([simd.splat(NONE_OPEN); VECTORS], simd.splat(CHOICE_BITS.into()));
        for item in &packed.flagged {
            if !contains(&self.union, item.flag % BITS) {
                continue;
            }
            // Less the flag, the count is the branches. A covered item's count of 0 wraps round.
            let counts = count(simd, &self.live, group, item, packed);
            let offset = simd.splat(item.choice.wrapping_sub(1 << CHOICE_BITS));
            for vector in 0..VECTORS {
                let key = simd.add(simd.shift_left(counts[vector], shift), offset);
                keys[vector] = simd.min_low(keys[vector], key);
            }
        }
        for item in &packed.multiple_needs {
            let used = count(simd, &self.chosen, group, item, packed);
            let options = count(simd, &self.live, group, item, packed);
            for vector in 0..VECTORS {
                let after_next = simd.sub(simd.splat(item.need - 1), used[vector]);
                let branches = simd.sub(options[vector], after_next);
                let branches = simd.and_not(simd.negative(branches), branches);
                let key = simd.or(simd.shift_left(branches, shift), simd.splat(item.choice));
                // An item that needs no more has a key of all ones.
                keys[vector] = simd.min_low(keys[vector], simd.or(key, simd.negative(after_next)));
            }
        }
        for (vector, lanes) in self.keys.group_mut(group).iter_mut().enumerate() {
            *lanes = simd.lanes(keys[vector]);
        }
    }
}

/// Visits the values that pass a test. The tests go into a bitset first, so that no branch and no
/// address of a store waits for one.
#[inline(always)]
fn for_each_kept(values: &[u64], test: impl Fn(u64) -> bool, mut visit: impl FnMut(usize, u64)) {
    for (chunk, values) in values.chunks(64).enumerate() {
        let mut kept = 0;
        for (index, &value) in values.iter().enumerate() {
            kept |= u64::from(test(value)) << (index % 64);
        }
        for index in set_bits(kept) {
            visit(chunk * 64 + index, values[index]);
        }
    }
}

/// For each node of a group, how many members of its set are in an item's mask.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    sets: &[Plane],
    group: usize,
    item: &Item,
    packed: &Packed,
) -> [S::Vector; VECTORS] {
    let mut tallies = [simd.splat(0); VECTORS];
    for term in &packed.terms[item.terms.clone()] {
        let (words, mask) = (sets[term.word].group(group), simd.splat(term.mask));
        for vector in 0..VECTORS {
            tallies[vector] =
                simd.tally(tallies[vector], simd.and(simd.load(&words[vector]), mask));
        }
    }
    for tally in &mut tallies {
        *tally = simd.total(*tally);
    }
    tallies
}
