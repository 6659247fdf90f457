//! The graph of the tight moves that lead to a cheapest goal.

use std::ops::Range;

use crate::Stop;
use crate::run::Meter;
use crate::search::ability::Ability;
use crate::search::engine::{Arrival, BestFirst};
use crate::search::problem::Problem;
use crate::search::store::{Arena, NO_ID, Paged, poll_at, push};

/// The vertex before the starts, which stands for no state.
pub const ROOT: u32 = 0;

pub struct Vertex {
    /// The state's id in the search's tree.
    pub id: u32,
    /// Its edges, in `Graph::targets` and in `Graph::sources`.
    pub outbound: Range<u32>,
    pub inbound: Range<u32>,
    pub is_goal: bool,
    /// False if it can be on a path only by going round a cycle.
    pub is_on_path: bool,
}

pub struct Graph {
    pub vertices: Arena<Vertex>,
    pub targets: Arena<u32>,
    pub sources: Arena<u32>,
}

impl Graph {
    /// Goes back from the goals, along the arrivals that came at a state's final cost.
    pub fn new<P: Problem, A: Ability<P>>(
        search: &BestFirst<P, A>,
        cheapest: P::Cost,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let scratch = &mut meter.fork();
        let (mut latest, mut earlier) = (Paged::new(NO_ID), Arena::new());
        for number in 0..search.arrivals.len() {
            let Arrival { to, cost, .. } = search.arrivals[number];
            let is_tight = cost == search.tree.cost(to);
            let link = if is_tight {
                std::mem::replace(latest.entry(to, scratch)?, number)
            } else {
                NO_ID
            };
            earlier.add(link, scratch)?;
            poll_at(number as usize, scratch)?;
        }
        let mut graph =
            Self { vertices: Arena::new(), targets: Arena::new(), sources: Arena::new() };
        let mut vertex_of = Paged::new(ROOT);
        graph.add_vertex(NO_ID, false, meter)?;
        for (id, _) in
            search.goals.iter().filter(|&(id, is_goal)| is_goal && search.tree.cost(id) == cheapest)
        {
            *vertex_of.entry(id, scratch)? = graph.add_vertex(id, true, meter)?;
        }
        let mut to = ROOT + 1;
        while to < graph.vertices.len() {
            let (first, mut number) = (graph.sources.len(), latest.get(graph.vertices[to].id));
            while number != NO_ID {
                let id = search.arrivals[number].from;
                if id != NO_ID && vertex_of.get(id) == ROOT {
                    *vertex_of.entry(id, scratch)? = graph.add_vertex(id, false, meter)?;
                }
                graph.sources.add(vertex_of.get(id), meter)?;
                number = earlier[number];
            }
            graph.vertices[to].inbound = first..graph.sources.len();
            poll_at(to as usize, meter)?;
            to += 1;
        }
        graph.add_targets(meter)?;
        Ok(graph)
    }

    fn add_vertex(&mut self, id: u32, is_goal: bool, meter: &mut Meter) -> Result<u32, Stop> {
        self.vertices
            .add(Vertex { id, outbound: 0..0, inbound: 0..0, is_goal, is_on_path: true }, meter)?;
        Ok(self.vertices.len() - 1)
    }

    /// Sorts the edges by their sources, by counting.
    fn add_targets(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for edge in 0..self.sources.len() {
            self.vertices[self.sources[edge]].outbound.end += 1;
            self.targets.add(ROOT, meter)?;
        }
        let mut first = 0;
        for vertex in 0..self.vertices.len() {
            first += std::mem::replace(&mut self.vertices[vertex].outbound, first..first).end;
        }
        for to in 0..self.vertices.len() {
            for edge in self.vertices[to].inbound.clone() {
                let outbound = &mut self.vertices[self.sources[edge]].outbound;
                self.targets[outbound.end] = to;
                outbound.end += 1;
            }
            poll_at(to as usize, meter)?;
        }
        Ok(())
    }

    pub fn successors(&self, from: u32) -> impl Iterator<Item = u32> {
        self.vertices[from].outbound.clone().map(|edge| self.targets[edge])
    }

    pub fn predecessors(&self, to: u32) -> impl Iterator<Item = u32> {
        self.vertices[to].inbound.clone().map(|edge| self.sources[edge])
    }

    /// The number of paths, or `None` if there is a cycle. It adds up the ways to each vertex once
    /// all that lead to it are done, which in a cycle is never.
    pub fn count_if_acyclic(&self, meter: &mut Meter) -> Result<Option<Result<u128, Stop>>, Stop> {
        let (mut ways, mut ready) = (Vec::new(), vec![]);
        meter.grow(&mut ways, self.vertices.len() as usize)?;
        ways.extend(
            (0..self.vertices.len())
                .map(|at| (Some(u128::from(at == ROOT)), self.vertices[at].inbound.len())),
        );
        push(&mut ready, ROOT, meter)?;
        let add = |sum: Option<u128>, more: Option<u128>| sum?.checked_add(more?);
        let (mut count, mut done) = (Some(0), 0);
        while let Some(at) = ready.pop() {
            poll_at(done, meter)?;
            done += 1;
            let here = ways[at as usize].0;
            if self.vertices[at].is_goal {
                count = add(count, here);
            }
            for to in self.successors(at) {
                let (sum, waiting) = &mut ways[to as usize];
                (*sum, *waiting) = (add(*sum, here), *waiting - 1);
                if *waiting == 0 {
                    push(&mut ready, to, meter)?;
                }
            }
        }
        Ok((done == ways.len()).then(|| count.ok_or(Stop::Overflow)))
    }
}

/// A depth-first walk through the paths of a [`Graph`].
pub struct Cursor {
    /// The edges from the root.
    pub path: Vec<u32>,
    /// The edge to try next from the end of the path.
    next_edge: u32,
    on_path: Paged<bool>,
}

impl Cursor {
    pub fn new() -> Self {
        Self { path: Vec::new(), next_edge: 0, on_path: Paged::new(false) }
    }

    /// Moves on to the next path that ends at a goal, and says whether there was one.
    pub fn advance(&mut self, graph: &Graph, meter: &mut Meter) -> Result<bool, Stop> {
        loop {
            let at = self.path.last().map_or(ROOT, |&edge| graph.targets[edge]);
            if self.next_edge == graph.vertices[at].outbound.end {
                let Some(edge) = self.path.pop() else { return Ok(false) };
                *self.on_path.entry(at, meter)? = false;
                self.next_edge = edge + 1;
                continue;
            }
            let to = graph.targets[self.next_edge];
            if !graph.vertices[to].is_on_path || self.on_path.get(to) {
                self.next_edge += 1;
                continue;
            }
            meter.tick()?;
            *self.on_path.entry(to, meter)? = true;
            push(&mut self.path, self.next_edge, meter)?;
            self.next_edge = graph.vertices[to].outbound.start;
            if graph.vertices[to].is_goal {
                return Ok(true);
            }
        }
    }
}
