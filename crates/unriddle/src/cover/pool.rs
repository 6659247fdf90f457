//! The threads of one search, and the parts that they share.
//!
//! Threads live only for a *round*: from a request for solutions until there are some. Their
//! stacks are kept between rounds. A thread with nothing to do is given another's largest alternative,
//! and splits it into parts for all to take.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::algorithm::learns_clauses;
use super::clauses::{self, Learner, Turn};
use super::cost::{Bound, Target};
use super::dfs::{Dfs, Progress, Purpose, SLICE};
use super::hook::DynHook;
use super::matrix::Matrix;
use super::part::PendingPart;
use super::split::Split;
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
    /// The round ends about when [`Shared::states`] comes to this.
    pub end_at: u64,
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
    pub states: u64,
    dead_ends: u64,
    steps: u64,
    /// The estimated share of the search that is finished.
    pub done: f64,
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
    /// Whether the share done goes to the meter.
    shows_progress: bool,
    /// What a solution must beat, in a search for cheaper ones.
    target: Option<Arc<Target>>,
    learner: Option<Learner>,
    /// Solutions that clause learning has found, and that the threads have yet to meet.
    ahead: Vec<Vec<OptionId>>,
}

impl<J: DynHook + Clone + Send> WorkerPool<J> {
    pub fn new(matrix: Arc<Matrix>, algorithm: Algorithm, part: Part) -> Self {
        let learner =
            Learner::new(&matrix, algorithm, &part).filter(|_| learns_clauses(&matrix, algorithm));
        let shared = Shared { parts: vec![PendingPart { part, share: 1.0 }], ..Shared::default() };
        Self {
            matrix,
            algorithm,
            workers: Vec::new(),
            shared,
            shows_progress: true,
            target: None,
            learner,
            ahead: Vec::new(),
        }
    }

    /// For a search that is only one of several under its meter.
    pub fn quiet(self) -> Self {
        Self { shows_progress: false, ..self }
    }

    fn drop_all_work(&mut self) {
        for Worker { dfs, hook } in self.workers.iter_mut().filter(|worker| !worker.dfs.is_idle()) {
            dfs.leave(hook.as_mut().map(|hook| hook as &mut dyn DynHook));
        }
        (self.shared.parts, self.shared.donated) = (Vec::new(), None);
        self.ahead.clear();
    }

    /// Ends the search with a count that was made in another way.
    pub fn finish_with(&mut self, count: u128) {
        self.drop_all_work();
        self.shared.found = count;
    }

    /// Starts over on a part, for solutions that beat the target, which must always be the same.
    pub fn restart(&mut self, part: Part, target: &Arc<Target>) {
        self.drop_all_work();
        self.shared.parts.push(PendingPart { part, share: 1.0 });
        (self.shared.done, self.target) = (0.0, Some(Arc::clone(target)));
    }

