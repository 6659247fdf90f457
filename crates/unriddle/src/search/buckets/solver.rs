//! The public face of the search in buckets, and a problem as the search sees it.

use super::archive::MakeFile;
use super::engine::{Rules, cheapest_path};
use super::key::BucketKey;
use super::outbox::Bucket;
use super::worker::Worker;
use crate::run::{MAX_THREADS, Meter};
use crate::search::cost::Cost;
use crate::search::expand::{StartCursor, each_move, estimate};
use crate::search::hooks::Packed;
use crate::search::solution::{Solution, recover_moves};
use crate::{Limits, Outcome, Stats, Stop};

/// The successors that are gathered before they are sent on.
const BATCH: usize = 256;

/// A* for spaces that are too large for a hash table: a few bytes a state, on several threads.
///
/// It keeps [`Packed`] keys in sorted, compressed buckets, one for each cost and estimate, and finds
/// duplicates by merging. It suits problems with few distinct costs, so that buckets are large. Keys
/// compress best if their low bits are those that vary most.
///
/// Costs must be whole numbers, and the estimate *consistent*: no move lowers it by more than the
/// move costs. Either fault stops the search with [`Stop::Failed`] when it is met. An estimate of
/// [`Cost::MAX`] says that no goal can be reached. The path does not depend on the threads.
///
/// A state is counted when it is expanded.
///
/// ```
/// use unriddle::Outcome;
/// use unriddle::search::{BucketSolver, Packed, Problem, Successors};
///
/// /// From 1 to 1,000, by adding one and doubling.
/// struct Doubling;
///
/// impl Problem for Doubling {
///     type State = u32;
///     type Move = char;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> { [1] }
///     fn is_goal(&self, &number: &u32) -> bool { number == 1000 }
///     fn successors(&self, &number: &u32, next: &mut impl Successors<Self>) {
///         next.push('+', number + 1, 1);
///         next.push('*', number * 2, 1);
///     }
/// }
///
/// impl Packed for Doubling {
///     type Key = u32;
///
///     fn pack(&self, &number: &u32) -> u32 { number }
///     fn unpack(&self, key: u32) -> u32 { key }
/// }
///
/// let Outcome::Optimal(path) = BucketSolver::new(Doubling).threads(2).solve() else { panic!() };
/// assert_eq!(path.cost(), 14);
/// ```
#[must_use]
pub struct BucketSolver<P> {
    problem: P,
    threads: usize,
    make_file: Option<MakeFile>,
    meter: Meter,
    lower_bound: u64,
}

impl<P: Packed<Key: BucketKey> + Sync> BucketSolver<P> {
    /// A search on one thread, in memory, with no limit.
    pub fn new(problem: P) -> Self {
        let meter = Meter::new(Limits::none());
        Self { problem, threads: 1, make_file: None, meter, lower_bound: 0 }
    }

    /// Sets the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::new(limits);
        self
    }

    /// Searches on up to this many threads.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Once half of the memory limit is spent, moves the layers that have been expanded to a file in
    /// the [temporary folder](std::env::temp_dir). They are needed only to find the path, and are
    /// about half of what is kept.
    ///
    /// The file is gone when the search ends or is stopped, even if the process is killed. If it
    /// cannot be written, the search goes on in memory. This needs the feature `disk`.
    #[cfg(feature = "disk")]
    pub fn spill_to_disk(mut self) -> Self {
        self.make_file = Some(tempfile::tempfile);
        self
    }

    /// Finds a cheapest path. A search that is stopped frees all that it holds, so it cannot be
    /// resumed: each call starts over, with the whole of its limits.
    pub fn solve(&mut self) -> Outcome<Solution<P::State, P::Move, P::Cost>> {
        let Self { problem, threads, make_file, meter, lower_bound } = self;
        meter.reset();
        *lower_bound = 0;
        let path = meter.timed(|meter| {
            let keys = cheapest_path(&Keys(&*problem), *threads, *make_file, lower_bound, meter)?;
            let states = |keys: Vec<_>| keys.into_iter().map(|key| problem.unpack(key)).collect();
            keys.map(|keys| recover_moves(problem, states(keys), &[])).transpose()
        });
        match path {
            Ok(Some(path)) if path.cost().whole() == Some(*lower_bound) => Outcome::Optimal(path),
            // The goal's estimate is above zero, so the estimate is no bound.
            Ok(Some(path)) => {
                *lower_bound = 0;
                Outcome::Found(path)
            }
            Ok(None) => Outcome::Unsolvable,
            Err(why) => Outcome::Stopped { why, best: None },
        }
    }

    /// A cost that no solution is below, as the last search has shown.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The work of the last search.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }
}

