//! A beam through the tree of sketches: a layer for each slot, wider at each restart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

use super::Game;
use super::candidate::Rng;
use super::code::{END, OPEN, STRIDE, Slot};
use super::evaluator::Evaluator;
use super::machine::{Halt, Run};
use super::novelty::BehaviourCounts;
use super::sketch::Sketch;
use crate::Stop;

/// Narrow beams cost next to nothing, and solve the easy levels.
const MIN_WIDTH: usize = 32;
/// Two layers of this width take some 70 MB.
const MAX_WIDTH: usize = 1 << 17;
/// Many blank slots that fire one after another multiply; this bounds the work on one sketch.
const RUNS_PER_SKETCH: u64 = 2000;
/// Counters for each sketch of a layer: more than its children, so that few collide.
const BEHAVIOURS_PER_SKETCH: usize = 32;
/// Ratings are ranked in fixed point, in steps that are far below the noise.
const RANKS_PER_UNIT: f32 = 4096.0;

// A sketch's rating is the game's score, less the logarithm of the number of sketches that got
// there before it in the same way, less these penalties. The weights are empirical.
const SCORE_WEIGHT: f32 = 4.5;
const PENALTY_PER_BLANK: f32 = 0.5;
const PENALTY_PER_ENDED_FUNCTION: f32 = 0.1;
/// Chance decides among near equals, so each restart keeps other sketches.
const NOISE: f32 = 1.0;

/// A score in fixed point, which is ordered, with the place of its sketch.
type Ranked = Reverse<(i32, u32)>;

/// The best sketches of one layer, each paused where a slot can be added.
#[derive(Debug, Default)]
struct Layer {
    sketches: Vec<Sketch>,
    /// The worst is on top.
    ranking: BinaryHeap<Ranked>,
}

#[derive(Debug, Default)]
pub(super) struct Beam {
    width: usize,
    /// Whether a layer has been full since the last restart, so that more width would matter.
    was_full: bool,
    parents: Vec<Sketch>,
    /// The parents that are still to be extended, the best last.
    queue: Vec<Ranked>,
    children: Layer,
    seen: BehaviourCounts,
}

impl Beam {
    /// Works for about `runs` runs.
    pub fn advance<G: Game>(
        &mut self,
        evaluator: &mut Evaluator<G>,
        random: &mut Rng,
        runs: u64,
    ) -> Result<(), Stop> {
        let last_run = evaluator.machine.runs + runs;
        while evaluator.may_continue(last_run) {
            let (mut sketch, slots) = match self.queue.pop() {
                Some(Reverse((_, index))) => (self.parents[index as usize], 1),
                None if self.children.sketches.is_empty() => {
                    self.widen(evaluator)?;
                    (Sketch::root(evaluator.machine.grammar), 0)
                }
                None => {
                    self.descend(evaluator)?;
                    evaluator.machine.meter.poll()?;
                    continue;
                }
            };
            let (mut run, last_run) =
                (evaluator.machine.start(), evaluator.machine.runs + RUNS_PER_SKETCH);
            Expansion { beam: self, evaluator, random, last_run }.explore(
                &mut sketch,
                &mut run,
                slots,
            )?;
        }
        Ok(())
    }

    /// Prepares a restart at twice the width, if that matters and the memory is there.
    fn widen<G: Game>(&mut self, evaluator: &mut Evaluator<G>) -> Result<(), Stop> {
        let doubling = u32::from(std::mem::take(&mut self.was_full));
        let wider = (self.width << doubling).clamp(MIN_WIDTH, MAX_WIDTH);
        let meter = &mut evaluator.machine.meter;
        let mut ranking = std::mem::take(&mut self.children.ranking).into_vec();
        self.parents.clear();
        let grown = (meter.grow(&mut self.parents, wider))
            .and_then(|()| meter.grow(&mut self.children.sketches, wider))
            .and_then(|()| meter.grow(&mut self.queue, wider))
            .and_then(|()| meter.grow(&mut ranking, wider))
            .and_then(|()| self.seen.reset(wider * BEHAVIOURS_PER_SKETCH, meter));
        self.children.ranking = ranking.into();
        match grown {
            Ok(()) => self.width = wider,
            Err(stop) if self.width == 0 => return Err(stop),
            Err(_) => {}
        }
        meter.gauge("beam width", self.width as f64);
        Ok(())
    }

