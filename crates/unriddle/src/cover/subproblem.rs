//! What bits and cells have in common: the problem that a partial solution leaves.
//!
//! An option is *live* while it could still join the options chosen. An item is *open* while it
//! needs more of them. An open item that needs `n` of its `k` live options has `k + 1 - n`
//! *branches*: one for each option that could be the first of the `n`.

use super::hook::DynHook;
use super::matrix::Matrix;
use super::storage::{StepCounter, filled, insert, members};
use super::{ItemId, OpenItem, OptionId};
use crate::Stop;
use crate::run::Meter;

/// A partial solution that can be extended and taken back.
pub(super) trait Subproblem {
    /// Adds a live option, or the one that [`Subproblem::backtrack`] has just named.
    fn choose(&mut self, option: OptionId);
    /// Takes back the options chosen last, and the exclusions made since the first of them.
    fn withdraw(&mut self, options: &[OptionId]);
    /// Rules out a live option.
    fn exclude(&mut self, option: OptionId);
    /// Says that the branch's option is chosen next, and that `backtrack` is to follow.
    fn prepare(&mut self, _branch: &Branch) {}
    /// Withdraws the options, and excludes the first of them. If that gives a branch, its option
    /// must be chosen before anything else is asked.
    fn backtrack(&mut self, options: &[OptionId]) -> Option<Branch> {
        self.withdraw(options);
        self.exclude(options[0]);
        None
    }
    /// With no option chosen, takes back all exclusions.
    fn clear(&mut self);
    /// Whether some item is known to have no branch. The live options may then be out of date.
    fn is_dead(&self) -> bool;
    /// The open item to branch on, and its number of live options.
    fn branch_item(&mut self) -> Option<(usize, usize)>;
    /// The number of live options that use a primary item.
    fn size(&self, item: usize) -> usize;
    /// The live option to try first for an item that has one.
    fn first(&self, item: usize) -> OptionId;
    /// The live options of an item, in order.
    fn options_of(&self, item: usize) -> Vec<OptionId>;
    fn is_live(&self, option: OptionId) -> bool;
    /// The set of live options, with the needs.
    fn residual(&mut self) -> Residual<'_>;
    fn live_count(&self) -> usize;
    fn needs(&self) -> &Needs;
    fn work(&mut self) -> &mut StepCounter;
}

/// A view of a subproblem that is not dead.
#[derive(Clone, Copy)]
pub(super) struct Residual<'a> {
    pub live: &'a [u64],
    pub needs: &'a Needs,
}

/// How often each primary item is still to be covered.
pub(super) struct Needs {
    /// The lower bound less the uses so far. It is negative once the item is covered more often,
    /// and always 0 for a secondary item.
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

    /// Counts a use of a primary item, and says whether that closes it.
    #[inline(always)]
    pub fn cover(&mut self, item: usize) -> bool {
        self.need[item] -= 1;
        let closes = self.need[item] == 0;
        self.open[item / 64] ^= u64::from(closes) << (item % 64);
        closes
    }

    /// Takes a use back, and says whether that opens the item.
    #[inline(always)]
    pub fn uncover(&mut self, item: usize) -> bool {
        let opens = self.need[item] == 0;
        self.need[item] += 1;
        self.open[item / 64] ^= u64::from(opens) << (item % 64);
        opens
    }

    /// How many more options may cover a primary item; 1 for a secondary item.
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
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub option: OptionId,
    /// The open item that the option is for. With none open, any live option may join or not.
    pub item: Option<usize>,
    /// So many in `ways` of the ways to cover the item hold the option.
    pub ways_with: u32,
    pub ways: u32,
    /// Whether the hook picked the item.
    pub is_picked: bool,
}

impl Branch {
    #[inline(always)]
    pub fn new(option: OptionId, item: Option<usize>, ways_with: usize, ways: usize) -> Self {
        Self { option, item, ways_with: ways_with as u32, ways: ways as u32, is_picked: false }
    }

    /// Whether every solution below holds the option.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.ways_with == self.ways
    }

    #[inline(always)]
    pub fn odds(&self) -> f64 {
        f64::from(self.ways_with) / f64::from(self.ways)
    }
}

pub(super) fn open_items(
    subproblem: &(impl Subproblem + ?Sized),
) -> impl Iterator<Item = OpenItem> {
    let needs = subproblem.needs();
    members(&needs.open).map(|item| OpenItem {
        id: ItemId(item as u32),
        need: needs.need[item] as usize,
        options: subproblem.size(item),
    })
}

/// Tells what the subproblem's node is, with the hook's say in it.
#[inline(always)]
pub(super) fn examine(
    subproblem: &mut (impl Subproblem + ?Sized),
    hook: Option<&mut (dyn DynHook + '_)>,
) -> Result<Node, Stop> {
    if subproblem.is_dead() {
        return Ok(Node::Dead);
    }
    let Some((mut item, mut options)) = subproblem.branch_item() else {
        let may_grow = subproblem.live_count() > 0;
        return Ok(match may_grow.then(|| members(subproblem.residual().live).next()).flatten() {
            Some(option) => Node::Branch(Branch::new(OptionId::new(option), None, 1, 2)),
            None if hook.is_none_or(|hook| hook.accept()) => Node::Solved,
            None => Node::Dead,
        });
    };
    let (mut need, mut is_picked) = (subproblem.needs().need[item] as usize, false);
    if options >= need
        && let Some(picked) = hook.and_then(|hook| hook.pick(&mut open_items(subproblem)))
    {
        (item, is_picked) = (picked.index(), true);
        let open = subproblem.needs().need.get(item).filter(|&&need| need > 0);
        need = *open.ok_or_else(|| Stop::failed("the hook picked an item that is not open"))? as _;
        options = subproblem.size(item);
    }
    if options < need {
        return Ok(Node::Dead);
    }
    let branch = Branch::new(subproblem.first(item), Some(item), need, options);
    Ok(Node::Branch(Branch { is_picked, ..branch }))
}
