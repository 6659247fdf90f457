//! Dijkstra, A*, weighted A* and greedy best-first: one search, with four orders of the frontier.

use std::hint::cold_path;
use std::mem::{needs_drop, take};

use super::interface::{Engine, Progress};
use super::tree::Tree;
use crate::Stop;
use crate::run::Meter;
use crate::search::ability::{Ability, is_dense};
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, LOOSE_ROUNDING, is_clearly_above, saturating_add, sum_at_least};
use crate::search::expand::{StartCursor, SuccessorOf, each_move, estimate, expand};
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::SolutionOf;
use crate::search::store::{Arena, NO_ID, Paged, Queue};

/// Which state of the frontier is taken next.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Dijkstra,
    AStar,
    Weighted(f64),
    Greedy,
}

/// What the search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Goals,
    /// It treats each state as a goal.
    States,
    /// It records the moves that are no dearer than the best so far, and ends at the bound on cost.
    CheapestPaths,
}

/// A move that reached a state at this cost. `from` is [`NO_ID`] for a start.
#[derive(Clone, Copy)]
pub struct Arrival<C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
}

/// What is still to be done for the state that was taken from the frontier.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Count,
    /// The search stands at this state, which is a goal.
    PassGoal,
    Expand,
    Done,
}

pub struct BestFirst<P: Problem, A: Ability<P>> {
    pub order: Order,
    pub purpose: Purpose,
    pub tree: Tree<P, A>,
    frontier: Queue<P::Cost>,
    successors: Vec<SuccessorOf<P>>,
    /// Kept only under a bound on depth.
    depths: Paged<u32>,
    /// The goals that have been passed. A goal may be reopened, but is yielded once.
    pub goals: Paged<bool>,
    /// Kept only for [`Purpose::CheapestPaths`].
    pub arrivals: Arena<Arrival<P::Cost>>,
    starts: StartCursor,
    /// Whether a closed state may have got a cheaper path.
    has_reopened: bool,
    /// The state that was taken last. Expanding it twice does no harm.
    pub current: u32,
    stage: Stage,
}

impl<P: Problem, A: Ability<P>> BestFirst<P, A> {
    pub fn new(order: Order, purpose: Purpose) -> Self {
        Self {
            order,
            purpose,
            tree: Tree::new(),
            frontier: Queue::new(),
            successors: Vec::new(),
            depths: Paged::new(0),
            goals: Paged::new(false),
            arrivals: Arena::new(),
            starts: StartCursor::default(),
            has_reopened: is_dense::<P, A>() && order != Order::Dijkstra,
            current: NO_ID,
            stage: Stage::Done,
        }
    }

    #[inline(never)]
    fn take_starts(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut starts = self.starts;
        let taken = starts.run(problem, meter, |start, meter| {
            let path = (NO_ID, Some(P::Cost::ZERO), 0);
            self.relax_slowly(problem, problem.canonical(start), path, bounds, meter)
        });
        self.starts = starts;
        taken
    }

