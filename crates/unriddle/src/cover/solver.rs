//! The public face of a search.

use std::borrow::Borrow;
use std::fmt;
use std::mem::take;
use std::sync::Arc;

use super::dfs::{Dfs, Purpose};
use super::hook::{DynHook, LabelledHook};
use super::matrix::Matrix;
use super::part::PendingPart;
use super::pool::{Round, WorkerPool};
use super::problem::Model;
use super::split::split;
use super::{Hook, ModelError, OptionId, Part, Problem};
use crate::run::{MAX_THREADS, Meter};
use crate::{Limits, Outcome, Stats, Status, Stop};

/// How a search keeps track of the options that are left. All give the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever suits the problem. A count that starts with cells finishes small subtrees with
    /// bits.
    #[default]
    Auto,
    /// Bitsets of options, for dense problems. They take up to items × options / 8 bytes.
    Bits,
    /// Dancing cells, for large sparse problems. They take memory in step with the problem's size.
    Cells,
}

/// The options of one exact cover, in the order in which they were added to the problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<O> {
    ids: Vec<OptionId>,
    options: Vec<O>,
}

impl<O> Solution<O> {
    /// The options' labels.
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// The options' ids.
    pub fn ids(&self) -> &[OptionId] {
        &self.ids
    }
}

/// A lazy search for the exact covers of a [`Problem`] whose options are labelled by `O`.
///
/// A *state* is a node of the search tree: a set of options chosen and a set ruled out.
///
/// A solver shares its problem's data instead of borrowing it, so it may outlive the problem, and
/// the solvers of one problem share one set-up. Each builder but `limits` starts the search over.
#[must_use]
pub struct Solver<O, H = ()> {
    model: Arc<Model>,
    labels: Arc<Vec<O>>,
    hook: Option<LabelledHook<O, H>>,
    root: Part,
    algorithm: Algorithm,
    threads: usize,
    state_limit: Option<u64>,
    meter: Meter,
    last_state: u64,
    status: Status,
    workers: Option<WorkerPool<LabelledHook<O, H>>>,
    /// The first solution that was yielded.
    first: Option<Vec<OptionId>>,
}

impl<O: Clone + Send + Sync> Solver<O> {
    /// A solver for a problem or a reference to one, on one thread and with no limits.
    pub fn new<I>(problem: impl Borrow<Problem<I, O>>) -> Self {
        let problem = problem.borrow();
        Self {
            model: Arc::clone(&problem.model),
            labels: Arc::clone(&problem.labels),
            hook: None,
            root: Part::default(),
            algorithm: Algorithm::Auto,
            threads: 1,
            state_limit: None,
            meter: Meter::new(Limits::none()),
            last_state: u64::MAX,
            status: Status::Searching,
            workers: None,
            first: None,
        }
    }
}

