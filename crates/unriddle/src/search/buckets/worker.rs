//! What each thread keeps, and how numbered tasks are shared among the threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::key::BucketKey;
use super::outbox::Outbox;
use super::run::Storage;
use crate::Stop;
use crate::run::{Meter, parallel};

/// Work on fewer keys than this is not worth starting another thread for.
const KEYS_PER_THREAD: usize = 1024;

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<'a, K> {
    pub(super) meter: Meter,
    pub(super) storage: &'a Storage,
    pub(super) outbox: Outbox<K>,
    /// Room for decoded keys.
    pub(super) lists: [Vec<K>; 3],
    /// Successors with their costs, which are not yet in the outbox.
    pub(super) gathered: Vec<(K, u64)>,
}

impl<'a, K: BucketKey> Worker<'a, K> {
    pub(super) fn new(meter: Meter, storage: &'a Storage) -> Self {
        Self {
            meter,
            storage,
            outbox: Outbox::new(),
            lists: Default::default(),
            gathered: Vec::new(),
        }
    }
}

/// A task, by its number. It may find a key, and then no later task is begun.
pub(super) type Task<'t, 'a, K> =
    &'t (dyn Fn(&mut Worker<'a, K>, usize) -> Result<Option<K>, Stop> + Sync);

/// Runs the tasks below `count`, which handle about `keys` keys together, and flushes the outboxes.
///
/// It gives the first task that finds a key, with that key. Tasks are begun in order and none is
/// abandoned, so that does not depend on the threads.
pub(super) fn share<'a, K: BucketKey>(
    workers: &mut [Worker<'a, K>],
    count: usize,
    keys: usize,
    task: Task<'_, 'a, K>,
) -> Result<Option<(usize, K)>, Stop> {
    let next = AtomicUsize::new(0);
    let take_tasks = |worker: &mut Worker<'a, K>| loop {
        let number = next.fetch_add(1, Relaxed);
        if number >= count {
            return worker.outbox.flush(worker.storage, &mut worker.meter).map(|()| None);
        }
        if let Some(key) = task(worker, number)? {
            return Ok(Some((number, key)));
        }
    };
    let work = &|worker: &mut Worker<'a, K>| {
        let ended = take_tasks(worker);
        next.fetch_max(count, Relaxed);
        ended
    };
    let (own, others) = workers.split_first_mut().expect("there is a worker");
    let others = others.iter_mut().take(count.min(keys / KEYS_PER_THREAD).saturating_sub(1));
    let ends = parallel(|| work(own), others.map(|worker| move || work(worker)));
    let found = ends.into_iter().collect::<Result<Vec<_>, Stop>>()?;
    Ok(found.into_iter().flatten().min())
}
