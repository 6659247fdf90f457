//! A problem in the user's own terms.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::matrix::Model;
use super::{ItemId, OptionId};

/// The searches count items, options and uses in an `i32`, with room to add two such counts.
const MAX_SIZE: usize = 1 << 30;

/// Why an item or an option was refused. The problem is left as it was.
///
/// A `position` counts from 0 through the items given for an option, the coloured ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The item has been declared before.
    #[error("the item is declared twice")]
    DuplicateItem,
    /// The lower bound is above the upper.
    #[error("the item's lower bound is above its upper bound")]
    EmptyBounds,
    /// An option names an item that has not been declared.
    #[error("the option's item at position {position} has not been declared")]
    UnknownItem {
        /// Which of the option's items.
        position: usize,
    },
    /// An option names an item twice.
    #[error("the option's item at position {position} repeats an earlier one")]
    RepeatedItem {
        /// Which of the option's items.
        position: usize,
    },
    /// An option gives a colour to a primary item.
    #[error("the option's item at position {position} is primary, so it takes no colour")]
    ColouredPrimary {
        /// Which of the option's items.
        position: usize,
    },
    /// The id is not of an option of this problem.
    #[error("the problem has no option at index {}", .0.index())]
    UnknownOption(OptionId),
    /// The problem would have more than 2³⁰ items, options or uses of items.
    #[error("the problem is too large")]
    TooLarge,
    /// The costs of all the options would add up to more than a `u64` holds.
    #[error("the costs add up to more than {}", u64::MAX)]
    CostOverflow,
}

/// An exact-cover problem, with items of type `I` and options labelled by an `O`.
///
/// Declare the items, then add the options. A solution is a set of options that covers each
/// primary item as often as its bounds ask, and in which no secondary item has two uses that
/// clash. An option that has no primary item is in no solution.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    ids: HashMap<I, ItemId>,
    /// `None` for the items that [`Problem::exclusive`] makes.
    items: Vec<Option<I>>,
    /// The last attempt at an option that used each item, to catch a repeat in one step.
    used_in: Vec<u64>,
    attempts: u64,
    pub(super) labels: Arc<Vec<O>>,
    pub(super) model: Arc<Model>,
}

impl<I, O> Default for Problem<I, O> {
    fn default() -> Self {
        Self {
            ids: HashMap::new(),
            items: Vec::new(),
            used_in: Vec::new(),
            attempts: 0,
            labels: Arc::default(),
            model: Arc::default(),
        }
    }
}

impl<I: Clone + Eq + Hash, O: Clone> Problem<I, O> {
    /// A problem with no items and no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares an item that a solution covers exactly once.
    pub fn primary(&mut self, item: I) -> Result<ItemId, ModelError> {
        self.primary_between(item, 1..=1)
    }

    /// Declares an item with a multiplicity: so many of a solution's options cover it.
    pub fn primary_between(
        &mut self,
        item: I,
        times: RangeInclusive<u32>,
    ) -> Result<ItemId, ModelError> {
        if times.is_empty() {
            return Err(ModelError::EmptyBounds);
        }
        self.declare(Some(item), Some(times.into_inner()))
    }

