//! What a search is given, and what it leaves behind.

use std::ops::ControlFlow;

use serde_json::Value;
use unriddle::cover::BigUint;
use unriddle::run::Meter;
use unriddle::{Limits, Stats, Stop};

use crate::check::Details;
use crate::info::Goal;
use crate::named::Named;
use crate::options::{KindOption, Options};

/// How one puzzle is to be searched.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// What is sought.
    pub goal: Goal,
    /// The name of one of the kind's algorithms, or `None` for its own choice.
    pub algorithm: Option<&'static str>,
    /// The limits for this puzzle, all its searches together.
    pub limits: Limits,
    /// The threads that this puzzle may use: at least 1.
    pub threads: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most solutions that will be taken, or `None` for all.
    pub wanted: Option<u128>,
    /// Whether those are to be drawn at random.
    pub is_sampling: bool,
    /// The values of the kind's own options.
    pub options: Options,
}

impl SolveOptions {
    /// A search for every solution, on one thread and with no limit.
    pub fn new(goal: Goal) -> Self {
        let (limits, options) = (Limits::none(), Options::default());
        Self {
            goal,
            algorithm: None,
            limits,
            threads: 1,
            seed: 0,
            wanted: None,
            is_sampling: false,
            options,
        }
    }
}

/// What a search that was not stopped has proved. [`Context::run`] takes it from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Proof(pub(crate) End);

/// Why a search returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// No other solution is left; or, with costs, no cheaper one.
    Exhausted,
    /// There is no solution, for this reason, which needed no search.
    Impossible(String),
    /// The last solution meets the lower bound, by the engine's reckoning of its cost.
    AtBound,
    /// It had found enough, and claims nothing more.
    Enough,
    /// A limit was reached, an inexact search ran dry, or the puzzle's code failed.
    Stopped(Stop),
}

impl Proof {
    /// There is no solution, for a reason that needed no search, such as a clash of clues.
    pub fn impossible(cause: impl Into<String>) -> Self {
        Self(End::Impossible(cause.into()))
    }

    /// For a solver of your own: with safe pruning only, it has reported every solution or, where
    /// solutions have costs, a cheapest one.
    pub fn exhausted() -> Self {
        Self(End::Exhausted)
    }

    /// For a solver of your own: it has stopped because no more solutions were wanted.
    pub fn enough() -> Self {
        Self(End::Enough)
    }

    /// Whether nothing is left to find.
    pub fn is_complete(&self) -> bool {
        self.0 != End::Enough
    }
}

/// What the searches of one puzzle have shown, apart from their solutions.
#[derive(Clone, Debug)]
pub struct Searched<A> {
    /// Why the last returned.
    pub end: End,
    /// The solutions that were reported or counted.
    pub solutions: u128,
    /// Their number, if it does not fit.
    pub big_count: Option<BigUint>,
    /// A cost that no solution is below.
    pub lower_bound: Option<u64>,
    /// The best answer that does not win.
    pub attempt: Option<A>,
    /// The kind's own facts.
    pub details: Details,
    /// The work done.
    pub stats: Stats,
}

/// Takes each result as it comes, and says whether to go on.
pub type Sink<'a, A> = &'a mut dyn FnMut(A) -> ControlFlow<()>;

/// The surroundings of one puzzle's search: its limits, and where its answers `A` go.
///
/// Most puzzles make one call, to [`run`](Self::run). Where there are several, each gets what the
/// earlier ones have left of the limits, and their work and their solutions add up.
pub struct Context<'a, A> {
    pub(crate) options: &'a SolveOptions,
    /// `None` where solutions are only counted.
    sink: Option<Sink<'a, A>>,
    solutions: u128,
    big_count: Option<BigUint>,
    lower_bound: Option<u64>,
    pub(crate) attempt: Option<A>,
    details: Details,
    /// The work of engines, which have meters of their own.
    by_engines: Option<Stats>,
    meter: Option<Meter>,
}

impl<'a, A> Context<'a, A> {
    /// Runs a search that reports to `sink`, or only counts, and gives what it has shown.
    #[doc(hidden)]
    pub fn search(
        options: &'a SolveOptions,
        sink: Option<Sink<'a, A>>,
        search: impl FnOnce(&mut Self) -> Result<Proof, Stop>,
    ) -> Searched<A> {
        let (big_count, lower_bound, attempt, details, by_engines, meter) = Default::default();
        let mut cx = Self {
            options,
            sink,
            solutions: 0,
            big_count,
            lower_bound,
            attempt,
            details,
            by_engines,
            meter,
        };
        let end = search(&mut cx).map_or_else(End::Stopped, |proof| proof.0);
        let stats = cx.stats();
        let Self { solutions, big_count, lower_bound, attempt, details, .. } = cx;
        Searched { end, solutions, big_count, lower_bound, attempt, details, stats }
    }

