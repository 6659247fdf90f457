//! Counting and sampling, by search or in layers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Solution, Solver};
use crate::cover::dfs::Purpose;
use crate::cover::hook::DynHook;
use crate::cover::layers::Goal;
use crate::cover::pool::{Round, WorkerPool};
use crate::cover::storage::filled;
use crate::cover::turns::Turns;
use crate::cover::{Algorithm, Hook, OptionId, Part};
use crate::run::Meter;
use crate::{Status, Stop};

/// Layers give the whole count or nothing, so they are tried only if this many solutions are wanted.
const MIN_WANTED_FOR_LAYERS: u128 = 1 << 20;
/// The search's first turn, in states. Each later one adds a quarter.
const FIRST_TURN: u64 = 1 << 14;

/// The successors that layers may have pushed in all, by how the search is going.
fn allowance(states: u64, solutions: u128, done: f64) -> u64 {
    /// A search that looks to end within so many states is left alone, and a longer one gives layers
    /// at most one successor for so many of them. So where the search wins, it loses little.
    const SHORT_SEARCH: f64 = (1 << 25) as f64;
    const STATES_PER_SUCCESSOR: f64 = 64.0;
    /// A search that meets a solution within so many states has a huge count before it, and layers
    /// are its only hope: they get a start, and most of the time.
    const RICH: u128 = 256;
    const START: u64 = 1 << 22;
    let expected = states as f64 / done;
    if states < FIRST_TURN || expected < SHORT_SEARCH {
        return 0;
    }
    let share = if solutions * RICH >= states.into() { START + 4 * states } else { states };
    share.min((expected / STATES_PER_SUCCESSOR) as u64)
}

impl<O: Clone + Send + Sync, H: Hook<O>> Solver<O, H> {
    /// The number of all solutions, those already yielded or counted included. It builds none.
    ///
    /// After a stop, [`Solver::solutions_found`] is a lower bound, and the count can be resumed. A
    /// count that does not fit is [`Stop::Overflow`], and [`Solver::count_big`] then has it.
    pub fn count_solutions(&mut self) -> Result<u128, Stop> {
        self.count_up_to(u128::MAX)
    }

    /// As [`Solver::count_solutions`], but returns `most` as soon as there are that many.
    pub fn count_up_to(&mut self, most: u128) -> Result<u128, Stop> {
        if self.solutions_found() < most {
            self.step(|solver, meter| solver.count(most, meter));
        }
        match &self.status {
            _ if self.huge_count.is_some() && most < u128::MAX => Ok(most),
            Status::Stopped(stop) if self.solutions_found() < most => Err(stop.clone()),
            _ => Ok(self.solutions_found().min(most)),
        }
    }

    /// As [`Solver::count_solutions`], for a count of any size.
    pub fn count_big(&mut self) -> Result<BigUint, Stop> {
        let count = self.count_solutions();
        self.huge_count.clone().map_or_else(|| count.map(BigUint::from), Ok)
    }

    /// The number of solutions met so far. Some of them may be yet to be yielded.
    pub fn solutions_found(&self) -> u128 {
        self.workers.as_ref().map_or(0, |workers| workers.shared.found)
    }

    /// `Some` once there are `most` solutions, and `None` if there are fewer in all.
    fn count(&mut self, most: u128, meter: &mut Meter) -> Result<Option<()>, Stop> {
        let round = self.round(Purpose::Count(most));
        self.start(meter)?;
        let workers = self.workers.as_mut().expect("the search has started");
        let layers = self
            .layers
            .get_or_insert_with(|| Turns::new(Goal::Count, self.algorithm, self.hook.is_some()));
        if self.huge_count.is_none() {
            let (root, met) =
                self.rest_of.as_ref().map_or((&self.root, 0), |it| (&it.whole, it.met));
            let search = Count { workers, layers, root, hook: self.hook.as_ref() };
            let whole = search.run(round, most, meter)?;
            if whole.as_ref().is_some_and(|whole| *whole < met.into()) {
                return Err(Stop::failed("the part has met more solutions than there are"));
            }
            match whole.map(|whole| u128::try_from(whole - met)) {
                None => {}
                Some(Ok(count)) => workers.finish_with(count),
                // The search stays where it is, so that its count and remainder still add up.
                Some(Err(overflow)) => self.huge_count = Some(overflow.into_original()),
            }
        }
        if workers.shared.found >= most || self.huge_count.is_some() && most < u128::MAX {
            return Ok(Some(()));
        }
        meter.advance(1.0);
        if self.huge_count.is_some() { Err(Stop::Overflow) } else { Ok(None) }
    }

