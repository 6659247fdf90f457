//! What a depth-first search does at a node when only cheaper solutions are wanted.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::relaxation::{Relaxation, Schedule};
use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{filled, members, reserved, try_with_capacity};
use crate::cover::subproblem::{Branch, Subproblem};
use crate::run::Meter;

/// More than rounding can add to a net cost by way of the option's own cost, as a share of it.
const NET_ERROR: f64 = 1e-6;
/// Prices are kept along the path, up to this many.
const MAX_SAVED_PRICES: usize = 1 << 18;

/// What the threads of a search for cheaper solutions share.
pub(in crate::cover) struct Target {
    /// Solutions must cost less than this.
    pub cutoff: AtomicU64,
    /// All costs are multiples of this.
    pub unit: u64,
    /// The prices that suit the root.
    pub prices: Arc<[f64]>,
}

pub(in crate::cover) struct Bound {
    target: Arc<Target>,
    relaxation: Relaxation,
    /// The prices at the nodes on the path, and for each its depth and where they start.
    saved: Vec<(u32, f64)>,
    levels: Vec<(usize, usize)>,
    schedule: Schedule,
    /// How far the last bound was below the cutoff; and by item, a guess at its subtrees' size.
    slack: f64,
    subtrees: Vec<f64>,
}

impl Bound {
    pub fn new(matrix: &Matrix, target: &Arc<Target>, meter: &mut Meter) -> Result<Self, Stop> {
        let saved = matrix.depth.saturating_mul(matrix.columns.len()).min(MAX_SAVED_PRICES);
        let bytes = Relaxation::bytes(matrix) + (saved + matrix.depth + matrix.primary_end) * 16;
        reserved(bytes, meter, |meter| {
            let mut bound = Self {
                target: Arc::clone(target),
                relaxation: Relaxation::new(matrix, meter)?,
                saved: try_with_capacity(saved)?,
                levels: try_with_capacity(matrix.depth)?,
                schedule: Schedule::for_a_node(target.unit),
                slack: 0.0,
                subtrees: filled(0.0, matrix.primary_end, meter)?,
            };
            bound.restart();
            Ok(bound)
        })
    }

    /// Goes back to the prices of the root.
    pub fn restart(&mut self) {
        self.relaxation.prices.copy_from_slice(&self.target.prices);
        self.saved.clear();
        self.levels.clear();
    }

    /// Whether a solution is cheap enough. If so, the next must be cheaper still.
    pub fn admits(&self, matrix: &Matrix, solution: &[OptionId]) -> bool {
        let cost = matrix.cost(solution);
        cost < self.target.cutoff.fetch_min(cost, Relaxed)
    }

    /// Excludes the live options that no solution below the cutoff holds, and says whether such a
    /// solution may remain.
    pub fn tighten(
        &mut self,
        matrix: &Matrix,
        subproblem: &mut dyn Subproblem,
        chosen: &[OptionId],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Target { cutoff, unit, .. } = &*self.target;
        let left = cutoff
            .load(Relaxed)
            .checked_sub(matrix.cost(chosen))
            .and_then(|left| left.checked_sub(1));
        let Some(left) = left.map(|left| left / unit * unit) else { return Ok(false) };
        // Rounded up, since a large integer may fall between two floats.
        let left = left as f64 * (1.0 + 4.0 * f64::EPSILON);
        self.restore_prices(chosen.len());
        self.relaxation.gather(matrix, subproblem.residual(), meter)?;
        let slack = left - self.relaxation.raise(left, self.schedule, meter)?;
        if slack < 0.0 {
            return Ok(false);
        }
        // Taking an option adds its net cost to the bound.
        for (&option, &net) in self.relaxation.options.iter().zip(&self.relaxation.net) {
            if net * (1.0 - NET_ERROR) > slack {
                subproblem.exclude(option);
                if subproblem.is_dead() {
                    return Ok(false);
                }
            }
        }
        self.slack = slack.max(f64::MIN_POSITIVE);
        self.save_prices(chosen.len());
        Ok(true)
    }

    /// After [`Bound::tighten`], a better branch than one that is not forced: the option of the least
    /// net cost, for the item whose options promise the smallest subtrees.
    pub fn branch(
        &mut self,
        matrix: &Matrix,
        subproblem: &dyn Subproblem,
        plain: Branch,
    ) -> Branch {
        let Relaxation { options, net, .. } = &self.relaxation;
        let live = || options.iter().zip(net).filter(|&(&option, _)| subproblem.is_live(option));
        let (needs, mut item) = (subproblem.needs(), plain.item);
        if !plain.is_picked {
            members(&needs.open).for_each(|item| self.subtrees[item] = 0.0);
            for (option, net) in live() {
                // A subtree shrinks steeply as its first option uses up the slack.
                let size = (1.0 - net.max(0.0) / self.slack).max(0.0).powi(2);
                for &item in matrix.primaries.get(option.index()) {
                    self.subtrees[item as usize] += size;
                }
            }
            let size = |item: usize| self.subtrees[item] - f64::from(needs.need[item]);
            item = members(&needs.open).min_by(|&a, &b| size(a).total_cmp(&size(b)));
        }
        let covers = |option: &OptionId| {
            item.is_none_or(|item| matrix.primaries.get(option.index()).contains(&(item as u32)))
        };
        let cheapest =
            live().filter(|(option, _)| covers(option)).min_by(|a, b| a.1.total_cmp(b.1));
        let option = cheapest.map_or(plain.option, |(&option, _)| option);
        let (need, size) =
            item.map_or((1, 2), |item| (needs.need[item] as usize, subproblem.size(item)));
        Branch::new(option, item, need, size)
    }

    /// After backtracking, takes up the prices from the last visit to this depth.
    fn restore_prices(&mut self, depth: usize) {
        let mut range = self.saved.len()..self.saved.len();
        while let Some((_, start)) = self.levels.pop_if(|level| level.0 >= depth) {
            range = start..range.start;
        }
        for &(item, price) in &self.saved[range.clone()] {
            self.relaxation.prices[item as usize] = price;
        }
        self.saved.truncate(range.start);
    }

    fn save_prices(&mut self, depth: usize) {
        let prices = self.relaxation.row_prices();
        if prices.len() <= self.saved.capacity() - self.saved.len() {
            self.levels.push((depth, self.saved.len()));
            self.saved.extend(prices);
        }
    }
}
