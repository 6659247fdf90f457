//! The exact search: every useful program of a sketch, up to a bound on its length.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::code::{OPEN, STRIDE, Slot};
use super::evaluator::{Evaluator, Incumbent};
use super::grammar::Grammar;
use super::machine::{Halt, Machine, Run};
use super::sketch::Sketch;
use super::{Game, Program};
use crate::Stop;

/// What a search of one sketch came to.
#[derive(Default)]
pub(super) struct SketchResult {
    /// A winning program within the bound. The search ends at the first.
    pub win: Option<Program>,
    /// Whether the bound kept a program out.
    pub cut: bool,
    /// If the search was interrupted, the sketches that it had not finished, the next one first.
    pub unfinished: Vec<Sketch>,
    /// If the search was interrupted, the other sketches: they have no win within the bound.
    pub finished: Vec<Sketch>,
    /// The limit that interrupted it, if it was not the end of its runs.
    pub stop: Option<Stop>,
}

/// Searches a sketch for a win of at most `bound` slots, in at most `runs` runs.
pub(super) fn search_sketch<G: Game>(
    machine: &mut Machine<G>,
    mut sketch: Sketch,
    bound: usize,
    runs: u64,
) -> SketchResult {
    if usize::from(sketch.counts.length) > bound {
        return SketchResult { cut: true, ..SketchResult::default() };
    }
    let (mut run, last_run) = (machine.start(), machine.runs.saturating_add(runs));
    let mut search = SketchSearch { machine, bound, last_run, result: SketchResult::default() };
    let _ = search.explore(&mut sketch, &mut run);
    search.result
}

struct SketchSearch<'m, 'a, G> {
    machine: &'m mut Machine<'a, G>,
    bound: usize,
    last_run: u64,
    result: SketchResult,
}

impl<G: Game> SketchSearch<'_, '_, G> {
    fn explore(&mut self, sketch: &mut Sketch, run: &mut Run<G::World>) -> ControlFlow<()> {
        let grammar = self.machine.grammar;
        let halt = (self.machine.runs < self.last_run)
            .then(|| self.machine.run::<true>(&sketch.code, run));
        match halt {
            Some(Ok(Halt::Undecided)) => {}
            Some(Ok(Halt::Lost)) => return Continue(()),
            Some(Ok(Halt::Won)) => {
                self.result.win = Some(sketch.program(grammar));
                return Break(());
            }
            interrupted => {
                self.result.stop = interrupted.and_then(Result::err);
                self.result.unfinished.push(*sketch);
                return Break(());
            }
        }
        let (address, holding) = (run.address, self.machine.holding(&run.world));
        let is_full = usize::from(sketch.counts.length) == self.bound;
        let may_end = address % STRIDE >= grammar.min_slots[address / STRIDE];
        if is_full && may_end && sketch.code[address].op == OPEN {
            // The commonest case by far: only ending the function is within the bound.
            self.result.cut = self.result.cut || sketch.has_room(grammar, address);
            let flow = sketch.with(grammar, (address, Slot::END), |s| self.explore(s, run));
            if flow.is_break() {
                self.set_aside(
                    sketch,
                    address,
                    &sketch.choices(grammar, address, holding).as_slice()[1..],
                    &[],
                );
            }
            return flow;
        }
        let choices = sketch.choices(grammar, address, holding);
        let choices = choices.as_slice();
        for (index, &choice) in choices.iter().enumerate() {
            let flow = sketch.with(grammar, (address, choice), |sketch| {
                if usize::from(sketch.counts.length) > self.bound {
                    self.result.cut = true;
                    return Continue(());
                }
                self.explore(sketch, &mut run.clone())
            });
            if flow.is_break() {
                self.set_aside(sketch, address, &choices[..index], &choices[index + 1..]);
                return flow;
            }
        }
        Continue(())
    }

    /// Keeps the other choices of a slot when the search under one of them is interrupted.
    #[cold]
    fn set_aside(&mut self, sketch: &Sketch, address: usize, done: &[Slot], to_do: &[Slot]) {
        let grammar = self.machine.grammar;
        self.result.finished.extend(sketch.children(grammar, address, done));
        self.result.unfinished.extend(sketch.children(grammar, address, to_do));
    }
}

/// The search of the whole game, one length after another, as a pool of parts that threads share.
#[derive(Debug)]
pub(super) struct ExactSearch {
    pool: Mutex<Pool>,
    /// Signalled when a part is given back, and when the threads are interrupted.
    changed: Condvar,
}

#[derive(Debug)]
struct Pool {
    /// The length that is being searched. No shorter program wins.
    bound: usize,
    parts: Vec<Sketch>,
    /// Parts that threads have taken.
    taken: usize,
    cut: bool,
}

impl ExactSearch {
    pub fn new(grammar: &Grammar) -> Self {
        let (bound, parts) = (grammar.given.len(), vec![Sketch::root(grammar)]);
        Self {
            pool: Mutex::new(Pool { bound, parts, taken: 0, cut: false }),
            changed: Condvar::new(),
        }
    }

    /// No shorter program wins. It is `None` if no program wins at all.
    pub fn bound(&self) -> Option<usize> {
        let pool = self.pool();
        (pool.taken > 0 || !pool.parts.is_empty()).then_some(pool.bound)
    }

    /// Works for about `runs` runs, or until there is no part to take.
    pub fn advance<G: Game>(&self, evaluator: &mut Evaluator<G>, runs: u64) -> Result<(), Stop> {
        let last_run = evaluator.machine.runs + runs;
        while evaluator.may_continue(last_run) {
            let Some((part, bound)) = self.take() else { break };
            let runs = last_run - evaluator.machine.runs;
            let mut result = search_sketch(&mut evaluator.machine, part, bound, runs);
            if let Some(program) = result.win.take() {
                evaluator.report(program);
            }
            let stop = result.stop.take();
            let bound = self.give_back(result, evaluator.machine.grammar);
            if bound.is_none_or(|bound| bound >= evaluator.incumbent.length()) {
                evaluator.incumbent.interrupt();
            }
            stop.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Sleeps while other threads hold all the parts. They give theirs back at the end of a turn
    /// or at a limit, so a sleeper need not watch the limits itself.
    pub fn wait_for_part(&self, incumbent: &Incumbent) {
        let is_starved = |pool: &mut Pool| {
            pool.parts.is_empty() && pool.taken > 0 && !incumbent.is_interrupted()
        };
        drop(self.changed.wait_while(self.pool(), is_starved));
    }

    /// Wakes the sleepers, after an interruption. Taking the lock keeps one from missing it.
    pub fn wake_all(&self) {
        let _pool = self.pool();
        self.changed.notify_all();
    }

    fn take(&self) -> Option<(Sketch, usize)> {
        let mut pool = self.pool();
        let part = pool.parts.pop()?;
        pool.taken += 1;
        Some((part, pool.bound))
    }

    fn give_back(&self, result: SketchResult, grammar: &Grammar) -> Option<usize> {
        let mut pool = self.pool();
        pool.parts.extend(result.unfinished.iter().rev());
        pool.cut |= result.cut;
        pool.taken -= 1;
        self.changed.notify_all();
        if pool.taken == 0 && pool.parts.is_empty() {
            // If the bound kept nothing out, a higher one would search the same programs.
            if !std::mem::take(&mut pool.cut) {
                return None;
            }
            pool.bound += 1;
            pool.parts.push(Sketch::root(grammar));
        }
        Some(pool.bound)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
