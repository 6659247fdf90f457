//! The frontier of a best-first search: ids by priority, the latest first among equals.
//!
//! Whole priorities just above the lowest go to a ring of buckets, where pushing and popping take a
//! few instructions. All others go to a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Stop;
use crate::run::Meter;
use crate::search::Cost;

const BUCKETS: u64 = 64;
const HAND: usize = 8;

pub struct Queue<C> {
    /// Priority `p`, from `base` to `base + 63`, is in bucket `p % 64`.
    ring: [Vec<u32>; BUCKETS as usize],
    base: u64,
    heap: BinaryHeap<(Reverse<C>, u32)>,
    /// A bit for each bucket that may hold an id.
    used: u64,
    /// The first `held` are ids of priority `base`, taken from their bucket ahead of time.
    hand: [u32; HAND],
    held: usize,
}

impl<C: Cost> Queue<C> {
    pub fn new() -> Self {
        Self {
            ring: [const { Vec::new() }; _],
            base: 0,
            heap: BinaryHeap::new(),
            used: 0,
            hand: [0; _],
            held: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, id: u32, meter: &mut Meter) -> Result<(), Stop> {
        match priority.whole() {
            Some(whole) if whole >= self.base && whole - self.base < BUCKETS => {
                self.used |= 1 << (whole % BUCKETS);
                super::push(&mut self.ring[(whole % BUCKETS) as usize], id, meter)
            }
            _ => self.push_to_heap(priority, id, meter),
        }
    }

    /// Pushes an id or not, without a branch. It gives `None`, and does nothing, where that would
    /// need the heap or more memory.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, priority: C, id: u32) -> Option<()> {
        let whole = priority
            .whole()
            .filter(|whole| whole.checked_sub(self.base).is_some_and(|ahead| ahead < BUCKETS))?;
        let bucket = &mut self.ring[(whole % BUCKETS) as usize];
        let length = bucket.len();
        if length == bucket.capacity() {
            return None;
        }
        bucket.push(id);
        bucket.truncate(length + usize::from(condition));
        self.used |= 1 << (whole % BUCKETS);
        Some(())
    }

    #[inline(never)]
    fn push_to_heap(&mut self, priority: C, id: u32, meter: &mut Meter) -> Result<(), Stop> {
        if self.heap.len() == self.heap.capacity() {
            let bytes = |capacity| capacity * size_of::<(C, u32)>();
            let (old, new) = (self.heap.len(), (self.heap.len() * 2).max(16));
            meter.reserve(bytes(new))?;
            let grown = self.heap.try_reserve_exact(new - old);
            meter.release(bytes(if grown.is_ok() { old } else { new }));
            grown.map_err(|_| Stop::Memory)?;
        }
        self.heap.push((Reverse(priority), id));
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if self.heap.is_empty()
            && let Some(id) = self.ring[(self.base % BUCKETS) as usize].pop()
        {
            return Some(id);
        }
        self.pop_from_anywhere()
    }

    /// As [`Queue::pop`], but takes several ids of one priority at a time. The next id then does
    /// not hang on what is pushed for this one, so the processor can work on both. Do not mix the two.
    #[inline(always)]
    pub fn pop_ahead(&mut self) -> Option<u32> {
        if self.held == 0 {
            let bucket = &mut self.ring[(self.base % BUCKETS) as usize];
            let Some((rest, &last)) = bucket.split_last_chunk() else { return self.pop() };
            let length = rest.len();
            (self.hand, self.held) = (last, HAND);
            bucket.truncate(length);
        }
        if self.heap.peek().is_some_and(|(top, _)| top.0.whole().is_some_and(|top| top < self.base))
        {
            return self.pop_from_anywhere();
        }
        self.held -= 1;
        Some(self.hand[self.held % HAND])
    }

    #[inline(never)]
    fn pop_from_anywhere(&mut self) -> Option<u32> {
        let in_heap = self.heap.peek().and_then(|(priority, _)| priority.0.whole());
        while self.used != 0 {
            let ahead = self.used.rotate_right((self.base % BUCKETS) as u32).trailing_zeros();
            let lowest = self.base + u64::from(ahead);
            if in_heap.is_some_and(|whole| whole < lowest) {
                return self.heap.pop().map(|(_, id)| id);
            }
            if let Some(id) = self.ring[(lowest % BUCKETS) as usize].pop() {
                self.base = lowest;
                return Some(id);
            }
            self.used &= !(1 << (lowest % BUCKETS));
        }
        self.base = in_heap.filter(|_| self.held == 0).unwrap_or(self.base);
        self.heap.pop().map(|(_, id)| id)
    }

    pub fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.heap.clear();
        (self.used, self.held) = (0, 0);
    }
}
