//! A report in each of the three formats.

use unriddle_puzzles::ask::{Question, Request};
use unriddle_puzzles::input::Item;
use unriddle_puzzles::prose;
use unriddle_puzzles::puzzle::Goal;
use unriddle_puzzles::report::{Record, Report, Status};

use crate::args::Format;
use crate::output::Page;

/// Writes the reports on a run of items.
pub struct Renderer<'a> {
    format: Format,
    request: &'a Request,
    among_sources: bool,
    /// The item whose reports are being written, once anything of it has been.
    current: Option<u64>,
}

impl<'a> Renderer<'a> {
    pub fn new(format: Format, request: &'a Request, sources: usize) -> Self {
        Self { format, request, among_sources: sources > 1, current: None }
    }

    /// Writes a report, if this format shows it, and says whether it did.
    pub fn write(&mut self, page: &mut Page, item: &Item, report: &Report, is_last: bool) -> bool {
        if !is_last && !self.request.all && self.format != Format::Text {
            return false;
        }
        let is_first = self.current.replace(item.ordinal) != Some(item.ordinal);
        match self.format {
            Format::Json => page.json(&Record::new(item, report)),
            Format::Plain if is_first || !is_last => self.plain(page, item, report),
            Format::Plain => {}
            Format::Text => self.text(page, item, report, is_first, is_last),
        }
        if is_last {
            page.tally.add(report.status, report.severity(self.request.require));
            page.messages.extend(report.error.iter().map(|error| format!("error: {error}")));
        }
        true
    }

    fn plain(&self, page: &mut Page, item: &Item, report: &Report) {
        let (special, count);
        let answer = match (report.status, &report.solution) {
            (Status::Counted, _) => {
                count = report.count.unwrap_or_default().to_string();
                &count
            }
            (Status::Hint, _) => report.details["text"].as_str().unwrap_or_default(),
            (Status::Valid | Status::Partial, _) | (_, None) => report.status.name(),
            (_, Some(solution)) => {
                special = item.puzzle().ok().and_then(|(_, puzzle)| puzzle.plain(solution));
                special.as_ref().unwrap_or(solution)
            }
        };
        let answer = answer.trim_end_matches('\n');
        page.line(answer);
        if memchr::memchr(b'\n', answer.as_bytes()).is_some() {
            // Whether the first answer is one of a batch is known only when a second comes.
            if item.ordinal == 0 && !self.request.all {
                page.gap = "\n";
            } else {
                page.line("");
            }
        }
    }

    fn text(&self, page: &mut Page, item: &Item, report: &Report, is_first: bool, is_last: bool) {
        if is_first {
            page.write(if item.ordinal > 0 { "\n" } else { "" });
            page.write(&prose::heading(item, self.among_sources).unwrap_or_default());
        }
        // A solution is shown when it is found, and not again with its verdict.
        let is_shown = is_last && !is_first && matches!(self.request.question, Question::Solve);
        if let Some(answer) = prose::answer(item, report).filter(|_| !is_shown) {
            let stands_apart = !is_first && report.status != Status::Hint;
            page.write(if stands_apart { "\n" } else { "" });
            page.write(&answer);
        }
        let goal = item.kind.map(|kind| kind.about().goal);
        if is_last || self.request.all && report.solution.is_some() && goal != Some(Goal::Unique) {
            page.write(&prose::verdict(item, report));
        }
    }
}
