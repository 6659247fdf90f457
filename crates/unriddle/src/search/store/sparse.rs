//! The slots of a table that fits in the processor's caches.
//!
//! Most of them are empty, and they are probed one at a time. That answers sooner than comparing a
//! group, whose load would also wait for a store to any of its slots. A slot holds an id, counted
//! from 1, in its low half, and the low half of the hash in its high half.

/// The numbers of slots.
pub const SIZES: [usize; 5] = [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << ID_BITS];
pub const EMPTY: u32 = 0;
const ID_BITS: u32 = 16;

/// How many ids fit.
pub const fn room(slots: usize) -> usize {
    slots * 3 / 8
}

/// The id with this hash that `is_it` accepts, or else the slot for a new one.
#[inline(always)]
pub fn probe(slots: &[u32], hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
    let mut slot = (hash >> ID_BITS) as usize;
    loop {
        slot &= slots.len() - 1;
        if slots[slot] == EMPTY {
            return Err(slot);
        }
        let untagged = slots[slot] ^ hash << ID_BITS;
        if untagged >> ID_BITS == 0 && is_it(untagged - 1) {
            return Ok(untagged - 1);
        }
        slot += 1;
    }
}

/// What a slot holds for an id.
#[inline(always)]
pub fn filled(hash: u32, id: u32) -> u32 {
    hash << ID_BITS | (id + 1)
}

/// Forgets the ids from `first` on. They came last, so no earlier id's probe passes over them.
pub fn truncate(slots: &mut [u32], first: u32) {
    for slot in slots {
        *slot = if *slot & ((1 << ID_BITS) - 1) > first { EMPTY } else { *slot };
    }
}
