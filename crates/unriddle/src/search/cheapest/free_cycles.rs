//! The vertices that lie on no path because only a cycle of free moves leads through them.
//!
//! A vertex is on a path that repeats none if, within its strongly connected component, a way in
//! to it and a way out from it have no other vertex in common. In general that is NP-hard to
//! decide. So the two ways are looked for separately, and where they meet, the search branches on
//! which of them must avoid that vertex.

use super::graph::{Graph, ROOT};
use crate::Stop;
use crate::run::Meter;
use crate::search::store::{NO_ID, Paged, poll_at, push};

const IN: usize = 0;
const OUT: usize = 1;

/// A vertex that one of the two ways must avoid.
type Ban = (usize, u32);

pub fn mark_dead_ends(graph: &mut Graph, meter: &mut Meter) -> Result<(), Stop> {
    let components = components(graph, meter)?;
    let mut finder = WayFinder {
        components,
        visits: Paged::new((0, NO_ID)),
        search: 0,
        queue: Vec::new(),
        rounds: 0,
    };
    let mut is_confirmed = Paged::new(false);
    for vertex in ROOT + 1..graph.vertices.len() {
        if is_confirmed.get(vertex) {
            continue;
        }
        let ways = finder.disjoint_ways(graph, vertex, meter)?;
        graph.vertices[vertex].is_on_path = ways.is_some();
        for on_way in ways.into_iter().flatten().flatten() {
            *is_confirmed.entry(on_way, meter)? = true;
        }
    }
    Ok(())
}

/// Each vertex's component, named by one of its members (Kosaraju's algorithm).
fn components(graph: &Graph, meter: &mut Meter) -> Result<Paged<u32>, Stop> {
    let (mut finished, mut stack, mut is_seen) = (Vec::new(), Vec::new(), Paged::new(false));
    push(&mut stack, (ROOT, graph.successors(ROOT)), meter)?;
    while let Some((vertex, successors)) = stack.last_mut() {
        if let Some(next) = successors.find(|&next| !is_seen.get(next)) {
            *is_seen.entry(next, meter)? = true;
            push(&mut stack, (next, graph.successors(next)), meter)?;
        } else {
            push(&mut finished, *vertex, meter)?;
            stack.pop();
            poll_at(finished.len(), meter)?;
        }
    }
    let (mut components, mut open) = (Paged::new(NO_ID), Vec::new());
    for (round, &first) in finished.iter().rev().enumerate() {
        push(&mut open, first, meter)?;
        while let Some(vertex) = open.pop() {
            if components.get(vertex) == NO_ID {
                *components.entry(vertex, meter)? = first;
                graph.predecessors(vertex).try_for_each(|from| push(&mut open, from, meter))?;
            }
        }
        poll_at(round, meter)?;
    }
    Ok(components)
}

struct WayFinder {
    components: Paged<u32>,
    /// For each vertex, the breadth-first search that visited it last, and its parent there.
    visits: Paged<(u64, u32)>,
    search: u64,
    queue: Vec<u32>,
    rounds: usize,
}

impl WayFinder {
    /// A way in and a way out that share only `vertex`, which neither lists.
    fn disjoint_ways(
        &mut self,
        graph: &Graph,
        vertex: u32,
        meter: &mut Meter,
    ) -> Result<Option<[Vec<u32>; 2]>, Stop> {
        let mut branches: Vec<Vec<Ban>> = vec![Vec::new()];
        'branches: while let Some(bans) = branches.pop() {
            let mut way = |side, more: &[u32]| {
                let banned = bans.iter().filter(|ban| ban.0 == side).map(|ban| ban.1);
                self.way(graph, vertex, side, banned.chain(more.iter().copied()), meter)
            };
            let (Some(way_in), Some(way_out)) = (way(IN, &[])?, way(OUT, &[])?) else { continue };
            if let Some(way_out) = way(OUT, &way_in)? {
                return Ok(Some([way_in, way_out]));
            }
            if let Some(way_in) = way(IN, &way_out)? {
                return Ok(Some([way_in, way_out]));
            }
            // Branching on a vertex that one way cannot avoid wastes nothing, so look for one.
            let (mut choice, mut is_forced) = (NO_ID, false);
            for &shared in way_in.iter().filter(|shared| way_out.contains(shared)) {
                match (way(IN, &[shared])?.is_some(), way(OUT, &[shared])?.is_some()) {
                    (false, false) => continue 'branches,
                    (true, true) if is_forced => {}
                    (avoids_in, avoids_out) => {
                        (choice, is_forced) = (shared, avoids_in != avoids_out)
                    }
                }
            }
            branches.extend([IN, OUT].map(|side| [&bans[..], &[(side, choice)]].concat()));
        }
        Ok(None)
    }

    /// The shortest way between `vertex` and the edge of its component, on this side.
    fn way(
        &mut self,
        graph: &Graph,
        vertex: u32,
        side: usize,
        banned: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        self.search += 1;
        for closed in banned.chain([vertex]) {
            *self.visits.entry(closed, meter)? = (self.search, NO_ID);
        }
        self.queue.clear();
        push(&mut self.queue, vertex, meter)?;
        let mut taken = 0;
        while let Some(&at) = self.queue.get(taken) {
            (taken, self.rounds) = (taken + 1, self.rounds + 1);
            poll_at(self.rounds, meter)?;
            let here = &graph.vertices[at];
            let (edges, ends) = if side == IN {
                (&here.inbound, &graph.sources)
            } else {
                (&here.outbound, &graph.targets)
            };
            let neighbours = edges.clone().map(|edge| ends[edge]);
            let is_outside = |next| self.components.get(next) != self.components.get(vertex);
            if side == OUT && here.is_goal || neighbours.clone().any(is_outside) {
                let back = std::iter::successors(Some(at), |&at| Some(self.visits.get(at).1));
                return Ok(Some(back.take_while(|&at| at != vertex).collect()));
            }
            for next in neighbours.filter(|&next| graph.vertices[next].is_on_path) {
                let visit = self.visits.entry(next, meter)?;
                if visit.0 != self.search {
                    *visit = (self.search, at);
                    push(&mut self.queue, next, meter)?;
                }
            }
        }
        Ok(None)
    }
}
