//! The check of an estimate against true costs.
//!
//! The cheapest way to a goal within a part of the space is a true path, so an estimate above its
//! cost overshoots, however small the part.

use std::fmt;

use super::cost::Cost;
use super::expand::{StartCursor, expand};
use super::problem::Problem;
use super::store::{Arena, Paged, Queue, Registry, poll_at};
use crate::Stop;
use crate::run::Meter;

/// A state whose estimate is too high, which makes the heuristic inadmissible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overshoot<State, Cost> {
    /// The state, in its canonical form.
    pub state: State,
    /// Its estimate.
    pub estimate: Cost,
    /// The lower cost of a path from it to a goal.
    pub cost: Cost,
}

impl<S: fmt::Debug, C: fmt::Debug> fmt::Display for Overshoot<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { state, estimate, cost } = self;
        write!(f, "the estimate of {state:?} is {estimate:?}, but a goal is reached for {cost:?}")
    }
}

type Finding<P> = Result<Option<Overshoot<<P as Problem>::State, <P as Problem>::Cost>>, Stop>;

/// A move, in the list of those that lead to one state.
struct Inbound<C> {
    from: u32,
    cost: C,
    next: Option<u32>,
}

struct Explored<P: Problem> {
    states: Registry<P::State>,
    goals: Arena<u32>,
    moves: Arena<Inbound<P::Cost>>,
    first_inbound: Paged<Option<u32>>,
}

pub(super) fn find_overshoot<P: Problem>(problem: &P, meter: &mut Meter) -> Finding<P> {
    let mut part = Explored {
        states: Registry::new(),
        goals: Arena::new(),
        moves: Arena::new(),
        first_inbound: Paged::new(None),
    };
    StartCursor::default().run(problem, meter, |start, meter| {
        part.add(problem, problem.canonical(start), meter).map(drop)
    })?;
    let (mut from, mut successors) = (0, Vec::new());
    loop {
        let finished = from == part.states.len();
        if finished || from.is_power_of_two() {
            let overshoot = part.check(problem, &mut meter.fork())?;
            if finished || overshoot.is_some() {
                return Ok(overshoot);
            }
        }
        meter.tick()?;
        expand(problem, part.states.key(from), from, &mut successors, meter)?;
        for successor in successors.drain(..) {
            let to = part.add(problem, problem.canonical(successor.state), meter)?;
            let next = part.first_inbound.entry(to, meter)?.replace(part.moves.len());
            part.moves.add(Inbound { from, cost: successor.cost, next }, meter)?;
        }
        from += 1;
    }
}

impl<P: Problem> Explored<P> {
    fn add(&mut self, problem: &P, state: P::State, meter: &mut Meter) -> Result<u32, Stop> {
        let owned_bytes = problem.owned_bytes(&state);
        let (id, is_new) = self.states.insert((state, ()), owned_bytes, meter)?;
        if is_new && problem.is_goal(self.states.key(id)) {
            self.goals.add(id, meter)?;
        }
        Ok(id)
    }

    /// Dijkstra's algorithm backwards from the goals, so the overshoot nearest to one is named.
    fn check(&self, problem: &P, meter: &mut Meter) -> Finding<P> {
        let (mut frontier, mut costs, mut closed) =
            (Queue::new(), Paged::new(None), Paged::new(false));
        for number in 0..self.goals.len() {
            poll_at(number as usize, meter)?;
            *costs.entry(self.goals[number], meter)? = Some(P::Cost::ZERO);
            frontier.push(P::Cost::ZERO, self.goals[number], meter)?;
        }
        let mut round = 0;
        while let Some(id) = frontier.pop() {
            poll_at(round, meter)?;
            round += 1;
            let was_closed = std::mem::replace(closed.entry(id, meter)?, true);
            let Some(cost) = costs.get(id).filter(|_| !was_closed) else { continue };
            let state = self.states.key(id);
            let estimate = problem.estimate(state);
            if estimate > cost {
                return Ok(Some(Overshoot { state: state.clone(), estimate, cost }));
            }
            let mut link = self.first_inbound.get(id);
            while let Some(inbound) = link.map(|number| &self.moves[number]) {
                link = inbound.next;
                let Some(total) = cost.checked_add(inbound.cost) else { continue };
                let known = costs.entry(inbound.from, meter)?;
                if known.is_none_or(|known| total < known) {
                    *known = Some(total);
                    frontier.push(total, inbound.from, meter)?;
                }
            }
        }
        Ok(None)
    }
}
