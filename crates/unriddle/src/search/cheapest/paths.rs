//! The two iterators over the cheapest paths: one borrows its solver, and one owns it.

use super::free_cycles::mark_dead_ends;
use super::graph::{Cursor, Graph, ROOT};
use crate::run::Meter;
use crate::search::ability::{Ability, Plain};
use crate::search::engine::{BestFirst, Tree};
use crate::search::problem::Problem;
use crate::search::solution::{Solution, SolutionOf, recover_moves, room_for};
use crate::{Stats, Status, Stop};

/// What both have, apart from the solver.
pub struct Paths<C> {
    cost: C,
    graph: Graph,
    /// The number of paths, unless there is a cycle.
    count: Option<Result<u128, Stop>>,
    cursor: Cursor,
    status: Status,
    /// A fork of the solver's meter that holds the graph's memory.
    _storage: Meter,
}

impl<C: Copy> Paths<C> {
    pub fn new<P: Problem<Cost = C>, A: Ability<P>>(
        search: &BestFirst<P, A>,
        cost: C,
        mut meter: Meter,
    ) -> Result<Self, Stop> {
        let mut graph = Graph::new(search, cost, &mut meter)?;
        let count = graph.count_if_acyclic(&mut meter.fork())?;
        if count.is_none() {
            mark_dead_ends(&mut graph, &mut meter.fork())?;
        }
        Ok(Self {
            cost,
            graph,
            count,
            cursor: Cursor::new(),
            status: Status::Searching,
            _storage: meter,
        })
    }

    fn states<P: Problem, A: Ability<P>>(
        &self,
        problem: &P,
        tree: &Tree<P, A>,
    ) -> impl Iterator<Item = P::State> {
        let vertices = (ROOT + 1..self.graph.vertices.len()).map(|at| &self.graph.vertices[at]);
        vertices
            .filter(|vertex| vertex.is_on_path)
            .map(|vertex| tree.state(problem, vertex.id).into_owned())
    }

    fn count(&self, meter: &mut Meter) -> Result<u128, Stop> {
        let list = |meter: &mut Meter| {
            let (meter, mut cursor, mut count) = (&mut meter.fork(), Cursor::new(), 0);
            while cursor.advance(&self.graph, meter)? {
                count += 1;
            }
            Ok(count)
        };
        self.count.clone().unwrap_or_else(|| meter.timed(list))
    }

    fn next<P: Problem, A: Ability<P>>(
        &mut self,
        problem: &P,
        tree: &Tree<P, A>,
        meter: &mut Meter,
    ) -> Option<Result<SolutionOf<P>, Stop>> {
        let Graph { vertices, targets, .. } = &self.graph;
        let advance = |meter: &mut Meter| {
            if !self.cursor.advance(&self.graph, meter)? {
                return Ok(None);
            }
            let path = &self.cursor.path;
            let (mut states, mut twins) = (room_for(path.len())?, room_for(path.len())?);
            states.extend(
                path.iter()
                    .map(|&edge| tree.state(problem, vertices[targets[edge]].id).into_owned()),
            );
            twins.extend(path.windows(2).map(|edges| {
                let earlier = vertices[targets[edges[0]]].outbound.start..edges[1];
                earlier.filter(|&twin| targets[twin] == targets[edges[1]]).count()
            }));
            recover_moves(problem, states, &twins).map(Some)
        };
        self.status.step(|| meter.timed(advance))
    }
}

/// An iterator over the cheapest paths of a problem, from
/// [`Solver::cheapest_paths`](crate::search::Solver::cheapest_paths). The solver's limits apply to it.
///
/// No path visits a state twice, so cycles that cost nothing add none. Two moves between the same
/// states make two paths.
pub struct CheapestPaths<'a, P: Problem, A: Ability<P>> {
    problem: &'a P,
    tree: &'a Tree<P, A>,
    meter: &'a mut Meter,
    paths: Paths<P::Cost>,
}

impl<'a, P: Problem, A: Ability<P>> CheapestPaths<'a, P, A> {
    pub(in crate::search) fn new(
        problem: &'a P,
        tree: &'a Tree<P, A>,
        meter: &'a mut Meter,
        paths: Paths<P::Cost>,
    ) -> Self {
        Self { problem, tree, meter, paths }
    }

    /// What each of the paths costs.
    pub fn cost(&self) -> P::Cost {
        self.paths.cost
    }

    /// Every state that is on one of the paths, once, in its canonical form.
    pub fn states(&self) -> impl Iterator<Item = P::State> {
        self.paths.states(self.problem, self.tree)
    }

    /// The number of the paths. It lists them only if moves that cost nothing form a cycle.
    pub fn count_paths(&mut self) -> Result<u128, Stop> {
        self.paths.count(self.meter)
    }
}

impl<P: Problem, A: Ability<P>> Iterator for CheapestPaths<'_, P, A> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.paths.next(self.problem, self.tree, self.meter)
    }
}

/// [`CheapestPaths`] that own their solver, from
/// [`Solver::into_cheapest_paths`](crate::search::Solver::into_cheapest_paths).
pub struct IntoCheapestPaths<P: Problem, A: Ability<P> = Plain> {
    problem: P,
    tree: Tree<P, A>,
    meter: Meter,
    paths: Paths<P::Cost>,
}

impl<P: Problem, A: Ability<P>> IntoCheapestPaths<P, A> {
    pub(in crate::search) fn new(
        problem: P,
        tree: Tree<P, A>,
        meter: Meter,
        paths: Paths<P::Cost>,
    ) -> Self {
        Self { problem, tree, meter, paths }
    }

    /// What each of the paths costs.
    pub fn cost(&self) -> P::Cost {
        self.paths.cost
    }

    /// Every state that is on one of the paths, once, in its canonical form.
    pub fn states(&self) -> impl Iterator<Item = P::State> {
        self.paths.states(&self.problem, &self.tree)
    }

    /// The number of the paths. It lists them only if moves that cost nothing form a cycle.
    pub fn count_paths(&mut self) -> Result<u128, Stop> {
        self.paths.count(&mut self.meter)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }
}

impl<P: Problem, A: Ability<P>> Iterator for IntoCheapestPaths<P, A> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.paths.next(&self.problem, &self.tree, &mut self.meter)
    }
}
