//! `show`: puzzles as pictures, and answers as replays.

use std::fs;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::{Value, json};
use unriddle_puzzles::ask::{Question, Request};
use unriddle_puzzles::batch::Sink;
use unriddle_puzzles::draw::{Booklet, Leaf, Medium, Picture};
use unriddle_puzzles::input::{Feed, Item};
use unriddle_puzzles::prose::{self, REMARK};
use unriddle_puzzles::report::{Record, Report, Severity};

use super::Done;
use crate::args::{Format, Show};
use crate::output::{Page, Printer};
use crate::session::{Failure, Session};

/// A partial answer breaks a rule in every open place, and the picture shows those better.
const MOST_VERDICT_LINES: usize = 6;

pub fn show(args: &Show, session: &Session) -> Done {
    let target = args.output.as_deref().map(|path| target(path, args)).transpose()?;
    let answer = session.answer(&args.answer, &args.common.input)?;
    let question = answer.clone().map(Question::Verify).or(args.solve.then_some(Question::Solve));
    let request = question.map(|question| {
        let usual = session.request(&args.common.method, &args.common.effort);
        Request { question, first: args.first, ..usual }
    });
    let mut gallery = Gallery { args, answer, request, printer: session.printer() };
    session.with_feed(&args.common.input, |feed| match target {
        Some((path, medium)) => gallery.write(feed, path, medium),
        None => Ok(feed.try_for_each(|item| gallery.print(&item))?),
    })?;
    Ok(gallery.printer.finish())
}

/// Refuses a file that cannot be written before any time goes into a search.
fn target<'a>(path: &'a Path, args: &Show) -> Result<(&'a Path, Medium), String> {
    let name = path.display();
    let medium = Medium::of_path(path)
        .ok_or_else(|| format!("{name}: the name must end in .svg, .png, .gif or .html"))?;
    medium.require_support()?;
    if let Some(folder) = path.parent().filter(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(format!("{name}: there is no folder {}", folder.display()));
    }
    let mut read = args.common.input.inputs.iter().chain(&args.answer.answer_file);
    match path.canonicalize() {
        Ok(real) if read.any(|input| input.canonicalize().is_ok_and(|input| input == real)) => {
            Err(format!("{name}: the picture would overwrite the input"))
        }
        _ => Ok((path, medium)),
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
}

/// One run of `show`.
struct Gallery<'a> {
    args: &'a Show,
    answer: Option<String>,
    /// What is asked of each puzzle, unless it is drawn bare.
    request: Option<Request>,
    printer: Printer,
}

impl Gallery<'_> {
    fn print(&mut self, item: &Item) -> io::Result<()> {
        let is_coloured = self.args.common.style.format != Format::Json
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let report = self.ask(item);
        let text = self.picture(item, report.as_ref()).and_then(|it| it.terminal(is_coloured));
        self.tell(item, report, text.map(Some))
    }

    fn write(&mut self, feed: &mut Feed, path: &Path, medium: Medium) -> Result<(), Failure> {
        let Some(item) = feed.next() else { return Ok(()) };
        // The bare puzzle shows what cannot be drawn before any time goes into a search.
        let bare = Picture::new(&item, None);
        if let Some(second) = feed.next() {
            if medium != Medium::Html || bare?.has_replay() || self.answer.is_some() {
                let name = path.display();
                return Err(format!("{name} holds one puzzle; choose one with --level").into());
            }
            return self.bind([item, second].into_iter().chain(feed), path);
        }
        let possible = bare.and_then(|bare| match medium {
            Medium::Gif if bare.has_replay() && self.request.is_none() => {
                Err("a replay needs --answer, --answer-file or --solve".to_owned())
            }
            _ => bare.require_medium(medium),
        });
        let report = possible.is_ok().then(|| self.ask(&item)).flatten();
        let saved = possible.and_then(|()| {
            save(path, &self.picture(&item, report.as_ref())?.render(medium)?).map(|()| None)
        });
        Ok(self.tell(&item, report, saved)?)
    }

    fn bind<'a>(
        &mut self,
        items: impl Iterator<Item = Item<'a>>,
        path: &Path,
    ) -> Result<(), Failure> {
        let mut booklet = Booklet::new(None);
        for item in items {
            let report = self.ask(&item);
            let solution = report.as_ref().and_then(|report| report.solution.as_deref());
            let drawn = match Leaf::new(&item, solution, None) {
                Ok(leaf) => Ok(booklet.add(leaf).map(|()| None)?),
                Err(why) => Err(why),
            };
            self.tell(&item, report, drawn)?;
        }
        Ok(save(path, booklet.html().as_bytes())?)
    }

    fn ask(&self, item: &Item) -> Option<Report> {
        let request = self.request.as_ref()?;
        Some(request.ask(item, request.thread_count(), &mut |_| ControlFlow::Continue(())))
    }

    fn picture<'a>(&self, item: &'a Item, report: Option<&Report>) -> Result<Picture<'a>, String> {
        match report {
            Some(report) => {
                let answer = self.answer.as_deref().or(report.solution.as_deref());
                Picture::judged(item, answer, report)
            }
            None => Picture::new(item, None),
        }
    }

    /// Prints what became of one puzzle. `drawn` has its picture, unless that went to a file.
    fn tell(
        &mut self,
        item: &Item,
        report: Option<Report>,
        drawn: Result<Option<String>, String>,
    ) -> io::Result<()> {
        let (report, picture) = match drawn {
            Ok(picture) => (report, picture),
            Err(why) => {
                let failed = report.filter(|report| report.error.is_some());
                (Some(failed.unwrap_or_else(|| Report::invalid(why))), None)
            }
        };
        let mut page = Page::default();
        match self.args.common.style.format {
            Format::Json => page.json(&self.record(item, report.as_ref(), picture)),
            _ if picture.is_none() && report.is_none() => {}
            format => {
                page.write(if item.ordinal > 0 { "\n" } else { "" });
                let among_sources = self.args.common.input.inputs.len() > 1;
                let heading = prose::heading(item, among_sources);
                let verdict = report.as_ref().map(|report| brief_verdict(item, report));
                let remark = |text: Option<String>| text.filter(|_| format == Format::Text);
                page.write(
                    &[remark(heading), picture, remark(verdict)]
                        .map(Option::unwrap_or_default)
                        .concat(),
                );
            }
        }
        if let Some(report) = report {
            let severity = report.severity(None);
            page.tally.add(report.status, severity);
            report.error.iter().for_each(|error| page.fail(severity, error));
        }
        self.printer.deliver(page)
    }

    fn record(&self, item: &Item, report: Option<&Report>, picture: Option<String>) -> Value {
        let mut record = match report {
            Some(report) => json!(Record::new(item, report)),
            None => json!({
                "kind": item.kind.map(|kind| kind.about().name),
                "source": item.source,
                "index": item.index,
                "name": item.name(),
            }),
        };
        let severity = report.map(|report| report.severity(None));
        match (picture, &self.args.output) {
            (Some(picture), _) => record["picture"] = picture.into(),
            (None, Some(path)) if severity < Some(Severity::Invalid) => {
                record["output"] = path.to_string_lossy().into();
            }
            _ => {}
        }
        record
    }
}

fn brief_verdict(item: &Item, report: &Report) -> String {
    let verdict = prose::verdict(item, report);
    let mut lines = verdict.split_inclusive('\n');
    let shown: String = lines.by_ref().take(MOST_VERDICT_LINES).collect();
    match lines.count() {
        0 => shown,
        more => format!("{shown}{REMARK}and {more} more, which `verify` lists\n"),
    }
}
