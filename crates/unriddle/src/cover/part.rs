//! A subtree of a search, named by its content.

use super::OptionId;

/// The solutions that hold every option of one set and none of another.
///
/// A part says nothing of how a search reaches it, so it means the same under either algorithm,
/// on any machine and in any release. With the `serde` feature it is stored as
/// `{"forced": [3, 17], "excluded": [4]}`, by the options' indices; an empty list is left out.
///
/// The default part is the whole search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Part {
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(super) forced: Vec<OptionId>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(super) excluded: Vec<OptionId>,
}

impl Part {
    /// The options that each solution of the part holds.
    pub fn forced(&self) -> &[OptionId] {
        &self.forced
    }

    /// The options that no solution of the part holds.
    pub fn excluded(&self) -> &[OptionId] {
        &self.excluded
    }

    /// The number of options that name the part.
    pub(super) fn len(&self) -> usize {
        self.forced.len() + self.excluded.len()
    }

    /// Sorts both sets and drops repeats.
    pub(super) fn normalise(&mut self) {
        for options in [&mut self.forced, &mut self.excluded] {
            options.sort_unstable();
            options.dedup();
        }
    }
}

/// A part that waits to be searched, with its estimated share of the whole.
#[derive(Clone, Debug)]
pub(super) struct PendingPart {
    pub part: Part,
    pub share: f64,
}
