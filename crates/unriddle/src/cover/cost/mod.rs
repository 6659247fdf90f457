//! Bounds on the cost of a solution.

mod bound;
mod relaxation;

use std::sync::Arc;

pub(super) use bound::{Bound, Target};
use relaxation::{Relaxation, Schedule};

use super::Part;
use super::cells::Cells;
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use crate::Stop;
use crate::run::Meter;

/// A lower bound for a part that has a solution of cost `upper`, and the prices that show it.
pub(super) fn root_bound(
    matrix: &Arc<Matrix>,
    part: &Part,
    upper: u64,
    unit: u64,
    meter: &mut Meter,
) -> Result<(u64, Arc<[f64]>), Stop> {
    // The fork gives its memory back when it is dropped.
    let meter = &mut meter.fork();
    let mut cells = Cells::new(matrix, meter)?;
    cells.apply(part, meter)?;
    meter.reserve(Relaxation::bytes(matrix))?;
    let mut relaxation = Relaxation::new(matrix, meter)?;
    relaxation.guess_prices(matrix, meter)?;
    relaxation.gather(matrix, cells.residual(), meter)?;
    let schedule = Schedule::for_the_root(unit, matrix);
    let forced = matrix.cost(&part.forced);
    let bound = relaxation.raise((upper - forced) as f64, schedule, meter)?;
    Ok((forced.saturating_add(bound.ceil() as u64).min(upper), relaxation.prices.into()))
}