    /// The main loop. `successors` is empty between two states.
    #[inline(always)]
    fn search(
        &mut self,
        problem: &P,
        successors: &mut Vec<SuccessorOf<P>>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let is_plain = self.purpose != Purpose::CheapestPaths
            && matches!(self.order, Order::Dijkstra | Order::AStar)
            && (bounds.max_cost, bounds.max_depth) == (None, None);
        loop {
            if self.stage == Stage::Done {
                let id = if is_dense::<P, A>() {
                    self.frontier.pop_ahead()
                } else {
                    self.frontier.pop()
                };
                let Some(id) = id else { return Ok(false) };
                // The entry for a dearer path stays behind, and finds its state closed.
                if !self.tree.close(id) {
                    cold_path();
                    continue;
                }
                (self.current, self.stage) = (id, Stage::Count);
            }
            let id = self.current;
            let (state, cost) = (self.tree.state(problem, id), self.tree.cost(id));
            if self.stage == Stage::Count {
                if self.purpose == Purpose::CheapestPaths && self.is_beyond(problem, bounds) {
                    return Ok(false);
                }
                meter.tick_reporting(|meter| self.report(problem, meter))?;
                if self.purpose == Purpose::States {
                    self.stage = Stage::Expand;
                    return Ok(true);
                }
                if problem.is_goal(&state) && !self.goals.get(id) {
                    self.stage = Stage::PassGoal;
                    return Ok(true);
                }
                self.stage = Stage::Expand;
            }
            if is_dense::<P, A>() && is_plain {
                let state = state.into_owned();
                self.expand_densely(problem, &state, cost, bounds, meter)?;
            } else if is_plain && !needs_drop::<P::State>() && self.tree.is_small() {
                let state = state.into_owned();
                each_move(
                    problem,
                    &state,
                    #[inline(always)]
                    |_, next, step| {
                        self.tree.reserve(1, meter)?;
                        let path = (id, cost.checked_add(step), 0);
                        self.relax(problem, problem.canonical(next), path, true, bounds, meter)
                    },
                )?;
            } else {
                expand(problem, &state, id, successors, meter)?;
                let depth = if bounds.max_depth.is_some() { self.depths.get(id) + 1 } else { 0 };
                let recorded = self.arrivals.len();
                let reserved = self.tree.reserve(successors.len(), meter);
                successors.iter().for_each(|next| self.tree.prefetch(&next.state));
                let successors = successors.drain(..);
                reserved?;
                for next in successors {
                    let (state, path) =
                        (problem.canonical(next.state), (id, cost.checked_add(next.cost), depth));
                    if let Err(stop) = self.relax(problem, state, path, is_plain, bounds, meter) {
                        self.arrivals.truncate(recorded);
                        return Err(stop);
                    }
                }
            }
            self.stage = Stage::Done;
        }
    }

    /// The least cost of a solution through the current state, as far as the order tells.
    fn least_total(&self, problem: &P) -> P::Cost {
        let cost = self.tree.cost(self.current);
        match self.order {
            Order::AStar => {
                sum_at_least(cost, estimate(problem, &self.tree.state(problem, self.current)))
            }
            _ => cost,
        }
    }

    /// Whether the current state, and so the whole frontier, lies beyond the bound on cost.
    #[inline]
    fn is_beyond(&self, problem: &P, bounds: &mut Bounds<P::Cost>) -> bool {
        bounds.max_cost.is_some() && !bounds.admits(Some(self.least_total(problem)), 0)
    }

    #[cold]
    fn report(&self, problem: &P, meter: &Meter) {
        let is_exact = matches!(self.order, Order::Dijkstra | Order::AStar);
        let bound = self.least_total(problem).as_gauge().filter(|_| is_exact);
        report(meter, None, bound, self.frontier.len());
    }

    /// Expands a numbered state. No processor can predict whether a path is cheaper, so this does
    /// the same work either way, with no branch, unless something has to grow.
    #[inline(always)]
    fn expand_densely(
        &mut self,
        problem: &P,
        state: &P::State,
        so_far: P::Cost,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (parent, is_informed) = (self.current, self.order == Order::AStar);
        each_move(
            problem,
            state,
            #[inline(always)]
            |_, next, cost| {
                let (next, cost) = (problem.canonical(next), so_far.checked_add(cost));
                match self.relax_densely(problem, &next, (parent, cost), is_informed) {
                    Some(()) => Ok(()),
                    None => self.relax_slowly(problem, next, (parent, cost, 0), bounds, meter),
                }
            },
        )
    }

