//! Questions to one puzzle or a batch, and new puzzles.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use unriddle::Cancel;
use unriddle_puzzles::advice::{Grade, Order, Unmade};
use unriddle_puzzles::ask::Question;
use unriddle_puzzles::batch::{self, Chunks, Gathered, Sink};
use unriddle_puzzles::input::{Feed, Item, Source};
use unriddle_puzzles::{generate as generator, kinds};

use crate::errors::{PuzzleError, stopped};
use crate::interrupt::interruptible;
use crate::result::{Reported, Shelf};
use crate::settings::{Input, Settings, parse, require_among};

/// What was left out of the sources, and why.
type Warnings = Vec<String>;

/// The only puzzle of a source.
pub fn only<'a>(feed: &mut Feed<'a>) -> PyResult<Item<'a>> {
    let item = feed.next().ok_or_else(|| PuzzleError::new_err("there is no puzzle"))?;
    item.puzzle().map_err(PuzzleError::new_err)?;
    let Some(second) = feed.next() else { return Ok(item) };
    second.puzzle().map_err(PuzzleError::new_err)?;
    Err(PuzzleError::new_err(format!(
        "{}: there is more than one puzzle; choose one with `level`, or use `solve_many`",
        item.source
    )))
}

/// Puts the question to the only puzzle of the input.
#[pyfunction]
pub fn ask_one(py: Python<'_>, input: Input, settings: &str) -> PyResult<(Reported, Warnings)> {
    let (settings, cancel) = (parse::<Settings>(settings)?, Cancel::new());
    let (request, options) = (settings.request(&cancel), settings.read_options()?);
    let sources = [input.into()];
    interruptible(py, &cancel, || {
        let mut feed = Feed::new(&sources, &options, &request.limits);
        let item = only(&mut feed)?.into_owned();
        let report = request.ask(&item, request.thread_count(), &mut |_| ControlFlow::Continue(()));
        let answer = match &request.question {
            Question::Verify(answer) | Question::Hint(answer) => Some(answer.as_str()),
            _ => None,
        };
        Ok((
            Reported::alone(item, report, answer.filter(|answer| !answer.is_empty())).or_raise()?,
            feed.warnings().to_vec(),
        ))
    })
}

/// Chunks that outlive the batch, so that each result keeps its puzzle.
struct Shelves<'f, 'a> {
    gathered: Gathered<'f, 'a>,
    is_joined: bool,
}

impl Chunks for Shelves<'_, '_> {
    type Item = Shelf;

    fn chunk(&mut self, most: usize) -> Vec<Shelf> {
        let is_joined = self.is_joined;
        let own = |item: Item| match is_joined {
            true => Item { source: format!("text[{}]", item.ordinal).into(), index: 1, ..item },
            false => item.into_owned(),
        };
        let mut items: Vec<_> = self.gathered.chunk(most).into_iter().map(own).collect();
        items.shrink_to_fit();
        if items.is_empty() { Vec::new() } else { vec![Arc::new(items)] }
    }
}

#[derive(Default)]
struct Pages(Vec<Vec<Reported>>);

impl Sink for Pages {
    type Page = Vec<Reported>;

    /// Every page is kept anyway, so none has to wait for room.
    fn bytes(_: &Self::Page) -> usize {
        0
    }

    fn deliver(&mut self, page: Self::Page) -> io::Result<()> {
        self.0.push(page);
        Ok(())
    }
}

/// Puts the question to every puzzle of the inputs. If `is_joined`, the one input has a line for
/// each text of the user's list, and each result is named as if its text had been read alone.
#[pyfunction]
pub fn ask_many(
    py: Python<'_>,
    inputs: Vec<Input>,
    settings: &str,
    is_joined: bool,
) -> PyResult<(Vec<Py<Reported>>, Warnings)> {
    let (settings, cancel) = (parse::<Settings>(settings)?, Cancel::new());
    let (request, options) = (settings.request(&cancel), settings.read_options()?);
    let sources: Vec<Source> = inputs.into_iter().map(Into::into).collect();
    let (pages, warnings) = interruptible(py, &cancel, || {
        let (mut feed, mut pages) =
            (Feed::new(&sources, &options, &request.limits), Pages::default());
        let mut shelves = Shelves { gathered: Gathered(&mut feed, &request), is_joined };
        batch::run(&mut shelves, request.thread_count(), &mut pages, |chunk, outlet| {
            let (shelf, page) = (&chunk[0], &mut outlet.page);
            let items = (**shelf).as_ref();
            page.reserve_exact(items.len());
            let _ = request.ask_each(items, outlet.threads, &mut |_, report, is_last| {
                if is_last {
                    page.push(Reported::new(shelf, page.len(), report.clone()));
                }
                ControlFlow::Continue(())
            });
        })?;
        Ok((pages.0, feed.warnings().to_vec()))
    })?;
    let results = pages.into_iter().flatten().map(|result| Py::new(py, result));
    Ok((results.collect::<PyResult<_>>()?, warnings))
}

/// A new puzzle: its seed, format, text and grade.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    settings: &str,
) -> PyResult<(u64, String, String, Option<&'static str>)> {
    let (settings, cancel) = (parse::<Settings>(settings)?, Cancel::new());
    let refuse = PyValueError::new_err::<String>;
    let kind = kinds::named(settings.kind.as_deref().unwrap_or_default()).map_err(refuse)?;
    let format = settings.format.as_deref().unwrap_or(kind.about().formats[0]);
    kind.about().require_format(format).map_err(refuse)?;
    let limits = settings.request(&cancel).task(kind.about(), 1).map_err(refuse)?.limits;
    let grade = require_among("difficulty", &settings.difficulty, &Grade::ALL.map(Grade::name))?;
    let order = Order {
        size: settings.size,
        grade: grade.map(|place| Grade::ALL[place]),
        symmetry: settings.symmetry.clone(),
        boxes: settings.boxes,
    };
    let seed = settings.seed.unwrap_or_else(generator::fresh_seed);
    let make = || {
        let item = generator::nth(kind, &order, seed, 0, &limits)?;
        let text = item.convert(format).map_err(Unmade::Refused)?;
        let grade = item.puzzle().map_err(Unmade::Refused)?.1.grade(&limits)?;
        Ok((
            seed,
            format.to_owned(),
            text.trim_end_matches('\n').to_owned(),
            grade.map(Grade::name),
        ))
    };
    interruptible(py, &cancel, || {
        make().map_err(|unmade| match unmade {
            Unmade::Refused(why) => refuse(why),
            Unmade::Stopped(stop) => stopped(&stop, None),
        })
    })
}
