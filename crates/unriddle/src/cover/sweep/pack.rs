//! The problem that is left at a node, renumbered to fit a few words.
//!
//! Each live option gets a bit. So does each item that needs exactly one more option: its *flag*,
//! which is part of its mask. Choosing an option clears the masks of its items, flags and all, so
//! one popcount tells both whether such an item is open and how many options it has.

use std::ops::Range;

use crate::Stop;
use crate::cover::OptionId;
use crate::cover::board::Board;
use crate::cover::matrix::{Matrix, insert, members, with_room};

pub(super) const WORDS: usize = 16;
pub(super) const BITS: usize = WORDS * 64;
/// The most classes of use, and the most uses, that are packed. They bound a sweep's time.
const SLOTS: usize = 4096;
const USES: usize = 1 << 15;
const NO_SLOT: u16 = u16::MAX;

type Set = [u64; WORDS];

/// A word of an item's mask that is not zero.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub word: usize,
    pub mask: u64,
}

/// An item that the nodes must look at.
pub(super) struct Item {
    /// Its place in [`Packed::choices`].
    pub choice: u64,
    pub terms: Range<usize>,
    pub need: i64,
    pub room: u64,
}

/// A word of each of up to [`BITS`] sets.
pub(super) type Plane = [u64; BITS];

pub(super) struct Packed {
    pub words: usize,
    /// The root's options and flags.
    pub root: Set,
    /// For each word, by an option's bit: what is left after choosing the option.
    pub rows: Vec<Plane>,
    /// For each word, by [`Item::choice`]: the options to branch on. Choice 0 is every option, for
    /// a node with no open item.
    pub choices: Vec<Plane>,
    pub terms: Vec<Term>,
    /// Items that need exactly one more option.
    pub flagged: Vec<Item>,
    /// Other items that are open, and items whose room of 2 or more could run out. Their uses are
    /// counted in a second set, of the options chosen.
    pub needy: Vec<Item>,
    pub capped: Vec<Item>,
    /// Whether an item may take several options, so that a branch must exclude those before it.
    pub multiple: bool,
    /// The slot of each class of use, and for each slot its class and the bits that use it.
    slots: Vec<u16>,
    classes: Vec<u32>,
    masks: Vec<Set>,
    /// Each live option's bit and the end of its slots in `uses`.
    options: Vec<(u16, u16)>,
    uses: Vec<u16>,
}

impl Packed {
    fn capacities(matrix: &Matrix) -> (usize, usize) {
        let words = (matrix.options() + matrix.columns.len()).div_ceil(64).min(WORDS);
        (words, matrix.classes.len().min(SLOTS))
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        let (words, slots) = Self::capacities(matrix);
        let slot = size_of::<Set>() + 4 + 2 * (words * size_of::<Term>() + 2 * size_of::<Item>());
        2 * words * size_of::<Plane>()
            + slots * slot
            + 2 * (matrix.classes.len() + matrix.uses.len().min(USES))
            + 4 * BITS
    }

    pub fn new(matrix: &Matrix) -> Result<Self, Stop> {
        let (words, slots) = Self::capacities(matrix);
        let mut packed = Self {
            words: 0,
            root: [0; WORDS],
            rows: with_room(words)?,
            choices: with_room(words)?,
            terms: Vec::new(),
            flagged: Vec::new(),
            needy: Vec::new(),
            capped: Vec::new(),
            multiple: false,
            slots: with_room(matrix.classes.len())?,
            classes: with_room(slots)?,
            masks: with_room(slots)?,
            options: with_room(BITS)?,
            uses: with_room(matrix.uses.len().min(USES))?,
        };
        packed.slots.resize(matrix.classes.len(), NO_SLOT);
        Ok(packed)
    }

    /// Packs the board's node, in which each open item has a live option. Says whether it fits.
    #[inline(always)]
    pub fn pack(&mut self, matrix: &Matrix, board: &dyn Board) -> bool {
        let fits = self.number(matrix, board).is_some() && self.list_items(matrix, board);
        if fits {
            self.make_rows(matrix, board);
        }
        for class in self.classes.drain(..) {
            self.slots[class as usize] = NO_SLOT;
        }
        fits
    }

