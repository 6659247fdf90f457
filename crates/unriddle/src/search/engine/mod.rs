//! The algorithms behind [`Solver`](super::Solver).

mod all_paths;
mod batch;
mod beam;
mod best_first;
mod bidirectional;
mod breadth_first;
mod choice;
mod depth_first;
mod dfs_stack;
mod graph_cache;
mod interface;
mod k_cheapest;
mod shared_pass;
mod subtrees;
mod threads;
mod tree;
mod within;

pub(super) use best_first::{Arrival, BestFirst, Order, Purpose};
pub(super) use choice::Algorithm;
pub(super) use depth_first::Passes;
pub(super) use interface::Progress;
pub(super) use threads::Threads;
pub(super) use tree::Tree;
