//! The questions of the command line, for a Rust program.

use unriddle::Limits;

use crate::ask::{Question, Request, TimeLimit};
use crate::batch::{Chunks, Gathered, LARGEST_CHUNK};
use crate::input::{Feed, ReadOptions, Source};
use crate::report::Report;

/// The strongest answer to each puzzle of a text, in order, on this thread.
///
/// The kind and format are told from the text, and the limits are each puzzle's. Without a limit,
/// a hard Robozzle or Cargo-Bot level may never end. A bad puzzle keeps its place, with the status
/// [`Invalid`](crate::Status::Invalid). After a cancellation, later puzzles have no report.
pub fn solve(text: &str, limits: Limits) -> Vec<Report> {
    ask(text, Question::Solve, limits)
}

/// The number of solutions of each puzzle of a text; otherwise as [`solve`].
///
/// ```
/// let reports = unriddle_puzzles::count("................", unriddle::Limits::none());
/// assert_eq!(reports[0].count, Some(288));
/// ```
pub fn count(text: &str, limits: Limits) -> Vec<Report> {
    ask(text, Question::Count, limits)
}

/// Whether an answer is right, for each puzzle of a text.
///
/// ```
/// use unriddle_puzzles::{Status, verify};
///
/// assert_eq!(verify("1.3..4..2..3...1", "1234341221434312")[0].status, Status::Wrong);
/// ```
pub fn verify(text: &str, answer: &str) -> Vec<Report> {
    ask(text, Question::Verify(answer.to_owned()), Limits::none())
}

fn ask(text: &str, question: Question, limits: Limits) -> Vec<Report> {
    let request = Request { question, limits, time_limit: TimeLimit::Lifted, ..Request::default() };
    let (sources, options) = ([Source::text("text", text)], ReadOptions::default());
    let (mut feed, mut reports) = (Feed::new(&sources, &options, &request.limits), Vec::new());
    while let items @ [_, ..] = &Gathered(&mut feed, &request).chunk(LARGEST_CHUNK)[..] {
        reports.append(&mut request.verdicts(items, 1));
    }
    reports
}
