//! The solver: a lazy iterator over ever shorter winning programs.

use super::evaluator::{Evaluator, Incumbent};
use super::exact::ExactSearch;
use super::grammar::Grammar;
use super::machine::Machine;
use super::worker::{Shared, Strategy, Worker};
use super::{Game, Genetics, Program};
use crate::run::{MAX_THREADS, Meter, parallel};
use crate::{Limits, Outcome, Stats, Status, Stop};

/// Yields winning programs, each shorter than the one before.
///
/// It is exhausted when the last program is proved shortest or, if it yielded none, when no
/// program wins. Only [`auto`](Self::auto) and [`exact`](Self::exact) prove anything, so the other
/// strategies go on until a limit stops them. A *state* is one run: of a whole program, or of a
/// partial program from one decision to the next.
///
/// Each builder but `limits` starts the search over.
#[derive(Debug)]
#[must_use]
pub struct Solver<G> {
    game: G,
    settings: Settings,
    meter: Meter,
    status: Status,
    /// Made by the first call of `next`.
    search: Option<Search>,
}

#[derive(Debug)]
struct Settings {
    strategy: Strategy,
    genetics: Genetics,
    given: Program,
    threads: usize,
    seed: u64,
}

#[derive(Debug)]
struct Search {
    grammar: Grammar,
    shared: Shared,
    workers: Vec<Worker>,
    /// The length of the program that was yielded last.
    yielded: usize,
}

impl<G: Game> Solver<G> {
    /// All four strategies in turn, by counts of runs. It yields its first win at once, then
    /// shrinks it and raises the lower bound until the two meet.
    pub fn auto(game: G) -> Self {
        Self::new(game, Strategy::Auto)
    }

    /// Every useful program, by length. Its first win is the shortest.
    pub fn exact(game: G) -> Self {
        Self::new(game, Strategy::Exact)
    }

    /// The most promising partial programs of each length, more of them at each restart.
    pub fn beam(game: G) -> Self {
        Self::new(game, Strategy::Beam)
    }

    /// Random edits of one program, with restarts.
    pub fn anneal(game: G) -> Self {
        Self::new(game, Strategy::Anneal)
    }

    /// Selection, crossover and mutation of a population on each thread.
    pub fn genetic(game: G) -> Self {
        Self::new(game, Strategy::Genetic)
    }

    fn new(game: G, strategy: Strategy) -> Self {
        let (genetics, given) = Default::default();
        let settings = Settings { strategy, genetics, given, threads: 1, seed: 0 };
        let meter = Meter::new(Limits::none());
        Self { game, settings, meter, status: Status::Searching, search: None }
    }

    /// Sets the limits, as [`resume`](Self::resume) does.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.resume(limits);
        self
    }

    /// Searches on this many threads; one unless set.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self.restarted()
    }

    /// Sets the seed of every random choice; 0 unless set.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self.restarted()
    }

    /// Sets the population and the rates of the genetic algorithm.
    pub fn genetics(mut self, genetics: Genetics) -> Self {
        self.settings.genetics = genetics;
        self.restarted()
    }

    /// Considers only programs whose functions begin with those of `given`. Bounds and proofs
    /// are then about those programs.
    pub fn extending(mut self, given: Program) -> Self {
        self.settings.given = given;
        self.restarted()
    }

    fn restarted(mut self) -> Self {
        (self.search, self.status) = (None, Status::Searching);
        self.meter.reset();
        self
    }

    /// Lets a stopped search go on, with a fresh allowance of time and states.
    pub fn resume(&mut self, limits: Limits) {
        self.meter.renew(limits);
        self.status.resume();
    }

    /// Whether the search is live, exhausted or stopped.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// A length that no winning program is below. The last program is proved shortest when it
    /// has this length.
    pub fn lower_bound(&self) -> usize {
        let Some(Search { shared, .. }) = &self.search else { return 0 };
        let longest = || self.game.language().capacities.iter().sum::<usize>();
        shared.exact.bound().unwrap_or_else(|| longest() + 1).min(shared.incumbent.length())
    }

    /// The losing program of the highest [`Game::fitness`] that an inexact strategy has tried.
    pub fn best_attempt(&self) -> Option<Program> {
        self.search.as_ref()?.shared.incumbent.best().attempt.clone()
    }

    /// Searches until the shortest program is proved or a limit is reached.
    pub fn solve(&mut self) -> Outcome<Program> {
        self.for_each(drop);
        let best =
            self.search.as_ref().and_then(|search| search.shared.incumbent.best().win.clone());
        match &self.status {
            Status::Stopped(why) => Outcome::Stopped { why: why.clone(), best },
            _ => best.map_or(Outcome::Unsolvable, Outcome::Optimal),
        }
    }
}

impl<G: Game> Iterator for Solver<G> {
    type Item = Result<Program, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { game, settings, meter, status, search } = self;
        status.step(|| {
            meter.timed(|meter| match search {
                Some(search) => search.advance(game, meter),
                None => search.insert(Search::new(game, settings)?).advance(game, meter),
            })
        })
    }
}

impl Search {
    fn new(game: &impl Game, settings: &Settings) -> Result<Self, Stop> {
        let grammar = Grammar::new(game, settings.given.clone())?;
        let (incumbent, exact) = (Incumbent::new(), ExactSearch::new(&grammar));
        if game.is_won(&game.start()) {
            incumbent.offer(grammar.given.clone());
        }
        let shared =
            Shared { strategy: settings.strategy, incumbent, exact, migration: Default::default() };
        let worker = |number| Worker::new(number, settings.seed, settings.genetics);
        let workers = (0..settings.threads).map(worker).collect();
        Ok(Self { grammar, shared, workers, yielded: usize::MAX })
    }

    fn advance(&mut self, game: &impl Game, meter: &Meter) -> Result<Option<Program>, Stop> {
        let mut worked = Ok(());
        loop {
            let Shared { incumbent, exact, .. } = &self.shared;
            if incumbent.length() < self.yielded {
                self.yielded = incumbent.length();
                meter.gauge("shortest", self.yielded as f64);
                return Ok(incumbent.best().win.clone());
            }
            if exact.bound().is_none_or(|bound| bound >= incumbent.length()) {
                return Ok(None);
            }
            worked?;
            worked = self.work(game, meter);
        }
    }

    /// Runs the workers until one of them has something to tell.
    fn work(&mut self, game: &impl Game, meter: &Meter) -> Result<(), Stop> {
        let (grammar, shared) = (&self.grammar, &self.shared);
        shared.incumbent.clear_interrupt();
        let work = |worker: &mut Worker, meter| {
            let _all_return = InterruptOnDrop(shared);
            worker.work(
                &mut Evaluator::new(Machine::new(game, grammar, meter), &shared.incumbent),
                shared,
            )
        };
        let (first, others) = self.workers.split_at_mut(1);
        let helpers = others.iter_mut().map(|worker| {
            let meter = meter.fork();
            move || work(worker, meter)
        });
        parallel(|| work(&mut first[0], meter.fork()), helpers).into_iter().collect()
    }
}

/// Brings the other threads back when one returns, or a game's code panics on it.
struct InterruptOnDrop<'a>(&'a Shared);

impl Drop for InterruptOnDrop<'_> {
    fn drop(&mut self) {
        self.0.incumbent.interrupt();
        self.0.exact.wake_all();
    }
}