    /// Declares an item that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, item: I) -> Result<ItemId, ModelError> {
        self.declare(Some(item), None)
    }

    /// Adds an option that covers `items`. Solutions and hooks know it by `label`.
    pub fn option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, ModelError> {
        self.coloured_option(label, items, [])
    }

    /// Adds an option that covers `items`, and gives a colour to each secondary item of `coloured`.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, u32)>,
    ) -> Result<OptionId, ModelError> {
        self.attempts += 1;
        let plain = items.into_iter().map(|item| (item, None));
        let given = plain.chain(coloured.into_iter().map(|(item, colour)| (item, Some(colour))));
        let mut uses = Vec::with_capacity(given.size_hint().0.min(self.items.len()));
        for (position, (item, colour)) in given.enumerate() {
            let id = *self.ids.get(&item).ok_or(ModelError::UnknownItem { position })?;
            if std::mem::replace(&mut self.used_in[id.index()], self.attempts) == self.attempts {
                return Err(ModelError::RepeatedItem { position });
            }
            if colour.is_some() && self.model.bounds[id.index()].is_some() {
                return Err(ModelError::ColouredPrimary { position });
            }
            uses.push((id, colour));
        }
        if self.labels.len() >= MAX_SIZE || self.model.uses + uses.len() > MAX_SIZE {
            return Err(ModelError::TooLarge);
        }
        let model = self.edit();
        model.uses += uses.len();
        model.options.push(uses);
        Arc::make_mut(&mut self.labels).push(label);
        Ok(OptionId::new(self.labels.len() - 1))
    }

    /// Sets the cost of an option, which is otherwise 0. Once any option has been given one,
    /// [`Solver::solve`](super::Solver::solve) looks for the solution whose options cost least.
    pub fn set_cost(&mut self, option: OptionId, cost: u64) -> Result<(), ModelError> {
        if option.index() >= self.labels.len() {
            return Err(ModelError::UnknownOption(option));
        }
        let others = self.model.total_cost - self.cost(option);
        let total = others.checked_add(cost).ok_or(ModelError::CostOverflow)?;
        let model = self.edit();
        model.costs.resize(model.costs.len().max(option.index() + 1), 0);
        (model.costs[option.index()], model.total_cost) = (cost, total);
        Ok(())
    }

    /// Lets a solution hold at most one of these options, by giving them a secondary item.
    pub fn exclusive(
        &mut self,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<(), ModelError> {
        let mut options: Vec<_> = options.into_iter().collect();
        options.sort_unstable();
        options.dedup();
        if let Some(&last) = options.last().filter(|last| last.index() >= self.labels.len()) {
            return Err(ModelError::UnknownOption(last));
        }
        if self.model.uses + options.len() > MAX_SIZE {
            return Err(ModelError::TooLarge);
        }
        let item = self.declare(None, None)?;
        let model = self.edit();
        model.uses += options.len();
        for option in options {
            model.options[option.index()].push((item, None));
        }
        Ok(())
    }

    fn declare(
        &mut self,
        item: Option<I>,
        bounds: Option<(u32, u32)>,
    ) -> Result<ItemId, ModelError> {
        if self.items.len() >= MAX_SIZE {
            return Err(ModelError::TooLarge);
        }
        let id = ItemId(self.items.len() as u32);
        if let Some(item) = &item {
            match self.ids.entry(item.clone()) {
                Entry::Occupied(_) => return Err(ModelError::DuplicateItem),
                Entry::Vacant(vacant) => vacant.insert(id),
            };
        }
        self.items.push(item);
        self.used_in.push(0);
        self.edit().bounds.push(bounds);
        Ok(id)
    }

    /// Solvers that exist keep the problem as it was.
    fn edit(&mut self) -> &mut Model {
        let model = Arc::make_mut(&mut self.model);
        model.matrix.take();
        model
    }
}

/// Reading a problem back. These panic on an id that is not of this problem.
impl<I, O> Problem<I, O> {
    /// Every item, in order. Those that [`Problem::exclusive`] made have no value.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (ItemId, Option<&I>)> {
        self.items.iter().enumerate().map(|(index, item)| (ItemId(index as u32), item.as_ref()))
    }

    /// How often a solution covers a primary item; `None` for a secondary item.
    pub fn bounds(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        self.model.bounds[item.index()].map(|(lower, upper)| lower..=upper)
    }

    /// Every option with its label, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = (OptionId, &O)> {
        self.labels.iter().enumerate().map(|(index, label)| (OptionId::new(index), label))
    }

    /// Whether any option has been given a cost, be it 0.
    pub fn has_costs(&self) -> bool {
        !self.model.costs.is_empty()
    }

    /// The cost of an option.
    pub fn cost(&self, option: OptionId) -> u64 {
        self.model.costs.get(option.index()).copied().unwrap_or(0)
    }

    /// The items that an option covers, each with its colour if it has one.
    pub fn uses(&self, option: OptionId) -> impl ExactSizeIterator<Item = (ItemId, Option<u32>)> {
        self.model.options[option.index()].iter().copied()
    }
}