    /// Hands out the bits, and fills the mask of each class of use.
    #[inline(always)]
    fn number(&mut self, matrix: &Matrix, board: &dyn Board) -> Option<()> {
        let (needs, mut bits) = (board.needs(), 0);
        self.masks.clear();
        self.options.clear();
        self.uses.clear();
        let mut options = [0; WORDS];
        for option in members(board.live()) {
            let uses = matrix.uses_of(OptionId::new(option));
            if bits >= BITS || self.uses.len() + uses.len() > USES {
                return None;
            }
            let bit = bits;
            bits += 1;
            insert(&mut options, bit);
            for used in uses {
                let item = used.item as usize;
                // An item with no room has been given its colour, and the live options agree.
                let room = needs.room(matrix, item);
                if room <= 0 {
                    continue;
                }
                if self.slots[item] == NO_SLOT && room == 1 && needs.need[item] == 1 {
                    // Beside the item's first option, the flag seldom costs its mask a word.
                    self.mark(used.item, Some(bits).filter(|&flag| flag < BITS)?)?;
                    bits += 1;
                }
                let mut slot = self.mark(used.item, bit)?;
                if used.is_coloured() {
                    slot = self.mark(used.class, bit)?;
                }
                self.uses.push(slot);
            }
            self.options.push((bit as u16, self.uses.len() as u16));
        }
        self.words = bits.div_ceil(64);
        if self.rows.len() < self.words {
            self.rows.resize(self.words, [0; BITS]);
            self.choices.resize(self.words, [0; BITS]);
        }
        for (word, plane) in self.choices[..self.words].iter_mut().enumerate() {
            plane[0] = options[word];
            self.root[word] = u64::MAX >> (64 - (bits - word * 64).min(64));
        }
        Some(())
    }

    /// Adds a bit to the mask of a class, and gives the class's slot.
    #[inline(always)]
    fn mark(&mut self, class: u32, bit: usize) -> Option<u16> {
        let slot = &mut self.slots[class as usize];
        if *slot == NO_SLOT {
            if self.masks.len() == SLOTS {
                return None;
            }
            *slot = self.masks.len() as u16;
            self.masks.push([0; WORDS]);
            self.classes.push(class);
        }
        insert(&mut self.masks[usize::from(*slot)], bit % BITS);
        Some(*slot)
    }

    #[inline(always)]
    fn list_items(&mut self, matrix: &Matrix, board: &dyn Board) -> bool {
        let needs = board.needs();
        self.terms.clear();
        for items in [&mut self.flagged, &mut self.needy, &mut self.capped] {
            items.clear();
        }
        // Ties go to the item declared first, as in the walk.
        let mut choice = 0;
        for item in members(&needs.open) {
            choice += 1;
            if choice == BITS || self.slots[item] == NO_SLOT {
                return false;
            }
            let mask = self.masks[usize::from(self.slots[item])];
            for (plane, mask) in self.choices[..self.words].iter_mut().zip(mask) {
                plane[choice] = mask & plane[0];
            }
            let (need, room) = (needs.need[item], needs.room(matrix, item));
            let item = self.item(&mask, choice, need, room);
            if room == 1 { &mut self.flagged } else { &mut self.needy }.push(item);
        }
        if matrix.exact {
            self.multiple = false;
            return true;
        }
        for slot in 0..self.classes.len() {
            let (item, mask) = (self.classes[slot] as usize, self.masks[slot]);
            if item < matrix.columns.len() {
                let room = needs.room(matrix, item);
                if room > 1 && mask.iter().map(|word| word.count_ones() as i32).sum::<i32>() > room
                {
                    let item = self.item(&mask, 0, 0, room);
                    self.capped.push(item);
                }
            }
        }
        self.multiple = true;
        true
    }

    #[inline(always)]
    fn item(&mut self, mask: &Set, choice: usize, need: i32, room: i32) -> Item {
        let start = self.terms.len();
        let words = mask[..self.words].iter().enumerate().filter(|&(_, &mask)| mask != 0);
        self.terms.extend(words.map(|(word, &mask)| Term { word, mask }));
        let terms = start..self.terms.len();
        Item { choice: choice as u64, terms, need: need.into(), room: room as u64 }
    }

    #[inline(always)]
    fn make_rows(&mut self, matrix: &Matrix, board: &dyn Board) {
        // Each mask becomes what a use of its class rules out at once.
        for (slot, &class) in self.classes.iter().enumerate() {
            let item = matrix.classes[class as usize];
            if item != class {
                let all = self.masks[usize::from(self.slots[item as usize])];
                self.masks[slot].iter_mut().zip(all).for_each(|(same, all)| *same ^= all);
            } else if board.needs().room(matrix, item as usize) > 1 {
                self.masks[slot] = [0; WORDS];
            }
        }
        let mut start = 0;
        for &(bit, end) in &self.options {
            let (bit, end) = (usize::from(bit) % BITS, usize::from(end));
            let mut clashes = [0; WORDS];
            for &slot in &self.uses[start..end] {
                let mask = &self.masks[usize::from(slot)];
                clashes.iter_mut().zip(mask).for_each(|(clashes, mask)| *clashes |= mask);
            }
            for (plane, clashes) in self.rows[..self.words].iter_mut().zip(clashes) {
                plane[bit] = !clashes;
            }
            self.rows[bit / 64][bit] &= !(1 << (bit % 64));
            start = end;
        }
    }
}
