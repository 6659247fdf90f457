//! The threads of one search, and the parts that they share.
//!
//! Threads live only for a *round*: from a request for solutions until there are some. Their
//! stacks are kept between rounds. A thread with nothing to do is given another's largest alternative,
//! and splits it into parts for all to take.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::dfs::{Dfs, Purpose, SLICE};
use super::hook::DynHook;
use super::matrix::Matrix;
use super::part::PendingPart;
use super::split::split;
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::{Meter, parallel};

/// A search this short is over before another thread could start.
const SOLO_STATES: u64 = 4 * SLICE;
/// The parts into which an alternative is split when it changes hands.
const PARTS_PER_DONATION: usize = 16;
/// Once there is a solution to yield, a round goes on for so many states, or until its solutions
/// hold so many options, to make up for starting its threads.
const STATES_AFTER_A_SOLUTION: u64 = 256 * SLICE;
const MAX_LISTED_OPTIONS: usize = 1 << 18;

/// The settings of one round.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// A count's bound is on [`Shared::found`].
    pub purpose: Purpose,
    pub threads: usize,
    pub last_state: u64,
}

struct Worker<J> {
    dfs: Dfs,
    hook: Option<J>,
}

/// What the threads share.
#[derive(Default)]
pub(super) struct Shared {
    /// Parts that no thread has started, the next one last.
    parts: Vec<PendingPart>,
    /// An alternative that a thread has given away.
    donated: Option<PendingPart>,
    pub found: u128,
    /// Solutions that are yet to be yielded, and the stop that is to follow them.
    pub listed: VecDeque<Vec<OptionId>>,
    pub stop: Option<Stop>,
    states: u64,
    /// The round is over, or will be at this many states.
    over: bool,
    end_at: u64,
    busy: usize,
    waiting: usize,
}

pub(super) struct WorkerPool<J> {
    matrix: Arc<Matrix>,
    algorithm: Algorithm,
    workers: Vec<Worker<J>>,
    pub shared: Shared,
}

impl<J: DynHook + Clone + Send> WorkerPool<J> {
    pub fn new(matrix: Arc<Matrix>, algorithm: Algorithm, part: Part) -> Self {
        let shared = Shared { parts: vec![PendingPart { part, share: 1.0 }], ..Shared::default() };
        Self { matrix, algorithm, workers: Vec::new(), shared }
    }

    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub fn is_finished(&self) -> bool {
        self.shared.parts.is_empty()
            && self.shared.donated.is_none()
            && self.workers.iter().all(|worker| worker.dfs.is_idle())
    }

    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        let waiting = self.shared.donated.iter().chain(self.shared.parts.iter().rev());
        let started = self.workers.iter().flat_map(|worker| worker.dfs.remainder());
        waiting.map(|pending| pending.part.clone()).chain(started)
    }

    /// Searches until the shared has something to report, or for a while.
    pub fn run(&mut self, round: Round, hook: Option<&J>, meter: &mut Meter) {
        let solo = round.threads > 1 && self.shared.states < SOLO_STATES;
        let mut threads = if solo { 1 } else { round.threads };
        while self.workers.len() < threads {
            match Dfs::new(&self.matrix, self.algorithm, meter) {
                Ok(dfs) => self.workers.push(Worker { dfs, hook: hook.cloned() }),
                Err(Stop::Memory) if !self.workers.is_empty() => threads = self.workers.len(),
                Err(stop) => return self.shared.stop = Some(stop),
            }
        }
        // The calling thread is the one that is sure to run, so it takes a search that has work.
        if let Some(busy) = self.workers.iter().position(|worker| !worker.dfs.is_idle())
            && busy > 0
        {
            self.workers[0].dfs.free_batches(meter);
            self.workers.swap(0, busy);
        }
        // It counts as busy from the start, or a quick helper would find the round finished.
        (self.shared.over, self.shared.busy) = (false, 1);
        self.shared.end_at = if solo { SOLO_STATES } else { u64::MAX };
        let round = Round { threads, ..round };
        let team = Team { round, shared: Mutex::new(take(&mut self.shared)), wake: Condvar::new() };
        let (first, others) = self.workers[..threads].split_first_mut().expect("a thread runs");
        let helpers: Vec<_> = others
            .iter_mut()
            .map(|worker| {
                let (team, mut meter) = (&team, meter.fork());
                move || team.work(worker, false, &mut meter)
            })
            .collect();
        parallel(|| team.work(first, true, meter), helpers);
        self.shared = team.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    }
}

