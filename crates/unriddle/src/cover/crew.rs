//! The threads of one search, and the parts that they share.
//!
//! Threads live only for a *round*: from a request for solutions until there are some. Their walks
//! are kept between rounds. A thread with nothing to do is given another's largest alternative,
//! and splits it into parts for all to take.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::hook::Judge;
use super::matrix::Matrix;
use super::part::Piece;
use super::split::split;
use super::walk::{Purpose, SLICE, Walker};
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// A search this short is over before another thread could start.
const SOLO_STATES: u64 = 4 * SLICE;
/// The parts into which an alternative is split when it changes hands.
const PARTS_OF_A_GIFT: usize = 16;
/// Once there is a solution to yield, a round goes on for so many states, or until its solutions
/// hold so many options, to make up for starting its threads.
const LINGERING_STATES: u64 = 256 * SLICE;
const MOST_LISTED_OPTIONS: usize = 1 << 18;

/// The settings of one round.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// A count's bound is on [`Pool::found`].
    pub purpose: Purpose,
    pub threads: usize,
    pub last_state: u64,
}

struct Worker<J> {
    walker: Walker,
    judge: Option<J>,
}

/// What the threads share.
#[derive(Default)]
pub(super) struct Pool {
    /// Parts that no thread has started, the next one last.
    pieces: Vec<Piece>,
    /// An alternative that a thread has given away.
    gift: Option<Piece>,
    pub found: u128,
    /// Solutions that are yet to be yielded, and the stop that is to follow them.
    pub listed: VecDeque<Vec<OptionId>>,
    pub stop: Option<Stop>,
    states: u64,
    /// The round is over, or will be at this many states.
    over: bool,
    last_call: u64,
    busy: usize,
    waiting: usize,
}

pub(super) struct Crew<J> {
    matrix: Arc<Matrix>,
    algorithm: Algorithm,
    workers: Vec<Worker<J>>,
    pub pool: Pool,
}

impl<J: Judge + Clone + Send> Crew<J> {
    pub fn new(matrix: Arc<Matrix>, algorithm: Algorithm, part: Part) -> Self {
        let pool = Pool { pieces: vec![Piece { part, share: 1.0 }], ..Pool::default() };
        Self { matrix, algorithm, workers: Vec::new(), pool }
    }

    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub fn is_finished(&self) -> bool {
        self.pool.pieces.is_empty()
            && self.pool.gift.is_none()
            && self.workers.iter().all(|worker| worker.walker.is_idle())
    }

    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        let waiting = self.pool.gift.iter().chain(self.pool.pieces.iter().rev());
        let started = self.workers.iter().flat_map(|worker| worker.walker.remainder());
        waiting.map(|piece| piece.part.clone()).chain(started)
    }

    /// Searches until the pool has something to report, or for a while.
    pub fn run(&mut self, round: Round, judge: Option<&J>, meter: &mut Meter) {
        let solo = round.threads > 1 && self.pool.states < SOLO_STATES;
        let mut threads = if solo { 1 } else { round.threads };
        while self.workers.len() < threads {
            match Walker::new(&self.matrix, self.algorithm, meter) {
                Ok(walker) => self.workers.push(Worker { walker, judge: judge.cloned() }),
                Err(Stop::Memory) if !self.workers.is_empty() => threads = self.workers.len(),
                Err(stop) => return self.pool.stop = Some(stop),
            }
        }
        // The calling thread is the one that is sure to run, so it takes a walk that has work.
        if let Some(busy) = self.workers.iter().position(|worker| !worker.walker.is_idle())
            && busy > 0
        {
            self.workers[0].walker.rest(meter);
            self.workers.swap(0, busy);
        }
        // It counts as busy from the start, or a quick helper would find the round finished.
        (self.pool.over, self.pool.busy) = (false, 1);
        self.pool.last_call = if solo { SOLO_STATES } else { u64::MAX };
        let round = Round { threads, ..round };
        let shared = Shared { round, pool: Mutex::new(take(&mut self.pool)), wake: Condvar::new() };
        let (first, others) = self.workers[..threads].split_first_mut().expect("a thread runs");
        if others.is_empty() {
            shared.work(first, true, meter);
        } else {
            thread::scope(|scope| {
                for worker in others {
                    let (shared, mut meter) = (&shared, meter.fork());
                    let work = move || shared.work(worker, false, &mut meter);
                    // Where the system refuses a thread, the others do its work.
                    drop(thread::Builder::new().spawn_scoped(scope, work));
                }
                shared.work(first, true, meter);
            });
        }
        self.pool = shared.pool.into_inner().unwrap_or_else(PoisonError::into_inner);
    }
}