    /// The next solution, or `None` if all have been listed.
    pub fn next_solution(
        &mut self,
        round: Round,
        hook: Option<&J>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<OptionId>>, Stop> {
        loop {
            if let Some(solution) = self.shared.listed.pop_front() {
                return Ok(Some(solution));
            }
            let stop = self.shared.stop.take();
            if self.is_finished() {
                return Ok(None);
            }
            stop.map_or(Ok(()), Err)?;
            self.run(round, hook, meter);
        }
    }

    /// Sets up what a thread's search keeps from round to round.
    fn equip(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for Worker { dfs, .. } in &mut self.workers {
            dfs.warm_up_if_due(meter)?;
            if let (Some(target), None) = (&self.target, &dfs.cursor.bound) {
                dfs.cursor.bound = Some(Box::new(Bound::new(&self.matrix, target, meter)?));
            }
        }
        Ok(())
    }

    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub fn is_finished(&self) -> bool {
        self.shared.parts.is_empty()
            && self.shared.donated.is_none()
            && self.workers.iter().all(|worker| worker.dfs.is_idle())
    }

    /// What is left, as parts that may have paths.
    pub fn remainder(&self) -> Vec<Part> {
        let mut parts: Vec<_> = self.unsearched().collect();
        for solution in &self.ahead {
            if let Some(place) = parts.iter().position(|part| part.holds(solution)) {
                let rest = parts.swap_remove(place).without(solution);
                parts.extend(rest);
            }
        }
        parts
    }

    fn unsearched(&self) -> impl Iterator<Item = Part> {
        let waiting = self.shared.donated.iter().chain(self.shared.parts.iter().rev());
        let started = self.workers.iter().flat_map(|worker| worker.dfs.remainder());
        waiting.map(|pending| pending.part.clone()).chain(started)
    }

    /// Searches until there is something to report, or for a while.
    pub fn run(&mut self, mut round: Round, hook: Option<&J>, meter: &mut Meter) {
        if let Some(learner) =
            self.learner.as_mut().filter(|it| hook.is_none() && !it.is_given_up())
        {
            let Shared { states, dead_ends, steps, found, done, .. } = self.shared;
            // The other threads wait while it has its turn.
            let allowance =
                clauses::allowance(states, dead_ends, steps, done) / round.threads as u64;
            match learner.take_turn(&self.matrix, allowance, found, meter) {
                Ok(Turn::Over) => {}
                Ok(Turn::Solution(solution)) => return self.add_ahead(solution, round.purpose),
                Ok(Turn::Exhausted) => return self.drop_all_work(),
                Err(stop) => return self.shared.stop = Some(stop),
            }
            round.end_at = round.end_at.min(states + clauses::MIN_SEARCH_TURN.max(states / 8));
        }
        let known = self.shared.listed.len();
        self.search(round, hook, meter);
        if !self.ahead.is_empty() {
            self.drop_repeats(known, round.purpose);
        }
    }

    fn add_ahead(&mut self, solution: Vec<OptionId>, purpose: Purpose) {
        if self.unsearched().any(|part| part.holds(&solution)) {
            self.shared.found += 1;
            self.shared.listed.extend((purpose == Purpose::List).then(|| solution.clone()));
            self.ahead.push(solution);
        }
    }

    /// Takes back the solutions that the threads have met after clause learning. The first `known`
    /// of those listed are from before this round.
    fn drop_repeats(&mut self, known: usize, purpose: Purpose) {
        let before = self.ahead.len();
        if purpose == Purpose::List {
            for mut solution in self.shared.listed.split_off(known) {
                solution.sort_unstable();
                match self.ahead.iter().position(|ahead| *ahead == solution) {
                    Some(place) => drop(self.ahead.swap_remove(place)),
                    None => self.shared.listed.push_back(solution),
                }
            }
        } else {
            let parts: Vec<_> = self.unsearched().collect();
            self.ahead.retain(|solution| parts.iter().any(|part| part.holds(solution)));
        }
        self.shared.found -= (before - self.ahead.len()) as u128;
    }

    fn search(&mut self, round: Round, hook: Option<&J>, meter: &mut Meter) {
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
        if let Err(stop) = self.equip(meter) {
            return self.shared.stop = Some(stop);
        }
        // It counts as busy from the start, or a quick helper would find the round finished.
        (self.shared.over, self.shared.busy) = (false, 1);
        self.shared.end_at = round.end_at.min(if solo { SOLO_STATES } else { u64::MAX });
        let round = Round { threads, ..round };
        let team = Team {
            shows_progress: self.shows_progress,
            round,
            shared: Mutex::new(take(&mut self.shared)),
            wake: Condvar::new(),
        };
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
    shows_progress: bool,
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
                    let mut split = Split::of([donated]);
                    let grown = split.grow(PARTS_PER_DONATION, dfs, hook, meter);
                    shared = self.lock();
                    shared.busy -= 1;
                    shared.parts.extend(split.into_parts().rev());
                    // A part can be searched in less memory than it takes to split it.
                    if let Some(stop) = grown.err().filter(|stop| *stop != Stop::Memory) {
                        shared.halt(stop);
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
            let searched =
                dfs.run_slice(purpose, hook.as_deref_mut(), meter, self.round.last_state);
            if self.shows_progress {
                meter.advance(dfs.cursor.progress.done);
            }
            shared = self.lock();
            shared.busy -= 1;
            self.report(&mut shared, dfs, searched);
        }
    }

    fn report(&self, shared: &mut Shared, dfs: &mut Dfs, searched: Result<(), Stop>) {
        let Progress { listed, found, states, dead_ends, steps, done } =
            take(&mut dfs.cursor.progress);
        shared.states += states;
        shared.steps += steps;
        shared.dead_ends += dead_ends;
        shared.done += done;
        // Solutions are counted one by one, so no machine lives to see this overflow.
        shared.found += u128::from(found);
        if let Err(stop) = searched {
            shared.halt(stop);
        }
        if let Some(length) = listed.first().map(Vec::len) {
            shared.listed.extend(listed);
            // The first solutions are often all that is wanted, so they do not wait.
            shared.over |= self.round.threads == 1
                || shared.listed.len() * (length + 1) >= MAX_LISTED_OPTIONS
                || 2 * shared.listed.len() as u128 >= shared.found;
            shared.end_at = shared.end_at.min(shared.states + STATES_AFTER_A_SOLUTION);
        }
        shared.over |= shared.states >= shared.end_at
            || dfs.is_due_to_warm_up()
            || matches!(self.round.purpose, Purpose::Count(most) if shared.found >= most);
        if shared.waiting > 0 && shared.parts.is_empty() && shared.donated.is_none() {
            shared.donated = dfs.cursor.path.donate();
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
