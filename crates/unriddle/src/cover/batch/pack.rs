//! The problem that is left at a node, renumbered to fit a few words.
//!
//! Each live option gets a bit. So does each item that needs exactly one more option: its *flag*,
//! which is part of its mask. Choosing an option clears the masks of its items, flags and all, so
//! one popcount tells both whether such an item is open and how many options it has.

use std::ops::Range;

use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::{Matrix, Use};
use crate::cover::storage::{members, try_with_capacity};
use crate::cover::subproblem::{Needs, Residual};
use crate::run::set_bits;

pub(super) const WORDS: usize = 16;
pub(super) const BITS: usize = WORDS * 64;
/// The most classes of use, and the most uses, that are packed. They bound a batch's time.
const SLOTS: usize = 2048;
const USES: usize = 1 << 16;
const NO_SLOT: u16 = u16::MAX;

pub(super) type Set = [u64; WORDS];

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
    pub flag: usize,
    pub need: u64,
    pub room: u64,
}

/// A word of each of up to [`BITS`] sets.
pub(super) type Plane = [u64; BITS];

pub(super) struct Packed {
    pub words: usize,
    /// The root's options and flags.
    pub root: Set,
    /// For each word, by an option's bit: what is left after choosing the option. Many options are
    /// never chosen, so a row is made when it is first wanted.
    pub rows: Vec<Plane>,
    has_row: Set,
    /// For each word, by [`Item::choice`]: the options to branch on. Choice 0 is every option, for
    /// a node with no open item.
    pub choices: Vec<Plane>,
    pub terms: Vec<Term>,
    /// Items that need exactly one more option.
    pub flagged: Vec<Item>,
    /// Other items that are open, and items whose room of 2 or more could run out. Their uses are
    /// counted in a second set, of the options chosen.
    pub multiple_needs: Vec<Item>,
    pub capped: Vec<Item>,
    /// Whether an item may take several options, so that a branch must exclude those before it.
    pub multiple: bool,
    /// The slot of each class of use. A slot has the class, its flag if any, and its mask: at first
    /// the bits that use it, and in the end the bits that a use of it rules out.
    slots: Vec<u16>,
    classes: Vec<(u32, u16)>,
    masks: Vec<Set>,
    /// The option of each bit that is no flag.
    pub options: Vec<OptionId>,
}

impl Packed {
    fn capacities(matrix: &Matrix) -> (usize, usize) {
        let words = (matrix.options() + matrix.columns.len()).div_ceil(64).min(WORDS);
        (words, matrix.classes.len().min(SLOTS))
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        let (words, slots) = Self::capacities(matrix);
        let slot = size_of::<Set>() + 8 + 2 * (words * size_of::<Term>() + 2 * size_of::<Item>());
        2 * words * size_of::<Plane>() + slots * slot + 2 * matrix.classes.len() + 4 * BITS
    }

    pub fn new(matrix: &Matrix) -> Result<Self, Stop> {
        let (words, slots) = Self::capacities(matrix);
        let mut packed = Self {
            words: 0,
            root: [0; WORDS],
            rows: try_with_capacity(words)?,
            has_row: [0; WORDS],
            choices: try_with_capacity(words)?,
            terms: Vec::new(),
            flagged: Vec::new(),
            multiple_needs: Vec::new(),
            capped: Vec::new(),
            multiple: !matrix.exact,
            slots: try_with_capacity(matrix.classes.len())?,
            classes: try_with_capacity(slots)?,
            masks: try_with_capacity(slots)?,
            options: vec![OptionId(0); BITS],
        };
        packed.slots.resize(matrix.classes.len(), NO_SLOT);
        Ok(packed)
    }

    /// Packs the subproblem's node, in which each open item has a live option. `None` if it is too big.
    #[inline(always)]
    pub fn pack(&mut self, matrix: &Matrix, residual: Residual) -> Option<()> {
        for (class, _) in self.classes.drain(..) {
            self.slots[class as usize] = NO_SLOT;
        }
        self.masks.clear();
        self.has_row = [0; WORDS];
        self.number(matrix, residual)?;
        self.list_items(matrix, residual.needs)?;
        self.find_clashes(matrix, residual.needs);
        Some(())
    }

