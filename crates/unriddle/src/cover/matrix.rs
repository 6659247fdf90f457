//! A problem laid out for searching, and the metered allocation that all set-up uses.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::OptionId;
use super::bits::Masks;
use super::problem::Model;
use crate::Stop;
use crate::run::{Meter, set_bits};

/// A set of options is a whole number of chunks, so that short loops over it have one length.
pub(super) const CHUNK_WORDS: usize = 4;
pub(super) const CHUNK_BITS: usize = 64 * CHUNK_WORDS;

/// Counts small steps of work that are not states, and looks at the limits now and then.
#[derive(Debug, Default)]
pub(super) struct StepCounter(usize);

impl StepCounter {
    const BETWEEN_POLLS: usize = 1 << 16;

    #[inline(always)]
    pub fn add(&mut self, steps: usize) {
        self.0 += steps;
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.add(steps);
        if self.0 < Self::BETWEEN_POLLS {
            return Ok(());
        }
        self.0 = 0;
        meter.poll()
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
    pub lower: i32,
    /// The upper bound less the lower.
    pub slack: i32,
    /// The number of options that use the item.
    pub size: u32,
    /// The chunks of a set of options that hold those options.
    pub chunks: Range<u32>,
}

#[derive(Debug)]
pub(super) struct Matrix {
    starts: Vec<u32>,
    pub uses: Vec<Use>,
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
            + model.options.len() * 5
            + model.bounds.len() * (size_of::<Column>() + size_of::<u32>())
    }

    fn build(model: &Model, meter: &mut Meter) -> Result<Self, Stop> {
        let (items, options) = (model.bounds.len(), model.options.len());
        let mut matrix = Self {
            starts: try_with_capacity(options + 1)?,
            uses: try_with_capacity(model.uses)?,
            columns: filled(Column::default(), items, meter)?,
            classes: try_with_capacity(items + model.uses)?,
            usable: filled(0, options.div_ceil(CHUNK_BITS) * CHUNK_WORDS, meter)?,
            depth: 0,
            exact: model.bounds.iter().flatten().all(|&bounds| bounds == (1, 1)),
            masks: OnceLock::new(),
        };
        matrix.classes.extend(0..items as u32);
        matrix.starts.push(0);
        let mut colours = Colours::default();
        let laid = matrix.lay_out(model, &mut colours, meter);
        meter.release(colours.bytes);
        laid?;
        for (column, bounds) in matrix.columns.iter_mut().zip(&model.bounds) {
            // A bound above the number of options acts like any other such bound.
            let (lower, upper) = bounds.unwrap_or((0, 1));
            let [lower, upper] = [lower, upper].map(|bound| bound.min(column.size + 1) as i32);
            (column.lower, column.slack) = (lower, upper - lower);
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
                    let column = &mut self.columns[item.index()];
                    column.chunks =
                        if column.size == 0 { chunk } else { column.chunks.start }..chunk + 1;
                    column.size += 1;
                }
            }
            self.starts.push(self.uses.len() as u32);
        }
        Ok(())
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
    set.iter()
        .enumerate()
        .flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
}
