//! Storage for states. All of it grows through the [`Meter`](crate::run::Meter), in steps short
//! enough to stop between, and stays whole when a step is refused.

mod arena;
mod growth;
mod paged;
mod parents;
mod path_set;
mod queue;
mod registry;
mod sparse;
mod table;

pub(super) use arena::Arena;
pub(super) use growth::{ID_LIMIT, NO_ID, charge, index_too_high, poll_at, push, refund, reserve};
pub(super) use paged::Paged;
pub(super) use parents::Parents;
pub(super) use path_set::PathSet;
pub(super) use queue::Queue;
pub(super) use registry::{Registry, Small, hash};
pub(super) use table::Vacancy;