    /// The algorithm that the user named, or `None` for `auto`. `E` is the enum that was given to
    /// [`KindBuilder::algorithms`](crate::KindBuilder::algorithms).
    pub fn algorithm<E: Named>(&self) -> Option<E> {
        E::from_name(self.options.algorithm?)
    }

    /// The value of one of the kind's options, if it was given.
    pub fn option<T>(&self, option: &KindOption<T>) -> Option<T> {
        self.options.options.get(option)
    }

    /// The threads that this puzzle may use: at least 1.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// The most solutions that will be taken: 1 for `--first`, 2 to tell unique from multiple, and
    /// `None` for all.
    pub fn wanted(&self) -> Option<u128> {
        self.options.wanted
    }

    /// Whether only the number of solutions is asked for, so that none need be built.
    pub fn is_counting(&self) -> bool {
        self.sink.is_none()
    }

    /// The solutions that have been reported or counted so far.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// What is left of the limits.
    pub fn limits(&self) -> Limits {
        self.options.limits.after(&self.stats())
    }

    /// Runs code of your own with the clock running. It must [`tick`](Meter::tick) or
    /// [`poll`](Meter::poll) the meter, and the memory that it reserves stays reserved.
    pub fn metered<T>(&mut self, work: impl FnOnce(&mut Meter) -> T) -> T {
        let Self { meter, options, by_engines, .. } = self;
        let spent = by_engines.clone().unwrap_or_default();
        meter.get_or_insert_with(|| Meter::new(options.limits.after(&spent))).timed(work)
    }

    /// Runs a solver of your own. `next` gives each solution once or, where solutions have costs,
    /// each cheaper one. It gives `None` only when it has proved that there is no other.
    pub fn list(
        &mut self,
        mut next: impl FnMut(&mut Meter) -> Result<Option<A>, Stop>,
    ) -> Result<Proof, Stop> {
        while let Some(answer) = self.metered(&mut next)? {
            if self.report(answer).is_break() {
                return Ok(Proof::enough());
            }
        }
        Ok(Proof::exhausted())
    }

    /// Hands over one answer, which is checked before anyone sees it. Breaks if no more are wanted.
    pub fn report(&mut self, answer: A) -> ControlFlow<()> {
        let flow = self.sink.as_mut().map_or(ControlFlow::Continue(()), |sink| sink(answer));
        self.add_count(1)?;
        flow
    }

    /// While [counting](Self::is_counting), adds solutions. Breaks if no more are wanted.
    pub fn add_count(&mut self, solutions: u128) -> ControlFlow<()> {
        self.big_count.iter_mut().for_each(|count| *count += solutions);
        let most = self.options.wanted.unwrap_or(u128::MAX);
        self.solutions = self.solutions.saturating_add(solutions).min(most);
        if self.solutions == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Adds solutions to a count that has no maximum.
    pub(crate) fn add_big_count(&mut self, solutions: BigUint) {
        let total = solutions + self.big_count.take().unwrap_or(self.solutions.into());
        match u128::try_from(total) {
            Ok(total) => self.solutions = total,
            Err(error) => {
                (self.solutions, self.big_count) = (u128::MAX, Some(error.into_original()))
            }
        }
    }

    /// States a cost that no solution is below, by an argument of your own.
    pub fn raise_lower_bound(&mut self, cost: u64) {
        self.lower_bound = self.lower_bound.max(Some(cost));
    }

    /// The highest lower bound so far.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// Adds a fact of the search to the report's `details`.
    pub fn detail(&mut self, key: &str, value: impl Into<Value>) {
        self.details.insert(key.to_owned(), value.into());
    }

    /// Runs a side search for up to `wanted` answers, under what is left of the limits. Its work
    /// adds to this context's; its answers and bounds are not reported.
    pub fn collect<B>(
        &mut self,
        wanted: Option<u128>,
        search: impl FnOnce(&mut Context<B>) -> Result<Proof, Stop>,
    ) -> (Vec<B>, Result<Proof, Stop>) {
        let options = SolveOptions {
            limits: self.limits(),
            wanted,
            is_sampling: false,
            ..self.options.clone()
        };
        let mut answers = Vec::new();
        let mut keep = |answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        };
        let Searched { end, stats, .. } = Context::search(&options, Some(&mut keep), search);
        self.add_work(stats);
        (answers, if let End::Stopped(stop) = end { Err(stop) } else { Ok(Proof(end)) })
    }

    /// Adds the work of a search that you ran yourself, under [`limits`](Self::limits).
    pub fn add_work(&mut self, mut stats: Stats) {
        stats.memory += self.meter.as_ref().map_or(0, |meter| meter.stats().memory);
        self.by_engines.get_or_insert_default().add(&stats);
        let left = self.limits();
        self.meter.iter_mut().for_each(|meter| meter.renew(left.clone()));
    }

    fn stats(&self) -> Stats {
        let mut stats = self.meter.as_ref().map(Meter::stats).unwrap_or_default();
        self.by_engines.iter().for_each(|later| stats.add(later));
        stats
    }
}
