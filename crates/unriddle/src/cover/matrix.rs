//! A problem laid out for searching.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::masks::{CHUNK_BITS, CHUNK_WORDS, Masks};
use super::storage::{Lists, StepCounter, filled, insert, reserved, try_with_capacity};
use super::{ItemId, OptionId};
use crate::Stop;
use crate::run::Meter;

/// A problem without the user's types.
#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    /// How often each item is to be covered; `None` for a secondary item.
    pub bounds: Vec<Option<(u32, u32)>>,
    /// The items of each option, with their colours.
    pub options: Vec<Vec<(ItemId, Option<u32>)>>,
    pub uses: usize,
    /// The costs of the first options; the others are free. Their sum fits too.
    pub costs: Vec<u64>,
    pub total_cost: u64,
    /// The set-up, which the first solver makes and later ones share.
    pub matrix: OnceLock<Arc<Matrix>>,
}

/// One option's use of one item.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub item: u32,
    /// The item's own number for a plain use. Each pair of item and colour has a higher number.
    pub class: u32,
}

impl Use {
    #[inline(always)]
    pub fn is_coloured(self) -> bool {
        self.class != self.item
    }
}

/// What is fixed about an item. A secondary item is one that is covered from 0 to 1 times.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub is_primary: bool,
    pub lower: i32,
    /// The upper bound less the lower.
    pub slack: i32,
    /// The number of options that use the item.
    pub size: u32,
    /// The chunks of a set of options that hold those options.
    pub chunks: Range<u32>,
}

impl Column {
    #[inline(always)]
    pub fn upper(&self) -> i32 {
        self.lower + self.slack
    }
}

#[derive(Debug)]
pub(super) struct Matrix {
    starts: Vec<u32>,
    pub uses: Vec<Use>,
    /// The primary items of each option, and their mean number, rounded up.
    pub primaries: Lists,
    pub mean_len: usize,
    /// No item from this one on is primary.
    pub primary_end: usize,
    /// The cost of each option, or none if no option has one.
    pub costs: Vec<u64>,
    pub columns: Vec<Column>,
    /// The item of each class of use.
    pub classes: Vec<u32>,
    /// The set of options that a solution might hold. The others are given no uses.
    pub usable: Vec<u64>,
    /// No solution has more options than this.
    pub depth: usize,
    /// Whether every primary item is to be covered exactly once.
    pub exact: bool,
    pub masks: OnceLock<Arc<Masks>>,
}

impl Matrix {
    /// The model's matrix, made by the first caller. Each caller's meter accounts for it.
    pub fn of(model: &Model, meter: &mut Meter) -> Result<Arc<Self>, Stop> {
        reserved(Self::bytes(model), meter, |meter| {
            if let Some(matrix) = model.matrix.get() {
                return Ok(Arc::clone(matrix));
            }
            let matrix = Arc::new(Self::build(model, meter)?);
            Ok(Arc::clone(model.matrix.get_or_init(|| matrix)))
        })
    }

    fn bytes(model: &Model) -> usize {
        model.uses * (size_of::<Use>() + size_of::<u32>())
            + model.options.len() * if model.costs.is_empty() { 5 } else { 13 }
            + Lists::bytes(model.options.len(), model.uses)
            + model.bounds.len() * (size_of::<Column>() + size_of::<u32>())
    }

