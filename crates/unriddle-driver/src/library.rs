//! The questions of the command line, for a Rust program.

use unriddle::Limits;
use unriddle_kit::Registry;
use unriddle_kit::answers::Answers;

use crate::batch::{Chunks, MAX_CHUNK};
use crate::feed::{Feed, ReadOptions};
use crate::report::Report;
use crate::request::{Question, Request};
use crate::run::FeedChunks;
use crate::source::Source;
use crate::status::{Reason, Status};

/// The strongest answer to each puzzle of a text, in order, on this thread.
///
/// The kind and format are told from the text, and the limits are each puzzle's. A kind's default
/// time limit does not apply. A bad puzzle keeps its place, with the status
/// [`Invalid`](Status::Invalid). After a cancellation, later puzzles have no report.
pub fn solve(registry: &Registry, text: &str, limits: Limits) -> Vec<Report> {
    ask(registry, text, Question::default(), limits)
}

/// The number of solutions of each puzzle of a text; otherwise as [`solve`].
///
/// A count that does not fit a `u128` is stopped by [`Reason::Overflow`], and is in
/// [`Report::big_count`].
pub fn count(registry: &Registry, text: &str, limits: Limits) -> Vec<Report> {
    let mut reports = ask(registry, text, Question::Count { max: None }, limits);
    // Callers take `Counted` to mean that `count` has the number.
    for report in reports.iter_mut().filter(|report| report.big_count.is_some()) {
        (report.status, report.reason) = (Status::Stopped, Some(Reason::Overflow));
    }
    reports
}

/// Whether an answer is right, for each puzzle of a text.
pub fn verify(registry: &Registry, text: &str, answer: &str) -> Vec<Report> {
    ask(registry, text, Question::Verify(Answers::read(answer)), Limits::none())
}

fn ask(registry: &Registry, text: &str, question: Question, limits: Limits) -> Vec<Report> {
    let request = Request { question, limits, ..Request::default() };
    let (sources, options) = ([Source::text("text", text)], ReadOptions::default());
    let (mut feed, mut reports) =
        (Feed::new(registry, &sources, &options, &request.limits), Vec::new());
    if let Question::Verify(answers) = &request.question {
        feed.prepare_for(answers);
    }
    while let items @ [_, ..] = &FeedChunks(&mut feed, &request).chunk(MAX_CHUNK)[..] {
        reports.extend(request.verdicts(items, 1).into_iter().map(Report::from));
    }
    reports
}
