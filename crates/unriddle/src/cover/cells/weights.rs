//! Branching that learns: items that take part in dead ends are branched on sooner.
//!
//! The search takes the item with the least branches ÷ weight, as the weighted-degree rule of
//! constraint programming does. Like the activities of a SAT solver, weight goes to all the items
//! that led to a dead end, and fades. Any item gives the same solutions, so nothing here bears on
//! a proof.

use crate::Stop;
use crate::cover::simd::Isa;
use crate::cover::storage::{filled, try_with_capacity};
use crate::run::Meter;

/// Each dead end counts for this much more than the last, so a weight reflects the last hundred.
const GROWTH: f32 = 1.01;
/// Weights are scaled down at this increment. None then falls below the minimum, so that items
/// which have long been quiet are still told apart by their branches.
const MAX_INCREMENT: f32 = 1e6;
const MIN_WEIGHT: f32 = 1e-3;

pub(super) struct Weights {
    weights: Vec<f32>,
    /// The reciprocals, so that the scan need not divide.
    inverses: Vec<f32>,
    increment: f32,
    /// The number of dead ends, and by item the last of them for which it was blamed.
    dead_ends: u32,
    blamed_for: Vec<u32>,
    /// Blamed items whose own causes are yet to be looked for.
    unexplained: Vec<u32>,
    isa: Isa,
}

impl Weights {
    pub fn bytes(items: usize) -> usize {
        4 * items * size_of::<f32>()
    }

    pub fn new(items: usize, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self {
            weights: filled(1.0, items, meter)?,
            inverses: filled(1.0, items, meter)?,
            increment: 1.0,
            dead_ends: 0,
            blamed_for: filled(0, items, meter)?,
            unexplained: try_with_capacity(items)?,
            isa: Isa::best(),
        })
    }

    /// Begins to share out the blame for a new dead end.
    pub fn note_dead_end(&mut self) {
        self.dead_ends = self.dead_ends.wrapping_add(1);
        self.increment *= GROWTH;
        if self.increment > MAX_INCREMENT {
            for (weight, inverse) in self.weights.iter_mut().zip(&mut self.inverses) {
                *weight = (*weight / self.increment).max(MIN_WEIGHT);
                *inverse = weight.recip();
            }
            self.increment = 1.0;
        }
    }

    /// Gives an item weight, once for each dead end.
    #[inline(always)]
    pub fn blame(&mut self, item: usize, needs_explaining: bool) {
        if std::mem::replace(&mut self.blamed_for[item], self.dead_ends) != self.dead_ends {
            self.weights[item] += self.increment;
            self.inverses[item] = self.weights[item].recip();
            if needs_explaining {
                self.unexplained.push(item as u32);
            }
        }
    }

    #[inline(always)]
    pub fn next_unexplained(&mut self) -> Option<usize> {
        self.unexplained.pop().map(|item| item as usize)
    }

    /// The item with the least branches ÷ weight, among those whose spare options are below
    /// `closed`.
    pub fn best(&self, spare: &[i32], closed: i32) -> Option<usize> {
        /// Positive floats are ordered as their bits. The low bits give way to the item's place in
        /// its block, so that one vector minimum finds both.
        const BLOCK: usize = 1 << 12;
        let blocks = spare.chunks(BLOCK).zip(self.inverses.chunks(BLOCK));
        let keys = blocks.map(|(spare, inverses)| {
            self.isa.call(
                #[inline(always)]
                || {
                    let mut least = u32::MAX;
                    for ((&spare, &inverse), place) in spare.iter().zip(inverses).zip(0..) {
                        let score =
                            ((spare as f32 + 1.0) * inverse).to_bits() & !(BLOCK as u32 - 1);
                        least =
                            least.min(score | place | u32::from(spare >= closed).wrapping_neg());
                    }
                    least
                },
            )
        });
        let (key, block) = keys.zip(0..).min().filter(|&(key, _)| key != u32::MAX)?;
        Some(block * BLOCK + key as usize % BLOCK)
    }
}
