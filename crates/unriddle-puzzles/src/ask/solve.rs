//! From the solutions of a search to the strongest status that they prove.

use std::ops::ControlFlow;

use super::{Interim, Request, checked};
use crate::puzzle::{End, Found, Goal, Presolved, Puzzle, Searched, relay};
use crate::report::{Reason, Report, Status};

/// The report on a puzzle whose search is already done.
pub(super) fn conclude(
    puzzle: &dyn Puzzle,
    request: &Request,
    Presolved { solutions, stats }: Presolved,
    interim: Interim<'_>,
) -> Report {
    // Nearly every puzzle of a batch is unique, and then there is nothing to weigh or compare.
    let solutions = match solutions {
        [Some(solution), None] if !request.first => {
            let mut report = checked(puzzle, solution);
            if !report.is_bug {
                let _ = interim(&report);
                (report.status, report.stats) = (Status::Unique, Some(stats));
            }
            return report;
        }
        solutions => solutions,
    };
    let wanted = Some(if request.first { 1 } else { 2 });
    solve(puzzle, Goal::Unique, request, wanted, interim, |found| {
        Searched::new(relay(solutions.into_iter().flatten().map(Ok), found), stats)
    })
}

/// Runs `search` for up to `wanted` solutions, checks each, and gives the verdict.
pub(super) fn solve(
    puzzle: &dyn Puzzle,
    goal: Goal,
    request: &Request,
    wanted: Option<u128>,
    interim: Interim<'_>,
    search: impl FnOnce(Found<'_>) -> Searched,
) -> Report {
    let (mut kept, mut other, mut solutions) = (None::<Report>, None, 0);
    let searched = search(&mut |solution| {
        let report = checked(puzzle, solution);
        if report.is_bug {
            kept = Some(report);
            return ControlFlow::Break(());
        }
        solutions += 1;
        let is_kept = kept.is_none() || goal != Goal::Unique;
        let flow =
            if is_kept || request.all { interim(&report) } else { ControlFlow::Continue(()) };
        if is_kept {
            kept = Some(report);
        } else if other.is_none() {
            other = report.solution;
        }
        if Some(solutions) == wanted { ControlFlow::Break(()) } else { flow }
    });
    let Searched { end, stats, lower_bound, mut details } = searched;
    let mut report = match (kept, &end) {
        (Some(report), _) if report.is_bug => return report,
        (_, End::Refused(why)) => return Report::invalid(why.clone()),
        (Some(report), _) => report,
        (None, End::Exhausted) => Report::new(Status::Unsolvable),
        (None, End::Stopped(stop)) => Report::stopped(stop),
        (None, End::Enough) => {
            return Report::bug("the search ended with no solution and no cause");
        }
    };
    report.stats = Some(stats);
    report.details.append(&mut details);
    report.lower_bound = lower_bound.filter(|_| report.status != Status::Unsolvable);
    if report.status == Status::Found {
        strengthen(&mut report, goal, request, &end, solutions);
    }
    if report.cost.zip(report.lower_bound).is_some_and(|(cost, bound)| bound > cost) {
        return Report::bug("the lower bound is above the cost of a solution");
    }
    if goal == Goal::Unique && request.all {
        // The solutions have been listed; what is left to say is their number.
        report.solution = None;
        report.count = (end == End::Exhausted).then_some(solutions);
    } else if let Some((first, other)) = report.solution.as_ref().zip(other) {
        if *first == other {
            return Report::bug("the search gave one solution twice");
        }
        report.details.insert("differences".to_owned(), puzzle.differences(first, &other).into());
        report.details.insert("other".to_owned(), other.into());
    }
    report
}

/// Raises the status of a solution as far as the search's end allows.
fn strengthen(report: &mut Report, goal: Goal, request: &Request, end: &End, solutions: u128) {
    let unproved = match end {
        _ if request.first => Some(Reason::First),
        End::Exhausted => None,
        End::Stopped(stop) => Some(stop.into()),
        End::Enough | End::Refused(_) => Some(Reason::Solutions),
    };
    (report.status, report.reason) = match (goal, unproved) {
        (Goal::Unique, _) if solutions > 1 => (Status::Multiple, unproved.filter(|_| request.all)),
        (_, Some(reason)) => (Status::Found, Some(reason)),
        (Goal::Unique, None) => (Status::Unique, None),
        (Goal::Cheapest(_), None) => {
            report.lower_bound = report.lower_bound.max(report.cost);
            (Status::Optimal, None)
        }
    };
}
