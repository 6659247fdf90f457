//! A lower bound on the cost of finishing a partial solution, by Lagrangian relaxation.
//!
//! Each item gets a *price*, and an option's *net* cost is its own less the prices of its items.
//! Any cover costs the prices of all its uses plus its options' net costs. So it costs at least what
//! the items' bounds make those prices, plus every net cost that is negative. That holds for any
//! prices; subgradient steps only look for good ones. Colours are ignored, which can only lower it.

use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{Lists, StepCounter, filled, members, places_where, try_with_capacity};
use crate::cover::subproblem::Residual;
use crate::run::{Meter, set_bits};

/// The share of the last direction in the next, which damps zigzags.
const MOMENTUM: f64 = 0.7;

/// How hard to look for prices.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The least difference between costs. Steps aim this far past the target.
    unit: f64,
    steps: usize,
    /// The first step's length, as a share of the one that would reach the target if the bound
    /// were linear; and how many steps without a gain halve it.
    length: f64,
    patience: usize,
    min_length: f64,
}

impl Schedule {
    /// A node starts from its parent's prices, which are nearly right.
    pub fn for_a_node(unit: u64) -> Self {
        Self { unit: unit as f64, steps: 30, length: 1.0, patience: 4, min_length: 0.0 }
    }

    /// The root's prices serve the whole search, so they get many more steps; but no more than take
    /// about a second.
    pub fn for_the_root(unit: u64, matrix: &Matrix) -> Self {
        const MAX_STEPS: usize = 1000;
        const MAX_WORK: usize = 1 << 29;
        let steps = (MAX_WORK / matrix.uses.len().max(1)).min(MAX_STEPS);
        Self { unit: unit as f64, steps, length: 0.25, patience: 8, min_length: 1e-4 }
    }
}

/// An item that a live option uses.
#[derive(Clone, Copy)]
struct Row {
    item: u32,
    /// The fewest and the most further uses.
    lower: f64,
    upper: f64,
    direction: f64,
    best_price: f64,
}

pub(super) struct Relaxation {
    /// By item of the problem: its price when it was last in a row; and its row, while gathering.
    pub prices: Vec<f64>,
    row_of: Vec<u32>,
    rows: Vec<Row>,
    /// By row: the price that is being tried, and the uses by options of negative net cost.
    trial: Vec<f64>,
    uses: Vec<f64>,
    /// The live options, with their rows, costs and net costs.
    pub options: Vec<OptionId>,
    rows_of: Lists,
    costs: Vec<f64>,
    pub net: Vec<f64>,
    work: StepCounter,
}

