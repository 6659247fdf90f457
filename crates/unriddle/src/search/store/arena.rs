//! A list that is one vector while it is small, and then grows by chunks, so that growing moves
//! little and wastes little.

use std::ops::{Index, IndexMut};

use super::growth::{ID_LIMIT, push};
use crate::Stop;
use crate::run::Meter;

const FIRST_BYTES: usize = 1 << 10;
const CHUNK_BYTES: usize = 1 << 20;

pub struct Arena<T> {
    /// All the values, until they outgrow one chunk. From then on it is empty, with no capacity.
    small: Vec<T>,
    chunks: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Arena<T> {
    const CHUNK: usize = Self::fitting(CHUNK_BYTES);

    const fn fitting(bytes: usize) -> usize {
        (bytes / size_of::<T>().next_power_of_two()).next_power_of_two()
    }

    pub fn new() -> Self {
        Self { small: Vec::new(), chunks: Vec::new(), len: 0, capacity: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len as u32
    }

    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        while self.capacity - self.len < additional {
            self.grow(meter)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.capacity < Self::CHUNK {
            let capacity = (self.capacity * 4).clamp(Self::fitting(FIRST_BYTES), Self::CHUNK);
            meter.grow(&mut self.small, capacity - self.len)?;
            self.capacity = capacity;
            return Ok(());
        }
        if self.capacity + Self::CHUNK > ID_LIMIT as usize {
            return Err(Stop::Memory);
        }
        meter.grow(&mut self.chunks, 2)?;
        let mut chunk = Vec::new();
        meter.grow(&mut chunk, Self::CHUNK)?;
        if self.chunks.is_empty() {
            self.chunks.push(std::mem::take(&mut self.small));
        }
        self.capacity += Self::CHUNK;
        push(&mut self.chunks, chunk, meter)
    }

    /// Adds a value for which room has been reserved.
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        let chunk = self.chunks.get_mut(self.len / Self::CHUNK).unwrap_or(&mut self.small);
        chunk.push(value);
        self.len += 1;
    }

    /// Lends all the values to `work`, if they are one vector. It must not let that grow.
    #[inline(always)]
    pub fn as_vector<R>(&mut self, work: impl FnOnce(&mut Vec<T>) -> R) -> Option<R> {
        let result = self.chunks.is_empty().then(
            #[inline(always)]
            || work(&mut self.small),
        )?;
        self.len = self.small.len();
        Some(result)
    }

    /// Reserves room for a value and adds it.
    #[inline]
    pub fn add(&mut self, value: T, meter: &mut Meter) -> Result<(), Stop> {
        self.reserve(1, meter)?;
        self.push(value);
        Ok(())
    }

    /// Drops the values from `len` on, and keeps the room.
    pub fn truncate(&mut self, len: u32) {
        self.len = self.len.min(len as usize);
        self.small.truncate(self.len);
        for (number, chunk) in self.chunks.iter_mut().enumerate().skip(self.len / Self::CHUNK) {
            chunk.truncate(self.len.saturating_sub(number * Self::CHUNK));
        }
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: u32) -> &T {
        let id = id as usize;
        if id < self.small.len() {
            &self.small[id]
        } else {
            &self.chunks[id / Self::CHUNK][id % Self::CHUNK]
        }
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut T {
        let id = id as usize;
        if id < self.small.len() {
            &mut self.small[id]
        } else {
            &mut self.chunks[id / Self::CHUNK][id % Self::CHUNK]
        }
    }
}
