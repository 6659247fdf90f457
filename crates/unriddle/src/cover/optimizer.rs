//! The search for a cheapest solution.
//!
//! An ordinary search lists solutions until it has one. Then two searches by branch and bound take
//! turns. The *improver* looks for anything cheaper than the best so far. The *prover* looks only
//! below a *ceiling* a little above the lower bound, which is a far smaller tree: if it finds
//! nothing, the ceiling is the new lower bound.
//!
//! Bounds are weak where solutions are few, and on long, narrow problems. So the listing keeps a
//! share of the time, and layers have another. The first of the four to finish has the proof.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::algorithm::bits_or_cells;
use super::cost::{Target, root_bound};
use super::dfs::Purpose;
use super::hook::DynHook;
use super::layers::Goal;
use super::matrix::Matrix;
use super::pool::{Round, WorkerPool};
use super::turns::Turns;
use super::{Algorithm, OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// The bounded states of a turn, for each thread.
const TURN: u64 = 1024;
/// A bounded state takes about as long as this many plain ones, or successors in layers.
const PLAIN_PER_BOUNDED: u64 = 128;
/// Layers and the listing wait until the bounds have had this many states. Then layers get a
/// quarter as much time. The listing gets as much while its end is in sight, and otherwise next to
/// none.
const HEAD_START: u64 = 8 * TURN;
const LAYERS_PACE: u64 = PLAIN_PER_BOUNDED / 4;
const IN_SIGHT: f64 = 1.0 / 32.0;
/// The first ceiling is this share of the way from the lower bound to the best cost. Each later one
/// rises by more or by less, so that a search takes about so many times as long as the last.
const FIRST_RISE: u64 = 64;
const GROWTH: u64 = 4;

pub(super) struct Optimizer<J> {
    matrix: Arc<Matrix>,
    root: Part,
    algorithm: Algorithm,
    /// The cheapest solution so far.
    pub best: Option<Vec<OptionId>>,
    pub lower_bound: u64,
    /// Whether `best` is the cheapest, or there is no solution.
    pub is_proved: bool,
    /// The cost of the last solution that was given, and the stop that is to follow the next.
    given_cost: Option<u64>,
    stop: Option<Stop>,
    lister: WorkerPool<J>,
    bounded: Option<Bounded<J>>,
    layers: Turns,
}

/// The searches by branch and bound.
struct Bounded<J> {
    improver: WorkerPool<J>,
    prover: WorkerPool<J>,
    /// Of those two, in that order.
    targets: [Arc<Target>; 2],
    ceiling: u64,
    rise: u64,
    /// The prover's states when it took up this ceiling, and those that it spent on the last.
    began_at: u64,
    last_states: u64,
}

impl<J: DynHook + Clone + Send> Optimizer<J> {
    pub fn new(matrix: Arc<Matrix>, algorithm: Algorithm, mut root: Part, has_hook: bool) -> Self {
        root.normalise();
        Self {
            lister: WorkerPool::new(Arc::clone(&matrix), algorithm, root.clone()).quiet(),
            layers: Turns::new(Goal::Cheapest, algorithm, has_hook),
            matrix,
            root,
            algorithm,
            best: None,
            lower_bound: 0,
            is_proved: false,
            given_cost: None,
            stop: None,
            bounded: None,
        }
    }

    /// Searches until it has a cheaper solution than it gave last, or has proved that there is none.
    pub fn next(
        &mut self,
        round: Round,
        hook: Option<&J>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<OptionId>>, Stop> {
        while self.cost() == self.given_cost {
            if self.is_proved {
                self.layers.give_up(meter);
                return Ok(None);
            }
            self.stop.take().map_or(Ok(()), Err)?;
            self.stop = self.take_turn(round, hook, meter).err();
            if let Some(cost) = self.cost() {
                self.is_proved |= self.lower_bound >= cost;
                self.lower_bound = if self.is_proved { cost } else { self.lower_bound };
                meter.gauge("cost", cost as f64);
                meter.gauge("lower bound", self.lower_bound as f64);
            }
        }
        self.given_cost = self.cost();
        Ok(self.best.clone())
    }

    fn cost(&self) -> Option<u64> {
        self.best.as_ref().map(|best| self.matrix.cost(best))
    }

    fn take_turn(&mut self, round: Round, hook: Option<&J>, meter: &mut Meter) -> Result<(), Stop> {
        let listing = &self.lister.shared;
        let states = match &self.bounded {
            Some(bounded) => bounded.improver.shared.states + bounded.prover.shared.states,
            None => listing.states / PLAIN_PER_BOUNDED,
        };
        let states = states.saturating_sub(HEAD_START);
        let allowance = states * LAYERS_PACE;
        if let Some(layers) = self.layers.take_turn(&self.matrix, &self.root, allowance, meter)? {
            (self.best, self.is_proved) = (layers.cheapest(), true);
            return Ok(());
        }
        // The listing's end is in sight if at a like share of the time it would come soon enough.
        let share = states * PLAIN_PER_BOUNDED;
        let is_in_sight = listing.done * share as f64 >= IN_SIGHT * listing.states as f64;
        let listing_until = if is_in_sight { share } else { states };
        let (pool, turn) = match (self.cost(), &mut self.bounded) {
            (Some(cost), None) => return self.start_bounding(cost, meter),
            (Some(cost), Some(bounded)) if listing.states >= listing_until => {
                (bounded.next(cost), TURN)
            }
            _ => (&mut self.lister, TURN * PLAIN_PER_BOUNDED),
        };
        let end_at = pool.shared.states + turn * round.threads as u64;
        pool.run(Round { purpose: Purpose::List, end_at, ..round }, hook, meter);
        let stop = pool.shared.stop.take();
        let found = self.best.take().into_iter().chain(pool.shared.listed.drain(..));
        self.best = found.min_by_key(|solution| self.matrix.cost(solution));
        self.is_proved = self.lister.is_finished();
        if let (Some(cost), Some(bounded)) = (self.cost(), &mut self.bounded) {
            self.is_proved |= bounded.improver.is_finished();
            if bounded.prover.is_finished() {
                self.lower_bound = bounded.raise_ceiling(cost, &self.root);
            }
        }
        stop.map_or(Ok(()), Err)
    }

    fn start_bounding(&mut self, cost: u64, meter: &mut Meter) -> Result<(), Stop> {
        let unit = self.matrix.costs.iter().copied().fold(0, greatest_common_divisor).max(1);
        let (lower_bound, prices) = root_bound(&self.matrix, &self.root, cost, unit, meter)?;
        self.lower_bound = lower_bound.next_multiple_of(unit);
        let rise = ((cost - self.lower_bound).min(self.lower_bound) / FIRST_RISE).max(unit);
        let ceiling = self.lower_bound.saturating_add(rise).min(cost);
        let targets = [cost, ceiling].map(|cutoff| {
            Arc::new(Target { cutoff: cutoff.into(), unit, prices: Arc::clone(&prices) })
        });
        // The bounds pick the items, so weights would be of no use.
        let algorithm = match self.algorithm {
            Algorithm::Bits => Algorithm::Bits,
            Algorithm::Cells | Algorithm::Weighted => Algorithm::Cells,
            _ => bits_or_cells(&self.matrix),
        };
        let [improver, prover] = targets.each_ref().map(|target| {
            let mut pool = WorkerPool::new(Arc::clone(&self.matrix), algorithm, Part::default());
            pool.restart(self.root.clone(), target);
            pool.quiet()
        });
        self.bounded =
            Some(Bounded { improver, prover, targets, ceiling, rise, began_at: 0, last_states: 0 });
        Ok(())
    }
}

impl<J: DynHook + Clone + Send> Bounded<J> {
    /// The search whose turn it is, told of the best cost.
    fn next(&mut self, cost: u64) -> &mut WorkerPool<J> {
        for target in &self.targets {
            target.cutoff.fetch_min(cost, Relaxed);
        }
        let (prover, improver) = (&self.prover.shared, &self.improver.shared);
        // Once the best is within the ceiling, the two search the same tree.
        let proves = match cost <= self.ceiling {
            true => prover.done >= improver.done,
            false => prover.states <= improver.states,
        };
        if proves { &mut self.prover } else { &mut self.improver }
    }

    /// When the prover has finished, gives the bound that it has proved and starts it on the next.
    fn raise_ceiling(&mut self, cost: u64, root: &Part) -> u64 {
        let (unit, states) = (self.targets[1].unit, self.prover.shared.states - self.began_at);
        let lower_bound = self.ceiling.min(cost).next_multiple_of(unit);
        if states < GROWTH / 2 * self.last_states.max(TURN / 8) {
            self.rise = self.rise.saturating_add(self.rise.div_ceil(2));
        } else if states > 2 * GROWTH * self.last_states {
            self.rise = (self.rise - self.rise / 3).max(unit);
        }
        (self.began_at, self.last_states) = (self.prover.shared.states, states);
        self.ceiling = lower_bound.saturating_add(self.rise).min(cost);
        self.targets[1].cutoff.store(self.ceiling, Relaxed);
        self.prover.restart(root.clone(), &self.targets[1]);
        lower_bound
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
