//! The part of a space that has been seen, as an explicit graph, for the searches that come back
//! to a state many times. It holds true states and their moves, and no canonical forms.

use std::ops::Range;

use crate::Stop;
use crate::run::Meter;
use crate::search::cost::Cost;
use crate::search::expand::{StartCursor, SuccessorOf, expand};
use crate::search::problem::Problem;
use crate::search::solution::{Solution, SolutionOf, room_for};
use crate::search::store::{Arena, NO_ID, Registry};

/// A move or, if it is from [`NO_ID`], a start.
pub struct Edge<M, C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
    step: Option<M>,
}

pub struct GraphCache<P: Problem> {
    /// Each state, with its edges once it has been expanded.
    vertices: Registry<P::State, Option<Range<u32>>>,
    pub edges: Arena<Edge<P::Move, P::Cost>>,
    start_cursor: StartCursor,
    start_count: u32,
    successors: Vec<SuccessorOf<P>>,
}

impl<P: Problem> GraphCache<P> {
    pub fn new() -> Self {
        let (vertices, edges, start_cursor) =
            (Registry::new(), Arena::new(), StartCursor::default());
        Self { vertices, edges, start_cursor, start_count: 0, successors: Vec::new() }
    }

    pub fn is_goal(&self, problem: &P, vertex: u32) -> bool {
        problem.is_goal(self.vertices.key(vertex))
    }

    /// The edges that leave a vertex. Those of [`NO_ID`] must be asked for first.
    #[inline]
    pub fn edges_from(
        &mut self,
        problem: &P,
        from: u32,
        meter: &mut Meter,
    ) -> Result<Range<u32>, Stop> {
        if from == NO_ID {
            return self.starts(problem, meter);
        }
        if let Some(edges) = self.vertices.value(from) {
            return Ok(edges.clone());
        }
        expand(problem, self.vertices.key(from), from, &mut self.successors, meter)?;
        let first = self.edges.len();
        for next in self.successors.drain(..) {
            let (owned_bytes, step, cost) =
                (problem.owned_bytes(&next.state), Some(next.step), next.cost);
            let (to, _) = self.vertices.insert((next.state, None), owned_bytes, meter)?;
            self.edges.add(Edge { from, to, cost, step }, meter)?;
        }
        Ok(self.vertices.value_mut(from).insert(first..self.edges.len()).clone())
    }

    fn starts(&mut self, problem: &P, meter: &mut Meter) -> Result<Range<u32>, Stop> {
        self.start_cursor.run(problem, meter, |start, meter| {
            self.edges.reserve(1, meter)?;
            let owned_bytes = problem.owned_bytes(&start);
            if let (to, true) = self.vertices.insert((start, None), owned_bytes, meter)? {
                self.edges.push(Edge { from: NO_ID, to, cost: P::Cost::ZERO, step: None });
                self.start_count += 1;
            }
            Ok(())
        })?;
        Ok(0..self.start_count)
    }

    /// The path along these edges, of which the first is a start.
    pub fn solution(&self, path: &[u32], cost: P::Cost) -> Result<SolutionOf<P>, Stop> {
        let (mut states, mut moves) = (room_for(path.len())?, room_for(path.len())?);
        for edge in path.iter().map(|&edge| &self.edges[edge]) {
            states.push(self.vertices.key(edge.to).clone());
            moves.extend(edge.step.clone());
        }
        Ok(Solution::new(states, moves, cost))
    }
}
