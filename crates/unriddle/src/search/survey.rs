//! Questions about the whole space, not about one path.

use super::best_first::Order;
use super::overshoot::find_overshoot;
use super::solver::{Algorithm, Engine};
use super::{Ability, CheapestPaths, Overshoot, Problem, Solver};
use crate::{Outcome, Stop};

const DIJKSTRA: Algorithm = Algorithm::BestFirst(Order::Dijkstra);

impl<P: Problem, A: Ability<P>> Solver<P, A> {
    /// Searches to the end, and gives every reachable state with its least cost, in no particular
    /// order. Under [`max_cost`](Self::max_cost) it gives those within the bound.
    ///
    /// It uses Dijkstra's algorithm, and begins again if the solver had another. After a stop,
    /// resume and ask again.
    pub fn distances(&mut self) -> Result<impl Iterator<Item = (P::State, P::Cost)>, Stop> {
        // The bound that `cheapest_paths` has set is not one that was asked for.
        if self.algorithm != DIJKSTRA || self.bounds.max_cost != self.max_cost {
            self.restart(DIJKSTRA);
        }
        self.run_dry()?;
        let (problem, bounds) = (&self.problem, self.bounds);
        let Some(Engine::BestFirst(engine)) = &self.engine else { return Err(Stop::Incomplete) };
        // A cost above that of a path that was left out is not proved to be the least.
        let proved = engine.tree.costs().filter(move |&(_, cost)| bounds.cap(cost) == cost);
        Ok(proved.map(|(id, cost)| (engine.tree.state(problem, id), cost)))
    }

    /// All the cheapest paths to a goal, or `None` if there is no solution.
    ///
    /// It uses A* if the solver does, and otherwise begins again with Dijkstra's algorithm. The
    /// solver yields no further solutions afterwards. After a stop, resume and ask again.
    pub fn cheapest_paths(&mut self) -> Result<Option<CheapestPaths<'_, P, A>>, Stop> {
        if ![DIJKSTRA, Algorithm::BestFirst(Order::AStar)].contains(&self.algorithm) {
            self.restart(DIJKSTRA);
        }
        let cost = match self.solve() {
            Outcome::Optimal(first) => first.cost(),
            Outcome::Unsolvable => return Ok(None),
            Outcome::Found(_) => return Err(Stop::Incomplete),
            Outcome::Stopped { why, .. } => return Err(why),
        };
        self.bounds.max_cost = Some(cost);
        match self.run_dry() {
            // A path whose cost does not fit is not among the cheapest.
            Ok(()) | Err(Stop::Overflow) => {}
            Err(stop) => return Err(stop),
        }
        let Some(Engine::BestFirst(engine)) = &mut self.engine else {
            return Err(Stop::Incomplete);
        };
        if self.bounds.has_cut_within(cost) {
            return Err(Stop::Incomplete);
        }
        CheapestPaths::new(&self.problem, &mut engine.tree, cost, &mut self.meter).map(Some)
    }

    /// Looks for a state whose [estimate](Problem::estimate) is above the cost of a path from it to
    /// a goal. `None` proves that no reachable state has one.
    ///
    /// It explores ever more of the space, whatever the algorithm and the bounds, and looks each
    /// time that the part has doubled. In a space too big to finish, give it limits. A stop proves
    /// nothing, even of the states that were met: their way to a goal may lie beyond them. Each
    /// call explores from the starts.
    #[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
    pub fn check_estimate(&mut self) -> Result<Option<Overshoot<P::State, P::Cost>>, Stop> {
        self.meter.timed(|meter| find_overshoot(&self.problem, &mut meter.fork()))
    }

    /// Searches until no state within the bounds is left.
    fn run_dry(&mut self) -> Result<(), Stop> {
        match self.count_solutions() {
            Err(Stop::Incomplete) => Ok(()),
            result => result.map(drop),
        }
    }
}
