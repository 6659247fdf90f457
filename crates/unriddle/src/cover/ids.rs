//! The numbers by which a problem knows its items and options.

/// An item's place among the items of its problem, in the order in which they were declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub(super) u32);

impl ItemId {
    /// The place, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An option's place among the options of its problem, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct OptionId(pub(super) u32);

impl OptionId {
    /// The id of the option at this place, from 0.
    pub fn new(index: usize) -> Self {
        // No problem has an option at the highest place, so a place too high stays unknown.
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// The place, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
