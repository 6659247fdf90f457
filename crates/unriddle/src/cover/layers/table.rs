//! The keys of one layer, each with a value of a few words.

use crate::Stop;
use crate::cover::storage::{StepCounter, filled, reserved, try_with_capacity};
use crate::run::Meter;

/// Each further probe is a mispredicted branch, so the slots are kept sparse.
const SLOTS_PER_KEY: usize = 2;

/// Entries are numbered in the order of their coming. All storage is reserved from the meter.
#[derive(Default)]
pub(super) struct Table {
    keys: Vec<u64>,
    values: Vec<u64>,
    /// Open addressing: an entry's number plus 1, or 0.
    slots: Vec<u32>,
    pub len: usize,
    /// The words of a value. A count has its lowest first.
    limbs: usize,
    /// Whether some count has its top bit set, so that a sum might not fit.
    is_nearly_full: bool,
}

impl Table {
    pub fn bytes(&self) -> usize {
        (self.keys.capacity() + self.values.capacity()) * 8 + self.slots.capacity() * 4
    }

    #[inline(always)]
    pub fn key<const N: usize>(&self, entry: usize) -> &[u64; N] {
        &self.keys.as_chunks().0[entry]
    }

    #[inline(always)]
    pub fn value(&self, entry: usize) -> &[u64] {
        &self.values[entry * self.limbs..][..self.limbs]
    }

    #[inline(always)]
    pub fn value_mut(&mut self, entry: usize) -> &mut [u64] {
        &mut self.values[entry * self.limbs..][..self.limbs]
    }

    /// The words that a value needs if one of these counts is to be added to it.
    #[inline(always)]
    pub fn limbs_of_a_sum(&self) -> usize {
        self.limbs + usize::from(self.is_nearly_full)
    }

    /// The entry of a key, or else the slot that it would take.
    #[inline(always)]
    pub fn find<const N: usize>(&self, key: &[u64; N]) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash(key) & mask;
        loop {
            match (self.slots[slot] as usize).checked_sub(1) {
                None => return Err(slot),
                Some(entry) if self.key(entry) == key => return Ok(entry),
                Some(_) => slot = (slot + 1) & mask,
            }
        }
    }

    /// Reads what a search for the key would read first, with no branch that depends on it. Doing
    /// so for many keys in a row lets their misses of the cache overlap.
    #[inline(always)]
    pub fn touch<const N: usize>(&self, key: &[u64; N]) -> u64 {
        let Some(&slot) = self.slots.get(hash(key) & self.slots.len().wrapping_sub(1)) else {
            return 0;
        };
        let entry = (slot as usize).saturating_sub(1);
        self.keys.get(entry * N).unwrap_or(&0) ^ self.values.get(entry * self.limbs).unwrap_or(&0)
    }

    /// The entry of a key, and whether it is new, with a value of 0. The table must have room.
    #[inline(always)]
    pub fn insert<const N: usize>(&mut self, key: &[u64; N]) -> (usize, bool) {
        match self.find(key) {
            Ok(entry) => (entry, false),
            Err(slot) => {
                self.keys.extend_from_slice(key);
                self.len += 1;
                self.slots[slot] = self.len as u32;
                (self.len - 1, true)
            }
        }
    }

    /// Adds to an entry's count. Values must be as wide as a sum needs.
    #[inline(always)]
    pub fn add(&mut self, entry: usize, count: &[u64]) {
        let (mut carry, mut top) = (false, 0);
        for (index, limb) in self.value_mut(entry).iter_mut().enumerate() {
            (*limb, carry) = limb.carrying_add(count.get(index).copied().unwrap_or(0), carry);
            top = *limb;
        }
        self.is_nearly_full |= top >> 63 == 1;
    }

    /// Sees that there is room for another key, and for values of so many words. An empty table is
    /// made for `expected` keys. After a stop the table holds what it did.
    #[inline(always)]
    pub fn make_room<const N: usize>(
        &mut self,
        limbs: usize,
        expected: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if SLOTS_PER_KEY * self.len >= self.slots.len() {
            self.grow::<N>(expected, meter)?;
        }
        self.widen_to(limbs, meter)
    }

    #[inline(always)]
    pub fn widen_to(&mut self, limbs: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.is_nearly_full || limbs > self.limbs {
            return self.widen(limbs.max(self.limbs_of_a_sum()), meter);
        }
        Ok(())
    }

    #[cold]
    fn grow<const N: usize>(&mut self, expected: usize, meter: &mut Meter) -> Result<(), Stop> {
        let room = (2 * self.len).max(expected).next_power_of_two();
        if room > u32::MAX as usize {
            return Err(Stop::Memory);
        }
        let bytes = room * (4 * SLOTS_PER_KEY + 8 * (N + self.limbs));
        let grown = reserved(bytes, meter, |meter| {
            let (mut slots, mut work) =
                (filled(0, SLOTS_PER_KEY * room, meter)?, StepCounter::default());
            let mut keys = try_with_capacity(room * N)?;
            for (key, number) in self.keys.as_chunks::<N>().0.iter().zip(1..) {
                work.spend(8, meter)?;
                let mut slot = hash(key) & (SLOTS_PER_KEY * room - 1);
                while slots[slot] != 0 {
                    slot = (slot + 1) & (SLOTS_PER_KEY * room - 1);
                }
                slots[slot] = number;
                keys.extend_from_slice(key);
            }
            Ok(Self { keys, values: self.copied_values(room, self.limbs, meter)?, slots, ..*self })
        })?;
        meter.release(std::mem::replace(self, grown).bytes());
        Ok(())
    }

    #[cold]
    fn widen(&mut self, limbs: usize, meter: &mut Meter) -> Result<(), Stop> {
        let room = self.slots.len() / SLOTS_PER_KEY;
        let values =
            reserved(room * limbs * 8, meter, |meter| self.copied_values(room, limbs, meter))?;
        meter.release(std::mem::replace(&mut self.values, values).capacity() * 8);
        (self.limbs, self.is_nearly_full) = (limbs, false);
        Ok(())
    }

    fn copied_values(
        &self,
        room: usize,
        limbs: usize,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Stop> {
        let (mut values, mut work) = (filled(0, room * limbs, meter)?, StepCounter::default());
        for entry in 0..if self.limbs > 0 { self.len } else { 0 } {
            work.spend(limbs, meter)?;
            values[entry * limbs..][..self.limbs].copy_from_slice(self.value(entry));
        }
        Ok(values)
    }

    /// Frees the keys, and unless they are kept the values too.
    pub fn free(&mut self, keeps_values: bool, meter: &mut Meter) {
        let before = self.bytes();
        (self.keys, self.slots) = Default::default();
        if !keeps_values {
            self.values = Vec::new();
        }
        meter.release(before - self.bytes());
    }
}

/// Both halves of a product, so that each bit of the key bears on the low bits.
#[inline(always)]
fn hash<const N: usize>(key: &[u64; N]) -> usize {
    let mix = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    (key.iter().fold(0, mix).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 31) as usize
}
