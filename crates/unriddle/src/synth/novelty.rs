//! Counting how often each behaviour has been seen, so that a search can favour rare ones.

use std::sync::LazyLock;

use crate::Stop;
use crate::run::Meter;

const MAX_COUNT: usize = 4095;
static LOGARITHMS: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..=MAX_COUNT).map(|count| (count as f32).ln()).collect());

/// Counts by hash. Behaviours that collide share a count, which only blunts the guidance.
#[derive(Debug, Default)]
pub(super) struct BehaviourCounts(Vec<u16>);

impl BehaviourCounts {
    /// Forgets everything, and makes room for about this many behaviours.
    pub fn reset(&mut self, behaviours: usize, meter: &mut Meter) -> Result<(), Stop> {
        let size = behaviours.next_power_of_two();
        let more = size.saturating_sub(self.0.len());
        meter.grow(&mut self.0, more)?;
        self.0.clear();
        self.0.resize(size, 0);
        Ok(())
    }

    /// Counts a behaviour, and gives the logarithm of its count.
    #[inline]
    pub fn add(&mut self, behaviour: u64) -> f32 {
        let count = self.count(behaviour);
        *count = (*count + 1).min(MAX_COUNT as u16);
        LOGARITHMS[usize::from(*count)]
    }

    #[inline]
    fn count(&mut self, behaviour: u64) -> &mut u16 {
        // Fibonacci hashing, so that a game's hash need not be well mixed.
        let mixed = (behaviour ^ behaviour >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let index = mixed as usize & (self.0.len() - 1);
        &mut self.0[index]
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<u16>()
    }
}
