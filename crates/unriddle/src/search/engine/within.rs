//! The cheapest paths of at most so many moves.
//!
//! This is Dijkstra's algorithm on paths, which it calls labels. They are taken cheapest first, so
//! a later one to the same state is worth following only if it has fewer moves.

use super::graph_cache::GraphCache;
use super::interface::{Engine, Progress};
use crate::Stop;
use crate::run::Meter;
use crate::search::bounds::Bounds;
use crate::search::cost::Cost;
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::{SolutionOf, ancestry};
use crate::search::store::{Arena, NO_ID, Paged, Queue};

#[derive(Clone, Copy)]
struct Label<C> {
    edge: u32,
    parent: u32,
    depth: u32,
    cost: C,
}

pub struct Within<P: Problem> {
    max_moves: usize,
    graph: GraphCache<P>,
    labels: Arena<Label<P::Cost>>,
    frontier: Queue<P::Cost>,
    /// For each vertex, the fewest moves of a label that has been taken.
    fewest_moves: Paged<u32>,
    /// The label that is to be counted, and the one to be expanded, which is `NO_ID` for the starts.
    popped: Option<u32>,
    current: Option<u32>,
    bound: P::Cost,
}

impl<P: Problem> Within<P> {
    pub fn new(max_moves: usize) -> Self {
        Self {
            max_moves,
            graph: GraphCache::new(),
            labels: Arena::new(),
            frontier: Queue::new(),
            fewest_moves: Paged::new(u32::MAX),
            popped: None,
            current: Some(NO_ID),
            bound: P::Cost::ZERO,
        }
    }

    fn expand(
        &mut self,
        problem: &P,
        parent: u32,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let label = (parent != NO_ID).then(|| self.labels[parent]);
        let (from, depth) =
            label.map_or((NO_ID, 0), |label| (self.graph.edges[label.edge].to, label.depth + 1));
        if depth as usize > self.max_moves {
            return Ok(());
        }
        for edge in self.graph.edges_from(problem, from, meter)? {
            let step = &self.graph.edges[edge];
            let cost = self.bound.checked_add(step.cost);
            if depth < self.fewest_moves.get(step.to)
                && bounds.admits(cost, depth)
                && let Some(cost) = cost
            {
                self.labels.add(Label { edge, parent, depth, cost }, meter)?;
                self.frontier.push(cost, self.labels.len() - 1, meter)?;
            }
        }
        Ok(())
    }
}

impl<P: Problem> Engine<P> for Within<P> {
    fn reset(&mut self) {
        *self = Self::new(self.max_moves);
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        loop {
            if let Some(label) = self.current {
                self.expand(problem, label, bounds, meter)?;
                self.current = None;
            }
            self.popped = self.popped.or_else(|| self.frontier.pop());
            let Some(number) = self.popped else { return Ok(false) };
            let Label { edge, depth, cost, .. } = self.labels[number];
            let vertex = self.graph.edges[edge].to;
            let fewest = self.fewest_moves.entry(vertex, meter)?;
            self.bound = cost;
            if depth >= *fewest {
                self.popped = None;
                continue;
            }
            meter.tick_reporting(|meter| {
                report(meter, None, cost.as_gauge(), self.frontier.len())
            })?;
            self.current = self.popped.take();
            if std::mem::replace(fewest, depth) == u32::MAX && self.graph.is_goal(problem, vertex) {
                return Ok(true);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, Stop> {
        let parent = |label| Some(self.labels[label].parent).filter(|&parent| parent != NO_ID);
        let path = ancestry(self.current.ok_or(Stop::Incomplete)?, parent, |label| {
            self.labels[label].edge
        })?;
        self.graph.solution(&path, self.bound)
    }

    fn lower_bound(&self, _: &P, progress: Progress<P::Cost>) -> Option<P::Cost> {
        progress.cheapest_first(|| self.bound)
    }
}
