//! A pass of deepening as a list of subtrees, which threads can search.
//!
//! The threads only strike out the subtrees in which they find nothing. The others are searched
//! again on one thread, in order, so the solutions and the errors are those of one thread.

use std::iter::Enumerate;
use std::slice::IterMut;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::dfs_stack::Position;
use crate::run::parallel;

pub struct Subtree<K, C> {
    /// The path to its root, whose last state has not been checked against the others.
    pub path: Vec<K>,
    pub at: Position<C>,
    /// A thread has found nothing in it.
    pub is_struck: bool,
}

impl<K, C> Subtree<K, C> {
    pub fn bytes(states: usize) -> usize {
        size_of::<Self>() + states * size_of::<K>()
    }
}

/// Hands subtrees to threads, the last first, until one is not empty.
pub struct Claims<'a, K, C> {
    waiting: Mutex<Enumerate<IterMut<'a, Subtree<K, C>>>>,
    /// The subtrees before this place come after one that is not empty.
    needed_from: Arc<AtomicUsize>,
}

/// A thread's right to one subtree.
pub struct Claim {
    place: usize,
    needed_from: Arc<AtomicUsize>,
}

impl Claim {
    /// Whether one thread might never get to this subtree, which may have no end.
    pub fn is_void(&self) -> bool {
        self.place < self.needed_from.load(Relaxed)
    }
}

impl<K, C> Claims<'_, K, C> {
    /// Marks the subtrees that `is_empty` accepts, up to the first that any thread's does not.
    pub fn strike_out(&self, mut is_empty: impl FnMut(&Subtree<K, C>, Claim) -> bool) {
        while self.needed_from.load(Relaxed) == 0 {
            let next = self.waiting.lock().unwrap_or_else(PoisonError::into_inner).next_back();
            let Some((place, subtree)) = next else { return };
            subtree.is_struck =
                is_empty(subtree, Claim { place, needed_from: Arc::clone(&self.needed_from) });
            if !subtree.is_struck {
                self.needed_from.fetch_max(place, Relaxed);
            }
        }
    }
}

/// Runs `work` on a thread for each input.
pub fn on_threads<K: Send, C: Send, I: Send, T: Send>(
    subtrees: &mut [Subtree<K, C>],
    inputs: impl Iterator<Item = I>,
    work: impl Fn(&Claims<K, C>, I) -> T + Sync,
) -> Vec<T> {
    let claims = Claims {
        waiting: Mutex::new(subtrees.iter_mut().enumerate()),
        needed_from: Arc::default(),
    };
    let (claims, work) = (&claims, &work);
    let mut tasks = inputs.map(|input| move || work(claims, input));
    tasks.next().map_or_else(Vec::new, |own| parallel(own, tasks))
}
