//! Questions about the whole space, not about one path.

use super::ability::Ability;
use super::cheapest::{CheapestPaths, IntoCheapestPaths, Paths};
use super::engine::{Algorithm, Order, Purpose};
use super::overshoot::{Overshoot, find_overshoot};
use super::problem::Problem;
use super::reach::{Distances, Reach};
use super::solution::Solution;
use super::solver::Solver;
use crate::{Outcome, Stop};

impl<P: Problem, A: Ability<P>> Solver<P, A> {
    /// The reachable states with their least costs, cheapest first, found as they are asked for.
    ///
    /// It begins again, with Dijkstra's algorithm, and takes no notice of goals.
    pub fn reach(mut self) -> Reach<P, A> {
        self.restart();
        self.switch_to(Order::Dijkstra, Purpose::States);
        Reach::new(self)
    }

    /// Searches to the end, and gives every reachable state with its least cost, in no particular
    /// order. Under [`max_cost`](Self::max_cost) it gives those within the bound.
    ///
    /// It uses Dijkstra's algorithm, and begins again if the solver had another. After a stop,
    /// resume and ask again. The result borrows the solver, which that of
    /// [`into_distances`](Self::into_distances) does not.
    pub fn distances(&mut self) -> Result<impl Iterator<Item = (P::State, P::Cost)>, Stop> {
        self.switch_to(Order::Dijkstra, Purpose::Goals);
        self.run_to_end()?;
        Ok(self.settled_states())
    }

    /// As [`distances`](Self::distances), but as a table of its own, in which to look states up.
    pub fn into_distances(mut self) -> Result<Distances<P, A>, Stop> {
        self.switch_to(Order::Dijkstra, Purpose::Goals);
        self.run_to_end()?;
        Ok(Distances::new(self))
    }

    /// All the cheapest paths to a goal, or `None` if there is no solution.
    ///
    /// It begins again, with A* if the solver uses that, and otherwise with Dijkstra's algorithm.
    /// The solver yields no further solutions afterwards. After a stop, resume and ask again. The
    /// result borrows the solver, which that of [`into_cheapest_paths`](Self::into_cheapest_paths)
    /// does not.
    pub fn cheapest_paths(&mut self) -> Result<Option<CheapestPaths<'_, P, A>>, Stop> {
        let Some(paths) = self.timed(Self::find_cheapest_paths)? else { return Ok(None) };
        let tree = &self.algorithm.as_best_first().ok_or(Stop::Incomplete)?.tree;
        Ok(Some(CheapestPaths::new(&self.problem, tree, &mut self.meter, paths)))
    }

    /// As [`cheapest_paths`](Self::cheapest_paths), but the result owns the solver.
    pub fn into_cheapest_paths(mut self) -> Result<Option<IntoCheapestPaths<P, A>>, Stop> {
        let Some(paths) = self.timed(Self::find_cheapest_paths)? else { return Ok(None) };
        let Algorithm::BestFirst(boxed) = self.algorithm else { return Err(Stop::Incomplete) };
        Ok(Some(IntoCheapestPaths::new(self.problem, boxed.engine.tree, self.meter, paths)))
    }

    /// The path to the state of least [estimate](Problem::estimate) that the search has seen: the
    /// best that it has after a stop, or where there is no solution. Its last state need not be a goal.
    ///
    /// It is `None` unless the algorithm is breadth-first, best-first or a beam, and has begun.
    pub fn closest(&self) -> Option<Solution<P::State, P::Move, P::Cost>> {
        match &self.algorithm {
            Algorithm::BreadthFirst(boxed) => boxed.engine.closest(&self.problem),
            Algorithm::BestFirst(boxed) => boxed.engine.tree.closest(&self.problem),
            Algorithm::Beam(boxed) => boxed.engine.tree.closest(&self.problem),
            _ => None,
        }
    }

    /// Looks for a state whose [estimate](Problem::estimate) is above the cost of a path from it to
    /// a goal. `None` proves that the heuristic is admissible on all reachable states.
    ///
    /// It explores ever more of the space, whatever the algorithm and the bounds, and looks each
    /// time that the part has doubled. In a space too big to finish, give it limits. A stop proves
    /// nothing, even of the states that were met: their way to a goal may lie beyond them. Each
    /// call explores from the starts.
    #[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
    pub fn check_estimate(&mut self) -> Result<Option<Overshoot<P::State, P::Cost>>, Stop> {
        self.meter.timed(|meter| find_overshoot(&self.problem, &mut meter.fork()))
    }

    fn find_cheapest_paths(&mut self) -> Result<Option<Paths<P::Cost>>, Stop> {
        let is_astar =
            self.algorithm.as_best_first().is_some_and(|engine| engine.order == Order::AStar);
        self.switch_to(
            if is_astar { Order::AStar } else { Order::Dijkstra },
            Purpose::CheapestPaths,
        );
        let mut outcome = self.solve();
        if self.is_refuted {
            self.switch_to(Order::Dijkstra, Purpose::CheapestPaths);
            outcome = self.solve();
        }
        let cost = match outcome {
            Outcome::Optimal(first) => first.cost(),
            Outcome::Unsolvable => return Ok(None),
            Outcome::Found(_) => return Err(Stop::Incomplete),
            Outcome::Stopped { why, .. } => return Err(why),
        };
        self.bounds.max_cost = Some(cost);
        match self.run_to_end() {
            // A path whose cost does not fit is not among the cheapest.
            Ok(()) | Err(Stop::Overflow) => {}
            Err(stop) => return Err(stop),
        }
        let engine = self.algorithm.as_best_first().filter(|_| !self.bounds.has_cut_within(cost));
        Paths::new(engine.ok_or(Stop::Incomplete)?, cost, self.meter.fork()).map(Some)
    }

    /// Begins this best-first search, unless it is the one under way.
    fn switch_to(&mut self, order: Order, purpose: Purpose) {
        let current = self.algorithm.as_best_first().map(|engine| (engine.order, engine.purpose));
        if current != Some((order, purpose)) {
            self.restart();
            self.algorithm = Algorithm::best_first(order, purpose);
        }
    }

    /// Searches until no state within the bounds is left.
    fn run_to_end(&mut self) -> Result<(), Stop> {
        match self.count_solutions() {
            Err(Stop::Incomplete) => Ok(()),
            result => result.map(drop),
        }
    }
}
