//! Each state once, with a value, numbered in the order of arrival.
//!
//! The table holds only ids, so it can be thrown away and built again from the keys. That is how it
//! grows: the keys are read in order, and a stop in the middle loses nothing.

use std::hash::{BuildHasher, Hash};

use super::arena::Arena;
use super::growth::{charge, poll_at};
use super::sparse;
use super::table::{Table, Vacancy};
use crate::Stop;
use crate::run::Meter;

/// Keys whose slots are fetched together while the table is built.
const BLOCK: usize = 32;

#[inline(always)]
pub fn hash(key: &impl Hash) -> u32 {
    (foldhash::fast::FixedState::default().hash_one(key) >> 32) as u32
}

pub struct Registry<K, V = ()> {
    entries: Arena<(K, V)>,
    /// Kept only if `KEEPS_HASHES`.
    hashes: Arena<u32>,
    table: Table,
    /// While the table is being built: how many keys it has.
    rebuilt: u32,
    /// How many keys fit; 0 while the table is being built.
    room: usize,
}

impl<K: Eq + Hash, V> Registry<K, V> {
    /// A large key takes long to hash again, and four more bytes matter little beside it.
    const KEEPS_HASHES: bool = size_of::<K>() > 64 || std::mem::needs_drop::<K>();

    pub fn new() -> Self {
        let (entries, hashes) = (Arena::new(), Arena::new());
        Self { entries, hashes, table: Table::default(), rebuilt: 0, room: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.entries.len()
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &K {
        &self.entries[id].0
    }

    #[inline(always)]
    pub fn value(&self, id: u32) -> &V {
        &self.entries[id].1
    }

    #[inline(always)]
    pub fn value_mut(&mut self, id: u32) -> &mut V {
        &mut self.entries[id].1
    }

    /// Makes room for more keys. Only after it has succeeded may the table be probed.
    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        let needed = self.len() as usize + additional;
        if needed >= self.room {
            self.rebuild(needed + 1, meter)?;
        }
        if Self::KEEPS_HASHES {
            self.hashes.reserve(additional, meter)?;
        }
        self.entries.reserve(additional, meter)
    }

    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, needed: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.room = 0;
        if self.table.room() < needed {
            self.rebuilt = 0;
            self.table.reallocate(needed, meter)?;
        }
        self.table.clear_rest(meter)?;
        while self.rebuilt < self.len() {
            let mut block = [0; BLOCK];
            let block = &mut block[..BLOCK.min((self.len() - self.rebuilt) as usize)];
            for (id, slot) in (self.rebuilt..).zip(&mut *block) {
                *slot = if Self::KEEPS_HASHES { self.hashes[id] } else { hash(self.key(id)) };
                self.table.prefetch(*slot);
            }
            self.table.insert_distinct(self.rebuilt, block);
            self.rebuilt += block.len() as u32;
            poll_at(self.rebuilt as usize - 1, meter)?;
        }
        self.room = self.table.room();
        Ok(())
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        self.table.prefetch(hash);
    }

    /// The key's id, or else the place for it.
    #[inline(always)]
    pub fn probe(&self, key: &K, hash: u32) -> Result<u32, Vacancy> {
        self.table.probe(
            hash,
            #[inline(always)]
            |id| self.key(id) == key,
        )
    }

    /// The key's id. Unlike [`Registry::probe`], it works on a table that is not built.
    #[inline]
    pub fn find(&self, key: &K) -> Option<u32> {
        match self.room {
            0 => (0..self.len()).find(|&id| self.key(id) == key),
            _ => self.probe(key, hash(key)).ok(),
        }
    }

    /// Gives the next id to the key that was probed last.
    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, key: K, value: V) {
        self.table.fill(vacancy, self.len());
        if Self::KEEPS_HASHES {
            self.hashes.push(vacancy.hash);
        }
        self.entries.push((key, value));
    }

    /// The key's id, and whether it is new. Only a new key gets `value`, and is charged `owned_bytes`.
    #[inline]
    pub fn insert(
        &mut self,
        (key, value): (K, V),
        owned_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(u32, bool), Stop> {
        self.reserve(1, meter)?;
        match self.probe(&key, hash(&key)) {
            Ok(id) => Ok((id, false)),
            Err(vacancy) => {
                charge(meter, owned_bytes)?;
                self.fill(vacancy, key, value);
                Ok((self.len() - 1, true))
            }
        }
    }

    /// Whether the table is sparse and built, and the keys are cheap to copy.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !Self::KEEPS_HASHES && !self.table.sparse.is_empty() && self.room > 0
    }

    /// Lends the keys and the slots of a registry that [`is_small`](Self::is_small) to `work`.
    #[inline(always)]
    pub fn while_small<R>(&mut self, work: impl FnOnce(Small<K, V>) -> R) -> Option<R> {
        let (slots, room) = (&mut self.table.sparse[..], self.room);
        self.entries.as_vector(
            #[inline(always)]
            |entries| work(Small { room: entries.capacity().min(room - 1), slots, entries }),
        )
    }

    /// Makes room for [`Registry::push_unindexed`].
    #[inline(always)]
    pub fn reserve_unindexed(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.entries.reserve(additional, meter)
    }

    /// Gives the next id to a key, for an owner that finds keys by other means than the table.
    #[inline(always)]
    pub fn push_unindexed(&mut self, key: K, value: V) {
        self.entries.push((key, value));
    }
}

/// A registry that cannot grow, in a form that an inner loop can hold in registers.
pub struct Small<'a, K, V> {
    slots: &'a mut [u32],
    entries: &'a mut Vec<(K, V)>,
    /// How many keys fit.
    pub room: usize,
}

impl<K: Eq + Hash, V> Small<'_, K, V> {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &K {
        &self.entries[id as usize].0
    }

    /// Gives the next id to a key unless it has one, and says whether it was new. It gives `None`
    /// if there is no room for it.
    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) -> Option<bool> {
        let hash = hash(&key);
        let Err(slot) = sparse::probe(
            self.slots,
            hash,
            #[inline(always)]
            |id| *self.key(id) == key,
        ) else {
            return Some(false);
        };
        if self.entries.len() >= self.room {
            return None;
        }
        self.slots[slot] = sparse::filled(hash, self.len());
        self.entries.push((key, value));
        Some(true)
    }

    #[inline]
    pub fn truncate(&mut self, len: u32) {
        sparse::truncate(self.slots, len);
        self.entries.truncate(len as usize);
    }
}
