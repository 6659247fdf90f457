//! Dynamic programming over an order of the items.
//!
//! Partial solutions that leave the same problem have the same *key*, and are carried on as one:
//! with their number, or as the cheapest of them. A layer's keys are pushed through its options
//! into later layers, and are then done with. Each key that is pushed counts as a state.

mod graph;
mod order;
mod plan;
mod sample;
mod table;

use std::sync::Arc;

use graph::Graph;
use num_bigint::BigUint;
pub(super) use plan::MAX_WORDS;
use plan::Plan;
use table::Table;

use super::matrix::Matrix;
use super::{OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// What the tables hold for a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The number of ways to it.
    Count,
    /// The least cost of a way to it, the layer and entry that this comes from, and its move plus 1.
    Cheapest,
    /// Nothing as yet, but all keys are kept.
    Sample,
}

/// Successors are gathered for many keys and then entered, so that the misses of the cache overlap.
const SUCCESSORS_AT_A_TIME: usize = 256;

/// Smaller tables stay in the cache.
const MIN_KEYS_TO_TOUCH: usize = 1 << 12;

struct Successor {
    entry: u32,
    layer: u32,
    /// The move plus 1, or 0 for none.
    made: u32,
}

pub(super) struct Layers {
    matrix: Arc<Matrix>,
    forced: Vec<OptionId>,
    goal: Goal,
    plan: Plan,
    tables: Vec<Table>,
    /// The layer that is being pushed, and its next entry.
    layer: usize,
    entry: usize,
    /// Successors and their keys, of which the first `entered` are in their tables.
    successors: Vec<Successor>,
    keys: Vec<u64>,
    entered: usize,
    /// All successors so far, and those of them that were new.
    pub pushed: u64,
    pub distinct: u64,
    /// The bytes of all but the tables' contents.
    fixed_bytes: usize,
}

/// Calls a method that is generic in the length of a key.
macro_rules! for_key_length {
    ($layers:ident.$method:ident($($argument:expr),*)) => {
        match $layers.plan.words {
            1 => $layers.$method::<1>($($argument),*),
            2 => $layers.$method::<2>($($argument),*),
            _ => $layers.$method::<MAX_WORDS>($($argument),*),
        }
    };
}
use for_key_length;

impl Layers {
    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    /// `None` if the part is no case for layers, or its keys would have more than `max_words` words.
    pub fn new(
        matrix: &Arc<Matrix>,
        part: &Part,
        goal: Goal,
        max_words: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut part = part.clone();
        part.normalise();
        let plan = {
            // The fork gives the memory of the planning back when it is dropped.
            let meter = &mut meter.fork();
            let Some(graph) = Graph::new(matrix, &part, meter)? else { return Ok(None) };
            let order = order::best_order(&graph, meter)?;
            Plan::new(matrix, &graph, &order, max_words, meter)?
        };
        let Some(plan) = plan else { return Ok(None) };
        let widest = (0..plan.len()).map(|layer| plan.max_successors(layer)).max().unwrap_or(0);
        let successors = SUCCESSORS_AT_A_TIME + widest;
        let fixed_bytes = plan.bytes()
            + (plan.len() + 1) * size_of::<Table>()
            + successors * (size_of::<Successor>() + 8 * plan.words);
        meter.reserve(fixed_bytes)?;
        Ok(Some(Self {
            matrix: Arc::clone(matrix),
            forced: part.forced,
            goal,
            tables: (0..=plan.len()).map(|_| Table::default()).collect(),
            layer: 0,
            entry: 0,
            successors: Vec::with_capacity(successors),
            keys: Vec::with_capacity(successors * plan.words),
            entered: 0,
            pushed: 0,
            distinct: 0,
            fixed_bytes,
            plan,
        }))
    }

    pub fn bytes(&self) -> usize {
        self.fixed_bytes + self.tables.iter().map(Table::bytes).sum::<usize>()
    }

    /// Goes on until about `until` successors have been pushed in all, and says whether it is done.
    pub fn advance(&mut self, until: u64, meter: &mut Meter) -> Result<bool, Stop> {
        for_key_length!(self.push_layers(until, meter))
    }