impl<O: Clone + Send + Sync, H: Hook<O>> Solver<O, H> {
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
        self.restarted()
    }

    /// Keeps to the solutions that hold none of these options.
    pub fn exclude(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.root.excluded.extend(options);
        self.restarted()
    }

    /// Keeps to the solutions of one part.
    pub fn part(self, part: &Part) -> Self {
        self.force(part.forced.iter().copied()).exclude(part.excluded.iter().copied())
    }

    /// Sets the hook. A search with a hook takes one state at a time, which is several times slower.
    pub fn hook<G: Hook<O>>(self, hook: G) -> Solver<O, G> {
        let Self {
            model, labels, root, algorithm, threads, state_limit, meter, last_state, ..
        } = self.restarted();
        let hook = Some(LabelledHook { labels: Arc::clone(&labels), hook });
        let (status, workers, first) = (Status::Searching, None, None);
        Solver {
            model,
            labels,
            hook,
            root,
            algorithm,
            threads,
            state_limit,
            meter,
            last_state,
            status,
            workers,
            first,
        }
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

    /// Searches for the first solution, unless one has been yielded. Covers have no cost, so it is
    /// never [`Outcome::Optimal`]; [`Solver::count_up_to`] tells whether it is the only one.
    ///
    /// If a count has passed solutions by and none was yielded, the search begins again.
    pub fn solve(&mut self) -> Outcome<Solution<O>> {
        if self.first.is_none() && !matches!(self.status, Status::Stopped(_)) {
            if self.solutions_found() > 0 {
                (self.workers, self.status) = (None, Status::Searching);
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

    /// The number of all solutions, those already yielded or counted included. It builds none.
    ///
    /// After a stop, [`Solver::solutions_found`] is a lower bound, and the count can be resumed.
    pub fn count_solutions(&mut self) -> Result<u128, Stop> {
        self.count_up_to(u128::MAX)
    }

    /// As [`Solver::count_solutions`], but returns `most` as soon as there are that many.
    pub fn count_up_to(&mut self, most: u128) -> Result<u128, Stop> {
        if self.solutions_found() < most {
            self.step(Purpose::Count(most));
        }
        match &self.status {
            Status::Stopped(stop) if self.solutions_found() < most => Err(stop.clone()),
            _ => Ok(self.solutions_found().min(most)),
        }
    }

    /// The number of solutions met so far. Some of them may be yet to be yielded.
    pub fn solutions_found(&self) -> u128 {
        self.workers.as_ref().map_or(0, |workers| workers.shared.found)
    }

    /// Disjoint parts that hold every solution that is not among those [found](Solver::solutions_found).
    ///
    /// A stop is yielded after all that were found, so a listing loses none if it is taken then.
    pub fn remainder(&self) -> impl Iterator<Item = Part> {
        let unstarted = self.workers.is_none().then(|| self.root.clone());
        unstarted.into_iter().chain(self.workers.iter().flat_map(WorkerPool::remainder)).map(
            |mut part| {
                part.normalise();
                part
            },
        )
    }

    /// The [remainder](Solver::remainder) as about `parts` disjoint parts of like size, the
    /// largest first. A small search gives fewer. The solver itself stays where it is.
    ///
    /// For a solver that has not started, the parts depend on the problem, the options forced and
    /// excluded, the hook and `parts`: not on the algorithm, the threads or the machine.
    pub fn split(&mut self, parts: usize) -> Result<Vec<Part>, Stop> {
        self.timed(|solver, meter| {
            let matrix = Arc::clone(solver.start(meter)?.matrix());
            // The fork gives its memory back when it is dropped.
            let meter = &mut meter.fork();
            let mut dfs = Dfs::new(&matrix, Algorithm::Auto, meter)?;
            let mut hook = solver.hook.clone();
            let hook = hook.as_mut().map(|hook| hook as &mut dyn DynHook);
            let pending = solver.remainder().map(|part| PendingPart { part, share: 0.0 });
            let pending = split(pending, parts, &mut dfs, hook, meter)?;
            Ok(pending.into_iter().map(|pending| pending.part).collect())
        })
    }

    fn labelled(&self, ids: Vec<OptionId>) -> Solution<O> {
        let options = ids.iter().map(|id| self.labels[id.index()].clone()).collect();
        Solution { ids, options }
    }

    fn restarted(mut self) -> Self {
        if self.workers.take().is_some() || self.status != Status::Searching {
            self.meter.reset();
            self.last_state = self.state_limit.unwrap_or(u64::MAX);
            (self.status, self.first) = (Status::Searching, None);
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
                let mut named = self.root.forced.iter().chain(&self.root.excluded);
                if let Some(&unknown) = named.find(|option| option.index() >= self.labels.len()) {
                    return Err(Stop::failed(ModelError::UnknownOption(unknown)));
                }
                WorkerPool::new(Matrix::of(&self.model, meter)?, self.algorithm, self.root.clone())
            }
        };
        Ok(self.workers.insert(workers))
    }

    /// The next solution to list, or an empty one when a count has reached its bound.
    fn step(&mut self, purpose: Purpose) -> Option<Result<Vec<OptionId>, Stop>> {
        let mut status = take(&mut self.status);
        let item = status.step(|| self.timed(|solver, meter| solver.advance(purpose, meter)));
        self.status = status;
        item
    }

    fn advance(
        &mut self,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Option<Vec<OptionId>>, Stop> {
        self.start(meter)?;
        let round = Round { purpose, threads: self.threads, last_state: self.last_state };
        let workers = self.workers.as_mut().expect("the search has started");
        loop {
            if let Purpose::Count(most) = purpose {
                workers.shared.listed.clear();
                if workers.shared.found >= most {
                    return Ok(Some(Vec::new()));
                }
            }
            if let Some(solution) = workers.shared.listed.pop_front() {
                return Ok(Some(solution));
            }
            let stop = workers.shared.stop.take();
            if workers.is_finished() {
                meter.advance(1.0);
                return Ok(None);
            }
            match stop {
                Some(stop) => return Err(stop),
                None => workers.run(round, self.hook.as_ref(), meter),
            }
        }
    }
}

impl<O: Clone + Send + Sync, H: Hook<O>> Iterator for Solver<O, H> {
    type Item = Result<Solution<O>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.step(Purpose::List)?.map(|mut ids| {
            ids.sort_unstable();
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