struct Team {
    round: Round,
    shared: Mutex<Shared>,
    wake: Condvar,
}

/// Ends the round when a thread leaves it, even by a panic in a hook.
struct EndRoundOnDrop<'a>(&'a Team);

impl Drop for EndRoundOnDrop<'_> {
    fn drop(&mut self) {
        let mut shared = self.0.lock();
        shared.over = true;
        self.0.notify(&shared);
    }
}

impl Team {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn notify(&self, shared: &Shared) {
        if shared.waiting > 0 {
            self.wake.notify_all();
        }
    }

    fn work<J: DynHook>(&self, worker: &mut Worker<J>, is_caller: bool, meter: &mut Meter) {
        let hook = worker.hook.as_mut().map(|hook| hook as &mut dyn DynHook);
        self.take_turns(&mut worker.dfs, is_caller, hook, meter);
        // A helper's meter ends with the round, so what it accounts for must too.
        if !is_caller {
            worker.dfs.free_batches(meter);
        }
    }

    fn take_turns(
        &self,
        dfs: &mut Dfs,
        is_caller: bool,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) {
        let _end_round = EndRoundOnDrop(self);
        let mut shared = self.lock();
        shared.busy -= usize::from(is_caller);
        while !shared.over {
            if dfs.is_idle() {
                if let Some(pending) = shared.parts.pop() {
                    dfs.begin(pending);
                } else if let Some(donated) = shared.donated.take() {
                    shared.busy += 1;
                    drop(shared);
                    let hook = hook.as_deref_mut();
                    let parts = split([donated.clone()], PARTS_PER_DONATION, dfs, hook, meter);
                    shared = self.lock();
                    shared.busy -= 1;
                    match parts {
                        Ok(parts) => shared.parts.extend(parts.into_iter().rev()),
                        Err(stop) => {
                            shared.parts.push(donated);
                            dfs.done = 0.0;
                            // A part can be searched in less memory than it takes to split it.
                            if stop != Stop::Memory {
                                shared.halt(stop);
                            }
                        }
                    }
                    self.notify(&shared);
                    continue;
                } else if shared.busy == 0 {
                    return;
                } else {
                    shared.waiting += 1;
                    shared = self.wake.wait(shared).unwrap_or_else(PoisonError::into_inner);
                    shared.waiting -= 1;
                    continue;
                }
            }
            let purpose = match self.round.purpose {
                Purpose::Count(most) => Purpose::Count(most.saturating_sub(shared.found)),
                Purpose::List => Purpose::List,
            };
            shared.busy += 1;
            drop(shared);
            let walked = dfs.run_slice(purpose, hook.as_deref_mut(), meter, self.round.last_state);
            meter.advance(take(&mut dfs.done));
            shared = self.lock();
            shared.busy -= 1;
            self.report(&mut shared, dfs, walked);
        }
    }

    fn report(&self, shared: &mut Shared, dfs: &mut Dfs, walked: Result<(), Stop>) {
        shared.states += take(&mut dfs.states);
        // Solutions are counted one by one, so no machine lives to see this overflow.
        shared.found += take(&mut dfs.found);
        if let Err(stop) = walked {
            shared.halt(stop);
        }
        if let Some(length) = dfs.listed.first().map(Vec::len) {
            shared.listed.extend(dfs.listed.drain(..));
            // The first solutions are often all that is wanted, so they do not wait.
            shared.over |= self.round.threads == 1
                || shared.listed.len() * (length + 1) >= MAX_LISTED_OPTIONS
                || 2 * shared.listed.len() as u128 >= shared.found;
            shared.end_at = shared.end_at.min(shared.states + STATES_AFTER_A_SOLUTION);
        }
        shared.over |= shared.states >= shared.end_at
            || matches!(self.round.purpose, Purpose::Count(most) if shared.found >= most);
        if shared.waiting > 0 && shared.parts.is_empty() && shared.donated.is_none() {
            shared.donated = dfs.donate();
            if shared.donated.is_some() {
                self.notify(shared);
            }
        }
    }
}

impl Shared {
    fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.over = true;
    }
}
