//! The states of a depth-first search's path, which can say in constant time whether it has one.
//!
//! States with the same hash bucket form a chain. They leave in the reverse of the order in which
//! they came, so the one that leaves is always the head of its chain.

use super::growth::{charge, push, refund};
use super::registry::hash;
use crate::Stop;
use crate::run::Meter;
use crate::search::problem::{PathCheck, Problem};

const END: u32 = u32::MAX;
/// Beyond this many buckets the chains grow longer instead, so that no step takes long.
const MAX_BUCKETS: usize = 1 << 22;

struct Entry<S> {
    state: S,
    hash: u32,
    /// The depth of the next state of the chain.
    older: u32,
}

pub struct PathSet<P: Problem> {
    entries: Vec<Entry<P::State>>,
    /// For each bucket, the depth of its latest state. Empty unless the whole path is checked.
    heads: Vec<u32>,
}

impl<P: Problem> PathSet<P> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), heads: Vec::new() }
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.entries.iter().map(|entry| &entry.state)
    }

    #[inline(always)]
    pub fn last(&self) -> &P::State {
        &self.entries[self.entries.len() - 1].state
    }

    /// Whether `state` comes just before the last.
    #[inline(always)]
    pub fn is_parent(&self, state: &P::State) -> bool {
        matches!(&self.entries[..], [.., parent, _] if parent.state == *state)
    }

    #[inline(always)]
    pub fn truncate(&mut self, problem: &P, length: usize, meter: &mut Meter) {
        while self.entries.len() > length {
            let Some(entry) = self.entries.pop() else { break };
            refund(meter, problem.owned_bytes(&entry.state));
            if problem.path_check() == PathCheck::Whole {
                let bucket = entry.hash as usize & (self.heads.len() - 1);
                self.heads[bucket] = entry.older;
            }
        }
    }

    /// Adds a copy of `state`, unless the whole path is checked and has it already.
    #[inline(always)]
    pub fn enter(
        &mut self,
        problem: &P,
        state: &P::State,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if problem.path_check() != PathCheck::Whole {
            charge(meter, problem.owned_bytes(state))?;
            push(&mut self.entries, Entry { state: state.clone(), hash: 0, older: END }, meter)?;
            return Ok(true);
        }
        if self.entries.len() * 4 >= self.heads.len() && self.heads.len() < MAX_BUCKETS {
            self.add_buckets(meter)?;
        }
        let hash = hash(state);
        let bucket = hash as usize & (self.heads.len() - 1);
        let older = self.heads[bucket];
        let mut link = older;
        while let Some(entry) = self.entries.get(link as usize) {
            if entry.hash == hash && entry.state == *state {
                return Ok(false);
            }
            link = entry.older;
        }
        charge(meter, problem.owned_bytes(state))?;
        push(&mut self.entries, Entry { state: state.clone(), hash, older }, meter)?;
        self.heads[bucket] = self.entries.len() as u32 - 1;
        Ok(true)
    }

    #[cold]
    fn add_buckets(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let buckets = (self.heads.len() * 4).max(1024);
        let more = buckets - self.heads.len();
        meter.grow(&mut self.heads, more)?;
        self.heads.clear();
        self.heads.resize(buckets, END);
        for (depth, entry) in (0..).zip(&mut self.entries) {
            let head = &mut self.heads[entry.hash as usize & (buckets - 1)];
            entry.older = std::mem::replace(head, depth);
        }
        Ok(())
    }
}
