//! Splitting a job, and working on one assignment.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use unriddle::{Stats, Stop};

use super::JobError;
use super::brief::Subject;
use super::ledger::{Assignment, Best, Finding, Tally};
use crate::ask::{Request, TimeLimit, checked, in_company};
use crate::parts::{Divisible, Part, Worked};
use crate::puzzle::{Goal, Puzzle, Task};
use crate::report::{Reason, Report};

/// About eight roots for each of a thousand workers; more would cost more to start. A proof
/// visits each root once for every length, so it has fewer.
const COUNT_ROOTS: usize = 1 << 13;
const PROOF_ROOTS: usize = 1 << 11;
/// The most puzzles in a range, and the fewest ranges that a batch of quick puzzles is cut into.
const LONGEST_RANGE: usize = 512;
const FEWEST_RANGES: usize = 64;
/// Work on a part is broken off after this long, so that it can be stored and shared.
const SLICE: Duration = Duration::from_millis(500);

/// The puzzles of a range, from 0, as a part's tree.
#[derive(Serialize, Deserialize)]
struct Span {
    from: usize,
    before: usize,
}

/// Does the assignments of one job.
pub struct Worker<'a> {
    subject: &'a Subject,
    request: Request,
    /// The one puzzle, unless the job is a batch.
    divided: Option<Divided<'a>>,
}

struct Divided<'a> {
    puzzle: &'a dyn Puzzle,
    parts: Box<dyn Divisible + 'a>,
    goal: Goal,
    task: Task,
}

impl<'a> Worker<'a> {
    /// A worker with the request's algorithm and limits, or why the job cannot be split.
    pub fn new(subject: &'a Subject, request: &Request) -> Result<Self, String> {
        let mut request = request.clone();
        if request.time_limit == TimeLimit::Usual {
            request.time_limit = TimeLimit::Lifted;
        }
        let mut divided = None;
        if let [item] = &subject.items[..] {
            let (kind, puzzle) = item.puzzle()?;
            let (goal, task) =
                (kind.about().goal, Task { wanted: None, ..request.task(kind.about(), 1)? });
            if !subject.is_batch() {
                let refusal = |why| format!("{}: {}: {why}", item.source, kind.about().name);
                divided = Some(Divided {
                    puzzle,
                    parts: puzzle.divisible(&task).map_err(refusal)?,
                    goal,
                    task,
                });
            }
        }
        Ok(Self { subject, request, divided })
    }

    /// Text that fixes the job: two with the same model have the same answer.
    pub(super) fn model(&self) -> String {
        let brief = &self.subject.brief;
        let asked = serde_json::to_string(&brief.asked).unwrap_or_default();
        let texts: Vec<_> = brief.inputs.iter().map(|input| &input.text).collect();
        match &self.divided {
            Some(divided) => asked + &divided.parts.model(),
            None => asked + &serde_json::to_string(&(&brief.options, texts)).unwrap_or_default(),
        }
    }

    /// Splits the job. That is a fixed amount of work, which must come out the same everywhere and
    /// cannot be resumed, so the limits on time and states do not apply to it.
    pub(super) fn split(&self) -> Result<Tally, JobError> {
        let Some(divided) = &self.divided else {
            let items = &self.subject.items;
            let is_quick =
                self.request.presolves() && items.iter().any(|item| in_company(item).is_some());
            let length =
                if is_quick { (items.len() / FEWEST_RANGES).clamp(1, LONGEST_RANGE) } else { 1 };
            let span = |from: usize| Span { from, before: items.len().min(from + length) };
            let part = |from| Part { tree: serde_json::json!(span(from)), floor: None };
            return Ok(Tally {
                rest: (0..items.len()).step_by(length).map(part).collect(),
                ..Tally::default()
            });
        };
        let task = Task {
            limits: divided.task.limits.clone().time(Duration::MAX).states(u64::MAX),
            ..Task::default()
        };
        let roots = if divided.goal == Goal::Unique { COUNT_ROOTS } else { PROOF_ROOTS };
        match divided.parts.split(roots, &task) {
            Worked { stop: Some(stop), .. } => Err(JobError::Stopped(stop)),
            worked => Ok(divided.tally(worked)?),
        }
    }