impl Relaxation {
    pub fn bytes(matrix: &Matrix) -> usize {
        matrix.columns.len() * (size_of::<Row>() + 28)
            + matrix.options() * 20
            + Lists::bytes(matrix.options(), matrix.uses.len())
    }

    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let (items, options) = (matrix.columns.len(), matrix.options());
        Ok(Self {
            prices: filled(0.0, items, meter)?,
            row_of: filled(u32::MAX, items, meter)?,
            rows: try_with_capacity(items)?,
            trial: try_with_capacity(items)?,
            uses: try_with_capacity(items)?,
            options: try_with_capacity(options)?,
            rows_of: Lists::with_capacity(options, matrix.uses.len())?,
            costs: try_with_capacity(options)?,
            net: try_with_capacity(options)?,
            work: StepCounter::default(),
        })
    }

    /// Prices each item that must be covered at the least share of a cost that it could bear.
    pub fn guess_prices(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), Stop> {
        self.prices.fill(f64::INFINITY);
        for (items, &cost) in matrix.primaries.iter().zip(&matrix.costs) {
            self.work.spend(1 + items.len(), meter)?;
            for price in items.iter().map(|&item| item as usize) {
                self.prices[price] = self.prices[price].min(cost as f64 / items.len() as f64);
            }
        }
        for (price, column) in self.prices.iter_mut().zip(&matrix.columns) {
            *price = if column.lower > 0 && price.is_finite() { *price } else { 0.0 };
        }
        Ok(())
    }

    /// Takes up the problem that is left at a node.
    pub fn gather(
        &mut self,
        matrix: &Matrix,
        residual: Residual,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for row in self.rows.drain(..) {
            self.row_of[row.item as usize] = u32::MAX;
        }
        self.options.clear();
        self.costs.clear();
        self.rows_of.clear();
        for option in members(residual.live).map(OptionId::new) {
            self.work.spend(matrix.span(option).len(), meter)?;
            for used in matrix.uses_of(option).iter().filter(|used| !used.is_coloured()) {
                let item = used.item as usize;
                if self.row_of[item] == u32::MAX {
                    self.row_of[item] = self.rows.len() as u32;
                    self.rows.push(Row {
                        item: used.item,
                        lower: residual.needs.need[item].max(0).into(),
                        upper: residual.needs.room(matrix, item).into(),
                        direction: 0.0,
                        best_price: self.prices[item],
                    });
                }
                self.rows_of.push(self.row_of[item]);
            }
            self.rows_of.end_list();
            self.options.push(option);
            self.costs.push(matrix.costs[option.index()] as f64);
        }
        self.net.resize(self.options.len(), 0.0);
        self.uses.resize(self.rows.len(), 0.0);
        Ok(())
    }

    /// The items of the rows, with their prices.
    pub fn row_prices(&self) -> impl ExactSizeIterator<Item = (u32, f64)> {
        self.rows.iter().map(|row| (row.item, row.best_price))
    }

    /// Looks for prices whose bound passes `target`. Gives the best bound, less all that rounding
    /// could have added to it or to a net cost, and leaves the net costs under its prices.
    pub fn raise(
        &mut self,
        target: f64,
        schedule: Schedule,
        meter: &mut Meter,
    ) -> Result<f64, Stop> {
        let (mut best, mut length, mut idle) = (f64::NEG_INFINITY, schedule.length, 0);
        self.take_best_prices();
        for _ in 0..schedule.steps {
            self.work.spend(self.rows_of.values().len(), meter)?;
            let bound = self.evaluate();
            idle += 1;
            if bound > best {
                (best, idle) = (bound, 0);
                self.rows
                    .iter_mut()
                    .zip(&self.trial)
                    .for_each(|(row, &price)| row.best_price = price);
            } else if idle == schedule.patience {
                (length, idle) = (length / 2.0, 0);
            }
            if best > target
                || length < schedule.min_length
                || !self.step(length * (target + schedule.unit - bound))
            {
                break;
            }
        }
        for row in &self.rows {
            self.prices[row.item as usize] = row.best_price;
        }
        self.take_best_prices();
        Ok(self.evaluate() - self.rounding_error())
    }

    fn take_best_prices(&mut self) {
        self.trial.clear();
        self.trial.extend(self.rows.iter().map(|row| row.best_price));
    }

    /// The bound under the trial prices.
    #[inline]
    fn evaluate(&mut self) -> f64 {
        let (prices, uses) = (&self.trial[..], &mut self.uses[..]);
        for ((rows, net), cost) in self.rows_of.iter().zip(&mut self.net).zip(&self.costs) {
            *net = rows.iter().fold(*cost, |net, &row| net - prices[row as usize]);
        }
        uses.fill(0.0);
        let mut bound = 0.0;
        for (start, nets) in (0..).step_by(64).zip(self.net.chunks(64)) {
            for place in set_bits(places_where(nets, |&net| net < 0.0)) {
                bound += nets[place];
                self.rows_of.get(start + place).iter().for_each(|&row| uses[row as usize] += 1.0);
            }
        }
        let paid = |(row, &price): (&Row, &f64)| (price * row.lower).min(price * row.upper);
        bound + self.rows.iter().zip(prices).map(paid).sum::<f64>()
    }

    /// Raises the prices of the items that are used too little and lowers those of the others, far
    /// enough to gain about `gain`. Says whether there was any to change.
    #[inline]
    fn step(&mut self, gain: f64) -> bool {
        let mut norm = 0.0;
        for ((row, &price), &uses) in self.rows.iter_mut().zip(&self.trial).zip(&self.uses) {
            let lower = if price < 0.0 { row.upper } else { row.lower };
            let upper = if price > 0.0 { row.lower } else { row.upper };
            row.direction = MOMENTUM * row.direction + (uses.max(lower).min(upper) - uses);
            norm += row.direction * row.direction;
        }
        // Momentum alone would shrink the direction without end, and blow the step up.
        if norm < 0.01 {
            return false;
        }
        for (row, price) in self.rows.iter().zip(&mut self.trial) {
            let moved = *price + gain / norm * row.direction;
            // Where an item has slack, the bound has a corner at 0.
            *price = if row.lower < row.upper && moved * *price < 0.0 { 0.0 } else { moved };
        }
        true
    }

    /// A sum of `n` terms is off by less than `n` × epsilon × the sum of their sizes.
    fn rounding_error(&self) -> f64 {
        let price = self.rows.iter().map(|row| row.best_price.abs()).fold(0.0, f64::max);
        let terms = (self.rows_of.values().len() + self.options.len() + self.rows.len()) as f64;
        let uses = self.rows.iter().map(|row| row.upper).sum::<f64>();
        // An option that costs far more than all its prices adds nothing to the bound.
        4.0 * terms * f64::EPSILON * price * (terms + uses)
    }
}