    fn build(model: &Model, meter: &mut Meter) -> Result<Self, Stop> {
        let (items, options) = (model.bounds.len(), model.options.len());
        let mut matrix = Self {
            starts: try_with_capacity(options + 1)?,
            uses: try_with_capacity(model.uses)?,
            primaries: Lists::with_capacity(options, model.uses)?,
            mean_len: 0,
            costs: filled(0, if model.costs.is_empty() { 0 } else { options }, meter)?,
            primary_end: model.bounds.iter().rposition(Option::is_some).map_or(0, |last| last + 1),
            columns: filled(Column::default(), items, meter)?,
            classes: try_with_capacity(items + model.uses)?,
            usable: filled(0, options.div_ceil(CHUNK_BITS) * CHUNK_WORDS, meter)?,
            depth: 0,
            exact: model.bounds.iter().flatten().all(|&bounds| bounds == (1, 1)),
            masks: OnceLock::new(),
        };
        matrix.classes.extend(0..items as u32);
        matrix.starts.push(0);
        matrix.costs[..model.costs.len()].copy_from_slice(&model.costs);
        let mut colours = Colours::default();
        let laid = matrix.lay_out(model, &mut colours, meter);
        meter.release(colours.bytes);
        laid?;
        matrix.mean_len = matrix.primaries.values().len().div_ceil(options.max(1));
        for (column, bounds) in matrix.columns.iter_mut().zip(&model.bounds) {
            // A bound above the number of options acts like any other such bound.
            let (lower, upper) = bounds.unwrap_or((0, 1));
            let [lower, upper] = [lower, upper].map(|bound| bound.min(column.size + 1) as i32);
            (column.is_primary, column.lower, column.slack) =
                (bounds.is_some(), lower, upper - lower);
            matrix.depth = (matrix.depth + bounds.map_or(0, |_| upper as usize)).min(options);
        }
        Ok(matrix)
    }

    fn lay_out(
        &mut self,
        model: &Model,
        colours: &mut Colours,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut work = StepCounter::default();
        for (option, uses) in model.options.iter().enumerate() {
            work.spend(1 + uses.len(), meter)?;
            let primary = uses.iter().filter_map(|(item, _)| model.bounds[item.index()]);
            if primary.map(|(_, upper)| upper).min().is_some_and(|upper| upper > 0) {
                insert(&mut self.usable, option);
                let chunk = (option / CHUNK_BITS) as u32;
                for &(item, colour) in uses {
                    let class = match colour {
                        None => item.0,
                        Some(colour) => colours.class(item.0, colour, &mut self.classes, meter)?,
                    };
                    self.uses.push(Use { item: item.0, class });
                    if model.bounds[item.index()].is_some() {
                        self.primaries.push(item.0);
                    }
                    let column = &mut self.columns[item.index()];
                    column.chunks =
                        if column.size == 0 { chunk } else { column.chunks.start }..chunk + 1;
                    column.size += 1;
                }
            }
            self.starts.push(self.uses.len() as u32);
            self.primaries.end_list();
        }
        Ok(())
    }

    /// The cost of distinct options.
    pub fn cost(&self, options: &[OptionId]) -> u64 {
        options.iter().filter_map(|option| self.costs.get(option.index())).sum()
    }

    /// Whether one solution might hold another: some option has no item with a fixed bound.
    pub fn has_nested_solutions(&self) -> bool {
        let has_slack = |&item: &u32| self.columns[item as usize].slack > 0;
        self.primaries.iter().any(|items| !items.is_empty() && items.iter().all(has_slack))
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where an option's uses are in [`Matrix::uses`].
    #[inline(always)]
    pub fn span(&self, option: OptionId) -> Range<usize> {
        self.starts[option.index()] as usize..self.starts[option.index() + 1] as usize
    }

    #[inline(always)]
    pub fn uses_of(&self, option: OptionId) -> &[Use] {
        &self.uses[self.span(option)]
    }
}

/// The classes of the coloured uses met so far, in shards so that no table takes long to grow.
#[derive(Default)]
struct Colours {
    shards: Vec<HashMap<(u32, u32), u32>>,
    bytes: usize,
}

impl Colours {
    const SHARDS: u32 = 64;
    /// An entry of a table that has just doubled.
    const ENTRY_BYTES: usize = 32;

    fn class(
        &mut self,
        item: u32,
        colour: u32,
        classes: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<u32, Stop> {
        self.shards.resize_with(Self::SHARDS as usize, HashMap::new);
        let shard = &mut self.shards[((item ^ colour) % Self::SHARDS) as usize];
        if let Some(&class) = shard.get(&(item, colour)) {
            return Ok(class);
        }
        meter.reserve(Self::ENTRY_BYTES)?;
        self.bytes += Self::ENTRY_BYTES;
        shard.try_reserve(1).map_err(|_| Stop::Memory)?;
        classes.push(item);
        Ok(*shard.entry((item, colour)).or_insert(classes.len() as u32 - 1))
    }
}
