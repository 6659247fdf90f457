//! The reachable states and their least costs.

use std::collections::VecDeque;
use std::fmt;

use super::ability::{Ability, Plain};
use super::problem::Problem;
use super::solution::{Solution, SolutionOf};
use super::solver::Solver;
use crate::{Limits, Stats, Stop};

/// Reading the clock costs as much as a state, so states are found up to this many at a time.
const MAX_LOOKAHEAD: u128 = 64;

/// What a solver that runs Dijkstra's algorithm has proved.
impl<P: Problem, A: Ability<P>> Solver<P, A> {
    /// A cost above that of a path that was left out is not proved to be the least.
    fn is_proved(&self, cost: P::Cost) -> bool {
        self.bounds.cap(cost) == cost
    }

    /// Every state and its cost, once the search has ended.
    pub(super) fn settled_states(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        self.algorithm.as_best_first().into_iter().flat_map(|engine| {
            let proved = engine.tree.costs().filter(|&(_, cost)| self.is_proved(cost));
            proved.map(|(id, cost)| (engine.tree.state(&self.problem, id).into_owned(), cost))
        })
    }

    /// The id and cost of a state, if that is its least.
    fn settled(&self, state: &P::State) -> Option<(u32, P::Cost)> {
        let tree = &self.algorithm.as_best_first()?.tree;
        let id = tree.find(&self.problem, &self.problem.canonical(state.clone()))?;
        let node = tree.node(id);
        (node.is_closed() && self.is_proved(node.cost)).then_some((id, node.cost))
    }

    fn settled_path(&self, state: &P::State) -> Option<SolutionOf<P>> {
        self.algorithm.as_best_first()?.path_to(&self.problem, self.settled(state)?.0).ok()
    }
}

/// An iterator over the reachable states and their least costs, cheapest first, from
/// [`Solver::reach`]. States come in their canonical form.
///
/// It may search a few states ahead of those that it has yielded. It simply ends at
/// [`max_cost`](Solver::max_cost). At [`max_depth`](Solver::max_depth) it ends with
/// [`Stop::Incomplete`] once a cost is no longer proved to be the least.
#[must_use]
pub struct Reach<P: Problem, A: Ability<P> = Plain> {
    solver: Solver<P, A>,
    ahead: VecDeque<u32>,
    /// The stop that follows those states.
    stop: Option<Stop>,
    is_cut_off: bool,
}

impl<P: Problem, A: Ability<P>> Reach<P, A> {
    pub(super) fn new(solver: Solver<P, A>) -> Self {
        Self { solver, ahead: VecDeque::new(), stop: None, is_cut_off: false }
    }

    /// A cheapest path to a state that has been yielded, or to one that is symmetric to it.
    pub fn path_to(&self, state: &P::State) -> Option<Solution<P::State, P::Move, P::Cost>> {
        self.solver.settled_path(state)
    }

    /// Lets the search go on after a stop, as [`Solver::resume`] does.
    pub fn resume(&mut self, limits: Limits) {
        self.solver.resume(limits);
        self.stop.take_if(|_| !self.is_cut_off);
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }

    fn look_ahead(&mut self) {
        let count = (self.solver.solutions_found() / 8 + 1).min(MAX_LOOKAHEAD);
        self.solver.timed(|solver| {
            for _ in 0..count {
                match solver.step(false) {
                    Some(Ok(_)) => {}
                    Some(Err(Stop::Incomplete)) if solver.bounds.max_depth.is_none() => return,
                    ending => return self.stop = ending.and_then(Result::err),
                }
                let Some(engine) = solver.algorithm.as_best_first() else { return };
                if !solver.is_proved(engine.tree.cost(engine.current)) {
                    self.is_cut_off = true;
                    return self.stop =
                        Some(solver.bounds.verdict().err().unwrap_or(Stop::Incomplete));
                }
                self.ahead.push_back(engine.current);
            }
        });
    }
}

impl<P: Problem, A: Ability<P>> Iterator for Reach<P, A> {
    type Item = Result<(P::State, P::Cost), Stop>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.is_empty() && self.stop.is_none() && !self.is_cut_off {
            self.look_ahead();
        }
        let Some(id) = self.ahead.pop_front() else { return self.stop.take().map(Err) };
        let tree = &self.solver.algorithm.as_best_first()?.tree;
        Some(Ok((tree.state(&self.solver.problem, id).into_owned(), tree.cost(id))))
    }
}

/// The least cost of every reachable state, from [`Solver::into_distances`].
pub struct Distances<P: Problem, A: Ability<P> = Plain> {
    solver: Solver<P, A>,
}

impl<P: Problem, A: Ability<P>> Distances<P, A> {
    pub(super) fn new(solver: Solver<P, A>) -> Self {
        Self { solver }
    }

    /// The least cost of a state, or `None` if it cannot be reached within the solver's bounds.
    pub fn get(&self, state: &P::State) -> Option<P::Cost> {
        Some(self.solver.settled(state)?.1)
    }

    /// A cheapest path to a state, or to one that is symmetric to it.
    pub fn path_to(&self, state: &P::State) -> Option<Solution<P::State, P::Move, P::Cost>> {
        self.solver.settled_path(state)
    }

    /// Every state, in its canonical form, with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        self.solver.settled_states()
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        let costs = self
            .solver
            .algorithm
            .as_best_first()
            .into_iter()
            .flat_map(|engine| engine.tree.costs());
        costs.filter(|&(_, cost)| self.solver.is_proved(cost)).count()
    }

    /// Whether there is no state, not even a start.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The work that the search did.
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }
}

impl<P: Problem<State: fmt::Debug>, A: Ability<P>> fmt::Debug for Distances<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
