//! A* in sorted, compressed buckets, with no hash table and no parents.
//!
//! A *bucket* holds the keys of the states with one cost so far and one estimate. Buckets are taken
//! by the sum of the two, the lowest cost first. Equal states have equal estimates, so a bucket is
//! cleared of duplicates by merging it with the states seen for its own estimate. What is left is a
//! *layer*, which is expanded, and kept for the walk back from the goal. All of these sets are made
//! of *runs*: sorted keys, stored as their differences.

mod archive;
mod engine;
mod key;
mod merge;
mod outbox;
mod run;
mod solver;
mod worker;

pub use key::BucketKey;
pub use solver::BucketSolver;
