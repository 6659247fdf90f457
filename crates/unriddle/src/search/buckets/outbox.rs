//! One thread's successors, on their way to their buckets.

use hashbrown::HashMap;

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bucket {
    /// The cost so far plus the estimate.
    pub(super) total: u64,
    pub(super) cost: u64,
}

pub(super) struct Outbox<K> {
    /// Keys that were pushed lately, each with its cost, by their hash.
    recent: Vec<(K, u64)>,
    /// For each bucket with keys pending, the number of their list.
    numbers: HashMap<Bucket, usize>,
    lists: Vec<Vec<K>>,
    pub(super) encoder: Encoder<K>,
    pub(super) runs: Vec<(Bucket, Run<K>)>,
}

impl<K: BucketKey> Outbox<K> {
    pub(super) fn new() -> Self {
        let (recent, numbers, lists, runs) = Default::default();
        Self { recent, numbers, lists, encoder: Encoder::new(), runs }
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
        let number = match self.numbers.get(&bucket) {
            Some(&number) => number,
            None => self.open(bucket, storage, meter)?,
        };
        if self.lists[number].len() == MAX_PENDING {
            self.seal(bucket, number, storage, meter)?;
        }
        let list = &mut self.lists[number];
        meter.grow(list, 1)?;
        list.push(key);
        Ok(())
    }

    #[cold]
    fn open(
        &mut self,
        bucket: Bucket,
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        if self.numbers.len() == MAX_LISTS {
            self.flush(storage, meter)?;
        }
        let number = self.numbers.len();
        self.lists.resize_with(self.lists.len().max(number + 1), Vec::new);
        self.numbers.insert(bucket, number);
        Ok(number)
    }

    #[cold]
    fn seal(
        &mut self,
        bucket: Bucket,
        number: usize,
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let list = &mut self.lists[number];
        list.sort_unstable();
        list.dedup();
        self.runs.push((bucket, self.encoder.encode(list, storage, meter)?));
        list.clear();
        Ok(())
    }

    /// Turns all that is pending into runs.
    pub(super) fn flush(&mut self, storage: &Storage, meter: &mut Meter) -> Result<(), Stop> {
        let mut pending = Vec::from_iter(self.numbers.drain());
        pending.sort_unstable();
        pending
            .into_iter()
            .try_for_each(|(bucket, number)| self.seal(bucket, number, storage, meter))
    }
}
