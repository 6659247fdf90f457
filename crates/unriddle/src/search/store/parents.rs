//! The parents of a breadth-first search: plain ids for the first states, then two bits a state.
//!
//! States are numbered as they are found and expanded in that order, so their parents never
//! decrease. Such a sequence fits in one bit string (Elias and Fano's unary code): state `n` sets
//! the bit at `n + parent + 1`, or at `n` if it is a start. No two states set the same bit, and
//! the one that state `n` has set is the one with `n` set bits before it.

use super::arena::Arena;
use super::growth::{NO_ID, reserve};
use crate::Stop;
use crate::run::{Meter, set_bits};

/// This many parents are kept as they are, which is quicker.
const PLAIN: u32 = 1 << 16;

struct Word {
    bits: u32,
    /// The number of set bits in earlier words.
    before: u32,
}

pub struct Parents {
    plain: Vec<u32>,
    /// The code of the later states, which it numbers from 0.
    words: Arena<Word>,
    /// How many states fit.
    room: usize,
}

impl Parents {
    pub fn new() -> Self {
        Self { plain: Vec::new(), words: Arena::new(), room: 0 }
    }

    /// Makes room for all ids below `states`.
    #[inline(always)]
    pub fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        if states <= self.room { Ok(()) } else { self.grow(states, meter) }
    }

    #[cold]
    fn grow(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        let missing = states.min(PLAIN as usize) - self.plain.len();
        reserve(&mut self.plain, missing, meter)?;
        if states <= PLAIN as usize {
            self.room = self.plain.capacity().min(PLAIN as usize);
            return Ok(());
        }
        let room = states.next_multiple_of(4096);
        self.words.reserve(room / 16 - self.words.len() as usize, meter)?;
        self.room = room;
        Ok(())
    }

    /// Records the next id, whose parent is [`NO_ID`] if it is a start.
    #[inline(always)]
    pub fn push(&mut self, id: u32, parent: u32) {
        let Some(number) = id.checked_sub(PLAIN) else { return self.plain.push(parent) };
        let bit = number + parent.wrapping_add(1);
        if self.words.len() <= bit / 32 {
            self.add_words(bit, number);
        }
        self.words[bit / 32].bits |= 1 << (bit % 32);
    }

    /// The parents of the first states, and how many of those fit.
    #[inline(always)]
    pub fn plain(&mut self) -> (&mut Vec<u32>, usize) {
        (&mut self.plain, self.room.min(PLAIN as usize))
    }

    fn add_words(&mut self, bit: u32, before: u32) {
        while self.words.len() <= bit / 32 {
            self.words.push(Word { bits: 0, before });
        }
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<u32> {
        match self.plain.get(id as usize) {
            Some(&parent) => Some(parent).filter(|&parent| parent != NO_ID),
            None => self.decode(id - PLAIN),
        }
    }

    fn decode(&self, number: u32) -> Option<u32> {
        let (mut low, mut high) = (0, self.words.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.words[middle].before <= number { low = middle } else { high = middle }
        }
        let word = &self.words[low];
        let bit = set_bits(word.bits).nth((number - word.before) as usize)? as u32;
        (low * 32 + bit - number).checked_sub(1)
    }
}