    /// Works on an assignment for a short while, within what `spent` has left of the limits. The
    /// stop, if there is one, is a reason to take no further assignment.
    pub fn work(
        &self,
        assignment: &Assignment,
        spent: &Stats,
    ) -> Result<(Finding, Option<Stop>), String> {
        let (tally, stop) = match &self.divided {
            Some(divided) => divided.work(&assignment.part, spent)?,
            None => (
                self.work_on_range(&assignment.part)?,
                self.request.limits.is_cancelled().then_some(Stop::Cancelled),
            ),
        };
        Ok((Finding { root: assignment.root, ticket: assignment.ticket, tally }, stop))
    }

    fn work_on_range(&self, part: &Part) -> Result<Tally, String> {
        let items = range(part)
            .and_then(|range| self.subject.items.get(range))
            .ok_or("a part is no range of this batch")?;
        let threads = (self.request.thread_count() / self.subject.items.len()).max(1);
        let mut tally =
            Tally { reports: self.request.verdicts(items, threads), ..Tally::default() };
        for stats in tally.reports.iter().filter_map(|report| report.stats.as_ref()) {
            tally.states += stats.states;
            tally.microseconds += stats.elapsed.as_micros() as u64;
        }
        if tally.reports.len() < items.len() || tally.reports.iter().any(could_go_further) {
            tally.rest.push(part.clone());
        }
        Ok(tally)
    }
}

fn range(part: &Part) -> Option<Range<usize>> {
    Span::deserialize(&part.tree).ok().map(|span| span.from..span.before)
}

/// The number of puzzles in a range.
pub(super) fn range_length(part: &Part) -> usize {
    range(part).map_or(0, |range| range.len())
}

/// Whether another run, with other limits, might say more.
fn could_go_further(report: &Report) -> bool {
    report.is_bug
        || matches!(
            report.reason,
            Some(Reason::Time | Reason::States | Reason::Memory | Reason::Interrupt)
        )
}

impl Divided<'_> {
    fn work(&self, part: &Part, spent: &Stats) -> Result<(Tally, Option<Stop>), String> {
        let (mut spent, mut slice) = (spent.clone(), SLICE);
        loop {
            let limits = self.task.limits.after(&spent);
            let is_sliced = limits.time_limit().is_none_or(|left| left > slice);
            let limits = if is_sliced { limits.time(slice) } else { limits };
            let mut worked = self.parts.work(part, &Task { limits, ..self.task.clone() })?;
            let is_slice_over = is_sliced && worked.stop == Some(Stop::Time);
            // A part that takes longer than a slice to set up gets a longer one.
            if is_slice_over
                && worked.rest == std::slice::from_ref(part)
                && worked.count == 0
                && worked.best.is_none()
            {
                spent.add(&worked.stats);
                slice *= 2;
                continue;
            }
            let stop = worked.stop.take().filter(|_| !is_slice_over);
            return Ok((self.tally(worked)?, stop));
        }
    }

    fn tally(
        &self,
        Worked { count, best, doubt, rest, stats, .. }: Worked,
    ) -> Result<Tally, String> {
        let best = best.map(|solution| match checked(self.puzzle, solution) {
            Report { solution: Some(solution), cost: Some(cost), .. } => {
                Ok(Best { cost, solution })
            }
            report => Err(report.error.unwrap_or_default()),
        });
        let (states, microseconds) = (stats.states, stats.elapsed.as_micros() as u64);
        Ok(Tally {
            count,
            best: best.transpose()?,
            doubt,
            reports: Vec::new(),
            states,
            microseconds,
            rest,
        })
    }
}
