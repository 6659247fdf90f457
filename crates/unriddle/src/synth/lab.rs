//! What a strategy works with: a machine, and the record that all threads try to beat.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::code::Code;
use super::machine::{Halt, Machine, Run};
use super::{Game, Program};
use crate::Stop;

/// The best that any thread has found.
#[derive(Debug)]
pub(super) struct Record {
    best: Mutex<Best>,
    /// The length of the shortest win, where it can be read without the lock.
    length: AtomicUsize,
    called_off: AtomicBool,
}

#[derive(Debug)]
pub(super) struct Best {
    pub win: Option<Program>,
    /// The fittest program that lost, and its fitness.
    pub attempt: Option<Program>,
    fitness: f32,
}

impl Record {
    pub fn new() -> Self {
        let best = Mutex::new(Best { win: None, attempt: None, fitness: f32::NEG_INFINITY });
        Self { best, length: AtomicUsize::new(usize::MAX), called_off: AtomicBool::new(false) }
    }

    /// The length to beat.
    #[inline]
    pub fn length(&self) -> usize {
        self.length.load(Relaxed)
    }

    pub fn best(&self) -> MutexGuard<'_, Best> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a win if it is the shortest so far, and then brings the threads back to yield it.
    pub fn offer(&self, program: Program) {
        let mut best = self.best();
        if program.len() < self.length() {
            self.length.store(program.len(), Relaxed);
            best.win = Some(program);
            self.call_off();
        }
    }

    /// Asks every thread to return, because there is something to tell the caller.
    pub fn call_off(&self) {
        self.called_off.store(true, Relaxed);
    }

    pub fn call_on(&self) {
        self.called_off.store(false, Relaxed);
    }

    #[inline]
    pub fn is_called_off(&self) -> bool {
        self.called_off.load(Relaxed)
    }
}

/// One thread's means of trying programs and reporting them.
pub(super) struct Lab<'a, G> {
    pub machine: Machine<'a, G>,
    pub record: &'a Record,
    /// The best attempt's fitness when this thread last looked, which spares it the lock.
    fitness_to_beat: f32,
}

impl<'a, G: Game> Lab<'a, G> {
    pub fn new(machine: Machine<'a, G>, record: &'a Record) -> Self {
        Self { machine, record, fitness_to_beat: f32::NEG_INFINITY }
    }

    /// Whether a strategy whose turn lasts until `last_run` may start on something new.
    #[inline]
    pub fn goes_on(&self, last_run: u64) -> bool {
        self.machine.runs < last_run && !self.record.is_called_off()
    }

    pub fn report(&self, win: Program) {
        self.record.offer(win);
    }

    /// Keeps the program of a run that has not won, if it is the best attempt so far.
    #[inline]
    pub fn report_attempt(&mut self, run: &Run<G::World>, program: impl FnOnce() -> Program) {
        let fitness = self.machine.game.fitness(&run.world, run.steps);
        if fitness > self.fitness_to_beat {
            let mut best = self.record.best();
            if fitness > best.fitness {
                (best.attempt, best.fitness) = (Some(program()), fitness);
            }
            self.fitness_to_beat = best.fitness;
        }
    }

    /// Runs a whole program of `length` slots, reports it, and says whether it won.
    #[inline]
    pub fn test(&mut self, code: &Code, length: usize) -> Result<(bool, Run<G::World>), Stop> {
        let mut run = self.machine.start();
        let won = self.machine.run::<false>(code, &mut run)? == Halt::Won;
        if !won {
            self.report_attempt(&run, || code.program());
        } else if length < self.record.length() {
            self.report(self.machine.grammar.house(&code.program()));
        }
        Ok((won, run))
    }
}
