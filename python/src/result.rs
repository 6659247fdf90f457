//! A report as a Python object. Its fields become Python values only when they are read, so a
//! batch costs one object a puzzle.

use std::sync::Arc;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde::Deserialize;
use serde_json::{Value, json};
use unriddle::Limits;
use unriddle_puzzles::draw::Picture;
use unriddle_puzzles::input::{Fault, Feed, Item, ReadOptions, Source};
use unriddle_puzzles::puzzle::Entry;
use unriddle_puzzles::report::{Record, Report, Severity, Status};
use unriddle_puzzles::{kinds, prose};

use crate::errors::{PuzzleError, word};
use crate::settings::parse;

/// Items that stay alive for as long as a result on any of them.
pub type Shelf = Arc<dyn AsRef<[Item<'static>]> + Send + Sync>;

/// What is known of one puzzle, with the fields of the command line's JSON.
///
/// It is true where the command line would exit with 0, and `str` gives that command's text.
#[pyclass(frozen, name = "Result", module = "unriddle")]
pub struct Reported {
    shelf: Shelf,
    place: usize,
    /// Boxed, so that a batch does not copy it from its page to its Python object.
    report: Box<Report>,
    /// The answer that was judged, for the picture.
    answer: Option<Box<str>>,
}

impl Reported {
    pub fn new(shelf: &Shelf, place: usize, report: Report) -> Self {
        Self { shelf: Arc::clone(shelf), place, report: Box::new(report), answer: None }
    }

    /// A result that shares its item with no other.
    pub fn alone(item: Item<'static>, report: Report, answer: Option<&str>) -> Self {
        Self {
            shelf: Arc::new([item]),
            place: 0,
            report: Box::new(report),
            answer: answer.map(Into::into),
        }
    }

    /// Outside a batch, a puzzle that is invalid is an exception.
    pub fn or_raise(self) -> PyResult<Self> {
        match self.report.error.clone() {
            Some(error) if self.report.is_bug => Err(PyRuntimeError::new_err(error)),
            Some(error) if self.report.status == Status::Invalid => {
                Err(PuzzleError::new_err(error))
            }
            _ => Ok(self),
        }
    }

    fn item(&self) -> &Item<'static> {
        &(*self.shelf).as_ref()[self.place]
    }

    fn picture(&self) -> Result<Picture<'_>, String> {
        let after_hint = self.report.details.get("answer").and_then(Value::as_str);
        let answer = self.report.solution.as_deref().or(after_hint).or(self.answer.as_deref());
        Picture::judged(self.item(), answer, &self.report)
    }

    fn record(&self) -> Value {
        json!(Record::new(self.item(), &self.report))
    }
}

fn loads(py: Python<'_>, json: String) -> PyResult<Bound<'_, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}