    #[inline(always)]
    fn relax_densely(
        &mut self,
        problem: &P,
        state: &P::State,
        (parent, cost): (u32, Option<P::Cost>),
        is_informed: bool,
    ) -> Option<()> {
        let id = A::id_of(&A::key(problem, state))?;
        // An unseen state has the highest cost, which any other beats.
        let cost = cost.filter(|&cost| cost < P::Cost::MAX)?;
        let priority = if is_informed { cost.checked_add(estimate(problem, state))? } else { cost };
        let node = self.tree.node_mut(id)?;
        let is_cheaper = cost < node.cost;
        self.frontier.push_if(is_cheaper, priority, id)?;
        node.reopen_if(is_cheaper, parent, cost);
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn relax_slowly(
        &mut self,
        problem: &P,
        state: P::State,
        path: (u32, Option<P::Cost>, u32),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.tree.reserve(1, meter)?;
        self.relax(problem, state, path, false, bounds, meter)
    }

    /// Takes a path to `state` if it is the first or a cheaper one. That reopens a closed state,
    /// which keeps A* optimal with a heuristic that is not consistent. The path is its last state
    /// but one, its cost if that fits, and its number of moves. `is_plain` skips the rare checks.
    #[inline(always)]
    fn relax(
        &mut self,
        problem: &P,
        state: P::State,
        (parent, cost, depth): (u32, Option<P::Cost>, u32),
        is_plain: bool,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let place = self.tree.locate(problem, &state);
        let (id, node) = (place.id, place.node);
        let Some(cost) = cost else {
            if !node.is_seen() || !P::Cost::OVERFLOW_IS_DEAREST {
                bounds.overflow();
            }
            return Ok(());
        };
        let records = !is_plain && self.purpose == Purpose::CheapestPaths;
        let arrival = Arrival { from: parent, to: id, cost };
        if node.is_seen() {
            if cost >= node.cost {
                let is_tie = records && cost == node.cost && parent != NO_ID && parent != id;
                return if is_tie { self.arrivals.add(arrival, meter) } else { Ok(()) };
            }
            // Under a bound on cost even a greedy search needs the cheaper path, to get further.
            if self.order == Order::Greedy && bounds.max_cost.is_none() {
                return Ok(());
            }
            self.has_reopened |= node.is_closed();
        }
        let rest =
            if self.order == Order::Dijkstra { P::Cost::ZERO } else { estimate(problem, &state) };
        let priority = match cost.checked_add(rest) {
            Some(total) if is_plain => total,
            total => {
                // Only A* is promised an admissible heuristic, so only A* may prune by it.
                let (least, priority) = match self.order {
                    Order::Dijkstra | Order::AStar => (total, total.unwrap_or(P::Cost::MAX)),
                    Order::Weighted(weight) => {
                        (Some(cost), saturating_add(cost, rest.weighted(weight)))
                    }
                    Order::Greedy => (Some(cost), rest),
                };
                if !bounds.admits(least, depth) {
                    return Ok(());
                }
                if bounds.max_depth.is_some() {
                    *self.depths.entry(id, meter)? = depth;
                }
                self.arrivals.reserve(usize::from(records), meter)?;
                priority
            }
        };
        self.tree.record(
            problem,
            (place, state),
            (parent, cost),
            meter,
            #[inline(always)]
            |meter| self.frontier.push(priority, id, meter),
        )?;
        if records {
            self.arrivals.push(arrival);
        }
        Ok(())
    }

    /// The path to a state that has been taken.
    pub fn path_to(&self, problem: &P, id: u32) -> Result<SolutionOf<P>, Stop> {
        self.tree.solution(problem, id, !self.has_reopened)
    }
}

impl<P: Problem, A: Ability<P>> Engine<P> for BestFirst<P, A> {
    fn reset(&mut self) {
        *self = Self::new(self.order, Purpose::Goals);
    }

    #[inline(never)]
    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if !self.starts.is_done {
            self.take_starts(problem, bounds, meter)?;
        }
        if self.stage == Stage::PassGoal {
            *self.goals.entry(self.current, meter)? = true;
            self.stage = Stage::Expand;
        }
        let mut successors = take(&mut self.successors);
        let found = self.search(problem, &mut successors, bounds, meter);
        self.successors = successors;
        found
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.path_to(problem, self.current)
    }

    /// Before the first goal is passed, the frontier holds a state of a cheapest path at its true
    /// cost, and the current state came no later than that one.
    fn lower_bound(&self, problem: &P, progress: Progress<P::Cost>) -> Option<P::Cost> {
        let so_far =
            || if self.current == NO_ID { P::Cost::ZERO } else { self.least_total(problem) };
        progress
            .cheapest_first(so_far)
            .filter(|_| matches!(self.order, Order::Dijkstra | Order::AStar))
    }

    fn is_refuted_by(&self, problem: &P, solution: &SolutionOf<P>) -> bool {
        let total = |id| {
            saturating_add(self.tree.cost(id), estimate(problem, &self.tree.state(problem, id)))
        };
        let mut path = std::iter::successors(Some(self.current), |&id| self.tree.parent(id));
        self.order == Order::AStar
            && path.any(|id| is_clearly_above(total(id), solution.cost(), LOOSE_ROUNDING))
    }
}
