//! All the cheapest paths.
//!
//! A move is tight if its cost is the difference between the least costs of its two states. The
//! cheapest paths are the paths of tight moves from a start to a cheapest goal.

use std::borrow::Cow;
use std::ops::Range;

use super::problem::{Seeding, expand, poll_at};
use super::solution::replay_choosing;
use super::store::{Arena, Paged, push};
use super::tree::Tree;
use super::{Ability, Cost, Problem, Solution};
use crate::run::Meter;
use crate::{Status, Stop};

/// The vertex before the starts, which stands for no state.
const ROOT: u32 = 0;

struct Vertex {
    id: u32,
    edges: Range<u32>,
    first_inbound: Option<u32>,
    is_goal: bool,
    reaches_goal: bool,
}

struct Edge {
    from: u32,
    to: u32,
    next_inbound: Option<u32>,
}

/// The tight moves that can be reached from the starts.
struct Graph {
    vertices: Arena<Vertex>,
    edges: Arena<Edge>,
}

/// An iterator over the cheapest paths of a problem, from
/// [`Solver::cheapest_paths`](super::Solver::cheapest_paths). The solver's limits apply to it.
///
/// No path visits a state twice, so cycles that cost nothing add none. Two moves between the same
/// states make two paths.
pub struct CheapestPaths<'a, P: Problem, A: Ability<P>> {
    problem: &'a P,
    tree: &'a Tree<P, A>,
    /// The solver's meter, whose clock is run, and a fork for the memory, which goes with `self`.
    meter: &'a mut Meter,
    _storage: Meter,
    cost: P::Cost,
    graph: Graph,
    cursor: Cursor,
    status: Status,
}

impl<'a, P: Problem, A: Ability<P>> CheapestPaths<'a, P, A> {
    pub(super) fn new(
        problem: &'a P,
        tree: &'a mut Tree<P, A>,
        cost: P::Cost,
        meter: &'a mut Meter,
    ) -> Result<Self, Stop> {
        let (graph, _storage) = meter.timed(|meter| {
            // The tree stays with the solver, so the solver pays for any growth of its table.
            tree.make_room(meter)?;
            let mut fork = meter.fork();
            let mut graph = Graph::of_tight_moves(problem, tree, cost, &mut fork)?;
            graph.mark_ways_to_goals(&mut fork)?;
            Ok((graph, fork))
        })?;
        let (cursor, status) = (Cursor::new(), Status::Searching);
        Ok(Self { problem, tree, meter, _storage, cost, graph, cursor, status })
    }

    /// What each of the paths costs.
    pub fn cost(&self) -> P::Cost {
        self.cost
    }

    /// Every state from which a cheapest path can be completed, once, in its canonical form.
    pub fn states(&self) -> impl Iterator<Item = P::State> {
        let vertices = (ROOT + 1..self.graph.vertices.len()).map(|at| &self.graph.vertices[at]);
        vertices
            .filter(|vertex| vertex.reaches_goal)
            .map(|vertex| self.tree.state(self.problem, vertex.id))
    }

    /// The number of the paths. It lists them only if moves that cost nothing form a cycle.
    pub fn count_paths(&mut self) -> Result<u128, Stop> {
        self.meter.timed(|meter| {
            let meter = &mut meter.fork();
            if let Some(count) = self.graph.count_if_acyclic(meter)? {
                return Ok(count);
            }
            let (mut cursor, mut count) = (Cursor::new(), 0);
            while cursor.advance(&self.graph, meter)? {
                count += 1;
            }
            Ok(count)
        })
    }
}

impl<P: Problem, A: Ability<P>> Iterator for CheapestPaths<'_, P, A> {
    type Item = Result<Solution<P::State, P::Move, P::Cost>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let Graph { vertices, edges } = &self.graph;
        let stop_at = |&number: &u32| {
            let Edge { from, to, .. } = edges[number];
            let twins = (vertices[from].edges.start..number).filter(|&twin| edges[twin].to == to);
            (self.tree.state(self.problem, vertices[to].id), twins.count())
        };
        self.status.step(|| {
            self.meter.timed(|meter| match self.cursor.advance(&self.graph, meter)? {
                true => {
                    replay_choosing(self.problem, self.cursor.path.iter().map(stop_at)).map(Some)
                }
                false => Ok(None),
            })
        })
    }
}