#[pymethods]
impl Reported {
    /// The kind of puzzle, unless that could not be told.
    #[getter]
    fn kind(&self) -> Option<&'static str> {
        self.item().kind.map(|kind| kind.about().name)
    }

    /// The file's path, or `text`.
    #[getter]
    fn source(&self) -> &str {
        &self.item().source
    }

    /// The puzzle's place within its source, from 1.
    #[getter]
    fn index(&self) -> u64 {
        self.item().index
    }

    /// The level's id or name.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.item().name()
    }

    /// How much is known. It is never stronger than the proof.
    #[getter]
    fn status(&self) -> &'static str {
        self.report.status.name()
    }

    /// A solution that the checker has accepted, in the kind's notation.
    #[getter]
    fn solution(&self) -> Option<&str> {
        self.report.solution.as_deref()
    }

    /// The cost of the solution or answer.
    #[getter]
    fn cost(&self) -> Option<u64> {
        self.report.cost
    }

    /// A cost that no solution is below.
    #[getter]
    fn lower_bound(&self) -> Option<u64> {
        self.report.lower_bound
    }

    /// The number of solutions: exact if the status is `counted`, and otherwise a lower bound.
    #[getter]
    fn count(&self) -> Option<u128> {
        self.report.count
    }

    /// What ended the search early.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.report.reason.map(word)
    }

    /// Where and why the input is no puzzle.
    #[getter]
    fn error(&self) -> Option<&str> {
        self.report.error.as_deref()
    }

    /// Facts that only some kinds or questions have, as a new dictionary.
    #[getter]
    fn details<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        loads(py, json!(self.report.details).to_string())
    }

    /// The work done, if there was a search.
    #[getter]
    fn stats(&self) -> Option<Stats> {
        self.report.stats.as_ref().map(|stats| Stats {
            states: stats.states,
            seconds: stats.elapsed.as_secs_f64(),
            memory: stats.memory,
            progress: stats.progress,
        })
    }

    /// The command line's JSON object, with `count` as an `int`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let json = serde_json::to_string(&Record::new(self.item(), &self.report));
        let fields = loads(py, json.unwrap_or_default())?.cast_into::<PyDict>()?;
        if let Some(count) = self.report.count {
            fields.set_item("count", count)?;
        }
        Ok(fields)
    }

    /// The puzzle with its answer, as an SVG document.
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.picture()?.svg()).map_err(PuzzleError::new_err)
    }

    /// A page that needs no other file, and replays the answer where the kind has replays.
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.picture()?.html()).map_err(PuzzleError::new_err)
    }

    /// A notebook shows the text where there is no picture. It does for a count too, whose number
    /// can then be copied.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        self.report.count.is_none().then(|| self.svg(py).ok()).flatten()
    }

    fn __bool__(&self) -> bool {
        self.report.severity(None) == Severity::Success
    }

    /// Results are equal if they say the same, whatever work it took.
    fn __eq__(&self, other: &Self) -> bool {
        let said = |result: &Self| {
            let mut record = result.record();
            record["stats"] = Value::Null;
            record
        };
        said(self) == said(other)
    }

    fn __str__(&self) -> String {
        let (item, report) = (self.item(), &self.report);
        if let Some(error) = &report.error {
            return format!("{}invalid: {}", prose::REMARK, prose::harmless(error));
        }
        let heading = prose::heading(item, false).unwrap_or_default();
        let answer = prose::answer(item, report).unwrap_or_default();
        (heading + &answer + &prose::verdict(item, report)).trim_end().to_owned()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut shown = Vec::new();
        for (field, value) in self.to_dict(py)? {
            if !value.is_none() && !field.eq("stats")? {
                shown.push(format!("{field}={}", value.repr()?));
            }
        }
        Ok(format!("Result({})", shown.join(", ")))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let restore = py.import("unriddle._native")?.getattr("restore")?;
        let kept = (self.record().to_string(), written(self.item()), self.answer.as_deref());
        Ok((restore, kept.into_pyobject(py)?))
    }
}

/// The puzzle in the first of its kind's formats that can hold it.
fn written(item: &Item) -> Option<String> {
    let formats = item.kind?.about().formats.iter();
    formats
        .filter(|format| item.kind.is_some_and(|kind| kind.reads(format)))
        .find_map(|format| item.convert(format).ok())
}

/// The first puzzle of a text of a known kind.
fn read_back(kind: Option<&str>, text: &str) -> Entry {
    let sources = [Source::text("text", text)];
    let options = ReadOptions { kind: kind.map(str::to_owned), ..ReadOptions::default() };
    let item = Feed::new(&sources, &options, &Limits::none()).next();
    item.map_or_else(|| Entry::invalid(Fault::new("there is no puzzle")), |item| item.entry)
}

/// Unpickles a result.
#[pyfunction]
pub fn restore(record: &str, puzzle: Option<&str>, answer: Option<&str>) -> PyResult<Reported> {
    #[derive(Deserialize)]
    struct Origin {
        kind: Option<String>,
        source: String,
        index: u64,
        name: Option<String>,
    }
    let Origin { kind, source, index, name } = parse(record)?;
    let entry = Entry { id: None, title: name, ..read_back(kind.as_deref(), puzzle.unwrap_or("")) };
    let kind = kind.and_then(|name| kinds::named(&name).ok());
    let item = Item { kind, source: source.into(), index, ordinal: 0, entry };
    Ok(Reported::alone(item, parse(record)?, answer))
}

/// The SVG of a puzzle with no answer, if it can be drawn.
#[pyfunction]
pub fn bare_picture(kind: &str, puzzle: &str) -> Option<String> {
    let (entry, kind) = (read_back(Some(kind), puzzle), kinds::named(kind).ok());
    let item = Item { kind, source: "text".into(), index: 1, ordinal: 0, entry };
    Picture::new(&item, None).and_then(|picture| picture.svg()).ok()
}

/// The work that a search has done, on all its threads.
#[pyclass(frozen, get_all, module = "unriddle")]
pub struct Stats {
    /// States visited.
    states: u64,
    /// Time spent searching; for a job, by all its workers together.
    seconds: f64,
    /// The most bytes of storage held at one time.
    memory: usize,
    /// An estimate of the share done, from 0 to 1, where the engine has one.
    progress: Option<f64>,
}

#[pymethods]
impl Stats {
    fn __repr__(&self) -> String {
        let Self { states, seconds, memory, .. } = self;
        format!("Stats(states={states}, seconds={seconds:?}, memory={memory})")
    }
}
