//! Metered allocation, and the plain containers that the searches are built from.

use crate::Stop;
use crate::run::{Meter, set_bits};

/// Counts small steps of work that are not states, and looks at the limits now and then.
#[derive(Debug, Default)]
pub(super) struct StepCounter {
    steps: u64,
    polled_at: u64,
}

impl StepCounter {
    const BETWEEN_POLLS: usize = 1 << 16;

    #[inline(always)]
    pub fn add(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.add(steps);
        if self.steps - self.polled_at < Self::BETWEEN_POLLS as u64 {
            return Ok(());
        }
        self.polled_at = self.steps;
        meter.poll()
    }

    /// All steps so far. A step takes about a nanosecond.
    pub fn total(&self) -> u64 {
        self.steps
    }
}

/// An empty vector with room for `capacity` elements. The caller has reserved their bytes.
pub(super) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>, Stop> {
    let mut vec = Vec::new();
    vec.try_reserve_exact(capacity).map_err(|_| Stop::Memory)?;
    Ok(vec)
}

/// `len` copies of a value, written between looks at the limits. The caller has reserved them.
pub(super) fn filled<T: Clone>(value: T, len: usize, meter: &mut Meter) -> Result<Vec<T>, Stop> {
    let (mut vec, mut work) = (try_with_capacity(len)?, StepCounter::default());
    while vec.len() < len {
        let step = (len - vec.len()).min(StepCounter::BETWEEN_POLLS);
        vec.resize(vec.len() + step, value.clone());
        work.spend(step, meter)?;
    }
    Ok(vec)
}

/// Reserves `bytes` for what `build` makes, and gives them back if it fails.
pub(super) fn reserved<T>(
    bytes: usize,
    meter: &mut Meter,
    build: impl FnOnce(&mut Meter) -> Result<T, Stop>,
) -> Result<T, Stop> {
    meter.reserve(bytes)?;
    build(meter).inspect_err(|_| meter.release(bytes))
}

/// Lists of numbers, end to end in one vector.
#[derive(Debug, Default)]
pub(super) struct Lists {
    /// Where each list starts, and where the last ends; empty while there is no list.
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    pub fn bytes(lists: usize, values: usize) -> usize {
        (lists + 1 + values) * size_of::<u32>()
    }

    /// No lists, with room for some. The caller has reserved their [bytes](Self::bytes).
    pub fn with_capacity(lists: usize, values: usize) -> Result<Self, Stop> {
        Ok(Self { starts: try_with_capacity(lists + 1)?, values: try_with_capacity(values)? })
    }

    /// Adds a value to the list that is being made.
    #[inline]
    pub fn push(&mut self, value: u32) {
        self.values.push(value);
    }

    #[inline]
    pub fn end_list(&mut self) {
        if self.starts.is_empty() {
            self.starts.push(0);
        }
        self.starts.push(self.values.len() as u32);
    }

    pub fn clear(&mut self) {
        self.starts.clear();
        self.values.clear();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u32] {
        let bounds = &self.starts[index..index + 2];
        &self.values[bounds[0] as usize..bounds[1] as usize]
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.starts.windows(2).map(|bounds| &self.values[bounds[0] as usize..bounds[1] as usize])
    }

    /// The values of all the lists.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// For each value below `values`, the indices of the lists that hold it. The caller has
    /// reserved their bytes.
    pub fn transposed(&self, values: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut starts, mut work) = (filled(0, values + 1, meter)?, StepCounter::default());
        for &value in &self.values {
            work.spend(1, meter)?;
            starts[value as usize] += 1;
        }
        for value in 0..values {
            starts[value + 1] += starts[value];
        }
        // Filling from the back takes each list's end down to its start.
        let mut indices = filled(0, self.values.len(), meter)?;
        for index in (0..self.iter().len()).rev() {
            work.spend(1 + self.get(index).len(), meter)?;
            for &value in self.get(index) {
                starts[value as usize] -= 1;
                indices[starts[value as usize] as usize] = index as u32;
            }
        }
        Ok(Self { starts, values: indices })
    }
}

/// Visits the values, reading a few before visiting any. Many machines let no load pass a store
/// whose address is unknown, and a plain loop that stores by these values would wait for each.
#[inline(always)]
pub(super) fn for_each_index(values: &[u32], mut visit: impl FnMut(usize)) {
    let (groups, rest) = values.as_chunks();
    for &[a, b, c] in groups {
        visit(a as usize);
        visit(b as usize);
        visit(c as usize);
    }
    match *rest {
        [a] => visit(a as usize),
        [a, b] => {
            visit(a as usize);
            visit(b as usize);
        }
        _ => {}
    }
}

/// The set of the places, among up to 64, whose values pass a test. It takes no branch that depends
/// on them.
#[inline(always)]
pub(super) fn places_where<T>(values: &[T], mut test: impl FnMut(&T) -> bool) -> u64 {
    values.iter().rev().fold(0, |places, value| 2 * places + u64::from(test(value)))
}

#[inline(always)]
pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

#[inline(always)]
pub(super) fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

#[inline(always)]
pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

/// The members of a bitset, ascending.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let words = set.iter().enumerate();
    words.flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
}