    fn push_layers<const N: usize>(&mut self, until: u64, meter: &mut Meter) -> Result<bool, Stop> {
        if self.distinct == 0 {
            let (first, limbs) =
                (&mut self.tables[0], if self.goal == Goal::Cheapest { 3 } else { 1 });
            first.make_room::<N>(limbs * usize::from(self.goal != Goal::Sample), 1, meter)?;
            first.insert(&[0; N]);
            first.add(0, &[u64::from(self.goal == Goal::Count)]);
            self.distinct = 1;
        }
        while self.layer < self.plan.len() {
            self.enter_successors::<N>(meter)?;
            if self.entry == self.tables[self.layer].len {
                if self.goal != Goal::Sample {
                    self.tables[self.layer].free(self.goal == Goal::Cheapest, meter);
                }
                (self.layer, self.entry) = (self.layer + 1, 0);
            } else if self.pushed >= until {
                return Ok(false);
            } else {
                self.gather_successors::<N>(meter)?;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn gather_successors<const N: usize>(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let table = &self.tables[self.layer];
        while self.entry < table.len && self.successors.len() < SUCCESSORS_AT_A_TIME {
            meter.tick()?;
            let entry = self.entry as u32;
            self.plan.successors::<N>(
                self.layer,
                table.key(self.entry),
                #[inline(always)]
                |made, layer, key| {
                    let made = made.map_or(0, |made| made as u32 + 1);
                    self.successors.push(Successor { entry, layer: layer as u32, made });
                    self.keys.extend_from_slice(&key);
                },
            );
            self.entry += 1;
        }
        // A state of such a layer takes too long to leave the limits to the meter's stride.
        if self.plan.max_successors(self.layer) > SUCCESSORS_AT_A_TIME {
            meter.poll()
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn enter_successors<const N: usize>(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (done, later) = self.tables.split_at_mut(self.layer + 1);
        let source = &done[self.layer];
        let (limbs, expected) = (source.limbs_of_a_sum(), source.len / 2);
        let limbs = if self.goal == Goal::Cheapest { 3 } else { limbs };
        let pending = self.successors.iter().zip(self.keys.as_chunks::<N>().0).skip(self.entered);
        if source.len >= MIN_KEYS_TO_TOUCH {
            let touch = |(successor, key): (&Successor, _)| {
                later[successor.layer as usize - done.len()].touch::<N>(key)
            };
            std::hint::black_box(pending.clone().map(touch).fold(0, u64::wrapping_add));
        }
        for (index, (successor, key)) in (self.entered..).zip(pending) {
            let table = &mut later[successor.layer as usize - done.len()];
            table.make_room::<N>(limbs, expected, meter).inspect_err(|_| self.entered = index)?;
            let ((entry, is_new), value) =
                (table.insert(key), source.value(successor.entry as usize));
            self.distinct += u64::from(is_new);
            if self.goal != Goal::Cheapest {
                table.add(entry, value);
                continue;
            }
            let option = successor.made.checked_sub(1).map(|made| self.plan.options[made as usize]);
            let cost = value[0] + option.map_or(0, |option| self.matrix.costs[option.index()]);
            if is_new || cost < table.value(entry)[0] {
                let origin = (self.layer as u64) << 32 | u64::from(successor.entry);
                table.value_mut(entry).copy_from_slice(&[cost, origin, successor.made.into()]);
            }
        }
        self.pushed += self.successors.len() as u64;
        self.successors.clear();
        self.keys.clear();
        self.entered = 0;
        Ok(())
    }

    /// The number of solutions, when [`Goal::Count`] is done.
    pub fn count(&self) -> BigUint {
        let last = &self.tables[self.plan.len()];
        if last.len == 0 { BigUint::ZERO } else { big(last.value(0)) }
    }

    /// A solution of the least cost, when [`Goal::Cheapest`] is done.
    pub fn cheapest(&self) -> Option<Vec<OptionId>> {
        let (mut layer, mut entry, mut options) = (self.plan.len(), 0, self.forced.clone());
        self.tables[layer].len.checked_sub(1)?;
        while layer > 0 {
            let value = self.tables[layer].value(entry);
            options.extend(value[2].checked_sub(1).map(|made| self.plan.options[made as usize]));
            (layer, entry) = ((value[1] >> 32) as usize, value[1] as u32 as usize);
        }
        Some(options)
    }
}

fn big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
