//! One run of the program: its signals, limits, sources and way of failing.

use std::io;
use std::path::Path;

use unriddle::Limits;
use unriddle_puzzles::ask::{Ceilings, Request};
use unriddle_puzzles::input::{Feed, ReadOptions, Source};
use unriddle_puzzles::prose::without_remarks;
use unriddle_puzzles::puzzle::Breeding;

use crate::args::{Answer, Effort, Input, Method};
use crate::output::{Printer, say};
use crate::progress::Progress;
use crate::signals::Signals;

const ANSWER_BYTES: usize = 64 << 20;

/// Why a command could not do its work at all.
pub enum Failure {
    /// The message says what to change.
    Usage(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Input {
    pub fn sources(&self) -> Vec<Source> {
        match &self.inputs[..] {
            [] => vec![Source::argument(Path::new("-"))],
            inputs => inputs.iter().map(|input| Source::argument(input)).collect(),
        }
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            kind: self.kind.clone(),
            format: self.from.clone(),
            boxes: self.boxes,
            symbols: self.symbols.clone(),
            levels: self.level.clone(),
        }
    }
}

/// What every command has.
pub struct Session {
    pub signals: Signals,
    pub progress: Progress,
}

impl Session {
    pub fn new() -> Self {
        Self { signals: Signals::listen(), progress: Progress::new() }
    }

    /// Limits that only a signal reaches.
    pub fn cancellable(&self) -> Limits {
        Limits::none().cancel(self.signals.cancel.clone())
    }

    pub fn printer(&self) -> Printer {
        Printer::new(Box::new(io::stdout()), self.progress.clone())
    }

    /// A request with these limits, and otherwise the defaults.
    pub fn limited(&self, effort: &Effort) -> Request {
        let ceilings = Ceilings::read();
        tune_allocator(ceilings.address_space.is_some());
        let bytes = effort.memory_limit.unwrap_or(ceilings.default_bytes());
        let limits = ceilings.limit_process(self.progress.watch(self.cancellable()), bytes);
        let states = effort.state_limit.filter(|&states| states < u64::MAX);
        Request {
            limits: states.into_iter().fold(limits, Limits::states),
            time_limit: effort.time_limit.unwrap_or_default(),
            threads: effort.threads.map(usize::from),
            seed: effort.seed.unwrap_or(0),
            ..Request::default()
        }
    }

    pub fn request(&self, method: &Method, effort: &Effort) -> Request {
        let &Method { population, crossover_rate, mutation_rate, .. } = method;
        let breeding = Breeding { population, crossover_rate, mutation_rate };
        Request { algorithm: method.algorithm.clone(), breeding, ..self.limited(effort) }
    }

    /// Runs `work` on the puzzles of the input, and then says what was left out of it.
    pub fn with_feed<T>(&self, input: &Input, work: impl FnOnce(&mut Feed) -> T) -> T {
        let (sources, options) = (input.sources(), input.options());
        let mut feed = Feed::new(&sources, &options, &self.cancellable());
        let result = work(&mut feed);
        for warning in feed.warnings() {
            self.progress.aside(|| say(&format!("warning: {warning}")));
        }
        result
    }

    /// The text of `--answer` or `--answer-file`.
    pub fn answer(&self, answer: &Answer, input: &Input) -> Result<Option<String>, Failure> {
        let is_dash = |path: &std::path::PathBuf| path.as_os_str() == "-";
        let source = match (&answer.answer, &answer.answer_file) {
            (Some(text), _) => Source::text("--answer", text),
            (_, Some(path)) if !is_dash(path) => Source::file(path),
            (_, Some(_)) if input.inputs.is_empty() || input.inputs.iter().any(is_dash) => {
                return Err("the puzzle and the answer cannot both be standard input"
                    .to_owned()
                    .into());
            }
            (_, Some(path)) => Source::argument(path),
            (None, None) => return Ok(None),
        };
        let text = source.whole_text(&self.cancellable(), ANSWER_BYTES);
        Ok(Some(without_remarks(&text.map_err(|fault| format!("{}: {fault}", source.name()))?)))
    }
}

/// Changes two of glibc's habits. It gives a chunk's memory back to the kernel after each chunk of
/// a batch, only to fault it in again. And it maps 64 MiB for each thread's arena, used or not,
/// which counts where the address space `is_limited`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn tune_allocator(is_limited: bool) {
    let settings = [(libc::M_TRIM_THRESHOLD, 4 << 20), (libc::M_MMAP_THRESHOLD, 1 << 20)];
    for (setting, value) in settings.into_iter().chain(is_limited.then_some((libc::M_ARENA_MAX, 1)))
    {
        // SAFETY: `mallopt` takes two plain integers, and may be called at any time.
        unsafe { libc::mallopt(setting, value) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn tune_allocator(_is_limited: bool) {}
