//! `generate`: new puzzles.

use std::fs::File;
use std::io::BufWriter;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;
use unriddle::Limits;
use unriddle_puzzles::advice::{Order, Unmade};
use unriddle_puzzles::batch::{self, Chunks};
use unriddle_puzzles::input::Item;
use unriddle_puzzles::report::Severity;
use unriddle_puzzles::{generate, kinds};

use super::Done;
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

pub fn generate(args: &Generate, session: &Session) -> Done {
    let kind = kinds::named(&args.kind)?;
    let format = args.to.as_deref().unwrap_or(kind.about().formats[0]);
    kind.about().require_format(format)?;
    let request = session.limited(&args.effort);
    let limits = request.task(kind.about(), 1)?.limits;
    let &Generate { size, boxes, difficulty: grade, .. } = args;
    let order = Order { size, grade, symmetry: args.symmetry.clone(), boxes };
    let seed = args.effort.seed.unwrap_or_else(|| {
        let seed = generate::fresh_seed();
        say(&format!("seed: {seed}"));
        seed
    });
    let mut printer = match &args.output {
        Some(path) => {
            let file =
                File::create(path).map_err(|error| format!("{}: {error}", path.display()))?;
            Printer::new(Box::new(BufWriter::new(file)), session.progress.clone())
        }
        None => session.printer(),
    };
    let end = AtomicU64::new(args.count);
    let mut ordinals = Ordinals { next: 0, end: &end };
    batch::run(&mut ordinals, request.thread_count(), &mut printer, |ordinals, outlet| {
        let ordinal = ordinals[0];
        let written = generate::nth(kind, &order, seed, ordinal, &limits).and_then(|item| {
            write(&mut outlet.page, &item, args.style.format, format, seed, &limits)
        });
        let (severity, message) = match written {
            Ok(()) => {
                return session
                    .progress
                    .show_batch(ordinal + 1, Some(ordinal as f64 / args.count as f64));
            }
            Err(Unmade::Refused(why)) => (Severity::Invalid, why),
            Err(Unmade::Stopped(stop)) => {
                (Severity::Stopped, format!("no puzzle was made: {stop}"))
            }
        };
        if end.fetch_min(ordinal, Ordering::Relaxed) == args.count {
            outlet.page.fail(severity, &message);
        }
    })?;
    Ok(printer.finish())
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
