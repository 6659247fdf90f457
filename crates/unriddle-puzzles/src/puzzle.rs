//! The interface that every kind of puzzle implements.
//!
//! A [`Kind`] recognises and reads text, and a [`Puzzle`] is one thing that it has read. A puzzle
//! only searches and checks. What a search has proved, and how that is printed, is decided once
//! for all kinds, outside them. Solutions cross the interface as text, in the kind's notation.

use std::any::Any;
use std::ops::ControlFlow;

use serde_json::Value;
use unriddle::{Limits, Stats, Stop};

use crate::advice::{Grade, Hinted, Order, Step, Unmade};
use crate::draw::Scene;
use crate::input::{Fault, Lines, ReadOptions, Sample};
use crate::parts::Divisible;

/// Facts that only some kinds have, as the JSON field `details`.
pub type Details = serde_json::Map<String, Value>;

/// Builds [`Details`] from pairs.
pub fn details<const N: usize>(pairs: [(&str, Value); N]) -> Details {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The fixed facts of a kind.
#[derive(Debug)]
pub struct About {
    /// The value of `--kind`.
    pub name: &'static str,
    /// What the best answer is.
    pub goal: Goal,
    /// The values of `--algorithm`, apart from `auto`.
    pub algorithms: &'static [&'static str],
    /// The values of `--from` and `--to`. The first is what `generate` prints.
    pub formats: &'static [&'static str],
    /// The time limit in seconds where none is given, for a search that may never end.
    pub default_seconds: Option<u64>,
}

impl About {
    /// Refuses a format that is not this kind's.
    pub fn require_format(&self, format: &str) -> Result<(), String> {
        if self.formats.contains(&format) {
            return Ok(());
        }
        Err(format!("{} has no format `{format}`; it has {}", self.name, self.formats.join(", ")))
    }
}

/// What makes an answer the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Solutions have no cost. They can be counted, and one may be the only one.
    Unique,
    /// Solutions have a cost, in this unit: `moves`, say.
    Cheapest(&'static str),
}

/// How well a text fits a format. The best fit is read; a tie is an error that names both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The format takes almost any text.
    LastResort,
    /// The text looks like a damaged puzzle of this format; reading it will name the fault.
    Damaged,
    /// The text is a puzzle, but something else could be written in the same way.
    Plausible,
    /// As `Plausible`, and this reading is what people mean when both fit.
    Likely,
    /// A header or a mark decides, whatever text follows the sample.
    Certain,
}

/// One puzzle of a source, or the fault that stands in its place.
pub struct Entry {
    /// The level's id, if it has one.
    pub id: Option<String>,
    /// Its name or title, if it has one.
    pub title: Option<String>,
    /// The puzzle, or why the text is none.
    pub puzzle: Result<Box<dyn Puzzle>, Fault>,
}

impl Entry {
    /// An entry with no id or title.
    pub fn new<P: Puzzle>(puzzle: Result<P, Fault>) -> Self {
        Self { id: None, title: None, puzzle: puzzle.map(|puzzle| Box::new(puzzle) as _) }
    }

    /// An entry for text that is no puzzle.
    pub fn invalid(fault: Fault) -> Self {
        Self { id: None, title: None, puzzle: Err(fault) }
    }

    /// This entry with a title.
    pub fn titled(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }
}

/// Takes the next puzzle from the lines, and no more lines than it needs; `None` at the end.
/// After a bad puzzle it goes on with the next.
pub type Reader = Box<dyn FnMut(&mut Lines) -> Option<Entry> + Send>;

/// A kind of puzzle.
pub trait Kind: Sync {
    /// Its fixed facts.
    fn about(&self) -> &'static About;

