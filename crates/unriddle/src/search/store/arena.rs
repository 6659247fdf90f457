//! A list that grows by chunks, so that growing moves nothing and wastes little.

use std::ops::{Index, IndexMut};

use super::ID_LIMIT;
use crate::Stop;
use crate::run::Meter;

const CHUNK_BYTES: usize = 1 << 18;

pub struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Arena<T> {
    const CHUNK: usize = (CHUNK_BYTES / size_of::<T>().next_power_of_two()).next_power_of_two();

    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0, capacity: 0 }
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

    /// The first chunk starts small and doubles, since most searches are small.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.capacity + Self::CHUNK > ID_LIMIT as usize {
            return Err(Stop::Memory);
        }
        let last = self.capacity / Self::CHUNK;
        if last == self.chunks.len() {
            super::push(&mut self.chunks, Vec::new(), meter)?;
        }
        let more = self.capacity.max(16).min(Self::CHUNK);
        let chunk = &mut self.chunks[last];
        meter.grow(chunk, self.capacity % Self::CHUNK + more - chunk.len())?;
        self.capacity += more;
        Ok(())
    }

    /// Adds a value for which room has been reserved.
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        self.chunks[self.len / Self::CHUNK].push(value);
        self.len += 1;
    }

    /// Reserves room for a value and adds it.
    pub fn add(&mut self, value: T, meter: &mut Meter) -> Result<(), Stop> {
        self.reserve(1, meter)?;
        self.push(value);
        Ok(())
    }

    /// Drops the values and keeps the room.
    pub fn clear(&mut self) {
        self.chunks.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: u32) -> &T {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}
