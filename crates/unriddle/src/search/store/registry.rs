//! Each state once, numbered in the order of arrival.
//!
//! The table holds only ids, so it can be thrown away and built again from the keys. That is how it
//! grows: the keys are read in order, and a stop in the middle loses nothing.

use std::hash::{BuildHasher, Hash};

use super::Arena;
use super::table::Table;
pub use super::table::Vacancy;
use crate::Stop;
use crate::run::Meter;
use crate::search::problem::poll_at;

/// Keys whose slots are fetched together while the table is built.
const BLOCK: u32 = 32;

#[inline(always)]
pub fn hash(key: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

pub struct Registry<K> {
    pub keys: Arena<K>,
    table: Table,
    /// While the table is being built: how many keys it has.
    rebuilt: u32,
    /// How many keys fit; 0 while the table is being built.
    room: usize,
}

impl<K: Eq + Hash> Registry<K> {
    pub fn new() -> Self {
        Self { keys: Arena::new(), table: Table::default(), rebuilt: 0, room: 0 }
    }

    /// Makes room for more keys. Only after it has succeeded may the table be probed.
    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        let needed = self.keys.len() as usize + additional;
        if needed >= self.room {
            self.rebuild(needed + 1, meter)?;
        }
        self.keys.reserve(additional, meter)
    }

    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, needed: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.room = 0;
        if self.table.room() < needed {
            self.rebuilt = 0;
            // Small tables grow fast, to save time, and large ones slowly, to save memory.
            let room = match needed {
                ..0x4_0000 => needed * 4,
                0x4_0000..0x20_0000 => needed * 2,
                _ => needed + needed / 2,
            };
            self.table.reallocate(room, meter)?;
        }
        self.table.clear_rest(meter)?;
        while self.rebuilt < self.keys.len() {
            let ids = self.rebuilt..self.keys.len().min(self.rebuilt + BLOCK);
            let mut hashes = [0; BLOCK as usize];
            for (id, slot) in ids.clone().zip(&mut hashes) {
                *slot = hash(&self.keys[id]);
                self.table.prefetch(*slot);
            }
            for (id, hash) in ids.clone().zip(hashes) {
                if let Err(vacancy) = self.table.probe(hash, |_| false) {
                    self.table.fill(vacancy, id);
                }
            }
            self.rebuilt = ids.end;
            poll_at(ids.end as usize - 1, meter)?;
        }
        self.room = self.table.room();
        Ok(())
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    /// The key's id, or else the place for it.
    #[inline(always)]
    pub fn probe(&self, key: &K, hash: u64) -> Result<u32, Vacancy> {
        self.table.probe(hash, |id| self.keys[id] == *key)
    }

    /// Gives the next id to the key that was probed last.
    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, key: K) {
        self.table.fill(vacancy, self.keys.len());
        self.keys.push(key);
    }

    /// The key's id, and whether it is new. A new key is charged `owned_bytes`.
    pub fn insert(
        &mut self,
        key: K,
        owned_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(u32, bool), Stop> {
        self.reserve(1, meter)?;
        match self.probe(&key, hash(&key)) {
            Ok(id) => Ok((id, false)),
            Err(vacancy) => {
                super::charge(meter, owned_bytes)?;
                self.fill(vacancy, key);
                Ok((self.keys.len() - 1, true))
            }
        }
    }
}
