//! `generate`: new puzzles.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;
use unriddle::{Limits, Stop};
use unriddle_puzzles::advice::{Order, Unmade};
use unriddle_puzzles::ask::Request;
use unriddle_puzzles::batch::{self, Chunks, Sink};
use unriddle_puzzles::draw::{Booklet, Leaf, Medium};
use unriddle_puzzles::input::Item;
use unriddle_puzzles::puzzle::Kind;
use unriddle_puzzles::report::Severity;
use unriddle_puzzles::{generate, kinds};

use super::Done;
use super::show::save;
use crate::args::{Format, Generate};
use crate::output::{Page, Printer, say};
use crate::session::Session;

/// The numbers of the puzzles to make. The first that fails moves the end to itself.
struct Ordinals<'a> {
    next: u64,
    end: &'a AtomicU64,
}

impl Chunks for Ordinals<'_> {
    type Item = u64;

    fn chunk(&mut self, _most: usize) -> Vec<u64> {
        self.next += 1;
        Vec::from_iter(Some(self.next - 1).filter(|&next| next < self.end.load(Ordering::Relaxed)))
    }
}

/// A run of new puzzles.
struct Run<'a> {
    kind: &'static dyn Kind,
    order: Order,
    seed: u64,
    count: u64,
    request: Request,
    limits: Limits,
    session: &'a Session,
}

impl Run<'_> {
    /// Makes the puzzles and has `put` set each on a page, up to the first that fails.
    fn make<S: Sink>(
        &self,
        sink: &mut S,
        put: impl Fn(&mut S::Page, &Item) -> Result<(), Unmade> + Sync,
    ) -> Done {
        let (end, failure) = (AtomicU64::new(self.count), OnceLock::new());
        let mut ordinals = Ordinals { next: 0, end: &end };
        batch::run(&mut ordinals, self.request.thread_count(), sink, |ordinals, outlet| {
            let ordinal = ordinals[0];
            let made = generate::nth(self.kind, &self.order, self.seed, ordinal, &self.limits);
            match made.and_then(|item| put(&mut outlet.page, &item)) {
                Ok(()) => {
                    let share = ordinal as f64 / self.count as f64;
                    self.session.progress.show_batch(ordinal + 1, Some(share));
                }
                Err(unmade) => {
                    end.fetch_min(ordinal, Ordering::Relaxed);
                    failure.get_or_init(|| unmade);
                }
            }
        })?;
        self.session.progress.finish();
        match failure.into_inner() {
            None => Ok(Severity::Success),
            Some(Unmade::Refused(why)) => Err(why.into()),
            Some(Unmade::Stopped(stop)) => {
                say(&format!("error: no puzzle was made: {stop}"));
                Ok(Severity::Stopped)
            }
        }
    }

    /// Writes a booklet of the puzzles that were made, even if a limit ended the run early.
    fn bind(&self, path: &Path) -> Done {
        Booklet::require_room(self.count)?;
        let mut binder = Binder(Vec::new());
        let severity = self.make(&mut binder, |leaves, item| {
            leaves.push(self.leaf(item)?);
            Ok(())
        })?;
        if !binder.0.is_empty() {
            let mut booklet = Booklet::new(Some(&format!("seed {}", self.seed)));
            binder.0.into_iter().try_for_each(|leaf| booklet.add(leaf))?;
            save(path, booklet.html().as_bytes())?;
        }
        Ok(severity)
    }

    fn leaf(&self, item: &Item) -> Result<Leaf, Unmade> {
        // The puzzle has been proved unique within the limits, so its solution is near at hand.
        let limits = self.session.cancellable();
        let request = Request { first: true, limits, ..Request::default() };
        let report = request.ask(item, 1, &mut |_| ControlFlow::Continue(()));
        let Some(solution) = report.solution else {
            return Err(report.error.map_or(Unmade::Stopped(Stop::Cancelled), Unmade::Refused));
        };
        let grade = item.puzzle().map_err(Unmade::Refused)?.1.grade(&self.limits)?;
        Leaf::new(item, Some(&solution), grade).map_err(Unmade::Refused)
    }
}

/// Gathers the leaves of a booklet in order.
struct Binder(Vec<Leaf>);

impl Sink for Binder {
    type Page = Vec<Leaf>;

    /// All leaves are kept anyway, so none need wait for room.
    fn bytes(_: &Vec<Leaf>) -> usize {
        0
    }

    fn deliver(&mut self, leaves: Vec<Leaf>) -> io::Result<()> {
        self.0.extend(leaves);
        Ok(())
    }
}

pub fn generate(args: &Generate, session: &Session) -> Done {
    let kind = kinds::named(&args.kind)?;
    let format = args.to.as_deref().unwrap_or(kind.about().formats[0]);
    kind.about().require_format(format)?;
    let is_booklet = is_booklet(args)?;
    let request = session.limited(&args.effort);
    let limits = request.task(kind.about(), 1)?.limits;
    let &Generate { size, boxes, difficulty: grade, count, .. } = args;
    let order = Order { size, grade, symmetry: args.symmetry.clone(), boxes };
    let seed = args.effort.seed.unwrap_or_else(|| {
        let seed = generate::fresh_seed();
        say(&format!("seed: {seed}"));
        seed
    });
    let run = Run { kind, order, seed, count, request, limits, session };
    let mut printer = match &args.output {
        Some(path) if is_booklet => return run.bind(path),
        Some(path) => {
            let file =
                File::create(path).map_err(|error| format!("{}: {error}", path.display()))?;
            Printer::new(Box::new(BufWriter::new(file)), session.progress.clone())
        }
        None => session.printer(),
    };
    run.make(&mut printer, |page, item| {
        write(page, item, args.style.format, format, seed, &run.limits)
    })
}

/// Whether the output's name asks for a booklet, or why it asks for what cannot be.
fn is_booklet(args: &Generate) -> Result<bool, String> {
    match args.output.as_deref().and_then(Medium::of_path) {
        None => Ok(false),
        Some(Medium::Html) if args.to.is_none() && args.style.format != Format::Json => Ok(true),
        Some(Medium::Html) => Err("a booklet takes neither --to nor --format json".to_owned()),
        Some(_) => {
            Err("generate writes text or an .html booklet; `show` draws pictures".to_owned())
        }
    }
}

fn write(
    page: &mut Page,
    item: &Item,
    style: Format,
    format: &str,
    seed: u64,
    limits: &Limits,
) -> Result<(), Unmade> {
    let text = item.convert(format).map_err(Unmade::Refused)?;
    if style != Format::Json {
        page.write(&text);
        return Ok(());
    }
    let (kind, puzzle) = item.puzzle().map_err(Unmade::Refused)?;
    page.json(&json!({
        "kind": kind.about().name,
        "index": item.index,
        "seed": seed,
        "format": format,
        "puzzle": text.trim_end_matches('\n'),
        "grade": puzzle.grade(limits)?.map(|grade| grade.name()),
    }));
    Ok(())
}