    /// The format that the start of a source is in, if it is one of this kind's.
    ///
    /// It is asked about every input, so it turns down other kinds' text quickly.
    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)>;

    /// Whether the options include one that only this kind has.
    fn is_addressed_by(&self, _options: &ReadOptions) -> bool {
        false
    }

    /// Whether one of [`About::formats`] is read, and not only written.
    fn reads(&self, _format: &str) -> bool {
        true
    }

    /// A reader for one of [`About::formats`].
    fn reader(&self, format: &'static str, options: &ReadOptions) -> Reader;

    /// Searches many puzzles of this kind together, where that is faster than one by one.
    /// A puzzle for which it has no result, or `None`, goes to [`Puzzle::search`].
    fn search_many(&self, _puzzles: &[&dyn Puzzle], _task: &Task) -> Vec<Option<Presolved>> {
        Vec::new()
    }

    /// A new puzzle, proved unique, that depends on `order` and `seed` alone.
    fn generate(&self, _order: &Order, _seed: u64, _limits: &Limits) -> Result<Made, Unmade> {
        Err(Unmade::Refused(format!("{} puzzles cannot be generated", self.about().name)))
    }
}

/// A puzzle that a kind has generated.
pub type Made = Box<dyn Puzzle>;

/// What one search is asked to do.
#[derive(Clone, Debug)]
pub struct Task {
    /// One of [`About::algorithms`], or `auto`.
    pub algorithm: &'static str,
    /// The limits for this puzzle, all its searches together.
    pub limits: Limits,
    /// The threads that this puzzle may use: at least 1.
    pub threads: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most solutions that will be taken: 1 for `--first`, 2 to tell unique from multiple,
    /// `None` for all. `count` stops at it; a search may use it to choose an algorithm.
    pub wanted: Option<u128>,
    /// Settings of the genetic algorithm.
    pub breeding: Breeding,
}

impl Default for Task {
    fn default() -> Self {
        let (limits, breeding) = (Limits::none(), Breeding::default());
        Self { algorithm: "auto", limits, threads: 1, seed: 0, wanted: None, breeding }
    }
}

/// Settings of the genetic algorithm; `None` leaves the engine's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Breeding {
    /// Programs on each island.
    pub population: Option<usize>,
    /// The chance that a child has two parents.
    pub crossover_rate: Option<f64>,
    /// The chance that a child is mutated.
    pub mutation_rate: Option<f64>,
}

/// Takes each solution as it is found, and says whether the search should go on.
pub type Found<'a> = &'a mut dyn FnMut(String) -> ControlFlow<()>;

/// Why a search returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// With safe pruning only, no other solution is left; or, with costs, no cheaper one.
    Exhausted,
    /// It was told that it had found enough, and claims nothing more.
    Enough,
    /// A limit was reached, or an inexact search ran dry.
    Stopped(Stop),
    /// The request does not apply to this puzzle, for the reason given.
    Refused(String),
}

/// The end of a search. Its solutions have gone to [`Found`].
#[derive(Clone, Debug)]
pub struct Searched {
    /// Why it returned.
    pub end: End,
    /// Its work.
    pub stats: Stats,
    /// A cost that no solution is below, proved with safe pruning only.
    pub lower_bound: Option<u64>,
    /// Facts of the search. `cause` says why there is no solution, and `attempt` holds the best
    /// answer that does not win.
    pub details: Details,
}

impl Searched {
    /// An end with no bound and no details.
    pub fn new(end: End, stats: Stats) -> Self {
        Self { end, stats, lower_bound: None, details: Details::new() }
    }

    /// No solution, for a reason that needed no search, such as a clash of clues.
    pub fn impossible(cause: String) -> Self {
        let details = details([("cause", cause.into())]);
        Self { details, ..Self::new(End::Exhausted, Stats::default()) }
    }
}

/// Hands the items of an engine's solver to `found`, and says how that ended.
pub fn relay(solutions: impl Iterator<Item = Result<String, Stop>>, found: Found<'_>) -> End {
    for solution in solutions {
        match solution.map(&mut *found) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => return End::Enough,
            Err(stop) => return End::Stopped(stop),
        }
    }
    End::Exhausted
}

