//! What the two algorithms have in common: the problem that a partial solution leaves.
//!
//! An option is *live* while it could still join the options chosen. An item is *open* while it
//! needs more of them. An open item that needs `n` of its `k` live options has `k + 1 - n`
//! *branches*: one for each option that could be the first of the `n`.

use std::sync::Arc;

use super::bits::{Bits, Masks};
use super::cells::Cells;
use super::hook::DynHook;
use super::matrix::{CHUNK_WORDS, Matrix, StepCounter, filled, insert, members, remove};
use super::{Algorithm, ItemId, OpenItem, OptionId};
use crate::Stop;
use crate::run::Meter;

/// A partial solution that can be extended and taken back.
pub(super) trait Subproblem: Send + Sync {
    /// Adds a live option.
    fn choose(&mut self, option: OptionId);
    /// Takes back the option chosen last, and the exclusions made since.
    fn withdraw(&mut self, option: OptionId);
    /// Rules out a live option.
    fn exclude(&mut self, option: OptionId);
    /// With no option chosen, takes back all exclusions.
    fn clear(&mut self);
    /// Whether some item is known to have no branch. The live options may then be out of date.
    fn is_dead(&self) -> bool;
    /// An open item with the fewest branches, and its number of live options.
    fn branch_item(&mut self) -> Option<(usize, usize)>;
    /// The number of live options that use an item.
    fn size(&self, item: usize) -> usize;
    /// The live option to try first for an item that has one.
    fn first(&self, item: usize) -> OptionId;
    /// The set of live options, and its size.
    fn live(&self) -> &[u64];
    fn live_count(&self) -> usize;
    fn needs(&self) -> &Needs;
    fn work(&mut self) -> &mut StepCounter;
}

/// A subproblem with no option chosen. `Auto` picks by the problem alone, so that splits repeat.
pub(super) fn new_subproblem(
    matrix: &Arc<Matrix>,
    algorithm: Algorithm,
    meter: &mut Meter,
) -> Result<Box<dyn Subproblem>, Stop> {
    Ok(match resolve(matrix, algorithm) {
        Algorithm::Bits => Box::new(Bits::new(matrix, meter)?),
        _ => Box::new(Cells::new(matrix, meter)?),
    })
}

fn resolve(matrix: &Matrix, algorithm: Algorithm) -> Algorithm {
    /// Beyond this the bitsets fall out of the caches.
    const MAX_BYTES: usize = 16 << 20;
    if algorithm != Algorithm::Auto {
        return algorithm;
    }
    // For one choice, bits scans the words of each open item. Cells unlinks each use of each
    // option that shares an item with the one chosen.
    let open = matrix.columns.iter().filter(|column| column.lower > 0);
    let scanned =
        open.map(|column| column.chunks.len() * CHUNK_WORDS).sum::<usize>() + matrix.usable.len();
    let pairs: f64 = matrix.columns.iter().map(|column| f64::from(column.size).powi(2)).sum();
    let options = matrix.options().max(1) as f64;
    let unlinked = pairs / options * (matrix.uses.len() as f64 / options);
    let bytes = Masks::bytes(matrix).saturating_add(Bits::bytes(matrix));
    if scanned as f64 <= 2.0 * unlinked && bytes <= MAX_BYTES {
        Algorithm::Bits
    } else {
        Algorithm::Cells
    }
}

/// How often each item is still to be covered.
pub(super) struct Needs {
    /// The lower bound less the uses so far. It is negative once the item is covered more often.
    pub need: Vec<i32>,
    /// The set of items whose need is positive.
    pub open: Vec<u64>,
}

impl Needs {
    pub fn bytes(matrix: &Matrix) -> usize {
        matrix.columns.len() * 5
    }

    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let items = matrix.columns.len();
        let (need, open) = (filled(0, items, meter)?, filled(0, items.div_ceil(64), meter)?);
        let mut needs = Self { need, open };
        for (item, column) in matrix.columns.iter().enumerate() {
            needs.need[item] = column.lower;
            if column.lower > 0 {
                insert(&mut needs.open, item);
            }
        }
        Ok(needs)
    }

    #[inline(always)]
    pub fn cover(&mut self, matrix: &Matrix, option: OptionId) {
        for item in matrix.uses_of(option).iter().map(|used| used.item as usize) {
            self.need[item] -= 1;
            if self.need[item] == 0 {
                remove(&mut self.open, item);
            }
        }
    }

    #[inline(always)]
    pub fn uncover(&mut self, matrix: &Matrix, option: OptionId) {
        for item in matrix.uses_of(option).iter().map(|used| used.item as usize) {
            self.need[item] += 1;
            if self.need[item] == 1 {
                insert(&mut self.open, item);
            }
        }
    }

    /// How many more options may cover an item. A secondary item has room 0 after its first use,
    /// and less after more uses in the same colour.
    #[inline(always)]
    pub fn room(&self, matrix: &Matrix, item: usize) -> i32 {
        self.need[item] + matrix.columns[item].slack
    }
}

/// What a node of the search tree is.
pub(super) enum Node {
    /// No solution lies below.
    Dead,
    /// The options chosen are a solution, and none can be added.
    Solved,
    Branch(Branch),
}

/// Each solution below either holds `option` or does not, so none is met twice.
pub(super) struct Branch {
    pub option: OptionId,
    /// The open item that the option is for. With none open, any live option may join or not.
    pub item: Option<usize>,
    /// Whether every solution below holds the option.
    pub forced: bool,
    /// The share of the ways to cover the item that hold the option.
    pub odds: f64,
}

pub(super) fn open_items(subproblem: &dyn Subproblem) -> impl Iterator<Item = OpenItem> {
    let needs = subproblem.needs();
    members(&needs.open).map(|item| OpenItem {
        id: ItemId(item as u32),
        need: needs.need[item] as usize,
        options: subproblem.size(item),
    })
}

/// Tells what the subproblem's node is, with the hook's say in it.
#[inline]
pub(super) fn examine(
    subproblem: &mut dyn Subproblem,
    mut hook: Option<&mut (dyn DynHook + '_)>,
) -> Result<Node, Stop> {
    if subproblem.is_dead() {
        return Ok(Node::Dead);
    }
    let Some((mut item, mut options)) = subproblem.branch_item() else {
        return Ok(match members(subproblem.live()).next().map(OptionId::new) {
            Some(option) => Node::Branch(Branch { option, item: None, forced: false, odds: 0.5 }),
            None if hook.is_none_or(|hook| hook.accept()) => Node::Solved,
            None => Node::Dead,
        });
    };
    let mut need = subproblem.needs().need[item] as usize;
    if options >= need
        && let Some(picked) = hook.as_mut().and_then(|hook| hook.pick(&mut open_items(subproblem)))
    {
        item = picked.index();
        let open = subproblem.needs().need.get(item).filter(|&&need| need > 0);
        need = *open.ok_or_else(|| Stop::failed("the hook picked an item that is not open"))? as _;
        options = subproblem.size(item);
    }
    if options < need {
        return Ok(Node::Dead);
    }
    let (forced, odds) = (options == need, need as f64 / options as f64);
    Ok(Node::Branch(Branch { option: subproblem.first(item), item: Some(item), forced, odds }))
}
