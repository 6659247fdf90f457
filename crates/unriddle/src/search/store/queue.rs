//! The frontier of a best-first search: ids by priority, the latest first among equals.
//!
//! Whole priorities near the lowest go to a ring of buckets, where pushing and popping take a few
//! instructions. The ring widens once enough ids have missed it. All others go to a heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::growth::{ID_LIMIT, NO_ID, reserve};
use crate::Stop;
use crate::run::Meter;
use crate::search::cost::Cost;

const WORD: usize = u64::BITS as usize;
const MAX_BUCKETS: u64 = 1 << 20;
const AHEAD: usize = 4;

pub struct Queue<C> {
    ring: Ring,
    heap: BinaryHeap<Entry<C>>,
    /// The first `held` are ids of the ring's lowest priority that have been taken ahead.
    ahead: [u32; AHEAD],
    held: usize,
}

impl<C: Cost> Queue<C> {
    pub fn new() -> Self {
        Self { ring: Ring::new(), heap: BinaryHeap::new(), ahead: [0; AHEAD], held: 0 }
    }

    pub fn len(&self) -> usize {
        self.ring.len + self.heap.len() + self.held
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, id: u32, meter: &mut Meter) -> Result<(), Stop> {
        match self.push_if(true, priority, id) {
            Some(()) => Ok(()),
            None => self.push_slowly(priority, id, meter),
        }
    }

    /// Pushes an id or not, without a branch. It gives `None`, and does nothing, where that would
    /// need the heap or more memory.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, priority: C, id: u32) -> Option<()> {
        self.ring.push_if(condition, priority.whole()?, id)
    }

    #[inline(never)]
    fn push_slowly(&mut self, priority: C, id: u32, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(whole) = priority.whole()
            && self.ring.make_room(whole, self.heap.len(), meter)?
            && self.ring.push_if(true, whole, id).is_some()
        {
            return Ok(());
        }
        let length = self.heap.len();
        if length == self.heap.capacity() {
            let grow_to = &mut |capacity| self.heap.try_reserve_exact(capacity - length).is_ok();
            meter.grow_block(size_of::<Entry<C>>(), length, 64.max(length + 1), grow_to)?;
        }
        self.heap.push(Entry { priority, id });
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if self.heap.is_empty() { self.ring.pop(u64::MAX) } else { self.pop_from_either() }
    }

    /// As [`Queue::pop`], but takes several ids of one priority at a time. The next id then does
    /// not hang on what is pushed for this one, so the processor can work on both. Do not mix the two.
    #[inline(always)]
    pub fn pop_ahead(&mut self) -> Option<u32> {
        if self.held == 0 && self.ring.pop_run(&mut self.ahead) {
            self.held = AHEAD;
        }
        if self.held == 0 {
            return self.pop();
        }
        let is_lower =
            |top: &Entry<C>| top.priority.whole().is_some_and(|top| top < self.ring.base);
        if self.heap.peek().is_some_and(is_lower) {
            return self.heap.pop().map(|entry| entry.id);
        }
        self.held -= 1;
        Some(self.ahead[self.held % AHEAD])
    }

    #[inline(never)]
    fn pop_from_either(&mut self) -> Option<u32> {
        let in_heap = self.heap.peek()?.priority.whole();
        self.ring.pop(in_heap.unwrap_or(u64::MAX)).or_else(|| {
            self.ring.skip_to(in_heap.unwrap_or(0));
            self.heap.pop().map(|entry| entry.id)
        })
    }

    pub fn clear(&mut self) {
        self.ring.clear();
        self.heap.clear();
        self.held = 0;
    }
}

/// The greatest entry has the least priority and, among those, the highest id.
#[derive(PartialEq, Eq)]
struct Entry<C> {
    priority: C,
    id: u32,
}

impl<C: Ord> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority).then(self.id.cmp(&other.id))
    }
}

impl<C: Ord> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The comparison that the heap sifts by, without a branch.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        (other.priority < self.priority) | (other.priority <= self.priority) & (self.id <= other.id)
    }
}

#[derive(Clone, Copy)]
struct Link {
    id: u32,
    next: u32,
}

/// Buckets for the priorities from `base` on. They are linked lists in one pool, so that a bucket
/// costs no allocation.
struct Ring {
    /// Priority `p` is in bucket `p % heads.len()`. Their number is a power of two, or 0.
    heads: Vec<u32>,
    /// A bit for each bucket that may hold an id.
    used: Vec<u64>,
    links: Vec<Link>,
    free: u32,
    base: u64,
    len: usize,
}

impl Ring {
    fn new() -> Self {
        Self {
            heads: Vec::new(),
            used: Vec::new(),
            links: Vec::new(),
            free: NO_ID,
            base: 0,
            len: 0,
        }
    }