struct Keys<'a, P>(&'a P);

#[inline(always)]
fn whole(cost: impl Cost) -> Result<u64, Stop> {
    cost.whole().ok_or_else(|| unsuited("a cost is no whole number"))
}

#[cold]
fn unsuited(fault: &str) -> Stop {
    Stop::failed(format!("the problem does not suit a search in buckets: {fault}"))
}

impl<P: Packed<Key: BucketKey>> Keys<'_, P> {
    #[inline(always)]
    fn gather(&self, state: P::State, cost: u64, worker: &mut Worker<P::Key>) -> Result<(), Stop> {
        worker.meter.grow(&mut worker.gathered, 1)?;
        worker.gathered.push((self.0.pack(&self.0.canonical(state)), cost));
        Ok(())
    }

    /// Sends what has been gathered to its buckets. It comes from a bucket with this total.
    #[inline(never)]
    fn send(&self, total_before: u64, worker: &mut Worker<P::Key>) -> Result<(), Stop> {
        let Worker { outbox, gathered, storage, meter, .. } = worker;
        outbox.drop_repeated(gathered);
        for (key, cost) in gathered.drain(..) {
            let estimate = estimate(self.0, &self.0.unpack(key));
            if estimate == P::Cost::MAX {
                continue;
            }
            let Some(total) = cost.checked_add(whole(estimate)?) else {
                return Err(Stop::Overflow);
            };
            if total < total_before {
                return Err(unsuited("a move lowers the estimate by more than it costs"));
            }
            outbox.push(Bucket { total, cost }, key, storage, meter)?;
        }
        Ok(())
    }
}

impl<P: Packed<Key: BucketKey> + Sync> Rules<P::Key> for Keys<'_, P> {
    fn push_starts(&self, worker: &mut Worker<P::Key>) -> Result<(), Stop> {
        worker.outbox.prepare(1, &mut worker.meter)?;
        StartCursor::default().run(self.0, &mut worker.meter.fork(), |start, _| {
            self.gather(start, 0, worker)?;
            self.send(0, worker)
        })
    }

    fn expand(
        &self,
        keys: &[P::Key],
        bucket: Bucket,
        worker: &mut Worker<P::Key>,
    ) -> Result<Option<P::Key>, Stop> {
        for &key in keys {
            let state = self.0.unpack(key);
            if self.0.is_goal(&state) {
                return Ok(Some(key));
            }
            worker.meter.tick()?;
            each_move(self.0, &state, |_, next, cost| {
                // The highest cost marks an empty place among the recent successors.
                match bucket.cost.saturating_add(whole(cost)?) {
                    u64::MAX => Err(Stop::Overflow),
                    cost => self.gather(next, cost, worker),
                }
            })?;
            if worker.gathered.len() >= BATCH {
                self.send(bucket.total, worker)?;
            }
        }
        self.send(bucket.total, worker).map(|()| None)
    }

    fn leads(&self, from: P::Key, to: P::Key, cost: u64) -> Result<bool, Stop> {
        let mut is_found = false;
        each_move(self.0, &self.0.unpack(from), |_, next, own_cost| {
            is_found |=
                self.0.pack(&self.0.canonical(next)) == to && own_cost.whole() == Some(cost);
            Ok(())
        })?;
        Ok(is_found)
    }
}