struct Shared {
    round: Round,
    pool: Mutex<Pool>,
    wake: Condvar,
}

/// Ends the round when a thread leaves it, even by a panic in a hook.
struct Leaving<'a>(&'a Shared);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        let mut pool = self.0.lock();
        pool.over = true;
        self.0.notify(&pool);
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn notify(&self, pool: &Pool) {
        if pool.waiting > 0 {
            self.wake.notify_all();
        }
    }

    fn work<J: Judge>(&self, worker: &mut Worker<J>, is_caller: bool, meter: &mut Meter) {
        let judge = worker.judge.as_mut().map(|judge| judge as &mut dyn Judge);
        self.take_turns(&mut worker.walker, is_caller, judge, meter);
        // A helper's meter ends with the round, so what it accounts for must too.
        if !is_caller {
            worker.walker.rest(meter);
        }
    }

    fn take_turns(
        &self,
        walker: &mut Walker,
        is_caller: bool,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
    ) {
        let _leaving = Leaving(self);
        let mut pool = self.lock();
        pool.busy -= usize::from(is_caller);
        while !pool.over {
            if walker.is_idle() {
                if let Some(piece) = pool.pieces.pop() {
                    walker.begin(piece);
                } else if let Some(gift) = pool.gift.take() {
                    pool.busy += 1;
                    drop(pool);
                    let judge = judge.as_deref_mut();
                    let pieces = split([gift.clone()], PARTS_OF_A_GIFT, walker, judge, meter);
                    pool = self.lock();
                    pool.busy -= 1;
                    match pieces {
                        Ok(pieces) => pool.pieces.extend(pieces.into_iter().rev()),
                        Err(stop) => {
                            pool.pieces.push(gift);
                            walker.done = 0.0;
                            // A part can be searched in less memory than it takes to split it.
                            if stop != Stop::Memory {
                                pool.halt(stop);
                            }
                        }
                    }
                    self.notify(&pool);
                    continue;
                } else if pool.busy == 0 {
                    return;
                } else {
                    pool.waiting += 1;
                    pool = self.wake.wait(pool).unwrap_or_else(PoisonError::into_inner);
                    pool.waiting -= 1;
                    continue;
                }
            }
            let purpose = match self.round.purpose {
                Purpose::Count(most) => Purpose::Count(most.saturating_sub(pool.found)),
                Purpose::List => Purpose::List,
            };
            pool.busy += 1;
            drop(pool);
            let walked = walker.walk(purpose, judge.as_deref_mut(), meter, self.round.last_state);
            meter.advance(take(&mut walker.done));
            pool = self.lock();
            pool.busy -= 1;
            self.report(&mut pool, walker, walked);
        }
    }

    fn report(&self, pool: &mut Pool, walker: &mut Walker, walked: Result<(), Stop>) {
        pool.states += take(&mut walker.states);
        // Solutions are counted one by one, so no machine lives to see this overflow.
        pool.found += take(&mut walker.found);
        if let Err(stop) = walked {
            pool.halt(stop);
        }
        if let Some(length) = walker.listed.first().map(Vec::len) {
            pool.listed.extend(walker.listed.drain(..));
            // The first solutions are often all that is wanted, so they do not wait.
            pool.over |= self.round.threads == 1
                || pool.listed.len() * (length + 1) >= MOST_LISTED_OPTIONS
                || 2 * pool.listed.len() as u128 >= pool.found;
            pool.last_call = pool.last_call.min(pool.states + LINGERING_STATES);
        }
        pool.over |= pool.states >= pool.last_call
            || matches!(self.round.purpose, Purpose::Count(most) if pool.found >= most);
        if pool.waiting > 0 && pool.pieces.is_empty() && pool.gift.is_none() {
            pool.gift = walker.give_away();
            if pool.gift.is_some() {
                self.notify(pool);
            }
        }
    }
}

impl Pool {
    fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.over = true;
    }
}
