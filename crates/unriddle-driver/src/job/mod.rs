//! Jobs: work that outlasts one process, or is shared among many.
//!
//! A job splits once into *roots*: parts of one puzzle's search, or ranges of a batch. All that is
//! known of a root is one *record*: what it has counted, and the parts of it that are still open.
//! A record is never added to another of the same root; the further one replaces it. So work that
//! is done twice, by two processes or after a crash, is counted once.

mod error;
mod folder;
mod ledger;
mod result;
mod run;
mod spec;
mod splitting;
mod state;
mod worker;

pub use error::JobError;
pub use ledger::{Assignment, Finding, Shard};
pub use spec::{JobInput, JobSpec};
pub use state::Job;
pub use worker::Worker;
