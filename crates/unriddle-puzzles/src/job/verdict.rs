//! What the records of a job add up to.

use std::time::Duration;

use unriddle::Stats;

use super::Subject;
use super::ledger::{Ledger, Shard, Tally};
use super::worker::range_length;
use crate::ask::checked;
use crate::input::Item;
use crate::puzzle::{Goal, Puzzle, details};
use crate::report::{Reason, Report, Status};

const MISSING_NAMED: usize = 10;

pub(super) fn report(
    ledger: &Ledger,
    subject: &Subject,
    shard: Option<Shard>,
    reason: Reason,
    listen: &mut dyn FnMut(&Item, &Report),
) {
    if subject.is_batch() && shard.is_none() {
        return report_each(ledger, subject, reason, listen);
    }
    let roots = (0..ledger.roots.len()).filter(|&root| Shard::has(shard, root));
    // A shard has done its share of a batch once each puzzle has a report, as a plain run would.
    let is_missing = |&root: &usize| match subject.is_batch() {
        true => ledger.open_parts(root).any(|part| {
            let reports = &ledger.roots[root].reports;
            reports.len() < range_length(part)
                || reports.iter().any(|report| report.reason == Some(Reason::Interrupt))
        }),
        false => ledger.open_parts(root).any(|part| ledger.matters(part.floor)),
    };
    let missing: Vec<_> = roots.clone().filter(is_missing).collect();
    let mut total = ledger.split.clone();
    let item = &subject.items[0];
    if let Err(error) = roots.clone().try_for_each(|root| total.add(&ledger.roots[root])) {
        return listen(item, &Report::invalid(error));
    }
    let unfinished = Report { reason: Some(reason), ..Report::new(Status::Stopped) };
    let mut report = match item.puzzle().map(|(kind, puzzle)| (kind.about().goal, puzzle)) {
        _ if shard.is_some() && missing.is_empty() => Report::new(Status::Partial),
        Ok((Goal::Unique, _)) if !subject.is_batch() => {
            let report = if missing.is_empty() { Report::new(Status::Counted) } else { unfinished };
            Report { count: Some(total.count), ..report }
        }
        Ok((_, puzzle)) if shard.is_none() => proof(ledger, puzzle, &total, unfinished),
        _ => unfinished,
    };
    if !missing.is_empty() {
        // A merge that lacks parts has failed, even where it has a solution to show.
        if reason == Reason::Incomplete && report.status == Status::Found {
            report.status = Status::Stopped;
        }
        report
            .details
            .append(&mut details([("missing", describe(&missing, roots.count()).into())]));
    }
    let mut stats = Stats::default();
    (stats.states, stats.elapsed) = (total.states, Duration::from_micros(total.microseconds));
    listen(item, &Report { stats: Some(stats), ..report });
}

/// No solution is cheaper than the lowest floor, the lowest doubt and the best that was found.
fn proof(ledger: &Ledger, puzzle: &dyn Puzzle, total: &Tally, unfinished: Report) -> Report {
    let parts = (0..ledger.roots.len()).flat_map(|root| ledger.open_parts(root));
    let floor = parts.map(|part| part.floor.unwrap_or(0)).min();
    let mut report = match &total.best {
        Some(best) => checked(puzzle, best.solution.clone()),
        None if floor.is_none() && total.doubt.is_none() => return Report::new(Status::Unsolvable),
        None => Report::new(Status::Stopped),
    };
    let capped = floor.into_iter().chain(report.cost).min();
    report.lower_bound = capped.into_iter().chain(total.doubt).min();
    if report.is_bug {
        return report;
    } else if report.lower_bound == report.cost {
        return Report { status: Status::Optimal, ..report };
    }
    if let Some(capped) = capped.filter(|&capped| Some(capped) > report.lower_bound) {
        report.details.insert("capped_bound".to_owned(), capped.into());
    }
    let is_searched = floor.is_none_or(|floor| !ledger.matters(Some(floor)));
    Report {
        reason: if is_searched { Some(Reason::Incomplete) } else { unfinished.reason },
        ..report
    }
}

fn report_each(
    ledger: &Ledger,
    subject: &Subject,
    reason: Reason,
    listen: &mut dyn FnMut(&Item, &Report),
) {
    let mut items = subject.items.iter();
    for (root, tally) in ledger.roots.iter().enumerate() {
        let length = ledger.open_parts(root).next().map_or(tally.reports.len(), range_length);
        for (nth, item) in items.by_ref().take(length).enumerate() {
            match tally.reports.get(nth) {
                Some(report) => listen(item, report),
                None => {
                    let details =
                        details([("missing", describe(&[root], ledger.roots.len()).into())]);
                    listen(
                        item,
                        &Report { reason: Some(reason), details, ..Report::new(Status::Stopped) },
                    );
                }
            }
        }
    }
}

fn describe(missing: &[usize], roots: usize) -> String {
    let named: Vec<_> = missing.iter().take(MISSING_NAMED).map(usize::to_string).collect();
    let more = if missing.len() > MISSING_NAMED { ", …" } else { "" };
    format!("{} of {roots} parts (numbered from 0: {}{more})", missing.len(), named.join(", "))
}
