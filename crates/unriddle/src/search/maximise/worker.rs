//! Depth-first branch and bound, on one thread.
//!
//! A *ceiling* is a value that no path through a move is above. A move is dropped if its ceiling
//! is no more than the best value so far. Ceilings come from the user's upper bound and from the
//! table, which holds for each state the most that its search has shown can still be gained.

use super::exhaustive::{Aim, Exhaustive};
use super::incumbent::{Incumbent, Job};
use crate::Stop;
use crate::run::Meter;
use crate::search::cost::{Cost, LOOSE_ROUNDING, TIGHT_ROUNDING, is_clearly_above};
use crate::search::expand::SuccessorOf;
use crate::search::gauges::report;
use crate::search::path_stack::PathStack;
use crate::search::problem::Problem;
use crate::search::store::{Registry, poll_at, reserve};

/// What the search has learnt below a state of its path. It is kept only with a table.
#[derive(Clone, Copy)]
pub struct Note<C> {
    /// No more than this can be gained from here; `None` if no goal can be reached.
    rest: Option<C>,
    /// A move was refused or given away, so `rest` holds for this path only.
    is_partial: bool,
    /// The state is in the table, and is searched again for the path that the table promises.
    is_revisit: bool,
}

impl<C> Default for Note<C> {
    #[inline(always)]
    fn default() -> Self {
        Self { rest: None, is_partial: false, is_revisit: false }
    }
}

