//! The algorithms, and the choice among them.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use unriddle::run::Meter;
use unriddle::{Stats, Stop};

use super::clauses::Formula;
use super::covering::{self, Model};
use super::grid::{self, Grid, Shape};
use super::lanes::{self, Board};
use super::{Sudoku, states};
use crate::puzzle::{End, Found, Presolved, Searched, Task, count_by_search, relay};

/// A puzzle keeps its lane for this many states, and then goes on alone under the meter.
const LANE_STATES: u64 = 4000;
/// Lanes do not look at the clock. Those states take less than this, so no longer limit is missed.
const LANE_TIME: Duration = Duration::from_millis(20);

const FEW_SOLUTIONS: u128 = 1000;

pub(super) fn search(puzzle: &Sudoku, task: &Task, found: Found<'_>) -> Searched {
    if let Some(clash) = puzzle.clash() {
        return Searched::impossible(clash);
    }
    let clues = &puzzle.clues;
    match task.algorithm {
        "bfs" | "dfs" => states::search(clues, task, found),
        "auto" if clues.shape == Shape::CLASSIC => {
            let mut search = lanes::Search::new(lanes::level(), Board::of(clues));
            metered(task, found, |meter| search.next(meter))
        }
        _ if suits_cover(clues, task) => {
            let write = |placings: &[_]| covering::line(clues, placings);
            Model::new(clues).into_adapter().search(task, write, found)
        }
        _ => by_clauses(clues, task, found),
    }
}

/// Clause learning finds the first solutions of a large grid where backtracking gets lost, but it
/// pays for every solution with a clause, so long lists and counts go to exact cover.
fn suits_cover(clues: &Grid, task: &Task) -> bool {
    let wants_few = task.wanted.is_some_and(|wanted| wanted <= FEW_SOLUTIONS);
    task.algorithm == "cover"
        || task.algorithm == "auto" && (clues.shape.side() <= 12 || !wants_few)
}

fn by_clauses(clues: &Grid, task: &Task, found: Found<'_>) -> Searched {
    let mut formula = None;
    metered(task, found, |meter| match &mut formula {
        Some(formula) => Formula::next(formula, meter),
        None => formula.insert(Formula::new(clues, &grid::candidates(clues), meter)?).next(meter),
    })
}

fn metered(
    task: &Task,
    found: Found<'_>,
    mut next: impl FnMut(&mut Meter) -> Result<Option<Grid>, Stop>,
) -> Searched {
    let mut meter = Meter::new(task.limits.clone());
    let grids = std::iter::from_fn(|| meter.timed(&mut next).transpose());
    let end = relay(grids.map(|grid| Ok(grid?.line())), found);
    Searched::new(end, meter.stats())
}

pub(super) fn count(puzzle: &Sudoku, task: &Task) -> (u128, Searched) {
    if let Some(clash) = puzzle.clash() {
        return (0, Searched::impossible(clash));
    }
    if task.algorithm != "auto" || puzzle.clues.shape != Shape::CLASSIC {
        return match suits_cover(&puzzle.clues, task) {
            true => Model::new(&puzzle.clues).into_adapter().count(task),
            false => count_by_search(puzzle, task),
        };
    }
    let most = task.wanted.and_then(|most| most.try_into().ok()).unwrap_or(u64::MAX);
    let (board, mut meter) = (Board::of(&puzzle.clues), Meter::new(task.limits.clone()));
    let (count, is_all) =
        meter.timed(|meter| lanes::count(lanes::level(), board, most, task.threads, meter));
    let end = is_all
        .map_or_else(End::Stopped, |is_all| if is_all { End::Exhausted } else { End::Enough });
    (count.min(most).into(), Searched::new(end, meter.stats()))
}

/// Solves 9x9 puzzles side by side. Those with no solution are left to [`search`], which names a
/// clash, and so are those that take long.
pub(super) fn search_many(puzzles: &[&Grid], task: &Task) -> Vec<Option<Presolved>> {
    let has_time = task.limits.time_limit().is_none_or(|time| time >= LANE_TIME);
    let states = task.limits.state_limit().unwrap_or(u64::MAX).min(LANE_STATES);
    let (Some(wanted @ 1..=2), "auto", true, 1..) = (task.wanted, task.algorithm, has_time, states)
    else {
        return Vec::new();
    };
    let start = Instant::now();
    let tried = lanes::solve_each(lanes::level(), puzzles, wanted as usize, states);
    // The puzzles share the time by their states.
    let all_states: u64 = tried.iter().map(|tried| tried.states).sum();
    let nanos_per_state = start.elapsed().as_nanos() as u64 / all_states.max(1);
    let presolved = tried.into_iter().map(|tried| {
        let mut stats = Stats::default();
        (stats.states, stats.elapsed) =
            (tried.states, Duration::from_nanos(nanos_per_state * tried.states));
        let solutions = tried.solutions;
        (tried.is_settled && solutions[0].is_some()).then_some(Presolved { solutions, stats })
    });
    presolved.collect()
}

/// Up to `wanted` solutions, by the default algorithm, with the work added to `spent`.
pub(super) fn first_solutions(
    puzzle: &Sudoku,
    wanted: usize,
    task: &Task,
    spent: &mut Stats,
) -> Result<Vec<Grid>, Stop> {
    let task =
        Task { wanted: Some(wanted as u128), limits: task.limits.after(spent), ..task.clone() };
    let mut solutions = Vec::new();
    let searched = search(puzzle, &task, &mut |line| {
        solutions.extend(Grid::from_line(puzzle.clues.shape, &line));
        if solutions.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    spent.add(&searched.stats);
    match searched.end {
        End::Stopped(stop) => Err(stop),
        _ => Ok(solutions),
    }
}
