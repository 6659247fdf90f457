//! Reports on hints and grades.

use std::ops::ControlFlow;

use unriddle::Limits;

use super::{Interim, checked, judged};
use crate::advice::{Grade, HintEnd, Step};
use crate::puzzle::{Checked, Puzzle, Task, details};
use crate::report::{Report, Status};

/// The next step from a partial answer or, with `all`, every step and then the whole solution.
pub(super) fn hint(
    puzzle: &dyn Puzzle,
    partial: &str,
    task: &Task,
    all: bool,
    interim: Interim<'_>,
) -> Report {
    let (mut grade, mut first) = (None, None);
    let hinted = puzzle.hint(partial, task, &mut |step| {
        // A grade that a limit cuts short is left out; the step stands without it.
        let grade = *grade.get_or_insert_with(|| puzzle.grade(&task.limits).ok().flatten());
        if all {
            return interim(&step_report(step, grade));
        }
        first = Some(step_report(step, grade));
        ControlFlow::Break(())
    });
    let hinted = match hinted {
        Ok(hinted) => hinted,
        Err(fault) => return Report::invalid(format!("no hint: {fault}")),
    };
    let report = first.unwrap_or_else(|| match hinted.end {
        HintEnd::Complete(solution) => match checked(puzzle, solution) {
            report if report.is_bug => report,
            report => with_grade(Report { status: Status::Valid, ..report }, grade.flatten()),
        },
        HintEnd::Wrong(broken) => {
            Report { status: Status::Wrong, ..judged(Checked { broken, ..Checked::default() }) }
        }
        HintEnd::Unsolvable => Report::new(Status::Unsolvable),
        HintEnd::Stopped(stop) => Report::stopped(&stop),
        HintEnd::Enough => Report::stopped(&unriddle::Stop::Cancelled),
    });
    Report { stats: Some(hinted.stats), ..report }
}

fn step_report(step: Step, puzzle_grade: Option<Grade>) -> Report {
    let mut details = details([
        ("technique", step.technique.into()),
        ("place", step.place.into()),
        ("text", step.text.into()),
        ("answer", step.answer.into()),
    ]);
    details.extend(step.grade.map(|grade| ("technique_grade".to_owned(), grade.name().into())));
    with_grade(Report { details, ..Report::new(Status::Hint) }, puzzle_grade)
}

/// Adds the puzzle's grade to the report on a unique solution, within what is left of the limits.
/// Techniques cannot finish a puzzle that has several.
pub(super) fn graded(report: Report, puzzle: &dyn Puzzle, limits: &Limits) -> Report {
    let (Status::Unique, Some(spent)) = (report.status, &report.stats) else { return report };
    match puzzle.grade(&limits.after(spent)) {
        Ok(grade) => with_grade(report, grade),
        Err(stop) => Report { reason: Some((&stop).into()), ..report },
    }
}

fn with_grade(mut report: Report, grade: Option<Grade>) -> Report {
    report.details.extend(grade.map(|grade| ("grade".to_owned(), grade.name().into())));
    report
}
