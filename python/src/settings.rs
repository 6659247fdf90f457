//! A call's options and inputs, as the shared layer takes them.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use unriddle::{Cancel, Limits};
use unriddle_puzzles::ask::{Ceilings, Question, Request, TimeLimit};
use unriddle_puzzles::input::{ReadOptions, Source};
use unriddle_puzzles::kinds;
use unriddle_puzzles::prose::without_remarks;

/// Asking the system takes longer than solving a small puzzle, so it is done once.
static DEFAULT_BYTES: LazyLock<usize> = LazyLock::new(|| Ceilings::read().default_bytes());

/// Reads JSON that this package wrote.
pub fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    #[default]
    Solve,
    Count,
    Verify,
    Hint,
}

/// Every option of every call, by its name in Python.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    verb: Verb,
    answer: String,
    first: bool,
    grade: bool,
    max_solutions: Option<u128>,
    pub kind: Option<String>,
    pub format: Option<String>,
    #[serde(rename = "box")]
    pub boxes: Option<(usize, usize)>,
    symbols: Option<String>,
    level: Vec<String>,
    pub algorithm: Option<String>,
    time_limit: Option<f64>,
    state_limit: Option<u64>,
    memory_limit: Option<usize>,
    pub threads: Option<usize>,
    pub seed: Option<u64>,
    pub size: Option<(usize, usize)>,
    pub difficulty: Option<String>,
    pub symmetry: Option<String>,
}

impl Settings {
    /// The limits on states and memory.
    fn limits_without_time(&self) -> Limits {
        let limits = self.state_limit.into_iter().fold(Limits::none(), Limits::states);
        limits.memory(self.memory_limit.unwrap_or_else(|| *DEFAULT_BYTES))
    }

    /// A time too long for a `Duration` is no limit.
    fn time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.time_limit?).ok()
    }

    /// The limits of a search that is of no kind.
    pub fn limits(&self) -> Limits {
        self.time().into_iter().fold(self.limits_without_time(), Limits::time)
    }

    pub fn request(&self, cancel: &Cancel) -> Request {
        Request {
            question: match self.verb {
                Verb::Solve => Question::Solve,
                Verb::Count => Question::Count,
                Verb::Verify => Question::Verify(without_remarks(&self.answer)),
                Verb::Hint => Question::Hint(without_remarks(&self.answer)),
            },
            algorithm: self.algorithm.clone(),
            time_limit: match self.time_limit {
                Some(_) => self.time().map_or(TimeLimit::Lifted, TimeLimit::Of),
                None => TimeLimit::Usual,
            },
            limits: self.limits_without_time().cancel(cancel.clone()),
            threads: self.threads,
            seed: self.seed.unwrap_or(0),
            first: self.first,
            grade: self.grade,
            max_solutions: self.max_solutions,
            ..Request::default()
        }
    }

    /// Refuses a name that no kind has, which would make every puzzle of a batch invalid.
    pub fn read_options(&self) -> PyResult<ReadOptions> {
        self.kind.as_deref().map(kinds::named).transpose().map_err(PyValueError::new_err)?;
        let abouts = || kinds::all().map(|kind| kind.about());
        let algorithms = abouts().flat_map(|about| about.algorithms);
        require_among("format", &self.format, abouts().flat_map(|about| about.formats))?;
        require_among("algorithm", &self.algorithm, [&"auto"].into_iter().chain(algorithms))?;
        Ok(ReadOptions {
            kind: self.kind.clone(),
            format: self.format.clone(),
            boxes: self.boxes,
            symbols: self.symbols.clone(),
            levels: self.level.clone(),
        })
    }
}

/// The place of an option's value among `names`, if it has a value.
pub fn require_among<'a>(
    option: &str,
    value: &Option<String>,
    names: impl IntoIterator<Item = &'a &'a str>,
) -> PyResult<Option<usize>> {
    let Some(value) = value else { return Ok(None) };
    let mut names: Vec<&str> = names.into_iter().copied().collect();
    names.iter().position(|name| name == value).map(Some).ok_or_else(|| {
        names.sort_unstable();
        names.dedup();
        PyValueError::new_err(format!("{option} is `{value}`, and not one of {}", names.join(", ")))
    })
}

/// A text with its name, or a file.
#[derive(FromPyObject)]
pub enum Input {
    Text(String, String),
    File(PathBuf),
}

impl From<Input> for Source {
    fn from(input: Input) -> Self {
        match input {
            Input::Text(name, text) => Self::text(&name, text),
            Input::File(path) => Self::file(path),
        }
    }
}
