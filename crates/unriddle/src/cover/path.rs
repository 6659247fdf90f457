//! The way from the root of a depth-first search to its current node.

use super::matrix::Matrix;
use super::part::{Decision, PendingPart};
use super::storage::try_with_capacity;
use super::{OptionId, Part};
use crate::Stop;

/// A chosen option without which the search has yet to be made.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    /// How many options were chosen before it, and how many excluded.
    pub depth: u32,
    pub excluded: u32,
    /// The estimated share of the whole search.
    pub share: f64,
}

pub(super) struct Path {
    pub chosen: Vec<OptionId>,
    pub excluded: Vec<OptionId>,
    pub alternatives: Vec<Alternative>,
}

impl Path {
    pub fn bytes(matrix: &Matrix) -> usize {
        matrix.depth * size_of::<Alternative>()
            + (matrix.depth + matrix.options()) * size_of::<OptionId>()
    }

    pub fn new(matrix: &Matrix) -> Result<Self, Stop> {
        Ok(Self {
            chosen: try_with_capacity(matrix.depth)?,
            excluded: try_with_capacity(matrix.options())?,
            alternatives: try_with_capacity(matrix.depth)?,
        })
    }

    /// Notes that the search without the next option chosen is still to come.
    #[inline(always)]
    pub fn push_alternative(&mut self, share: f64) {
        let (depth, excluded) = (self.chosen.len() as u32, self.excluded.len() as u32);
        self.alternatives.push(Alternative { depth, excluded, share });
    }

    /// Hands over the alternative nearest the root, which is likely to be the largest.
    pub fn donate(&mut self) -> Option<PendingPart> {
        let &Alternative { depth, excluded, share } = self.alternatives.first()?;
        self.alternatives.remove(0);
        let (forced, rest) = self.chosen.split_at(depth as usize);
        let excluded = [&self.excluded[..excluded as usize], &rest[..1]].concat();
        Some(PendingPart {
            part: Part { forced: forced.into(), excluded, ..Part::default() },
            share,
        })
    }

    /// One part with all the alternatives and, unless the current node is finished, the subtree
    /// that the decisions of `below` lead to from there.
    pub fn remainder(&self, below: Option<impl Iterator<Item = Decision>>) -> Option<Part> {
        let (mut path, mut depth, mut excluded) = (Vec::new(), 0, 0);
        let extend = |path: &mut Vec<_>, chosen: &[OptionId], excluded: &[OptionId]| {
            path.extend(excluded.iter().copied().map(Decision::Exclude));
            path.extend(chosen.iter().copied().map(Decision::Force));
        };
        for alternative in &self.alternatives {
            let end = (alternative.depth as usize, alternative.excluded as usize);
            extend(&mut path, &self.chosen[depth..end.0], &self.excluded[excluded..end.1]);
            path.push(Decision::Try(self.chosen[end.0]));
            (depth, excluded) = (end.0 + 1, end.1);
        }
        let Some(below) = below else { return Part { path, ..Part::default() }.without_end() };
        extend(&mut path, &self.chosen[depth..], &self.excluded[excluded..]);
        path.extend(below);
        Some(Part { path, ..Part::default() })
    }
}
