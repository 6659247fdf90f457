//! The public face of a search.

mod count;

use std::borrow::Borrow;
use std::fmt;
use std::mem::take;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::cover::algorithm::bits_or_cells;
use crate::cover::dfs::{Dfs, Purpose};
use crate::cover::hook::{DynHook, LabelledHook};
use crate::cover::matrix::{Matrix, Model};
use crate::cover::optimizer::Optimizer;
use crate::cover::part::{Begun, PendingPart};
use crate::cover::pool::{Round, WorkerPool};
use crate::cover::split::Split;
use crate::cover::turns::Turns;
use crate::cover::{Algorithm, Hook, ModelError, OptionId, Part, Problem};
use crate::run::{MAX_THREADS, Meter};
use crate::{Limits, Outcome, Stats, Status, Stop};

/// The options of one exact cover, in the order in which they were added to the problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<O> {
    ids: Vec<OptionId>,
    options: Vec<O>,
    cost: u64,
}

impl<O> Solution<O> {
    /// The options' labels.
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// The sum of the options' costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The options' ids.
    pub fn ids(&self) -> &[OptionId] {
        &self.ids
    }
}

/// A lazy search for the exact covers of a [`Problem`] whose options are labelled by `O`.
///
/// A *state* is a node of the search tree: a set of options chosen and a set ruled out. In layers
/// it is a key, and in clause learning a decision or a conflict.
///
/// A solver shares its problem's data instead of borrowing it, so it may outlive the problem, and
/// the solvers of one problem share one set-up. Each builder but `limits` starts the search over.
#[must_use]
pub struct Solver<O, H = ()> {
    model: Arc<Model>,
    labels: Arc<Vec<O>>,
    hook: Option<LabelledHook<O, H>>,
    root: Part,
    /// What the root is the rest of, if that is known.
    rest_of: Option<Box<Begun>>,
    /// Whether it was given parts whose intersection no part can name.
    has_two_paths: bool,
    algorithm: Algorithm,
    threads: usize,
    state_limit: Option<u64>,
    meter: Meter,
    last_state: u64,
    status: Status,
    workers: Option<WorkerPool<LabelledHook<O, H>>>,
    layers: Option<Turns>,
    optimizer: Option<Optimizer<LabelledHook<O, H>>>,
    /// The count, if it is known and does not fit a `u128`.
    huge_count: Option<BigUint>,
    /// The first solution that was yielded.
    first: Option<Vec<OptionId>>,
}

impl<O: Clone + Send + Sync> Solver<O> {
    /// A solver for a problem or a reference to one, on one thread and with no limits.
    pub fn new<I>(problem: impl Borrow<Problem<I, O>>) -> Self {
        let problem = problem.borrow();
        Self::of(Arc::clone(&problem.model), Arc::clone(&problem.labels))
    }
}

impl<O: Clone + Send + Sync, H: Hook<O>> Solver<O, H> {
    fn of(model: Arc<Model>, labels: Arc<Vec<O>>) -> Self {
        Self {
            model,
            labels,
            hook: None,
            root: Part::default(),
            rest_of: None,
            has_two_paths: false,
            algorithm: Algorithm::Auto,
            threads: 1,
            state_limit: None,
            meter: Meter::new(Limits::none()),
            last_state: u64::MAX,
            status: Status::Searching,
            workers: None,
            layers: None,
            optimizer: None,
            huge_count: None,
            first: None,
        }
    }

