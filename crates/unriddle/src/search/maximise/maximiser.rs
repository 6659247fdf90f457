//! The iterator over ever better paths.

use std::fmt;

use super::beam::Beam;
use super::incumbent::{Job, Shared};
use super::rounds::{Round, Run, round};
use super::worker::Worker;
use crate::run::{MAX_THREADS, Meter};
use crate::search::expand::StartCursor;
use crate::search::problem::Problem;
use crate::search::solution::Solution;
use crate::search::store::push;
use crate::{Limits, Outcome, Stats, Status, Stop};

type RunBeam<P, B> = fn(&mut Beam<P>, &Job<P, B>, &mut Meter) -> Result<bool, Stop>;

/// The pointers keep a program from compiling the algorithms that it does not name.
enum Algorithm<P: Problem, B> {
    DepthFirst(Run<P, B>),
    Beam(usize, RunBeam<P, B>),
}

/// A search for the path of highest value: an iterator that yields ever better paths to a goal.
///
/// It reads a move's cost as what the move *gains*, which may be negative, and a path's
/// [`cost`](Solution::cost) is its value. A path may end at any goal, and may go on through one.
/// It repeats no state, unless the problem's [`path_check`](Problem::path_check) allows that.
/// The problem's heuristic is not used. A value that does not fit its type is [`Stop::Overflow`].
///
/// ```
/// use unriddle::Outcome;
/// use unriddle::search::{Maximiser, from_fn};
///
/// // A knapsack. A state is the next item, and the room that is left.
/// let items = [(5, 10), (4, 40), (6, 30), (3, 50)];
/// let knapsack = from_fn(
///     (0, 10),
///     |&(item, room), next| {
///         let Some(&(weight, value)) = items.get(item) else { return };
///         if weight <= room {
///             next.push("take", (item + 1, room - weight), value);
///         }
///         next.push("leave", (item + 1, room), 0);
///     },
///     |&(item, _)| item == items.len(),
/// );
/// let all_the_rest = |&(item, _): &(usize, u32)| items[item..].iter().map(|item| item.1).sum();
/// let Outcome::Optimal(best) = Maximiser::branch_and_bound(knapsack, all_the_rest).solve() else {
///     panic!("no limit was set");
/// };
/// assert_eq!((best.cost(), best.moves()), (90, &["leave", "take", "leave", "take"][..]));
/// ```
///
/// Each builder but `limits` starts the search over. It counts as a state each one that it enters.
#[must_use]
pub struct Maximiser<P: Problem, B = fn(&<P as Problem>::State) -> <P as Problem>::Cost> {
    problem: P,
    bound: Option<B>,
    algorithm: Algorithm<P, B>,
    horizon: Option<usize>,
    keeps_table: bool,
    threads: Option<(usize, Round<P, B>)>,
    meter: Meter,
    status: Status,
    starts: StartCursor,
    shared: Shared<P>,
    workers: Vec<Worker<P>>,
    beam: Option<Beam<P>>,
    /// The value of the path that was yielded last.
    yielded: Option<P::Cost>,
}

impl<P: Problem> Maximiser<P> {
    /// Tries every path, depth first. With a [`table`](Self::table), it is dynamic programming.
    ///
    /// It is quickest where no path can come back to a state. For a longest path among up to 64
    /// places, a state that holds the set of visited places as bits is about twice as quick.
    pub fn exhaustive(problem: P) -> Self {
        Self::new(problem, None, Algorithm::DepthFirst(Worker::run::<_, true>))
    }
}

impl<P: Problem, B: Fn(&P::State) -> P::Cost> Maximiser<P, B> {
    /// Depth-first branch and bound. `upper_bound` gives the most that can *still* be gained from
    /// a state, so 0 where a path must end. The most promising move is tried first.
    ///
    /// The last path is optimal if the bound is never too low. If it is too low at a state of that
    /// path itself, [`solve`](Self::solve) gives only [`Outcome::Found`].
    pub fn branch_and_bound(problem: P, upper_bound: B) -> Self {
        Self::new(problem, Some(upper_bound), Algorithm::DepthFirst(Worker::run::<_, false>))
    }

    /// Beam search, which keeps of each layer the `width` states of highest value plus `promise`,
    /// a guess of what can still be gained. It runs up to the [`horizon`](Self::horizon), or until
    /// no move is left. It proves nothing, so the iterator ends with [`Stop::Incomplete`], and
    /// [`solve`](Self::solve) gives [`Outcome::Found`].
    pub fn beam(problem: P, width: usize, promise: B) -> Self {
        Self::new(problem, Some(promise), Algorithm::Beam(width, Beam::run))
    }

    fn new(problem: P, bound: Option<B>, algorithm: Algorithm<P, B>) -> Self {
        Self {
            problem,
            bound,
            algorithm,
            horizon: None,
            keeps_table: false,
            threads: None,
            meter: Meter::new(Limits::none()),
            status: Status::Searching,
            starts: StartCursor::default(),
            shared: Shared::new(),
            workers: Vec::new(),
            beam: None,
            yielded: None,
        }
    }