    /// Hands out the bits, and fills the mask of each class of use.
    #[inline(always)]
    fn number(&mut self, matrix: &Matrix, residual: Residual) -> Option<()> {
        let (needs, mut bits, mut used, mut options) = (residual.needs, 0, 0, [0; WORDS]);
        for option in members(residual.live).map(|option| OptionId(option as u32)) {
            let uses = matrix.uses_of(option);
            used += uses.len();
            if bits >= BITS || used > USES {
                return None;
            }
            let (word, own) = (bits / 64, 1 << (bits % 64));
            self.options[bits] = option;
            options[word] |= own;
            bits += 1;
            for used in uses {
                let mut slot = self.slots[used.class as usize];
                if slot == NO_SLOT {
                    slot = self.new_slot(*used, matrix, needs, &mut bits)?;
                }
                self.masks[usize::from(slot)][word] |= own;
            }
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

    /// Gives a slot to a use's class, and before that to its item.
    #[inline(always)]
    fn new_slot(
        &mut self,
        used: Use,
        matrix: &Matrix,
        needs: &Needs,
        bits: &mut usize,
    ) -> Option<u16> {
        for class in [used.item, used.class] {
            if self.slots[class as usize] != NO_SLOT {
                continue;
            }
            if self.masks.len() == SLOTS {
                return None;
            }
            let (item, slot) = (used.item as usize, self.masks.len());
            self.slots[class as usize] = slot as u16;
            self.classes.push((class, *bits as u16));
            self.masks.push([0; WORDS]);
            // Beside the item's first option, the flag seldom costs its mask a word.
            if needs.need[item] == 1 && needs.room(matrix, item) == 1 {
                *self.masks[slot].get_mut(*bits / 64)? |= 1 << (*bits % 64);
                *bits += 1;
            }
        }
        Some(self.slots[used.class as usize])
    }

    #[inline(always)]
    fn list_items(&mut self, matrix: &Matrix, needs: &Needs) -> Option<()> {
        self.terms.clear();
        for items in [&mut self.flagged, &mut self.multiple_needs, &mut self.capped] {
            items.clear();
        }
        // Ties go to the item declared first, as in the search.
        for (index, item) in members(&needs.open).enumerate() {
            let (slot, choice) = (usize::from(self.slots[item]), index + 1);
            let mask = self.masks.get(slot).filter(|_| choice < BITS)?;
            for (word, plane) in self.choices[..self.words].iter_mut().enumerate() {
                plane[choice] = mask[word] & plane[0];
            }
            let item = self.item(slot, choice, needs.need[item], needs.room(matrix, item));
            if item.room == 1 { &mut self.flagged } else { &mut self.multiple_needs }.push(item);
        }
        for slot in 0..if self.multiple { self.classes.len() } else { 0 } {
            let item = self.classes[slot].0 as usize;
            if item < matrix.columns.len() {
                let size: u32 = self.masks[slot].iter().map(|word| word.count_ones()).sum();
                let room = needs.room(matrix, item);
                if (2..size as i32).contains(&room) {
                    let item = self.item(slot, 0, 0, room);
                    self.capped.push(item);
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn item(&mut self, slot: usize, choice: usize, need: i32, room: i32) -> Item {
        let start = self.terms.len();
        for (word, &mask) in self.masks[slot][..self.words].iter().enumerate() {
            if mask != 0 {
                self.terms.push(Term { word, mask });
            }
        }
        let (terms, flag) = (start..self.terms.len(), self.classes[slot].1.into());
        Item { choice: choice as u64, terms, flag, need: need as u64, room: room as u64 }
    }

    /// Turns each mask into the bits that a use of its class rules out at once.
    #[inline(always)]
    fn find_clashes(&mut self, matrix: &Matrix, needs: &Needs) {
        let item_of = |class: u32| matrix.classes[class as usize] as usize;
        for (slot, &(class, _)) in self.classes.iter().enumerate() {
            let (item, colour) = (item_of(class), self.masks[slot]);
            if item != class as usize {
                unite(&mut self.masks[usize::from(self.slots[item])], &colour);
            } else if needs.room(matrix, item) > 1 {
                self.masks[slot] = [0; WORDS];
            }
        }
        // Where an item has been given its colour, the live options agree, and this leaves none.
        for (slot, &(class, _)) in self.classes.iter().enumerate() {
            if item_of(class) != class as usize {
                let all = self.masks[usize::from(self.slots[item_of(class)])];
                self.masks[slot] = std::array::from_fn(|word| all[word] ^ self.masks[slot][word]);
            }
        }
    }

    /// Sees that the options in one word of a set have their rows.
    #[inline(always)]
    pub fn want_rows(&mut self, matrix: &Matrix, word: usize, options: u64) {
        let new = options & !self.has_row[word];
        self.has_row[word] |= new;
        for bit in set_bits(new).map(|bit| (word * 64 + bit) % BITS) {
            let mut clashes = [0; WORDS];
            for used in matrix.uses_of(self.options[bit]) {
                unite(&mut clashes, &self.masks[usize::from(self.slots[used.class as usize])]);
            }
            for (word, plane) in self.rows[..self.words].iter_mut().enumerate() {
                plane[bit] = !clashes[word];
            }
            self.rows[word][bit] &= !(1 << (bit % 64));
        }
    }
}

#[inline(always)]
fn unite(set: &mut Set, other: &Set) {
    *set = std::array::from_fn(|word| set[word] | other[word]);
}