    /// Makes the children the parents.
    fn descend<G: Game>(&mut self, evaluator: &mut Evaluator<G>) -> Result<(), Stop> {
        self.was_full |= self.children.sketches.len() == self.width;
        std::mem::swap(&mut self.parents, &mut self.children.sketches);
        self.children.sketches.clear();
        self.queue.extend(self.children.ranking.drain());
        self.queue.sort_unstable_by_key(|&Reverse(rank)| rank);
        self.seen.reset(self.width * BEHAVIOURS_PER_SKETCH, &mut evaluator.machine.meter)
    }

    #[inline]
    fn admit(&mut self, sketch: &Sketch, score: f32) {
        let Layer { sketches, ranking } = &mut self.children;
        let rank = (score * RANKS_PER_UNIT) as i32;
        if sketches.len() < self.width {
            ranking.push(Reverse((rank, sketches.len() as u32)));
            sketches.push(*sketch);
        } else if let Some(mut worst) = ranking.peek_mut()
            && worst.0.0 < rank
        {
            worst.0.0 = rank;
            sketches[worst.0.1 as usize] = *sketch;
        }
    }

    pub fn bytes(&self) -> usize {
        let Layer { sketches, ranking } = &self.children;
        (self.parents.capacity() + sketches.capacity()) * size_of::<Sketch>()
            + (self.queue.capacity() + ranking.capacity()) * size_of::<Ranked>()
            + self.seen.bytes()
    }
}

/// The extension of one parent.
struct Expansion<'s, 'a, G> {
    beam: &'s mut Beam,
    evaluator: &'s mut Evaluator<'a, G>,
    random: &'s mut Rng,
    last_run: u64,
}

impl<G: Game> Expansion<'_, '_, G> {
    /// Follows every decision that adds no slot, after adding `slots` (one or none) at the first
    /// pause. Each later pause at which a slot could be added is a child.
    fn explore(
        &mut self,
        sketch: &mut Sketch,
        run: &mut Run<G::World>,
        slots: usize,
    ) -> Result<(), Stop> {
        let grammar = self.evaluator.machine.grammar;
        let length = usize::from(sketch.counts.length);
        if self.evaluator.machine.runs >= self.last_run
            || length >= self.evaluator.incumbent.length()
        {
            return Ok(());
        }
        match self.evaluator.machine.run::<false>(&sketch.code, run)? {
            Halt::Undecided => {}
            Halt::Won => {
                self.evaluator.report(sketch.program(grammar));
                return Ok(());
            }
            Halt::Lost => {
                self.evaluator.report_attempt(run, || sketch.program(grammar));
                return Ok(());
            }
        }
        let address = run.address;
        if slots == 0 && sketch.code[address].op == OPEN {
            if sketch.has_room(grammar, address) {
                self.rate(sketch, run);
            }
            if address % STRIDE < grammar.min_slots[address / STRIDE] {
                return Ok(());
            }
            return sketch.with(grammar, (address, Slot::END), |s| self.explore(s, run, 0));
        }
        let choices = sketch.choices(grammar, address, self.evaluator.machine.holding(&run.world));
        // The layer before has already tried to end the function here.
        for &choice in choices.as_slice().iter().filter(|choice| choice.op != END) {
            sketch.with(grammar, (address, choice), |s| self.explore(s, &mut run.clone(), 0))?;
        }
        Ok(())
    }

    #[inline]
    fn rate(&mut self, sketch: &Sketch, run: &Run<G::World>) {
        let game = self.evaluator.machine.game;
        let behaviour = game.behaviour(&run.world).wrapping_add(run.address as u64);
        let score = SCORE_WEIGHT * game.score(&run.world)
            - self.beam.seen.add(behaviour)
            - PENALTY_PER_BLANK * f32::from(sketch.counts.blanks)
            - PENALTY_PER_ENDED_FUNCTION * f32::from(sketch.counts.ended)
            + NOISE * self.random.random::<f32>();
        self.beam.admit(sketch, score);
    }
}