    /// Sets the limits, as [`Solver::resume`] does.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.resume(limits);
        self
    }

    /// Searches on up to this many threads. With more than one, solutions come in no set order.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MAX_THREADS);
        self.restarted()
    }

    /// Sets the algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self.restarted()
    }

    /// Keeps to the solutions that hold all these options.
    ///
    /// An id that is not of this problem ends the search with [`Stop::Failed`], as it does in
    /// `exclude` and `part`.
    pub fn force(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.root.forced.extend(options);
        self.rest_of = None;
        self.restarted()
    }

    /// Keeps to the solutions that hold none of these options.
    pub fn exclude(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.root.excluded.extend(options);
        self.rest_of = None;
        self.restarted()
    }

    /// Keeps to the solutions of one part. Of parts that have a path, it takes only one.
    pub fn part(mut self, part: &Part) -> Self {
        self.has_two_paths |= !self.root.path.is_empty() && !part.path.is_empty();
        let rest_of = part.rest_of.clone().filter(|_| self.root.len() == 0);
        self.root.path.extend(&part.path);
        let solver = self.force(part.forced.iter().copied()).exclude(part.excluded.iter().copied());
        Self { rest_of, ..solver }
    }

    /// Sets the hook. While it rejects much or picks, the search takes one state at a time, which
    /// is several times slower.
    pub fn hook<G: Hook<O>>(self, hook: G) -> Solver<O, G> {
        let Self {
            model,
            labels,
            root,
            has_two_paths,
            algorithm,
            threads,
            state_limit,
            meter,
            last_state,
            ..
        } = self.restarted();
        let hook = Some(LabelledHook { labels: Arc::clone(&labels), hook });
        let mut solver = Solver::of(model, labels);
        (solver.hook, solver.root, solver.has_two_paths) = (hook, root, has_two_paths);
        (solver.algorithm, solver.threads) = (algorithm, threads);
        (solver.state_limit, solver.meter, solver.last_state) = (state_limit, meter, last_state);
        solver
    }

    /// Goes on after a stop, with a fresh allowance of time and states.
    pub fn resume(&mut self, limits: Limits) {
        self.state_limit = limits.state_limit();
        self.last_state =
            self.state_limit.map_or(u64::MAX, |states| self.stats().states.saturating_add(states));
        self.meter.renew(limits);
        self.status.resume();
    }

    /// Tells an exhausted search from a stopped one.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The work done so far, with an estimate of the share done.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// Searches for the first solution, unless one has been yielded; [`Solver::count_up_to`] tells
    /// whether it is the only one. If a count has passed solutions by and none was yielded, the
    /// search begins again.
    ///
    /// If the problem [has costs](Problem::set_cost), it searches for a cheapest solution instead,
    /// whatever has been yielded. Only that is [`Outcome::Optimal`], and a stop gives the best so far.
    pub fn solve(&mut self) -> Outcome<Solution<O>> {
        if !self.model.costs.is_empty() {
            return self.solve_for_cost();
        }
        if self.first.is_none() && !matches!(self.status, Status::Stopped(_)) {
            if self.solutions_found() > 0 {
                (self.workers, self.layers, self.status) = (None, None, Status::Searching);
                self.meter.abandon();
            }
            self.next();
        }
        match (&self.first, &self.status) {
            (Some(first), _) => Outcome::Found(self.labelled(first.clone())),
            (_, Status::Stopped(why)) => Outcome::Stopped { why: why.clone(), best: None },
            _ => Outcome::Unsolvable,
        }
    }

    fn solve_for_cost(&mut self) -> Outcome<Solution<O>> {
        let stop = std::iter::from_fn(|| self.next_cheaper().transpose()).find_map(Result::err);
        let best = self.optimizer.as_ref().and_then(|optimizer| optimizer.best.clone());
        match (stop, best.map(|ids| self.labelled(ids))) {
            (Some(why), best) => Outcome::Stopped { why, best },
            (None, best) => best.map_or(Outcome::Unsolvable, Outcome::Optimal),
        }
    }

    /// A solution that [costs](Problem::set_cost) less than all that this method has given, or
    /// `None` once it has proved that there is none. It is [`Solver::solve`], a step at a time.
    pub fn next_cheaper(&mut self) -> Result<Option<Solution<O>>, Stop> {
        if let Status::Stopped(stop) = &self.status
            && !self.optimizer.as_ref().is_some_and(|optimizer| optimizer.is_proved)
        {
            return Err(stop.clone());
        }
        let next = self.timed(Self::optimize);
        let next = next.inspect_err(|stop| self.status = Status::Stopped(stop.clone()))?;
        Ok(next.map(|ids| self.labelled(ids)))
    }

    fn optimize(&mut self, meter: &mut Meter) -> Result<Option<Vec<OptionId>>, Stop> {
        let (matrix, round) = (Arc::clone(self.start(meter)?.matrix()), self.round(Purpose::List));
        let new = || Optimizer::new(matrix, self.algorithm, self.root.clone(), self.hook.is_some());
        self.optimizer.get_or_insert_with(new).next(round, self.hook.as_ref(), meter)
    }

    /// A cost that no solution is below, as far as the search for a cheapest has proved.
    pub fn lower_bound(&self) -> u64 {
        self.optimizer.as_ref().map_or(0, |optimizer| optimizer.lower_bound)
    }

    /// Disjoint parts that hold every solution that is not among those [found](Solver::solutions_found).
    ///
    /// A stop is yielded after all that were found, so a listing loses none if it is taken then.
    /// Between them, the parts of a deep search name as many options as the square of its depth;
    /// to store them, take a [checkpoint](Solver::checkpoint).
    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        self.unfinished().flat_map(Part::unfolded)
    }

    /// The [remainder](Solver::remainder), in a size that is in step with the search's depth. For a
    /// shallow search they are the same. For a deep one, a part with a path stands for many, and
    /// [`Part::split_off`] takes them out.
    pub fn checkpoint(&self) -> Vec<Part> {
        const MAX_UNFOLDED_OPTIONS: usize = 1 << 12;
        let mut parts = Vec::new();
        for part in self.unfinished() {
            match part.unfolded_len() {
                0..=MAX_UNFOLDED_OPTIONS => parts.extend(part.unfolded()),
                _ => parts.push(part),
            }
        }
        if let [part] = &mut parts[..]
            && !part.path.is_empty()
        {
            part.rest_of = self.begun_for_layers();
        }
        parts
    }

    /// The part that this search is the rest of, if layers are the only hope of finishing it.
    fn begun_for_layers(&self) -> Option<Box<Begun>> {
        const HOPELESS_SHARE: f64 = 1e-9;
        let is_hopeless = self.stats().progress.is_none_or(|share| share < HOPELESS_SHARE);
        if !is_hopeless || self.layers.as_ref().is_some_and(Turns::is_given_up) {
            return None;
        }
        let unbegun = || Box::new(Begun { whole: self.root.clone(), met: 0 });
        let mut begun = self.rest_of.clone().or_else(|| self.root.path.is_empty().then(unbegun))?;
        begun.met = begun.met.checked_add(self.solutions_found().try_into().ok()?)?;
        Some(begun)
    }

    fn unfinished(&self) -> impl Iterator<Item = Part> {
        let unstarted = self.workers.is_none().then(|| self.root.clone());
        let parts =
            unstarted.into_iter().chain(self.workers.iter().flat_map(WorkerPool::remainder));
        parts.map(|mut part| {
            part.normalise();
            part
        })
    }

    /// The [remainder](Solver::remainder) as about `parts` disjoint parts of like size, the
    /// largest first. A small search gives fewer. The solver itself stays where it is.
    ///
    /// For a solver that has not started, the parts depend on the problem, the options forced and
    /// excluded, the hook and `parts`: not on the algorithm, the threads or the machine.
    pub fn split(&mut self, parts: usize) -> Result<Vec<Part>, Stop> {
        self.continue_split(&mut Split::default(), parts)
    }

    /// As [`Solver::split`], but after a stop `split` holds the work so far, for a solver with the
    /// same problem and settings to go on with.
    #[doc(hidden)]
    pub fn continue_split(&mut self, split: &mut Split, parts: usize) -> Result<Vec<Part>, Stop> {
        self.require_known(split.options())?;
        self.timed(|solver, meter| {
            let matrix = Arc::clone(solver.start(meter)?.matrix());
            // The fork gives its memory back when it is dropped.
            let meter = &mut meter.fork();
            let mut dfs = Dfs::new(&matrix, bits_or_cells(&matrix), meter)?;
            let mut hook = solver.hook.clone();
            let hook = hook.as_mut().map(|hook| hook as &mut dyn DynHook);
            if !split.has_begun() {
                *split =
                    Split::of(solver.unfinished().map(|part| PendingPart { part, share: 0.0 }));
            }
            split.grow(parts, &mut dfs, hook, meter)?;
            Ok(take(split).into_parts().map(|pending| pending.part).collect())
        })
    }

    fn require_known(&self, mut options: impl Iterator<Item = OptionId>) -> Result<(), Stop> {
        let unknown = options.find(|option| option.index() >= self.labels.len());
        unknown.map_or(Ok(()), |unknown| Err(Stop::failed(ModelError::UnknownOption(unknown))))
    }

    fn labelled(&self, mut ids: Vec<OptionId>) -> Solution<O> {
        ids.sort_unstable();
        let cost = ids.iter().filter_map(|id| self.model.costs.get(id.index())).sum();
        let options = ids.iter().map(|id| self.labels[id.index()].clone()).collect();
        Solution { ids, options, cost }
    }

    fn restarted(mut self) -> Self {
        if self.workers.take().is_some() || self.status != Status::Searching {
            self.meter.reset();
            self.last_state = self.state_limit.unwrap_or(u64::MAX);
            (self.status, self.first) = (Status::Searching, None);
            (self.layers, self.optimizer, self.huge_count) = (None, None, None);
        }
        self
    }

    fn timed<T>(&mut self, work: impl FnOnce(&mut Self, &mut Meter) -> T) -> T {
        let mut meter = std::mem::replace(&mut self.meter, Meter::new(Limits::none()));
        let result = meter.timed(|meter| work(self, meter));
        self.meter = meter;
        result
    }

    fn start(&mut self, meter: &mut Meter) -> Result<&mut WorkerPool<LabelledHook<O, H>>, Stop> {
        let workers = match self.workers.take() {
            Some(workers) => workers,
            None => {
                if self.has_two_paths {
                    return Err(Stop::failed("a solver takes only one part that has a path"));
                }
                self.require_known(self.root.options())?;
                self.require_known(self.rest_of.iter().flat_map(|begun| begun.whole.options()))?;
                WorkerPool::new(Matrix::of(&self.model, meter)?, self.algorithm, self.root.clone())
            }
        };
        Ok(self.workers.insert(workers))
    }

    fn round(&self, purpose: Purpose) -> Round {
        Round { purpose, threads: self.threads, last_state: self.last_state, end_at: u64::MAX }
    }

    /// Runs `advance` if the search is live, and notes how it ends.
    fn step<T>(
        &mut self,
        advance: impl FnOnce(&mut Self, &mut Meter) -> Result<Option<T>, Stop>,
    ) -> Option<Result<T, Stop>> {
        let mut status = take(&mut self.status);
        let item = status.step(|| self.timed(advance));
        self.status = status;
        item
    }
}

impl<O: Clone + Send + Sync, H: Hook<O>> Iterator for Solver<O, H> {
    type Item = Result<Solution<O>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.step(|solver, meter| {
            let round = solver.round(Purpose::List);
            solver.start(meter)?;
            let workers = solver.workers.as_mut().expect("the search has started");
            let solution = workers.next_solution(round, solver.hook.as_ref(), meter)?;
            if solution.is_none() {
                meter.advance(1.0);
            }
            Ok(solution)
        });
        Some(item?.map(|ids| {
            self.first.get_or_insert_with(|| ids.clone());
            self.labelled(ids)
        }))
    }
}

impl<O, H> fmt::Debug for Solver<O, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("algorithm", &self.algorithm)
            .field("threads", &self.threads)
            .field("status", &self.status)
            .finish_non_exhaustive()
    }
}
