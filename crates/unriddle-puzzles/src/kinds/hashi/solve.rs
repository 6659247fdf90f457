//! From a task to an algorithm, and from its solutions to text.

use std::time::Duration;

use unriddle::cover::{Problem, Solver};
use unriddle::{Stop, run::Meter};

use super::board::Board;
use super::chart::Chart;
use super::cover::{self, Model};
use super::position::Position;
use super::residue::Residue;
use super::{answer, formats, sat};
use crate::kinds::cover::Adapter;
use crate::parts::Divisible;
use crate::puzzle::{End, Found, Searched, Task, relay};

/// Up to this many unfinished islands, backtracking has few dead ends to learn from.
const FEW_ISLANDS: usize = 60;
/// Up to this many, its dead ends cost less than blocking [`MANY_SOLUTIONS`] and more.
const SOME_ISLANDS: usize = 150;
const MANY_SOLUTIONS: u128 = 4096;

/// Clause learning is the faster way to a solution or two. It slows with each that it must block,
/// so exact cover lists them where it can.
fn uses_cover(task: &Task, residue: &Residue) -> bool {
    match task.algorithm {
        "auto" => wants_over(task, 2) && (1..=FEW_ISLANDS).contains(&residue.unfinished()),
        algorithm => algorithm == "cover",
    }
}

fn wants_over(task: &Task, solutions: u128) -> bool {
    task.wanted.is_none_or(|wanted| wanted > solutions)
}

pub(super) fn search(board: &Board, task: &Task, found: Found<'_>) -> Searched {
    with_residue(board, task, |residue, meter| {
        let write = |amounts: Vec<u8>| answer::write(residue.chart.links(&amounts));
        if uses_cover(task, residue) {
            return by_cover(residue, task, meter, |model, task| {
                let write = |patterns: &[_]| write(cover::amounts(residue.chart, patterns));
                Adapter(|| model.solver()).search(task, write, found)
            });
        }
        let end = relay(by_sat(residue, meter).map(|amounts| amounts.map(write)), found);
        Ok(Searched::new(end, meter.stats()))
    })
}

pub(super) fn count(board: &Board, task: &Task) -> (u128, Searched) {
    let mut count = 0;
    let searched = with_residue(board, task, |residue, meter| {
        if !uses_cover(task, residue) {
            let may_switch = task.algorithm == "auto"
                && residue.unfinished() <= SOME_ISLANDS
                && wants_over(task, 8 * MANY_SOLUTIONS);
            let most = if may_switch { Some(MANY_SOLUTIONS) } else { task.wanted };
            let mut solutions = by_sat(residue, meter);
            while Some(count) != most && solutions.next().transpose()?.is_some() {
                count += 1;
            }
            drop(solutions);
            match Some(count) == most {
                false => return Ok(Searched::new(End::Exhausted, meter.stats())),
                true if !may_switch => return Ok(Searched::new(End::Enough, meter.stats())),
                true => {}
            }
        }
        by_cover(residue, task, meter, |model, task| {
            // This count starts afresh, so if it is stopped the earlier one may be the better bound.
            let (counted, searched) = Adapter(|| model.solver()).count(task);
            count = count.max(counted);
            searched
        })
    });
    (count, searched)
}

pub(super) fn divisible(board: &Board, task: &Task) -> Result<Box<dyn Divisible>, String> {
    if task.algorithm == "sat" {
        return Err("only the algorithm `cover` can be split into parts".to_owned());
    }
    // Time and states are for the parts to spend; the model is the same however short they are.
    let meter = &mut Meter::new(task.limits.clone().time(Duration::MAX).states(u64::MAX));
    let model = Chart::metered(board, meter).and_then(|chart| {
        let residue = Residue::of(Position::new(&chart), meter)?;
        residue.ok().map(|residue| Model::new(&residue, meter)).transpose()
    });
    let text = formats::write(board, "tatham", None);
    let name = format!(
        "hashi by island patterns\n{}",
        text.or_else(|_| formats::write(board, "puzzlink", None))?
    );
    Ok(match model.map_err(|stop| stop.to_string())? {
        Some(model) => Adapter(move || model.solver()).divisible(name),
        None => {
            let mut refuted = Problem::<(), ()>::new();
            refuted.primary(()).map_err(|error| error.to_string())?;
            Adapter(move || Solver::new(&refuted)).divisible(name)
        }
    })
}

/// Up to `most` solutions that extend a position, while the meter's clock runs.
pub(super) fn some_solutions(
    position: Position,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<u8>>, Stop> {
    let Ok(residue) = Residue::of(position, meter)? else { return Ok(Vec::new()) };
    // A fork gives back the memory of its clauses when it is dropped.
    by_sat(&residue, &mut meter.fork()).take(most).collect()
}

/// Builds the forced bridges, and hands what is left to `search` unless that refutes the puzzle.
fn with_residue(
    board: &Board,
    task: &Task,
    search: impl FnOnce(&Residue, &mut Meter) -> Result<Searched, Stop>,
) -> Searched {
    let mut meter = Meter::new(task.limits.clone());
    let searched = meter.timed(|meter| Chart::metered(board, meter)).and_then(|chart| match meter
        .timed(|meter| Residue::of(Position::new(&chart), meter))?
    {
        Ok(residue) => search(&residue, &mut meter),
        Err(cause) => Ok(Searched { stats: meter.stats(), ..Searched::impossible(cause) }),
    });
    searched.unwrap_or_else(|stop| Searched::new(End::Stopped(stop), meter.stats()))
}

/// Runs the exact-cover engine within what the set-up has left of the limits.
fn by_cover(
    residue: &Residue,
    task: &Task,
    meter: &mut Meter,
    run: impl FnOnce(&Model, &Task) -> Searched,
) -> Result<Searched, Stop> {
    let model = meter.timed(|meter| Model::new(residue, meter))?;
    let mut stats = meter.stats();
    let mut searched = run(&model, &Task { limits: task.limits.after(&stats), ..task.clone() });
    searched.stats.memory += stats.memory;
    stats.add(&searched.stats);
    Ok(Searched { stats, ..searched })
}

/// The solutions of a residue by clause learning. The clock runs only inside `next`.
fn by_sat(residue: &Residue, meter: &mut Meter) -> impl Iterator<Item = Result<Vec<u8>, Stop>> {
    let mut solutions = meter.timed(|meter| sat::Solutions::new(residue, meter));
    std::iter::from_fn(move || match &mut solutions {
        Ok(solutions) => meter.timed(|meter| solutions.next(meter)).transpose(),
        Err(stop) => Some(Err(stop.clone())),
    })
}
