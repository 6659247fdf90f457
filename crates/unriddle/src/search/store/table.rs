//! A hash table of ids, in four bytes a slot.
//!
//! A slot holds an id in its low bits and, in the bits that no id needs, a tag from the hash. Eight
//! slots are compared at once. A group fills from its start and overflows into the next.
//! A small table is [`sparse`] instead.

use super::sparse::{self, EMPTY};
use crate::Stop;
use crate::run::Meter;

const SLOTS: usize = 8;
/// Groups that are cleared between two looks at the limits.
const CLEARED_AT_ONCE: usize = 1 << 15;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Group([u32; SLOTS]);

impl Group {
    /// A bit for each slot that equals `value` under `mask`.
    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    fn matching(&self, mask: u32, value: u32) -> u32 {
        use std::arch::x86_64::*;
        // SAFETY: every x86-64 has SSE2, and any 32 bytes are two valid vectors.
        unsafe {
            let halves: [__m128i; 2] = std::mem::transmute(self.0);
            let (mask, value) = (_mm_set1_epi32(mask as i32), _mm_set1_epi32(value as i32));
            let [low, high] = halves.map(|half| _mm_cmpeq_epi32(_mm_and_si128(half, mask), value));
            _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(low, high), _mm_setzero_si128()))
                as u32
        }
    }

    #[inline(always)]
    #[cfg(not(target_arch = "x86_64"))]
    fn matching(&self, mask: u32, value: u32) -> u32 {
        self.matching_portably(mask, value)
    }

    #[inline(always)]
    #[cfg(any(test, not(target_arch = "x86_64")))]
    fn matching_portably(&self, mask: u32, value: u32) -> u32 {
        (0..SLOTS).map(|slot| u32::from(self.0[slot] & mask == value) << slot).sum()
    }
}

/// The empty slot at which a probe ended.
#[derive(Clone, Copy)]
pub struct Vacancy {
    slot: u32,
    pub(super) hash: u32,
}

#[derive(Default)]
pub struct Table {
    /// One of these two is empty.
    pub(super) sparse: Vec<u32>,
    groups: Vec<Group>,
    /// The number of groups once all have been cleared.
    size: usize,
    /// Ids take this many low bits of a slot.
    id_bits: u32,
}

impl Table {
    /// How many ids fit. Four fifths of the slots keep probes short.
    pub fn room(&self) -> usize {
        sparse::room(self.sparse.len()) + self.size * SLOTS * 4 / 5
    }

    /// Forgets everything, and takes memory for more than `needed` ids. The old block is freed first, so the
    /// two are never held together. [`Table::clear_rest`] must follow.
    pub fn reallocate(&mut self, needed: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.release(self.size * size_of::<Group>() + self.sparse.len() * size_of::<u32>());
        *self = Self::default();
        if let Some(slots) = sparse::SIZES.into_iter().find(|&slots| sparse::room(slots) > needed) {
            meter.grow(&mut self.sparse, slots)?;
            self.sparse.resize(slots, EMPTY);
            return Ok(());
        }
        // Small tables grow fast, to save time, and large ones slowly, to save memory.
        let room = match needed {
            ..0x4_0000 => needed.max(0x8000) * 4,
            0x4_0000..0x20_0000 => needed * 2,
            _ => needed + needed / 2,
        };
        // A slot's number must fit in a `Vacancy`.
        let size = (room * 5 / 4 + 1).min(u32::MAX as usize).div_ceil(SLOTS);
        meter.grow(&mut self.groups, size)?;
        self.size = size;
        self.id_bits = (self.room().ilog2() + 1).min(31);
        Ok(())
    }

    pub fn clear_rest(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while self.groups.len() < self.size {
            let cleared = self.size.min(self.groups.len() + CLEARED_AT_ONCE);
            self.groups.resize(cleared, Group([EMPTY; SLOTS]));
            if cleared < self.size {
                meter.poll()?;
            }
        }
        Ok(())
    }

    /// Scales the hash to the number of groups, which need not be a power of two. That uses its
    /// high bits, and the tag its low ones.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.groups.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        let _group = self.groups.as_ptr().wrapping_add(self.home(hash));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch accepts any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_group.cast());
        }
    }

    /// The id with this hash that `is_it` accepts, or else the place for a new one.
    #[inline(always)]
    pub fn probe(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        if self.is_sparse() {
            let vacancy = |slot| Vacancy { slot: slot as u32, hash };
            return sparse::probe(&self.sparse, hash, is_it).map_err(vacancy);
        }
        let (tag, tag_mask) = (hash << self.id_bits, u32::MAX << self.id_bits);
        let mut number = self.home(hash);
        loop {
            let group = &self.groups[number];
            let empty = group.matching(u32::MAX, EMPTY);
            let mut tagged = group.matching(tag_mask, tag) & !empty;
            while tagged != 0 {
                let id = (group.0[tagged.trailing_zeros() as usize % SLOTS] & !tag_mask) - 1;
                if is_it(id) {
                    return Ok(id);
                }
                tagged &= tagged - 1;
            }
            if empty != 0 {
                return Err(Vacancy {
                    slot: (number * SLOTS) as u32 + empty.trailing_zeros(),
                    hash,
                });
            }
            number = if number + 1 == self.groups.len() { 0 } else { number + 1 };
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, id: u32) {
        let (slot, hash) = (vacancy.slot as usize, vacancy.hash);
        match self.sparse.get_mut(slot) {
            Some(slot) => *slot = sparse::filled(hash, id),
            None => self.groups[slot / SLOTS].0[slot % SLOTS] = hash << self.id_bits | (id + 1),
        }
    }

    #[inline(always)]
    fn is_sparse(&self) -> bool {
        !self.sparse.is_empty()
    }

    /// Adds the ids from `first` on, which have these hashes and are known to be new.
    pub fn insert_distinct(&mut self, first: u32, hashes: &[u32]) {
        for (id, &hash) in (first..).zip(hashes) {
            if let Err(vacancy) = self.probe(hash, |_| false) {
                self.fill(vacancy, id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn vector_and_portable_matching_agree(slots: [u32; 8], low in 0..32u32, pick in 0..8usize) {
            let (group, mask) = (super::Group(slots), u32::MAX << low);
            let value = slots[pick] & mask;
            prop_assert_eq!(group.matching(mask, value), group.matching_portably(mask, value));
        }
    }
}
