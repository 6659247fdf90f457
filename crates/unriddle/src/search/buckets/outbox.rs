//! One thread's successors, on their way to their buckets.

use super::key::BucketKey;
use super::run::{Encoder, Run, Storage};
use crate::Stop;
use crate::run::Meter;

/// The most keys that are sorted at once, and the most successors that are remembered. Both fit a
/// core's own cache.
const MAX_PENDING: usize = 1 << 16;
const MAX_RECENT: usize = 1 << 14;
/// The most buckets that have keys pending.
const MAX_LISTS: usize = 256;

/// Buckets are taken in the order of this type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bucket {
    /// The cost so far plus the estimate.
    pub(super) total: u64,
    pub(super) cost: u64,
}

pub(super) struct Outbox<K> {
    /// Keys that were pushed lately, each with its cost, by their hash.
    recent: Vec<(K, u64)>,
    /// The buckets that have keys pending, and those keys. Further lists are empty.
    buckets: Vec<Bucket>,
    lists: Vec<Vec<K>>,
    /// Where a bucket was found last, by its hash.
    places: [u8; MAX_LISTS],
    pub(super) encoder: Encoder<K>,
    pub(super) runs: Vec<(Bucket, Run<K>)>,
}

impl<K: BucketKey> Outbox<K> {
    pub(super) fn new() -> Self {
        let (recent, buckets, lists, runs) = Default::default();
        Self { recent, buckets, lists, places: [0; _], encoder: Encoder::new(), runs }
    }

    /// Gets ready for the successors of this many states.
    pub(super) fn prepare(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        let slots = (states * 8).min(MAX_RECENT).next_power_of_two();
        if let Some(more) = slots.checked_sub(self.recent.len()) {
            meter.grow(&mut self.recent, more)?;
            self.recent.resize(slots, (K::ZERO, u64::MAX));
        }
        Ok(())
    }

    /// Drops the keys that were here lately at no higher cost. No branch depends on a key, so the
    /// processor waits for many places of the table at once.
    pub(super) fn drop_repeated(&mut self, successors: &mut Vec<(K, u64)>) {
        let (recent, mut kept) = (&mut self.recent[..], 0);
        for index in 0..successors.len() {
            let (key, cost) = successors[index];
            // Fibonacci hashing, whose best bits are the top ones.
            let folded = key.widen() as u64 ^ ((key.widen() >> 64) as u64).rotate_left(32);
            let hash = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MAX_RECENT.ilog2());
            let slot = hash as usize & (recent.len() - 1);
            let (known, known_cost) = std::mem::replace(&mut recent[slot], (key, cost));
            successors[kept] = (key, cost);
            kept += usize::from((known != key) | (known_cost > cost));
        }
        successors.truncate(kept);
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        bucket: Bucket,
        key: K,
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let hash = bucket.total.wrapping_add(bucket.cost << 5) as usize % MAX_LISTS;
        if self.buckets.get(usize::from(self.places[hash])) != Some(&bucket) {
            self.places[hash] = self.find_or_add(bucket, storage, meter)? as u8;
        }
        let place = usize::from(self.places[hash]);
        if self.lists[place].len() == MAX_PENDING {
            self.seal(place, storage, meter)?;
        }
        let list = &mut self.lists[place];
        meter.grow(list, 1)?;
        list.push(key);
        Ok(())
    }

    #[cold]
    fn find_or_add(
        &mut self,
        bucket: Bucket,
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        if let Some(place) = self.buckets.iter().position(|&known| known == bucket) {
            return Ok(place);
        }
        if self.buckets.len() == MAX_LISTS {
            self.flush(storage, meter)?;
        }
        self.buckets.push(bucket);
        self.lists.resize_with(self.lists.len().max(self.buckets.len()), Vec::new);
        Ok(self.buckets.len() - 1)
    }

    #[cold]
    fn seal(&mut self, place: usize, storage: &Storage, meter: &mut Meter) -> Result<(), Stop> {
        let list = &mut self.lists[place];
        list.sort_unstable();
        list.dedup();
        self.runs.push((self.buckets[place], self.encoder.encode(list, storage, meter)?));
        list.clear();
        Ok(())
    }

    /// Turns all that is pending into runs.
    pub(super) fn flush(&mut self, storage: &Storage, meter: &mut Meter) -> Result<(), Stop> {
        (0..self.buckets.len()).try_for_each(|place| self.seal(place, storage, meter))?;
        self.buckets.clear();
        Ok(())
    }
}
