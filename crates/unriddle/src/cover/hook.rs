//! The user's say in a search.

use std::sync::Arc;

use super::{ItemId, OptionId};

/// Watches a search over options labelled by `O`, prunes it by rules of its own, and may steer it.
///
/// Each thread has a clone of the hook as it was given. A search that starts on a part first tells
/// the hook of the part's forced options, in no set order, so a verdict must depend on the set of
/// options chosen and not on their order.
///
/// While a hook rejects little, the search may take a small subtree without it, and then lead it
/// along the way to each solution there. So it may hear of a solution well before that is yielded,
/// and need not hear of every dead end.
pub trait Hook<O>: Clone + Send {
    /// An option joins the partial solution. Return `false` if no solution that you would accept
    /// holds all the options now chosen.
    fn choose(&mut self, _option: &O) -> bool {
        true
    }

    /// The option chosen last leaves again. This follows every `choose`, rejected or not, unless
    /// the solver is dropped first.
    fn withdraw(&mut self, _option: &O) {}

    /// The options chosen are an exact cover. Return `false` if it is no solution for you.
    fn accept(&mut self) -> bool {
        true
    }

    /// Picks the item to branch on from those still `open`, which come in the order of their ids.
    /// `None` leaves it to the search, which takes an item with the fewest branches.
    ///
    /// Any choice gives the same solutions. An item that is not open ends the search with
    /// [`Stop::Failed`](crate::Stop::Failed).
    fn pick(&mut self, _open: &mut dyn Iterator<Item = OpenItem>) -> Option<ItemId> {
        None
    }
}

/// No hook.
impl<O> Hook<O> for () {}

/// A primary item that the options chosen do not yet cover often enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenItem {
    /// The item.
    pub id: ItemId,
    /// How many more options must cover it: at least 1.
    pub need: usize,
    /// How many options still can.
    pub options: usize,
}

/// A hook with the user's types erased, so that the searches are compiled once.
pub(super) trait DynHook {
    fn choose(&mut self, option: OptionId) -> bool;
    /// Chooses the options in order, as far as the first that is rejected, whose place it gives.
    fn choose_each(&mut self, options: &[OptionId]) -> Option<usize>;
    /// Withdraws the options, the last first.
    fn withdraw(&mut self, options: &[OptionId]);
    fn accept(&mut self) -> bool;
    fn pick(&mut self, open: &mut dyn Iterator<Item = OpenItem>) -> Option<ItemId>;
}

#[derive(Clone)]
pub(super) struct LabelledHook<O, H> {
    pub labels: Arc<Vec<O>>,
    pub hook: H,
}

impl<O, H: Hook<O>> DynHook for LabelledHook<O, H> {
    fn choose(&mut self, option: OptionId) -> bool {
        self.hook.choose(&self.labels[option.index()])
    }

    fn choose_each(&mut self, options: &[OptionId]) -> Option<usize> {
        options.iter().position(|&option| !self.choose(option))
    }

    fn withdraw(&mut self, options: &[OptionId]) {
        for option in options.iter().rev() {
            self.hook.withdraw(&self.labels[option.index()]);
        }
    }

    fn accept(&mut self) -> bool {
        self.hook.accept()
    }

    fn pick(&mut self, open: &mut dyn Iterator<Item = OpenItem>) -> Option<ItemId> {
        self.hook.pick(open)
    }
}