    /// Draws so many solutions, each uniformly from all and independently, so one may come twice.
    /// If there is no solution, none comes. Costs play no part.
    ///
    /// It counts the solutions first, on one thread, so it can do what a count can. The draws depend
    /// only on the problem, the solver's settings and `seed`. The solver itself stays where it is,
    /// and a call that was stopped begins again.
    pub fn sample(&mut self, draws: usize, seed: u64) -> Result<Vec<Solution<O>>, Stop> {
        let drawn = self.timed(|solver, meter| {
            solver.start(meter)?;
            // The fork gives its memory back when it is dropped.
            solver.draw(draws, seed, &mut meter.fork())
        })?;
        Ok(drawn.into_iter().map(|ids| self.labelled(ids)).collect())
    }

    fn draw(&self, draws: usize, seed: u64, meter: &mut Meter) -> Result<Vec<Vec<OptionId>>, Stop> {
        let matrix = self.workers.as_ref().expect("the search has started").matrix();
        let (root, hook) = (&self.root, self.hook.as_ref());
        let new_search =
            || WorkerPool::new(Arc::clone(matrix), self.algorithm, root.clone()).quiet();
        let round = Round { threads: 1, ..self.round(Purpose::Count(u128::MAX)) };
        let (workers, layers) =
            (&mut new_search(), &mut Turns::new(Goal::Count, self.algorithm, hook.is_some()));
        let in_layers = Count { workers, layers, root, hook }.run(round, u128::MAX, meter)?;
        let count = in_layers.clone().unwrap_or(workers.shared.found.into());
        if count == BigUint::ZERO {
            return Ok(Vec::new());
        }
        let bytes = 128 + count.bits() as usize / 8 + matrix.depth * (size_of::<O>() + 4);
        meter.reserve(draws.saturating_mul(bytes))?;
        let mut drawn = filled(Vec::new(), draws, meter)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        if in_layers.is_some() {
            let mut turns = Turns::new(Goal::Sample, Algorithm::Layers, false);
            let layers = turns.take_turn(matrix, root, u64::MAX, meter)?;
            let layers = layers.expect("layers have counted this part");
            layers.count_backwards(meter)?;
            for solution in &mut drawn {
                *solution = layers.nth(random_below(&count, &mut rng), meter)?;
            }
            return Ok(drawn);
        }
        // A second search meets the solutions in turn, and hands each to the draws of its number.
        let mut ranks = BinaryHeap::with_capacity(draws);
        for draw in 0..draws {
            meter.tick()?;
            ranks.push(Reverse((rng.random_range(0..workers.shared.found), draw)));
        }
        let (mut workers, mut rank) = (new_search(), 0);
        while !ranks.is_empty() {
            let solution =
                workers.next_solution(Round { purpose: Purpose::List, ..round }, hook, meter)?;
            let solution = solution.ok_or_else(|| Stop::failed("the hook has changed its mind"))?;
            while let Some(&Reverse((_, draw))) = ranks.peek().filter(|next| next.0.0 == rank) {
                ranks.pop();
                drawn[draw].clone_from(&solution);
            }
            rank += 1;
        }
        Ok(drawn)
    }
}

/// A search and layers that count in turns. `root` is the part for the layers.
struct Count<'a, J> {
    workers: &'a mut WorkerPool<J>,
    layers: &'a mut Turns,
    root: &'a Part,
    hook: Option<&'a J>,
}

impl<J: DynHook + Clone + Send> Count<'_, J> {
    /// Goes on until the search has found `most` solutions or all, or the layers have a count.
    fn run(self, round: Round, most: u128, meter: &mut Meter) -> Result<Option<BigUint>, Stop> {
        let Self { workers, layers, root, hook } = self;
        loop {
            workers.shared.listed.clear();
            let stop = workers.shared.stop.take();
            if workers.is_finished() {
                layers.give_up(meter);
                return Ok(None);
            }
            if workers.shared.found >= most {
                return Ok(None);
            }
            stop.map_or(Ok(()), Err)?;
            let (shared, mut end_at) = (&workers.shared, u64::MAX);
            if most >= MIN_WANTED_FOR_LAYERS && !layers.is_given_up() {
                let allowance = allowance(shared.states, shared.found, shared.done);
                if let Some(done) = layers.take_turn(workers.matrix(), root, allowance, meter)? {
                    let count = done.count();
                    layers.give_up(meter);
                    return Ok(Some(count));
                }
                end_at = shared.states + FIRST_TURN.max(shared.states / 4);
            }
            workers.run(Round { end_at, ..round }, hook, meter);
        }
    }
}

/// Draws as many bits as the bound has, until they make a number below it.
fn random_below(bound: &BigUint, rng: &mut Xoshiro256PlusPlus) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..words).map(|_| rng.random()).collect());
        let number = bits >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