    /// Sets the limits, as [`resume`](Self::resume) does.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.resume(limits);
        self
    }

    /// Allows only paths of at most `moves` moves. That is part of the question: the outcome speaks
    /// of such paths only.
    pub fn horizon(mut self, moves: usize) -> Self {
        self.horizon = Some(moves);
        self.reset()
    }

    /// Remembers for each state, by its [canonical form](Problem::canonical), how much can be gained
    /// from it. That pays where many paths lead to one state, and never changes the best value.
    ///
    /// It remembers no state from which the search ran into its own path, so it does not help with
    /// cycles. Each thread has a table of its own, and a beam needs none.
    pub fn table(mut self) -> Self {
        if let Algorithm::DepthFirst(run) = &mut self.algorithm {
            *run = Worker::run::<_, false>;
        }
        self.keeps_table = true;
        self.reset()
    }

    /// Searches on up to this many threads. The best value is that of one thread, but the paths
    /// may differ. A beam uses one thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        P: Problem<State: Send, Move: Send> + Sync,
        B: Sync,
    {
        self.threads = (threads > 1).then_some((threads.min(MAX_THREADS), round));
        self.reset()
    }

    /// Lets the search go on after a stop, with new limits whose time and states count from now.
    pub fn resume(&mut self, limits: Limits) {
        self.meter.renew(limits);
        self.status.resume();
    }

    /// Whether the search is live, exhausted or stopped.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Searches to the end, and gives the best path with what is proved of it. After a stop, the
    /// outcome has the best path so far.
    pub fn solve(&mut self) -> Outcome<Solution<P::State, P::Move, P::Cost>> {
        let mut status = std::mem::take(&mut self.status);
        status.step(|| self.advance(false).map(|()| None::<()>));
        self.status = status;
        let best = self.shared.best();
        let is_proved = best.as_ref().is_some_and(|best| !best.refutes_bound);
        let best = best.as_ref().map(|best| best.path.clone());
        self.yielded = best.as_ref().map(Solution::cost);
        match (&self.status, best) {
            (Status::Stopped(Stop::Incomplete), Some(best)) => Outcome::Found(best),
            (Status::Stopped(why), best) => Outcome::Stopped { why: why.clone(), best },
            (_, Some(best)) if is_proved => Outcome::Optimal(best),
            (_, Some(best)) => Outcome::Found(best),
            (_, None) => Outcome::Unsolvable,
        }
    }

    /// Searches to the end or, if it `pauses`, to a path that is better than the one yielded last.
    fn advance(&mut self, pauses: bool) -> Result<(), Stop> {
        let (problem, shared) = (&self.problem, &self.shared);
        let (horizon, keeps_table) = (self.horizon, self.keeps_table);
        let job = Job { problem, bound: self.bound.as_ref(), horizon, keeps_table, pauses, shared };
        self.meter.timed(|meter| {
            if !self.starts.is_done {
                let mut starts = shared.starts();
                self.starts.run(problem, meter, |start, meter| push(&mut starts, start, meter))?;
                starts.reverse();
            }
            while !(pauses && shared.value() > self.yielded) {
                let is_live = match self.algorithm {
                    Algorithm::Beam(width, run) => {
                        run(self.beam.get_or_insert_with(|| Beam::new(width)), &job, meter)?
                    }
                    Algorithm::DepthFirst(run) => {
                        self.workers
                            .resize_with(self.threads.map_or(1, |(count, _)| count), Worker::new);
                        shared.set_quorum(1);
                        match self.threads {
                            Some((_, round)) => round(&mut self.workers, run, &job, meter)?,
                            None => run(&mut self.workers[0], &job, meter)?,
                        }
                        !(self.workers.iter().all(Worker::is_idle) && shared.starts().is_empty())
                    }
                };
                if !is_live {
                    return if self.beam.is_some() { Err(Stop::Incomplete) } else { Ok(()) };
                }
            }
            Ok(())
        })
    }

    fn reset(self) -> Self {
        let Self { problem, bound, algorithm, horizon, keeps_table, threads, mut meter, .. } = self;
        meter.reset();
        Self { horizon, keeps_table, threads, meter, ..Self::new(problem, bound, algorithm) }
    }
}

impl<P: Problem, B: Fn(&P::State) -> P::Cost> Iterator for Maximiser<P, B> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut status = std::mem::take(&mut self.status);
        let item = status.step(|| {
            let advanced = self.advance(true);
            // A stop that comes with a better path is met again on the next call.
            let best = self.shared.best();
            let Some(best) = best.as_ref().filter(|best| Some(best.path.cost()) > self.yielded)
            else {
                return advanced.map(|()| None);
            };
            self.yielded = Some(best.path.cost());
            Ok(Some(best.path.clone()))
        });
        self.status = status;
        item
    }
}

impl<P: Problem, B> fmt::Debug for Maximiser<P, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Maximiser");
        fields
            .field("status", &self.status)
            .field("stats", &self.meter.stats())
            .finish_non_exhaustive()
    }
}
