//! Clause learning, in turns with a depth-first search, for problems with few solutions.
//!
//! It finds one solution after another and forbids each. If it runs out, there is no other, and the
//! search need not go on. Where solutions are many it gives up, since the search is quicker by each.

mod activity;
mod formula;
mod propagator;
mod sat;

use formula::{Formula, Literal};
use sat::{Answer, Sat};

use super::matrix::Matrix;
use super::storage::reserved;
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

const MAX_SOLUTIONS: u128 = 256;
/// Within these sizes, no single step of the solver takes more than some tens of milliseconds.
const MAX_USES: usize = 1 << 21;
const MAX_BYTES: usize = 1 << 28;

/// The states of the search between two turns, at least.
pub(super) const MIN_SEARCH_TURN: u64 = 1 << 12;

/// The steps that clause learning may have taken in all: about as much time as the search has had,
/// but far less if that has done a fair share of its work.
pub(super) fn allowance(states: u64, dead_ends: u64, steps: u64, done: f64) -> u64 {
    /// What a state of the search takes besides the steps that it counts.
    const STEPS_PER_STATE: u64 = 24;
    /// Most searches are over sooner than clause learning could be set up.
    const MIN_DEAD_ENDS: u64 = 1000;
    const FAIR_SHARE: f64 = 1.0 / 16.0;
    let time = if dead_ends < MIN_DEAD_ENDS { 0 } else { steps + STEPS_PER_STATE * states };
    if done < FAIR_SHARE { time } else { time / 16 }
}

/// How a turn has ended.
pub(super) enum Turn {
    /// With nothing to report.
    Over,
    /// With a solution that no earlier turn gave. Its options are in order.
    Solution(Vec<OptionId>),
    /// Earlier turns have given all solutions.
    Exhausted,
}

pub(super) struct Learner {
    part: Part,
    /// Whether it was asked for, and so has all the turns.
    is_alone: bool,
    is_given_up: bool,
    sat: Option<Box<Sat>>,
    solutions: u128,
}

impl Learner {
    /// `None` for a part that it does not take. `algorithm` is the one that the user asked for.
    pub fn new(matrix: &Matrix, algorithm: Algorithm, part: &Part) -> Option<Self> {
        (part.path.is_empty() && matrix.uses.len() <= MAX_USES).then(|| Self {
            part: part.clone(),
            is_alone: algorithm == Algorithm::Clauses,
            is_given_up: false,
            sat: None,
            solutions: 0,
        })
    }

    pub fn is_given_up(&self) -> bool {
        self.is_given_up
    }

    /// Works until it has taken about `allowance` steps in all. `found` is the number of solutions
    /// that are known.
    pub fn take_turn(
        &mut self,
        matrix: &Matrix,
        allowance: u64,
        found: u128,
        meter: &mut Meter,
    ) -> Result<Turn, Stop> {
        let allowance = if self.is_alone { u64::MAX } else { allowance };
        if found.max(self.solutions) > MAX_SOLUTIONS {
            self.give_up(meter);
        }
        if self.is_given_up || allowance == 0 {
            return Ok(Turn::Over);
        }
        match self.advance(matrix, allowance, meter) {
            // The search needs next to no memory, and goes on alone.
            Err(Stop::Memory) => {
                self.give_up(meter);
                Ok(Turn::Over)
            }
            turn => turn,
        }
    }

    fn advance(&mut self, matrix: &Matrix, until: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        // Forbidding a solution forbids all that hold it.
        if self.sat.is_none() && !matrix.has_nested_solutions() {
            let bytes = Formula::bytes(matrix);
            let build = |meter: &mut Meter| {
                Sat::new(Formula::new(matrix, &self.part, meter)?, bytes, MAX_BYTES, meter)
            };
            self.sat = Some(Box::new(reserved(bytes, meter, build)?));
        }
        let Some(sat) = &mut self.sat else {
            self.give_up(meter);
            return Ok(Turn::Over);
        };
        Ok(match sat.search(until, meter)? {
            Answer::Unknown => Turn::Over,
            Answer::Unsatisfiable => {
                self.give_up(meter);
                Turn::Exhausted
            }
            Answer::Model => {
                let options = (0..matrix.options() as u32).map(Literal::positive);
                let chosen: Vec<_> = options.filter(|&option| sat.holds(option)).collect();
                sat.forbid(&chosen, meter)?;
                self.solutions += 1;
                Turn::Solution(chosen.iter().map(|it| OptionId::new(it.variable())).collect())
            }
        })
    }

    /// Frees what it has learned, and takes no more turns.
    pub fn give_up(&mut self, meter: &mut Meter) {
        meter.release(self.sat.take().map_or(0, |sat| sat.bytes()));
        self.is_given_up = true;
    }
}
