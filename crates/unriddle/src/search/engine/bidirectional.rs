//! Dijkstra's algorithm from both ends.
//!
//! Whenever one side finds a better path to a state that the other has seen, the two make a
//! solution. The best of those is optimal once the costs of the two sides' next states add up to it.

use super::interface::{Engine, Progress};
use super::tree::Tree;
use crate::Stop;
use crate::run::Meter;
use crate::search::ability::Plain;
use crate::search::adapters::Bidirectional;
use crate::search::bounds::Bounds;
use crate::search::cost::{Cost, LOOSE_ROUNDING, is_clearly_above, sum_at_least};
use crate::search::expand::{StartCursor, SuccessorOf, expand};
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::{SolutionOf, recover_moves};
use crate::search::store::{NO_ID, Queue};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

struct Side<P: Problem> {
    tree: Tree<P, Plain>,
    frontier: Queue<P::Cost>,
    starts: StartCursor,
    /// The state that is expanded next, and the least cost of any that is not yet.
    next: Option<u32>,
    radius: P::Cost,
}

impl<P: Problem> Side<P> {
    fn new() -> Self {
        let (tree, frontier, starts) = (Tree::new(), Queue::new(), StartCursor::default());
        Self { tree, frontier, starts, next: None, radius: P::Cost::ZERO }
    }

    #[inline]
    fn peek(&mut self) -> Option<u32> {
        while self.next.is_none() {
            self.next = Some(self.frontier.pop()?).filter(|&id| self.tree.close(id));
        }
        self.next.inspect(|&id| self.radius = self.tree.cost(id))
    }
}

pub struct TwoSided<P: Problem> {
    sides: [Side<P>; 2],
    /// The side that is being expanded, and its radius when it got its turn.
    turn: (usize, Option<P::Cost>),
    is_counted: bool,
    /// The cost of the best solution so far, and the state at which its halves meet, by side.
    best: Option<(P::Cost, [u32; 2])>,
    is_yielded: bool,
}

impl<P: Problem> TwoSided<P> {
    pub fn new() -> Self {
        let sides = [Side::new(), Side::new()];
        Self { sides, turn: (FORWARD, None), is_counted: false, best: None, is_yielded: false }
    }

    fn radii(&self) -> P::Cost {
        sum_at_least(self.sides[FORWARD].radius, self.sides[BACKWARD].radius)
    }

    #[inline]
    fn relax(
        &mut self,
        problem: &P,
        (side, state): (usize, P::State),
        (parent, cost): (u32, Option<P::Cost>),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let [forward, backward] = &mut self.sides;
        let (own, other) = if side == FORWARD { (forward, backward) } else { (backward, forward) };
        let state = problem.canonical(state);
        own.tree.reserve(1, meter)?;
        let place = own.tree.locate(problem, &state);
        let is_dearer = cost.map_or(P::Cost::OVERFLOW_IS_DEAREST, |cost| cost >= place.node.cost);
        if place.node.is_seen() && is_dearer || !bounds.admits(cost, 0) {
            return Ok(());
        }
        let (id, cost) = (place.id, cost.unwrap_or(P::Cost::MAX));
        let is_better = |total| self.best.is_none_or(|(best, _)| total < best);
        let meeting = other.tree.find(problem, &state).and_then(|met| {
            let total = cost.checked_add(other.tree.cost(met));
            let ids = if side == FORWARD { [id, met] } else { [met, id] };
            Some((total.filter(|&total| is_better(total)), ids)).filter(|_| bounds.admits(total, 0))
        });
        let meeting = meeting.and_then(|(total, ids)| Some((total?, ids)));
        // The other side has met every state nearer to it than its radius.
        if meeting.is_some() || is_better(sum_at_least(cost, other.radius)) {
            let enqueue = |meter: &mut Meter| own.frontier.push(cost, id, meter);
            own.tree.record(problem, (place, state), (parent, cost), meter, enqueue)?;
            self.best = meeting.or(self.best);
        }
        Ok(())
    }

    fn take_starts<Q: Problem<State = P::State>>(
        &mut self,
        problem: &P,
        (side, rules): (usize, &Q),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut starts = self.sides[side].starts;
        let taken = starts.run(rules, meter, |start, meter| match problem.is_valid(&start) {
            true => self.relax(problem, (side, start), (NO_ID, Some(P::Cost::ZERO)), bounds, meter),
            false => Ok(()),
        });
        self.sides[side].starts = starts;
        taken
    }

    fn expand<Q: Problem<State = P::State, Cost = P::Cost>>(
        &mut self,
        problem: &P,
        (rules, successors): (&Q, &mut Vec<SuccessorOf<Q>>),
        (side, id): (usize, u32),
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Side { tree, radius, .. } = &self.sides[side];
        let so_far = *radius;
        expand(rules, &tree.state(problem, id), id, successors, meter)?;
        for next in
            successors.drain(..).filter(|next| side == FORWARD || problem.is_valid(&next.state))
        {
            self.relax(
                problem,
                (side, next.state),
                (id, so_far.checked_add(next.cost)),
                bounds,
                meter,
            )?;
        }
        Ok(())
    }