impl Graph {
    fn of_tight_moves<P: Problem, A: Ability<P>>(
        problem: &P,
        tree: &mut Tree<P, A>,
        cheapest: P::Cost,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut graph = Self { vertices: Arena::new(), edges: Arena::new() };
        let mut vertex_of = Paged::new(ROOT);
        graph.add_vertex(0, false, meter)?;
        let mut from = ROOT;
        while from < graph.vertices.len() {
            let (id, first_edge) = (graph.vertices[from].id, graph.edges.len());
            let here = (from != ROOT).then(|| (tree.state(problem, id), tree.cost(id)));
            let mut link = |state: P::State, cost: Option<P::Cost>, meter: &mut Meter| {
                let place = tree.locate(&A::key(problem, Cow::Borrowed(&state)), meter)?;
                if !place.node.is_seen() || cost != Some(place.node.cost) || cost > Some(cheapest) {
                    return Ok(());
                }
                let to = vertex_of.entry(place.id, meter)?;
                let is_new = *to == ROOT;
                if is_new {
                    *to = graph.add_vertex(place.id, problem.is_goal(&state), meter)?;
                }
                // A start that is given twice is one start.
                if *to == from || from == ROOT && !is_new {
                    return Ok(());
                }
                let next_inbound = graph.vertices[*to].first_inbound.replace(graph.edges.len());
                graph.edges.add(Edge { from, to: *to, next_inbound }, meter)
            };
            match here {
                None => Seeding::default().run(problem, meter, |start, meter| {
                    link(problem.canonical(start), Some(P::Cost::ZERO), meter)
                })?,
                Some((state, cost)) => {
                    expand(problem, &state, |next, step| {
                        link(next, cost.checked_add(step), meter)
                    })?;
                }
            }
            graph.vertices[from].edges = first_edge..graph.edges.len();
            poll_at(from as usize, meter)?;
            from += 1;
        }
        Ok(graph)
    }

    fn add_vertex(&mut self, id: u32, is_goal: bool, meter: &mut Meter) -> Result<u32, Stop> {
        let vertex = Vertex { id, edges: 0..0, first_inbound: None, is_goal, reaches_goal: false };
        self.vertices.add(vertex, meter)?;
        Ok(self.vertices.len() - 1)
    }

    fn mark_ways_to_goals(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (mut stack, mut round) = (Vec::new(), 0);
        for goal in 0..self.vertices.len() {
            if self.vertices[goal].is_goal {
                push(&mut stack, goal, meter)?;
            }
            while let Some(at) = stack.pop() {
                poll_at(round, meter)?;
                round += 1;
                if !std::mem::replace(&mut self.vertices[at].reaches_goal, true) {
                    self.sources(at).try_for_each(|from| push(&mut stack, from, meter))?;
                }
            }
        }
        Ok(())
    }

    /// The other end of each edge that leads to a vertex.
    fn sources(&self, to: u32) -> impl Iterator<Item = u32> {
        let first = self.vertices[to].first_inbound;
        std::iter::successors(first, |&edge| self.edges[edge].next_inbound)
            .map(|edge| self.edges[edge].from)
    }

    /// Adds up the ways to each vertex once all that lead to it are done, which in a cycle is never.
    fn count_if_acyclic(&self, meter: &mut Meter) -> Result<Option<u128>, Stop> {
        let (mut ways, mut waiting, mut left) = (Paged::new(0u128), Paged::new(0), 0);
        for at in (0..self.vertices.len()).filter(|&at| self.vertices[at].reaches_goal) {
            *waiting.entry(at, meter)? = self.sources(at).count();
            poll_at(left, meter)?;
            left += 1;
        }
        *ways.entry(ROOT, meter)? = 1;
        let (mut ready, mut count) = (vec![ROOT], 0u128);
        while let Some(at) = ready.pop() {
            poll_at(left, meter)?;
            left -= 1;
            let (vertex, ways_here) = (&self.vertices[at], ways.get(at));
            if vertex.is_goal {
                count = count.checked_add(ways_here).ok_or(Stop::Overflow)?;
            }
            let targets = vertex.edges.clone().map(|edge| self.edges[edge].to);
            for to in targets.filter(|&to| self.vertices[to].reaches_goal) {
                let (ways, waiting) = (ways.entry(to, meter)?, waiting.entry(to, meter)?);
                *ways = ways.checked_add(ways_here).ok_or(Stop::Overflow)?;
                *waiting -= 1;
                if *waiting == 0 {
                    push(&mut ready, to, meter)?;
                }
            }
        }
        Ok((left == 0).then_some(count))
    }
}

/// A depth-first walk through the paths of a [`Graph`].
struct Cursor {
    /// The edges from the root.
    path: Vec<u32>,
    /// The edge to try next from the end of the path.
    next_edge: u32,
    on_path: Paged<bool>,
}

impl Cursor {
    fn new() -> Self {
        Self { path: Vec::new(), next_edge: 0, on_path: Paged::new(false) }
    }

    /// Moves on to the next path that ends at a goal, and says whether there was one.
    fn advance(&mut self, graph: &Graph, meter: &mut Meter) -> Result<bool, Stop> {
        loop {
            let at = self.path.last().map_or(ROOT, |&edge| graph.edges[edge].to);
            if self.next_edge == graph.vertices[at].edges.end {
                let Some(edge) = self.path.pop() else { return Ok(false) };
                *self.on_path.entry(at, meter)? = false;
                self.next_edge = edge + 1;
                continue;
            }
            let to = graph.edges[self.next_edge].to;
            if !graph.vertices[to].reaches_goal || self.on_path.get(to) {
                self.next_edge += 1;
                continue;
            }
            meter.tick()?;
            *self.on_path.entry(to, meter)? = true;
            push(&mut self.path, self.next_edge, meter)?;
            self.next_edge = graph.vertices[to].edges.start;
            if graph.vertices[to].is_goal {
                return Ok(true);
            }
        }
    }
}
