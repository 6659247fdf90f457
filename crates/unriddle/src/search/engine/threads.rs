//! Threads for a search whose types are not known to be `Sync` where it runs.

use std::borrow::Borrow;

/// A problem that threads may share.
pub type Shared<'a, P> = &'a (dyn Borrow<P> + Sync + 'a);

/// A number of threads, with the proof that they may share the problem. So a search on one thread
/// needs no `Sync`.
pub struct Threads<P> {
    pub count: usize,
    pub share: fn(&P) -> Shared<P>,
}

impl<P: Sync> Threads<P> {
    pub fn new(count: usize) -> Self {
        Self { count, share: |problem| problem }
    }
}

impl<P> Clone for Threads<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Threads<P> {}
