//! Sorted keys, stored as their differences.
//!
//! A difference takes one byte for each seven bits. The number of zeros at the low end of its first
//! byte tells how many more follow, so it is read with one load and no branch. A first byte of zero
//! is followed by a difference of more than 56 bits, in full.

use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::key::BucketKey;
use crate::Stop;
use crate::run::Meter;

/// The keys from one entry of a run's index to the next.
pub(super) const BLOCK: usize = 128;
/// Whole words are loaded and stored, so this many bytes follow the last difference.
const PADDING: usize = 8;
/// What a run takes beside its blocks: its own fields, their place in a list, and the allocator's share.
pub(super) const OVERHEAD: usize = 160;

/// The account of the runs' memory, which one thread may take and another give back.
pub(super) struct Storage(Mutex<Meter>);

impl Storage {
    pub(super) fn new(meter: Meter) -> Self {
        Self(Mutex::new(meter))
    }

    pub(super) fn meter(&self) -> MutexGuard<'_, Meter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn copy<T: Copy>(&self, items: &[T]) -> Result<Box<[T]>, Stop> {
        let mut copy = Vec::new();
        self.meter().reserve(size_of_val(items))?;
        copy.try_reserve_exact(items.len()).map_err(|_| Stop::Memory)?;
        copy.extend_from_slice(items);
        Ok(copy.into())
    }
}

/// One key or more, in rising order.
pub(super) struct Run<K> {
    bytes: Box<[u8]>,
    /// The first key of each block, and where the next difference begins.
    firsts: Box<[K]>,
    offsets: Box<[u32]>,
    last: K,
    length: usize,
}

/// Room in which runs are made.
pub(super) struct Encoder<K> {
    bytes: Vec<u8>,
    firsts: Vec<K>,
    offsets: Vec<u32>,
}

impl<K: BucketKey> Encoder<K> {
    pub(super) fn new() -> Self {
        Self { bytes: Vec::new(), firsts: Vec::new(), offsets: Vec::new() }
    }

    pub(super) fn encode(
        &mut self,
        keys: &[K],
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<Run<K>, Stop> {
        let Self { bytes, firsts, offsets } = self;
        let room = keys.len() * (1 + size_of::<K>()) + PADDING;
        if let Some(more) = room.checked_sub(bytes.len()) {
            meter.grow(bytes, more)?;
            bytes.resize(room, 0);
        }
        firsts.clear();
        offsets.clear();
        let (bytes, mut end, mut last) = (&mut bytes[..], 0, K::ZERO);
        for block in keys.chunks(BLOCK) {
            end = write(bytes, end, last, block[0]);
            firsts.push(block[0]);
            offsets.push(end as u32);
            for pair in block.windows(2) {
                end = write(bytes, end, pair[0], pair[1]);
            }
            last = block[block.len() - 1];
        }
        storage.meter().reserve(OVERHEAD)?;
        let (firsts, offsets) = (storage.copy(firsts)?, storage.copy(offsets)?);
        let bytes = storage.copy(&bytes[..end + PADDING])?;
        Ok(Run { bytes, firsts, offsets, last, length: keys.len() })
    }
}

#[inline(always)]
fn write<K: BucketKey>(bytes: &mut [u8], at: usize, before: K, key: K) -> usize {
    let difference = K::truncate(key.widen().wrapping_sub(before.widen())).widen();
    if difference >> 56 != 0 {
        std::hint::cold_path();
        bytes[at] = 0;
        bytes[at + 1..][..size_of::<K>()]
            .copy_from_slice(&difference.to_le_bytes()[..size_of::<K>()]);
        return at + 1 + size_of::<K>();
    }
    // For numbers below 56, multiplying by 37 / 256 divides by 7.
    let more = (difference as u64 | 1).ilog2() * 37 / 256;
    bytes[at..at + 8].copy_from_slice(&((difference as u64 * 2 + 1) << more).to_le_bytes());
    at + 1 + more as usize
}

/// Appends the `count` keys that follow `key`, from the start of `bytes`.
pub(super) fn decode<K: BucketKey>(bytes: &[u8], mut key: K, count: usize, keys: &mut Vec<K>) {
    let mut at = 0;
    keys.extend((0..count).map(move |_| {
        let word = u64::from_le_bytes(*bytes[at..].first_chunk().expect("a run is padded"));
        let more = word.trailing_zeros();
        let difference = if more < 8 {
            at += 1 + more as usize;
            u128::from((word & u64::MAX >> (56 - 8 * more)) >> (more + 1))
        } else {
            std::hint::cold_path();
            let mut full = [0; 16];
            full[..size_of::<K>()].copy_from_slice(&bytes[at + 1..][..size_of::<K>()]);
            at += 1 + size_of::<K>();
            u128::from_le_bytes(full)
        };
        key = K::truncate(key.widen().wrapping_add(difference));
        key
    }));
}

impl<K: BucketKey> Run<K> {
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// The first key of each block.
    pub(super) fn firsts(&self) -> &[K] {
        &self.firsts
    }

    /// Appends the keys of these blocks.
    pub(super) fn read_blocks(
        &self,
        blocks: Range<usize>,
        keys: &mut Vec<K>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let count = self.length.min(blocks.end * BLOCK) - blocks.start * BLOCK;
        let (first, offset) = (self.firsts[blocks.start], self.offsets[blocks.start]);
        meter.grow(keys, count)?;
        keys.push(first);
        decode(&self.bytes[offset as usize..], first, count - 1, keys);
        Ok(())
    }

    /// Appends the keys that are in `range`.
    pub(super) fn read(
        &self,
        range: &RangeInclusive<K>,
        keys: &mut Vec<K>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (low, high, before) = (*range.start(), *range.end(), keys.len());
        if low > self.last || high < self.firsts[0] {
            return Ok(());
        }
        let blocks_up_to = |key: K| self.firsts.partition_point(|&first| first <= key);
        self.read_blocks(blocks_up_to(low).saturating_sub(1)..blocks_up_to(high), keys, meter)?;
        keys.truncate(before + keys[before..].partition_point(|&key| key <= high));
        keys.drain(before..before + keys[before..].partition_point(|&key| key < low));
        Ok(())
    }

    /// Drops the index. The rest can be [decoded](decode) from a key of zero.
    pub(super) fn into_bytes(self, storage: &Storage) -> Box<[u8]> {
        storage.meter().release(size_of_val(&*self.firsts) + size_of_val(&*self.offsets));
        self.bytes
    }

    pub(super) fn free(self, storage: &Storage) {
        let bytes = self.into_bytes(storage);
        storage.meter().release(bytes.len() + OVERHEAD);
    }
}
