//! Dijkstra, A*, weighted A* and greedy best-first: one search, with four orders of the frontier.

use std::borrow::Cow;

use super::bounds::Bounds;
use super::cost::saturating_add;
use super::problem::{Seeding, estimate, expand};
use super::solution::SolutionOf;
use super::store::{Paged, Queue, Registry};
use super::tree::Tree;
use super::{Ability, Cost, Problem};
use crate::Stop;
use crate::run::Meter;

/// Which state of the frontier is taken next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Dijkstra,
    AStar,
    Weighted(f64),
    Greedy,
}

pub(super) struct BestFirst<P: Problem, A: Ability<P>> {
    order: Order,
    pub(super) tree: Tree<P, A>,
    frontier: Queue<P::Cost>,
    /// Kept only under a bound on depth.
    depths: Paged<u32>,
    /// A goal may be reopened, but is yielded once.
    goals: Registry<u32>,
    seeding: Seeding,
    /// The state that was taken from the frontier and is not yet fully expanded, and whether it has
    /// been counted. Expanding it twice does no harm.
    current: Option<(u32, bool)>,
}

impl<P: Problem, A: Ability<P>> BestFirst<P, A> {
    pub(super) fn new(order: Order) -> Self {
        Self {
            order,
            tree: Tree::new(),
            frontier: Queue::new(),
            depths: Paged::new(0),
            goals: Registry::new(),
            seeding: Seeding::default(),
            current: None,
        }
    }

    /// Searches up to the next goal, and says whether there was one.
    pub(super) fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut seeding = std::mem::take(&mut self.seeding);
        let seeded = seeding.run(problem, meter, |start, meter| {
            let arrival = Arrival { parent: None, cost: Some(P::Cost::ZERO), depth: 0 };
            self.relax::<false>(problem, &problem.canonical(start), arrival, bounds, meter)
        });
        self.seeding = seeding;
        seeded?;
        if self.order == Order::AStar && bounds.max_cost.is_none() && bounds.max_depth.is_none() {
            self.search::<true>(problem, bounds, meter)
        } else {
            self.search::<false>(problem, bounds, meter)
        }
    }

    /// `PLAIN` compiles the loop for its commonest use, A* with no bounds.
    #[inline(never)]
    fn search<const PLAIN: bool>(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        loop {
            let (id, counted) = match self.current {
                Some(current) => current,
                None => match self.pop() {
                    // The entry for a dearer path stays behind, and finds its state closed.
                    Some(id) if self.tree.close(id) => (id, false),
                    Some(_) => {
                        std::hint::cold_path();
                        continue;
                    }
                    None => return Ok(false),
                },
            };
            if !counted {
                meter.tick().inspect_err(|_| self.current = Some((id, false)))?;
            }
            self.current = Some((id, true));
            let state = self.tree.state(problem, id);
            if problem.is_goal(&state) && self.goals.insert(id, 0, meter)?.1 {
                return Ok(true);
            }
            let cost = self.tree.cost(id);
            let depth = if PLAIN { 0 } else { self.depths.get(id) + 1 };
            expand(
                problem,
                &state,
                #[inline(always)]
                |next, step| {
                    let cost = cost.checked_add(step);
                    if PLAIN && self.relax_densely(problem, &next, id, cost).is_some() {
                        return Ok(());
                    }
                    let arrival = Arrival { parent: Some(id), cost, depth };
                    if PLAIN && A::key_of(0).is_some() {
                        return self.relax_rarely(problem, next, arrival, bounds, meter);
                    }
                    self.relax::<PLAIN>(problem, &next, arrival, bounds, meter)
                },
            )?;
            self.current = None;
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        if A::key_of(0).is_some() { self.frontier.pop_ahead() } else { self.frontier.pop() }
    }

    /// [`Self::relax`] for A* on numbered states, where nothing has to grow. No processor can
    /// predict whether a path is cheaper, so this does the same work either way, with no branch.
    #[inline(always)]
    fn relax_densely(
        &mut self,
        problem: &P,
        state: &P::State,
        parent: u32,
        cost: Option<P::Cost>,
    ) -> Option<()> {
        A::key_of(0)?;
        let id = A::id_of(&A::key(problem, Cow::Borrowed(state)))?;
        // An unseen state has the highest cost, which any other beats.
        let cost = cost.filter(|&cost| cost < P::Cost::MAX)?;
        let priority = cost.checked_add(estimate(problem, state))?;
        let node = self.tree.node_mut(id)?;
        let is_cheaper = cost < node.cost;
        self.frontier.push_if(is_cheaper, priority, id)?;
        node.reopen_if(is_cheaper, parent, cost);
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn relax_rarely(
        &mut self,
        problem: &P,
        state: P::State,
        arrival: Arrival<P::Cost>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.relax::<false>(problem, &state, arrival, bounds, meter)
    }

    /// Takes a path to `state` if it is the first or a cheaper one. That reopens a closed state,
    /// which keeps A* optimal with an estimate that is not consistent.
    #[inline(always)]
    fn relax<const PLAIN: bool>(
        &mut self,
        problem: &P,
        state: &P::State,
        Arrival { parent, cost, depth }: Arrival<P::Cost>,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let order = if PLAIN { Order::AStar } else { self.order };
        let key = A::key(problem, Cow::Borrowed(state));
        let place = self.tree.locate(&key, meter)?;
        let Some(cost) = cost else {
            if !place.node.is_seen() {
                bounds.overflow();
            }
            return Ok(());
        };
        // Under a bound on cost even a greedy search needs the cheaper path, to get further.
        let reopens = order != Order::Greedy || bounds.max_cost.is_some();
        if place.node.is_seen() & !(reopens & (cost < place.node.cost)) {
            return Ok(());
        }
        let rest = if order == Order::Dijkstra { P::Cost::ZERO } else { estimate(problem, state) };
        // Only A* is promised an estimate that never overshoots, so only A* may prune by it.
        let (least, priority) = match order {
            Order::Dijkstra => (Some(cost), cost),
            Order::AStar => (cost.checked_add(rest), saturating_add(cost, rest)),
            Order::Weighted(weight) => (Some(cost), saturating_add(cost, rest.weighted(weight))),
            Order::Greedy => (Some(cost), rest),
        };
        if (!PLAIN || least.is_none()) && !bounds.admits(least, depth) {
            return Ok(());
        }
        let id = place.id;
        if !PLAIN && bounds.max_depth.is_some() {
            *self.depths.entry(id, meter)? = depth;
        }
        self.tree.record(
            problem,
            (place, key),
            (parent, cost),
            meter,
            #[inline(always)]
            |meter| self.frontier.push(priority, id, meter),
        )
    }

    pub(super) fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop> {
        self.tree.solution(problem, self.current.map_or(0, |(id, _)| id))
    }

    /// Before the first goal is passed, the frontier holds a state of a cheapest path at its true
    /// cost, and the current state came no later than that one.
    pub(super) fn lower_bound(&self, problem: &P) -> P::Cost {
        let Some((id, _)) = self.current else { return P::Cost::ZERO };
        let rest = match self.order {
            Order::AStar => estimate(problem, &self.tree.state(problem, id)),
            _ => P::Cost::ZERO,
        };
        saturating_add(self.tree.cost(id), rest)
    }
}

/// The end of a path: its last state but one, its cost if that fits, and its number of moves.
#[derive(Clone, Copy)]
struct Arrival<C> {
    parent: Option<u32>,
    cost: Option<C>,
    depth: u32,
}