/// What [`Kind::search_many`] found for one puzzle.
#[derive(Clone, Debug)]
pub struct Presolved {
    /// Its first solutions: as many as were wanted, or else all.
    pub solutions: [Option<String>; 2],
    /// Its share of the work.
    pub stats: Stats,
}

/// A rule that an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Broken {
    /// Where, in the kind's words: `row 3`, `island 4,2`, `move 17`.
    pub place: String,
    /// What is wrong there, as a clause in lower case.
    pub rule: String,
}

impl Broken {
    /// A broken rule and its place.
    pub fn new(place: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { place: place.into(), rule: rule.into() }
    }
}

/// The checker's finding on an answer.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Every broken rule. The answer is right if there is none.
    pub broken: Vec<Broken>,
    /// Its cost, for a kind that has costs.
    pub cost: Option<u64>,
    /// Facts of the answer, such as `steps`.
    pub details: Details,
}

/// One puzzle. No method panics on a puzzle that was read without a fault.
pub trait Puzzle: Any + Send + Sync {
    /// Gives `found` each solution once or, for a kind with costs, each better one.
    ///
    /// A search that knows a solution to be the cheapest returns [`End::Exhausted`] after it,
    /// even if `found` said that it was enough.
    fn search(&self, task: &Task, found: Found<'_>) -> Searched;

    /// Whether [`Kind::search_many`] takes this puzzle, so that a batch should gather its like.
    fn searches_in_company(&self) -> bool {
        false
    }

    /// The number of solutions, up to [`Task::wanted`], for a kind with [`Goal::Unique`].
    /// It is exact if the search was exhausted, and otherwise a lower bound.
    fn count(&self, task: &Task) -> (u128, Searched) {
        count_by_search(self, task)
    }

    /// Judges an answer by the rules alone, with no code of the search. Text that is no answer
    /// in this kind's notation is a fault.
    fn check(&self, answer: &str) -> Result<Checked, Fault>;

    /// A valid solution as people read it, in lines, with no final newline.
    fn present(&self, solution: &str) -> String {
        solution.to_owned()
    }

    /// What `--format plain` prints for a valid solution, if that is not the solution itself.
    fn plain(&self, _solution: &str) -> Option<String> {
        None
    }

    /// The places at which two valid solutions differ, for a kind with [`Goal::Unique`].
    fn differences(&self, _first: &str, _second: &str) -> Vec<String> {
        Vec::new()
    }

    /// The puzzle in one of [`About::formats`], with a final newline, or the reason why that
    /// format cannot hold it. The text reads back, also where several follow one another.
    fn convert(&self, format: &str, title: Option<&str>) -> Result<String, String>;

    /// Gives `step` the next step from a partial answer, which may be empty, then the one after
    /// that, and so on while it asks for more.
    fn hint(
        &self,
        _partial: &str,
        _task: &Task,
        _step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Hinted, Fault> {
        Err(Fault::new("this kind of puzzle has no hints"))
    }

    /// The grade of the hardest technique that a person needs, for a kind that has techniques.
    fn grade(&self, _limits: &Limits) -> Result<Option<Grade>, Stop> {
        Ok(None)
    }

    /// What there is to draw of the puzzle and of an answer, which may be partial or wrong.
    #[doc(hidden)]
    fn scene(&self, _answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Err(Fault::new("this kind of puzzle has no picture"))
    }

    /// The puzzle as independent parts, for jobs and clusters, or why it cannot be split.
    fn divisible(&self, _task: &Task) -> Result<Box<dyn Divisible + '_>, String> {
        Err("this kind of puzzle cannot be split into parts".to_owned())
    }
}

/// Counts solutions by listing them.
pub fn count_by_search(puzzle: &(impl Puzzle + ?Sized), task: &Task) -> (u128, Searched) {
    let mut count = 0;
    let searched = puzzle.search(task, &mut |_| {
        count += 1;
        if Some(count) == task.wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (count, searched)
}
