//! The problem that a part leaves, and what a key must hold of each of its items.

use std::sync::Arc;

use crate::Stop;
use crate::cover::cells::Cells;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{Lists, StepCounter, filled, members, try_with_capacity};
use crate::cover::subproblem::Subproblem;
use crate::cover::{OptionId, Part};
use crate::run::Meter;

/// What later options need to know of an item's uses so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    /// Nothing, since no set of the live options breaks its rule.
    Nothing,
    /// Whether it has been used, which it may be only once.
    Once,
    /// Whether it has been used, which it may be again.
    Flag,
    /// How often it has been used, up to this many times.
    Counter(u32),
    /// Which of so many colours it has, if any.
    Colour(u32),
}

impl Memory {
    pub fn bits(self) -> u32 {
        match self {
            Self::Nothing => 0,
            Self::Once | Self::Flag => 1,
            // One more than the count needs, into which a full counter carries.
            Self::Counter(room) => room.next_power_of_two().ilog2() + 1,
            // Enough for each colour to have its own set of half the bits.
            Self::Colour(colours) => {
                let (mut bits, mut sets) = (2_u32, 2_u64);
                while sets < colours.into() {
                    bits += 1;
                    sets = sets * u64::from(bits) / u64::from(bits.div_ceil(2));
                }
                bits
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub is_primary: bool,
    pub need: u32,
    pub memory: Memory,
}

pub(super) struct Graph {
    pub items: Vec<Item>,
    /// The live options, each with its items; and for each item, its options' places among those.
    pub ids: Vec<OptionId>,
    pub items_of: Lists,
    pub options_of: Lists,
    /// For each coloured class of use, its number among those of its item.
    pub colour_numbers: Vec<u32>,
}

impl Graph {
    /// `None` for a part that has a path or is plainly impossible. All that it takes stays reserved.
    pub fn new(matrix: &Arc<Matrix>, part: &Part, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let mut cells = Cells::new(matrix, meter)?;
        if !part.path.is_empty() || !cells.apply(part, meter)? {
            return Ok(None);
        }
        let (items, options, uses) = (matrix.columns.len(), cells.live_count(), matrix.uses.len());
        meter.reserve(
            Lists::bytes(2 * options + items + matrix.classes.len(), 2 * uses)
                + items * (size_of::<Item>() + size_of::<u32>()),
        )?;
        let (residual, mut work) = (cells.residual(), StepCounter::default());
        let (mut ids, mut items_of) =
            (try_with_capacity(options)?, Lists::with_capacity(options, uses)?);
        let mut colour_numbers = filled(u32::MAX, matrix.classes.len(), meter)?;
        let mut colours = filled(0, items, meter)?;
        for option in members(residual.live).map(OptionId::new) {
            work.spend(matrix.span(option).len(), meter)?;
            for used in matrix.uses_of(option) {
                items_of.push(used.item);
                if used.is_coloured() && colour_numbers[used.class as usize] == u32::MAX {
                    colour_numbers[used.class as usize] = colours[used.item as usize];
                    colours[used.item as usize] += 1;
                }
            }
            items_of.end_list();
            ids.push(option);
        }
        let options_of = items_of.transposed(items, meter)?;
        let describe = |item: usize| {
            let need = residual.needs.need[item].max(0) as u32;
            let room = residual.needs.room(matrix, item) as u32;
            let is_tight = room < options_of.get(item).len() as u32;
            let memory = match (is_tight, need, room, colours[item]) {
                (false, 0, ..) => Memory::Nothing,
                (.., 1, 0) => Memory::Once,
                (false, 1, ..) => Memory::Flag,
                (.., 0) => Memory::Counter(room),
                (.., colours) => Memory::Colour(colours),
            };
            Item { is_primary: matrix.columns[item].is_primary, need, memory }
        };
        let items = (0..items).map(describe).collect();
        Ok(Some(Self { items, ids, items_of, options_of, colour_numbers }))
    }

    /// The primary items that still need an option or have one, as declared.
    pub fn primaries(&self) -> impl Iterator<Item = u32> {
        (0..self.items.len() as u32).filter(|&index| {
            let item = self.items[index as usize];
            item.is_primary && (item.need > 0 || !self.options_of.get(index as usize).is_empty())
        })
    }
}
