//! Numbering the solutions, so that a random number gives a random solution.

use num_bigint::BigUint;

use super::plan::MAX_WORDS;
use super::{Layers, big, for_key_length};
use crate::Stop;
use crate::cover::OptionId;
use crate::cover::storage::StepCounter;
use crate::run::Meter;

const IS_KEPT: &str = "each successor was entered on the way forward";

impl Layers {
    /// When [`Goal::Sample`](super::Goal::Sample) is done, gives each key the number of ways from
    /// it to a solution.
    pub fn count_backwards(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for_key_length!(self.count_completions(meter))
    }

    fn count_completions<const N: usize>(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut work = StepCounter::default();
        for layer in (0..=self.plan.len()).rev() {
            let (done, later) = self.tables.split_at_mut(layer + 1);
            let table = &mut done[layer];
            table.widen_to(1, meter)?;
            for entry in 0..table.len {
                if later.is_empty() {
                    table.add(entry, &[1]);
                    continue;
                }
                work.spend(16 * self.plan.max_successors(layer), meter)?;
                let (key, mut result) = (*table.key::<N>(entry), Ok(()));
                self.plan.successors(layer, &key, |_, next, key| {
                    let next = &later[next - layer - 1];
                    if result.is_ok() {
                        result = table.widen_to(next.limbs_of_a_sum(), meter);
                        table.add(entry, next.value(next.find(&key).expect(IS_KEPT)));
                    }
                });
                result?;
            }
        }
        Ok(())
    }

    /// The solution of this number, which is below their count.
    pub fn nth(&self, rank: BigUint, meter: &mut Meter) -> Result<Vec<OptionId>, Stop> {
        for_key_length!(self.unrank(rank, meter))
    }

    fn unrank<const N: usize>(
        &self,
        mut rank: BigUint,
        meter: &mut Meter,
    ) -> Result<Vec<OptionId>, Stop> {
        let (mut layer, mut key, mut options) = (0, [0; N], self.forced.clone());
        while layer < self.plan.len() {
            meter.tick()?;
            let mut taken = None;
            self.plan.successors(layer, &key, |made, next, key| {
                if taken.is_none() {
                    let table = &self.tables[next];
                    match big(table.value(table.find(&key).expect(IS_KEPT))) {
                        ways if rank < ways => taken = Some((made, next, key)),
                        ways => rank -= ways,
                    }
                }
            });
            let made;
            (made, layer, key) = taken.expect("the rank is below the key's count");
            options.extend(made.map(|made| self.plan.options[made]));
        }
        Ok(options)
    }
}