impl<C: Cost> Note<C> {
    /// Takes account of a move that gains `gain`, after which at most `rest` is gained.
    #[inline(always)]
    fn add(&mut self, gain: C, rest: Option<C>) {
        let Some(rest) = rest else { return };
        let sum = gain.checked_add(rest);
        (self.rest, self.is_partial) = (self.rest.max(sum), self.is_partial | sum.is_none());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Count,
    Expand,
    Done,
}

type Stack<P> = PathStack<P, Note<<P as Problem>::Cost>>;

pub struct Worker<P: Problem> {
    stack: Stack<P>,
    exhaustive: Exhaustive,
    /// With an upper bound: its value after each pending move.
    bounds: Vec<P::Cost>,
    /// The moves of one state while they are sorted: each with its ceiling and its bound.
    ranked: Vec<(P::Cost, P::Cost, SuccessorOf<P>)>,
    /// By canonical state and, under a horizon, by depth.
    table: Registry<(P::State, u32), Option<P::Cost>>,
    stage: Stage,
    best: Option<P::Cost>,
    /// If not 0, this many states of the path are a better solution that has not been copied yet.
    unsaved: usize,
    /// The bytes of its storage, while the solver's meter holds them.
    pub held: usize,
}

impl<P: Problem> Worker<P> {
    pub fn new() -> Self {
        Self {
            stack: PathStack::new(),
            exhaustive: Exhaustive::default(),
            bounds: Vec::new(),
            ranked: Vec::new(),
            table: Registry::new(),
            stage: Stage::Done,
            best: None,
            unsaved: 0,
            held: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.stage == Stage::Done && self.stack.pending.is_empty() && self.unsaved == 0
    }

    pub fn pending(&self) -> usize {
        self.stack.pending.len()
    }

    /// Searches until no work is left, the round is over, or there is a better path to pause at.
    /// `IS_PLAIN` compiles it for a search with no bound and no table.
    pub fn run<B, const IS_PLAIN: bool>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<(), Stop>
    where
        B: Fn(&P::State) -> P::Cost,
    {
        self.best = self.best.max(job.shared.value());
        let searched = self.search::<B, IS_PLAIN>(job, meter);
        self.save(job).and(searched)
    }

    #[inline(never)]
    fn search<B, const IS_PLAIN: bool>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<(), Stop>
    where
        B: Fn(&P::State) -> P::Cost,
    {
        let (problem, horizon) = (job.problem, job.horizon.unwrap_or(usize::MAX));
        let mut has_worked = false;
        loop {
            while self.stage == Stage::Done {
                if !self.take_next::<B, IS_PLAIN>(job, meter)? {
                    return Ok(());
                }
            }
            if self.stage == Stage::Count {
                if meter.credit() == 0 {
                    self.exchange(job, meter);
                    if std::mem::replace(&mut has_worked, true) && job.shared.is_round_over() {
                        return Ok(());
                    }
                }
                meter.tick()?;
                self.stage = Stage::Expand;
                let frame = self.stack.last();
                let is_goal = problem.is_goal(&frame.state);
                if !IS_PLAIN && is_goal {
                    frame.note.rest = Some(P::Cost::ZERO);
                }
                if is_goal & (Some(frame.total) > self.best) {
                    (self.best, self.unsaved) = (Some(frame.total), self.stack.path.len());
                    if job.pauses {
                        job.shared.set_quorum(0);
                        return Ok(());
                    }
                }
            }
            if IS_PLAIN && Exhaustive::suits(problem) {
                let (aim, is_over) =
                    (Aim { best: self.best, horizon, unsaved: self.unsaved }, || {
                        job.shared.is_round_over()
                    });
                let (is_expanded, result) =
                    self.exhaustive.run((problem, aim), &mut self.stack, meter, is_over);
                self.stage = if is_expanded { Stage::Done } else { Stage::Expand };
                self.exchange(job, meter);
                if result.is_err() || is_over() {
                    return result;
                }
            } else if self.stack.path.len() <= horizon {
                let first = self.stack.expand::<true>(problem, meter)?;
                if !IS_PLAIN {
                    self.rank(job, first, meter)?;
                }
            }
            self.stage = Stage::Done;
        }
    }

    /// Takes the next pending move or start, unless it can be dropped. It says whether there was one.
    #[inline(always)]
    fn take_next<B, const IS_PLAIN: bool>(
        &mut self,
        job: &Job<P, B>,
        meter: &mut Meter,
    ) -> Result<bool, Stop>
    where
        B: Fn(&P::State) -> P::Cost,
    {
        let (problem, keeps_table) = (job.problem, !IS_PLAIN && job.keeps_table);
        let depth = self.stack.pending.last().map_or(0, |next| next.parent as usize + 1);
        if depth < self.unsaved {
            self.save(job)?;
        }
        if keeps_table {
            self.learn(job, depth, meter)?;
        }
        self.stack.truncate(problem, depth, meter);
        self.stack.reserve(meter)?;
        let Some(next) = self.stack.pending.last() else { return self.take_start(job, meter) };
        let slot = self.stack.admit(problem.path_check(), &next.state);
        let Some(total) = self.stack.path[depth - 1]
            .total
            .checked_add(next.cost)
            .or(slot.is_none().then_some(next.cost))
        else {
            return Err(Stop::Overflow);
        };
        let bound = if IS_PLAIN { None } else { self.bounds.pop() };
        let Some(next) = self.stack.pending.pop() else { return Ok(false) };
        let Some(slot) = slot else {
            self.stack.last().note.is_partial = true;
            Stack::discard(problem, next, meter);
            return Ok(true);
        };
        let mut dropped_rest =
            bound.filter(|&bound| self.is_hopeless(total, bound, false)).map(Some);
        let mut is_revisit = false;
        if keeps_table && dropped_rest.is_none() {
            let known = self.look_up(job, &next.state, depth);
            dropped_rest =
                known.filter(|rest| rest.is_none_or(|rest| self.is_hopeless(total, rest, true)));
            is_revisit = known.is_some();
        }
        if let Some(rest) = dropped_rest {
            self.stack.last().note.add(next.cost, rest);
            Stack::discard(problem, next, meter);
            return Ok(true);
        }
        self.stack.enter(next, total, slot);
        (self.stack.last().note.is_revisit, self.stage) = (is_revisit, Stage::Count);
        Ok(true)
    }

    #[inline(never)]
    fn take_start<B>(&mut self, job: &Job<P, B>, meter: &mut Meter) -> Result<bool, Stop> {
        let mut starts = job.shared.starts();
        let Some(start) = starts.last() else { return Ok(false) };
        self.stack.begin(job.problem, start, meter)?;
        self.stack.last().note.is_revisit = job.keeps_table;
        starts.pop();
        self.stage = Stage::Count;
        Ok(true)
    }

    /// Whether a path worth `total`, which gains at most `rest` more, cannot be the best. What was
    /// learnt was added up in another order, and a rounding must not make every tie look better.
    #[inline(always)]
    fn is_hopeless(&self, total: P::Cost, rest: P::Cost, is_learnt: bool) -> bool {
        self.best.zip(total.checked_add(rest)).is_some_and(|(best, ceiling)| {
            ceiling <= best
                || is_learnt
                    && P::Cost::IS_ROUNDED
                    && !is_clearly_above(ceiling, best, TIGHT_ROUNDING)
        })
    }

    #[inline(always)]
    fn key<B>(job: &Job<P, B>, state: &P::State, depth: usize) -> (P::State, u32) {
        (job.problem.canonical(state.clone()), if job.horizon.is_some() { depth as u32 } else { 0 })
    }

    #[inline]
    fn look_up<B>(
        &self,
        job: &Job<P, B>,
        state: &P::State,
        depth: usize,
    ) -> Option<Option<P::Cost>> {
        self.table.find(&Self::key(job, state, depth)).map(|id| *self.table.value(id))
    }

    /// Shortens the path to `length`, and enters the states that are left in the table.
    #[inline]
    fn learn<B>(&mut self, job: &Job<P, B>, length: usize, meter: &mut Meter) -> Result<(), Stop> {
        for depth in (length..self.stack.path.len()).rev() {
            let frame = &self.stack.path[depth];
            let (gain, note) = (frame.cost, frame.note);
            if !note.is_partial {
                let key = Self::key(job, &frame.state, depth);
                let owned_bytes = job.problem.owned_bytes(&key.0);
                let (id, _) = self.table.insert((key, note.rest), owned_bytes, meter)?;
                *self.table.value_mut(id) = note.rest.min(*self.table.value(id));
            }
            self.stack.truncate(job.problem, depth, meter);
            if let Some(parent) = self.stack.path.last_mut() {
                parent.note.add(gain, note.rest);
                parent.note.is_partial |= note.is_partial;
            }
            poll_at(depth - length, meter)?;
        }
        Ok(())
    }

    /// Drops the hopeless moves from `first` on, and puts those of highest ceiling on top.
    #[inline(always)]
    fn rank<B>(&mut self, job: &Job<P, B>, first: usize, meter: &mut Meter) -> Result<(), Stop>
    where
        B: Fn(&P::State) -> P::Cost,
    {
        let (depth, count) = (self.stack.path.len(), self.stack.pending.len() - first);
        let (so_far, is_revisit) = (self.stack.last().total, self.stack.last().note.is_revisit);
        if job.bound.is_none() && !is_revisit {
            return Ok(());
        }
        if let Err(stop) =
            reserve(&mut self.ranked, count, meter).and(reserve(&mut self.bounds, count, meter))
        {
            self.stack
                .pending
                .drain(first..)
                .for_each(|next| Stack::discard(job.problem, next, meter));
            return Err(stop);
        }
        for _ in 0..count {
            let Some(next) = self.stack.pending.pop() else { break };
            let bound = job.bound.map_or(P::Cost::MAX, |bound| bound(&next.state));
            let total = so_far.checked_add(next.cost);
            if job.bound.is_some()
                && total.is_some_and(|total| self.is_hopeless(total, bound, false))
            {
                self.stack.last().note.add(next.cost, Some(bound));
                Stack::discard(job.problem, next, meter);
                continue;
            }
            // Without the table's order, a revisit could climb through every value on the way.
            let known =
                if is_revisit { self.look_up(job, &next.state, depth).flatten() } else { None };
            let ceiling = total
                .and_then(|total| total.checked_add(known.map_or(bound, |known| known.min(bound))));
            self.ranked.push((ceiling.unwrap_or(P::Cost::MAX), bound, next));
        }
        // They were popped, so among equals the one that was given first ends on top.
        self.ranked.sort_by_key(|&(ceiling, ..)| ceiling);
        for (_, bound, next) in self.ranked.drain(..) {
            self.bounds.extend(job.bound.map(|_| bound));
            self.stack.pending.push(next);
        }
        Ok(())
    }

    /// Copies a better solution out of the path. That waits until the path leaves it, as a longer
    /// one often follows at once.
    #[cold]
    fn save<B: Fn(&P::State) -> P::Cost>(&mut self, job: &Job<P, B>) -> Result<(), Stop> {
        if self.unsaved > 0 {
            let path = self.stack.solution(self.unsaved)?;
            let refutes_bound = job.bound.is_some_and(|bound| {
                let frames = self.stack.path[..self.unsaved].iter();
                let mut ceilings =
                    frames.filter_map(|frame| frame.total.checked_add(bound(&frame.state)));
                ceilings.any(|ceiling| is_clearly_above(path.cost(), ceiling, LOOSE_ROUNDING))
            });
            job.shared.offer(Incumbent { path, refutes_bound });
            self.unsaved = 0;
        }
        Ok(())
    }

    /// Learns the other threads' best value, and shows an observer where the search is.
    #[cold]
    fn exchange<B>(&mut self, job: &Job<P, B>, meter: &Meter) {
        self.best = self.best.max(job.shared.value());
        if meter.is_observed() {
            report(meter, Some(self.stack.path.len() - 1), None, self.stack.pending.len());
            if let Some(best) = self.best.and_then(Cost::as_gauge) {
                meter.gauge("best", best);
            }
        }
    }

    /// Takes every second pending move of a busy worker, from the one nearest the start.
    pub fn take_half(
        &mut self,
        problem: &P,
        donor: &mut Self,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let count = donor.pending().div_ceil(2);
        reserve(&mut self.bounds, count, meter)?;
        self.stack.copy_path(problem, &donor.stack, count, meter)?;
        self.exhaustive = donor.exhaustive;
        let frames = self.stack.path.iter_mut().chain(&mut donor.stack.path);
        frames.for_each(|frame| frame.note.is_partial = true);
        move_alternate(&mut donor.stack.pending, &mut self.stack.pending);
        move_alternate(&mut donor.bounds, &mut self.bounds);
        Ok(())
    }
}

/// Moves the first element, the third, and so on.
fn move_alternate<T>(from: &mut Vec<T>, to: &mut Vec<T>) {
    let mut turns = [true, false].into_iter().cycle();
    to.extend(from.extract_if(.., |_| turns.next() == Some(true)));
}
