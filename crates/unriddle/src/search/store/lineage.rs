//! The parents of a breadth-first search, in two bits a state.
//!
//! States are numbered as they are found and expanded in that order, so their parents never
//! decrease. Such a sequence fits in one bit string (Elias and Fano's unary code): state `id` sets
//! the bit at `id + parent + 1`, or at `id` if it is a start. No two states set the same bit, and
//! the one that state `id` has set is the one with `id` set bits before it.

use super::Arena;
use crate::Stop;
use crate::run::Meter;

struct Word {
    bits: u32,
    /// The number of set bits in earlier words.
    before: u32,
}

pub struct Lineage {
    words: Arena<Word>,
}

impl Lineage {
    pub fn new() -> Self {
        Self { words: Arena::new() }
    }

    /// Makes room for all ids below `states`.
    pub fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        let words = (2 * states).div_ceil(32);
        self.words.reserve(words.saturating_sub(self.words.len() as usize), meter)
    }

    /// Records the next id.
    #[inline(always)]
    pub fn push(&mut self, id: u32, parent: Option<u32>) {
        let bit = id + parent.map_or(0, |parent| parent + 1);
        while self.words.len() <= bit / 32 {
            self.words.push(Word { bits: 0, before: id });
        }
        self.words[bit / 32].bits |= 1 << (bit % 32);
    }

    pub fn parent(&self, id: u32) -> Option<u32> {
        let (mut low, mut high) = (0, self.words.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.words[middle].before <= id { low = middle } else { high = middle }
        }
        let word = &self.words[low];
        let without_lowest = |bits: u32, _| bits & (bits - 1);
        let bits = (word.before..id).fold(word.bits, without_lowest);
        (low * 32 + bits.trailing_zeros() - id).checked_sub(1)
    }
}
