//! What a strategy works with: a machine, and the incumbent that all threads try to beat.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::code::Code;
use super::machine::{Halt, Machine, Run};
use super::{Game, Program};
use crate::Stop;

/// The best that any thread has found.
#[derive(Debug)]
pub(super) struct Incumbent {
    best: Mutex<Best>,
    /// The length of the shortest win, where it can be read without the lock.
    length: AtomicUsize,
    interrupted: AtomicBool,
}

#[derive(Debug)]
pub(super) struct Best {
    pub win: Option<Program>,
    /// The fittest program that lost, and its fitness.
    pub attempt: Option<Program>,
    fitness: f32,
}

impl Incumbent {
    pub fn new() -> Self {
        let best = Mutex::new(Best { win: None, attempt: None, fitness: f32::NEG_INFINITY });
        Self { best, length: AtomicUsize::new(usize::MAX), interrupted: AtomicBool::new(false) }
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
            self.interrupt();
        }
    }

    /// Asks every thread to return, because there is something to tell the caller.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    pub fn clear_interrupt(&self) {
        self.interrupted.store(false, Relaxed);
    }

    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}

/// One thread's means of trying programs and reporting them.
pub(super) struct Evaluator<'a, G> {
    pub machine: Machine<'a, G>,
    pub incumbent: &'a Incumbent,
    /// The best attempt's fitness when this thread last looked, which spares it the lock.
    fitness_to_beat: f32,
}

impl<'a, G: Game> Evaluator<'a, G> {
    pub fn new(machine: Machine<'a, G>, incumbent: &'a Incumbent) -> Self {
        Self { machine, incumbent, fitness_to_beat: f32::NEG_INFINITY }
    }

    /// Whether a strategy whose turn lasts until `last_run` may start on something new.
    #[inline]
    pub fn may_continue(&self, last_run: u64) -> bool {
        self.machine.runs < last_run && !self.incumbent.is_interrupted()
    }

    pub fn report(&self, win: Program) {
        self.incumbent.offer(win);
    }

    /// Keeps the program of a run that has not won, if it is the best attempt so far.
    #[inline]
    pub fn report_attempt(&mut self, run: &Run<G::World>, program: impl FnOnce() -> Program) {
        let fitness = self.machine.game.fitness(&run.world, run.steps);
        if fitness > self.fitness_to_beat {
            let mut best = self.incumbent.best();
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
        } else if length < self.incumbent.length() {
            self.report(self.machine.grammar.place_helpers(&code.program()));
        }
        Ok((won, run))
    }
}