    #[inline(always)]
    fn bucket(&self, priority: u64) -> usize {
        priority as usize & self.heads.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn push_if(&mut self, condition: bool, priority: u64, id: u32) -> Option<()> {
        if priority.checked_sub(self.base)? >= self.heads.len() as u64 {
            return None;
        }
        let (bucket, place) = (self.bucket(priority), self.free);
        let (link, head) = (self.links.get_mut(place as usize)?, self.heads.get_mut(bucket)?);
        *self.used.get_mut(bucket / WORD)? |= 1 << (bucket % WORD);
        self.free = select_unpredictable(condition, link.next, place);
        *link = Link { id, next: select_unpredictable(condition, *head, link.next) };
        *head = select_unpredictable(condition, place, *head);
        self.len += usize::from(condition);
        Some(())
    }

    /// Takes an id of the lowest priority, unless that is above `highest`.
    #[inline(always)]
    fn pop(&mut self, highest: u64) -> Option<u32> {
        if self.len == 0 || self.base > highest {
            return None;
        }
        if self.heads[self.bucket(self.base)] == NO_ID && !self.advance(highest) {
            return None;
        }
        let bucket = self.bucket(self.base);
        let place = self.heads[bucket];
        let link = &mut self.links[place as usize];
        self.heads[bucket] = std::mem::replace(&mut link.next, self.free);
        (self.free, self.len) = (place, self.len - 1);
        Some(link.id)
    }

    /// Fills `ids`, last first, from the bucket of the base, if that has enough.
    #[inline(always)]
    fn pop_run(&mut self, ids: &mut [u32; AHEAD]) -> bool {
        let bucket = self.bucket(self.base);
        let Some(&first) = self.heads.get(bucket) else { return false };
        let (mut last, mut next) = (first, first);
        for id in ids.iter_mut().rev() {
            let Some(link) = self.links.get(next as usize) else { return false };
            (*id, last, next) = (link.id, next, link.next);
        }
        (self.links[last as usize].next, self.heads[bucket]) = (self.free, next);
        (self.free, self.len) = (first, self.len - AHEAD);
        true
    }

    /// Raises the base to the lowest priority that has an id, or to `highest` if that comes first.
    /// It says whether the base then has one.
    fn advance(&mut self, highest: u64) -> bool {
        loop {
            let bucket = self.bucket(self.base);
            if self.heads[bucket] != NO_ID {
                return true;
            }
            if self.base == highest {
                return false;
            }
            let word = &mut self.used[bucket / WORD];
            *word &= !(1 << (bucket % WORD));
            let to_next = (*word >> (bucket % WORD)).trailing_zeros() as usize;
            self.base = highest.min(self.base + to_next.min(WORD - bucket % WORD) as u64);
        }
    }

    /// Lets an empty ring begin at this priority.
    #[inline]
    fn skip_to(&mut self, priority: u64) {
        if self.len == 0 {
            self.base = priority;
        }
    }

    /// Makes room for an id of this priority, and says whether it has. A ring widens only to a
    /// word of buckets for each id that has `missed` it, so that it is quick to scan.
    fn make_room(&mut self, priority: u64, missed: usize, meter: &mut Meter) -> Result<bool, Stop> {
        if self.heads.is_empty() {
            self.base = priority;
        }
        let ahead = priority.checked_sub(self.base).filter(|&ahead| ahead < MAX_BUCKETS);
        let Some(buckets) = ahead.map(|ahead| (ahead as usize + 1).next_power_of_two().max(WORD))
        else {
            return Ok(false);
        };
        if buckets > self.heads.len() {
            if buckets / WORD > missed + 1 {
                return Ok(false);
            }
            self.widen(buckets, meter)?;
        }
        if self.free == NO_ID {
            let (first, more) = (self.links.len(), self.links.len().clamp(32, 1024));
            if first >= ID_LIMIT as usize {
                return Err(Stop::Memory);
            }
            reserve(&mut self.links, more, meter)?;
            self.links
                .extend((first + 1..first + more).map(|next| Link { id: 0, next: next as u32 }));
            self.links.push(Link { id: 0, next: NO_ID });
            self.free = first as u32;
        }
        Ok(true)
    }

    fn widen(&mut self, buckets: usize, meter: &mut Meter) -> Result<(), Stop> {
        let old = self.heads.len();
        meter.grow(&mut self.heads, buckets - old)?;
        meter.grow(&mut self.used, (buckets - old) / WORD)?;
        self.heads.resize(buckets, NO_ID);
        self.used.resize(buckets / WORD, 0);
        for priority in (0..old as u64).map(|ahead| self.base.wrapping_add(ahead)) {
            let bucket = self.bucket(priority);
            self.heads.swap(priority as usize & (old - 1), bucket);
            self.used[bucket / WORD] |= 1 << (bucket % WORD);
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.heads.clear();
        self.used.clear();
        self.links.clear();
        (self.free, self.len) = (NO_ID, 0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Queue;
    use crate::Limits;
    use crate::run::Meter;

    proptest! {
        #[test]
        fn ids_leave_in_the_order_of_their_priorities(
            start in prop::sample::select(vec![0, 1 << 40, u64::MAX - 5000]),
            steps in prop::collection::vec(prop::option::weighted(0.7, 0..5001u64), 0..400),
            modulus in prop::sample::select(vec![3, 5001]),
            pop in prop::sample::select(vec![Queue::pop, Queue::pop_ahead]),
        ) {
            let (mut queue, mut meter) = (Queue::new(), Meter::new(Limits::none()));
            let mut waiting = Vec::new();
            for step in steps.into_iter().chain([None; 400]) {
                if let Some(ahead) = step.map(|ahead| ahead % modulus) {
                    queue.push(start + ahead, waiting.len() as u32, &mut meter).unwrap();
                    waiting.push(Some(ahead));
                } else {
                    let least = waiting.iter().flatten().min().copied();
                    prop_assert_eq!(pop(&mut queue).and_then(|id| waiting[id as usize].take()), least);
                }
            }
        }
    }
}