    /// The states of the best solution.
    fn states(&self, problem: &P, ids: [u32; 2]) -> Result<Vec<P::State>, Stop> {
        let mut states = self.sides[FORWARD].tree.states_to(problem, ids[FORWARD])?;
        let rest = self.sides[BACKWARD].tree.states_to(problem, ids[BACKWARD])?;
        states.try_reserve(rest.len()).map_err(|_| Stop::Memory)?;
        states.extend(rest.into_iter().rev().skip(1));
        Ok(states)
    }
}

impl<F, B> TwoSided<Bidirectional<F, B>>
where
    F: Problem,
    B: Problem<State = F::State, Cost = F::Cost>,
{
    fn search(
        &mut self,
        problem: &Bidirectional<F, B>,
        buffers: &mut (Vec<SuccessorOf<F>>, Vec<SuccessorOf<B>>),
        bounds: &mut Bounds<F::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.take_starts(problem, (FORWARD, &problem.forward), bounds, meter)?;
        self.take_starts(problem, (BACKWARD, &problem.backward), bounds, meter)?;
        // Where all moves cost the same, each side has also seen every state at its radius.
        let slack = problem.shortcuts().only_cost.map_or(F::Cost::ZERO, |cost| cost());
        while let [Some(forward), Some(backward)] = self.sides.each_mut().map(Side::peek) {
            if self.best.is_some_and(|(best, _)| sum_at_least(self.radii(), slack) >= best) {
                break;
            }
            // A side keeps its turn for a whole layer. Then it goes to the smaller frontier.
            let sizes = self.sides.each_ref().map(|side| side.frontier.len());
            if self.turn.1 != Some(self.sides[self.turn.0].radius) {
                let side = usize::from(sizes[BACKWARD] < sizes[FORWARD]);
                self.turn = (side, Some(self.sides[side].radius));
            }
            if !self.is_counted {
                meter.tick_reporting(|meter| {
                    report(meter, None, self.radii().as_gauge(), sizes[0] + sizes[1])
                })?;
                self.is_counted = true;
            }
            match self.turn.0 {
                FORWARD => self.expand(
                    problem,
                    (&problem.forward, &mut buffers.0),
                    (FORWARD, forward),
                    bounds,
                    meter,
                ),
                _ => self.expand(
                    problem,
                    (&problem.backward, &mut buffers.1),
                    (BACKWARD, backward),
                    bounds,
                    meter,
                ),
            }?;
            (self.sides[self.turn.0].next, self.is_counted) = (None, false);
        }
        Ok(())
    }
}

impl<F, B> Engine<Bidirectional<F, B>> for TwoSided<Bidirectional<F, B>>
where
    F: Problem,
    B: Problem<State = F::State, Cost = F::Cost>,
{
    fn reset(&mut self) {
        *self = Self::new();
    }

    fn advance(
        &mut self,
        problem: &Bidirectional<F, B>,
        bounds: &mut Bounds<F::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if self.is_yielded {
            // Other goals are not looked for.
            bounds.cut(F::Cost::MAX);
            return Ok(false);
        }
        let mut buffers = (Vec::new(), Vec::new());
        let searched = self.search(problem, &mut buffers, bounds, meter);
        meter.release(buffers.0.capacity() * size_of::<SuccessorOf<F>>());
        meter.release(buffers.1.capacity() * size_of::<SuccessorOf<B>>());
        searched?;
        let Some((cost, ids)) = self.best else { return Ok(false) };
        let moves =
            if bounds.max_depth.is_some() { self.states(problem, ids)?.len() - 1 } else { 0 };
        self.is_yielded = true;
        Ok(bounds.admits(Some(cost), moves as u32))
    }

    /// The path is replayed forwards, so a wrong backward problem gives no false one.
    fn solution(&self, problem: &Bidirectional<F, B>) -> Result<SolutionOf<F>, Stop> {
        let (cost, ids) = self.best.ok_or(Stop::Incomplete)?;
        let is_true = |path: &SolutionOf<F>| {
            let (low, high) = (path.cost().min(cost), path.cost().max(cost));
            problem.is_goal(path.goal()) && !is_clearly_above(high, low, LOOSE_ROUNDING)
        };
        match recover_moves(&problem.forward, self.states(problem, ids)?, &[]) {
            Ok(path) if is_true(&path) => Ok(path),
            Err(stop @ (Stop::Memory | Stop::Overflow)) => Err(stop),
            _ => Err(Stop::failed(
                "the backward problem must start at the goals and reverse each move, at its cost",
            )),
        }
    }

    fn lower_bound(&self, _: &Bidirectional<F, B>, progress: Progress<F::Cost>) -> Option<F::Cost> {
        progress
            .cheapest_first(|| self.best.map_or(self.radii(), |(best, _)| best.min(self.radii())))
    }
}
