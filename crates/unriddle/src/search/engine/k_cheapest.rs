//! The paths that repeat no state, cheapest first: Yen's algorithm, with Lawler's partition.
//!
//! A *class* is the set of paths that begin with a prefix and then avoid some edges. Once its
//! cheapest path has been yielded, the rest fall into one class for each place at which they can
//! leave that path. A class waits in a queue under a lower bound, and a *spur search* finds its
//! cheapest path when its turn comes. That search gives up its turn after a number of states, which
//! then doubles, so that an endless part of the space does not hold up the other classes.

use std::ops::Range;

use super::graph_cache::GraphCache;
use super::interface::{Engine, Progress};
use crate::Stop;
use crate::run::Meter;
use crate::search::bounds::Bounds;
use crate::search::cost::Cost;
use crate::search::gauges::report;
use crate::search::problem::Problem;
use crate::search::solution::{SolutionOf, ancestry, room_for};
use crate::search::store::{Arena, NO_ID, Paged, Queue, push};

/// In place of an edge: the path ends here.
const END: u32 = NO_ID;

struct Class<C> {
    /// The edges of the prefix, in `KCheapest::steps`.
    prefix: Range<u32>,
    /// An edge that may not follow the prefix, and an earlier class whose bans hold too.
    banned: u32,
    inherits: Option<u32>,
    max_states: u64,
    /// Its cheapest path, in `KCheapest::steps`, and the cost of that.
    cheapest: Option<(Range<u32>, C)>,
}

/// The best path to a vertex in the spur search of this number.
#[derive(Clone, Copy)]
struct Label<C> {
    search: u64,
    cost: C,
    edge: u32,
    is_closed: bool,
}

/// What is being done.
#[derive(Clone, Copy)]
enum Stage {
    Choose,
    Begin(u32),
    Search(u32),
    /// The class's path has been yielded, and the classes before this place on it are queued.
    Partition(u32, u32),
}

pub struct KCheapest<P: Problem> {
    graph: GraphCache<P>,
    steps: Arena<u32>,
    classes: Arena<Class<P::Cost>>,
    queue: Queue<P::Cost>,
    stage: Stage,
    /// The spur search: its number, its labels, and the states that it has taken.
    search: u64,
    labels: Paged<Label<P::Cost>>,
    frontier: Queue<P::Cost>,
    banned: Vec<u32>,
    taken: u64,
    /// The vertex that it is at, and whether that has been counted.
    current: Option<(u32, bool)>,
    bound: P::Cost,
    /// The states that a new class may take.
    max_states: u64,
}

impl<P: Problem> KCheapest<P> {
    pub fn new() -> Self {
        Self {
            graph: GraphCache::new(),
            steps: Arena::new(),
            classes: Arena::new(),
            queue: Queue::new(),
            stage: Stage::Begin(0),
            search: 0,
            labels: Paged::new(Label {
                search: 0,
                cost: P::Cost::MAX,
                edge: END,
                is_closed: false,
            }),
            frontier: Queue::new(),
            banned: Vec::new(),
            taken: 0,
            current: None,
            bound: P::Cost::ZERO,
            max_states: u64::MAX,
        }
    }

    /// Begins a spur search, with the vertices of the prefix closed.
    fn begin(
        &mut self,
        problem: &P,
        class: u32,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.poll()?;
        (self.search, self.taken, self.current) = (self.search + 1, 0, None);
        self.frontier.clear();
        self.banned.clear();
        for earlier in std::iter::successors(Some(class), |&class| self.classes[class].inherits) {
            push(&mut self.banned, self.classes[earlier].banned, meter)?;
        }
        let (mut spur, mut cost) = (NO_ID, P::Cost::ZERO);
        for edge in self.classes[class].prefix.clone().map(|step| self.steps[step]) {
            spur = self.graph.edges[edge].to;
            cost = cost.checked_add(self.graph.edges[edge].cost).ok_or(Stop::Overflow)?;
            *self.labels.entry(spur, meter)? =
                Label { search: self.search, cost, edge, is_closed: true };
        }
        if spur != NO_ID && !self.banned.contains(&END) && self.graph.is_goal(problem, spur) {
            self.current = Some((spur, true));
            return Ok(());
        }
        self.expand(problem, (spur, cost), true, bounds, meter)
    }

    fn expand(
        &mut self,
        problem: &P,
        (from, so_far): (u32, P::Cost),
        is_spur: bool,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for edge in self.graph.edges_from(problem, from, meter)? {
            let (to, cost) =
                (self.graph.edges[edge].to, so_far.checked_add(self.graph.edges[edge].cost));
            let label = self.labels.entry(to, meter)?;
            let is_known =
                label.search == self.search && (label.is_closed || cost >= Some(label.cost));
            if !(is_known || is_spur && self.banned.contains(&edge))
                && bounds.admits(cost, 0)
                && let Some(cost) = cost
            {
                self.frontier.push(cost, to, meter)?;
                *label = Label { search: self.search, cost, edge, is_closed: false };
            }
        }
        Ok(())
    }

    /// Runs the spur search, and queues the class again unless it is empty.
    fn search(
        &mut self,
        problem: &P,
        class: u32,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        loop {
            let Some((vertex, is_counted)) = self.current else {
                let Some(vertex) = self.frontier.pop() else { return Ok(()) };
                let is_open = |label: &mut Label<_>| !std::mem::replace(&mut label.is_closed, true);
                self.current =
                    self.labels.get_mut(vertex).is_some_and(is_open).then_some((vertex, false));
                continue;
            };
            let cost = self.labels.get(vertex).cost;
            self.bound = cost;
            if !is_counted {
                let bound = || cost.as_gauge().filter(|_| class == 0);
                meter.tick_reporting(|meter| report(meter, None, bound(), self.frontier.len()))?;
                (self.current, self.taken) = (Some((vertex, true)), self.taken + 1);
            }
            if self.graph.is_goal(problem, vertex) {
                return self.record(class, vertex, cost, meter);
            }
            if self.taken > self.classes[class].max_states {
                self.queue.push(cost, class, meter)?;
                self.classes[class].max_states *= 2;
                return Ok(());
            }
            self.expand(problem, (vertex, cost), false, bounds, meter)?;
            self.current = None;
        }
    }

    fn record(
        &mut self,
        class: u32,
        goal: u32,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let edge = |vertex| self.labels.get(vertex).edge;
        let parent =
            |vertex| Some(self.graph.edges[edge(vertex)].from).filter(|&from| from != NO_ID);
        let path = ancestry(goal, parent, edge)?;
        self.steps.reserve(path.len(), meter)?;
        self.queue.push(cost, class, meter)?;
        let first = self.steps.len();
        path.into_iter().for_each(|edge| self.steps.push(edge));
        self.classes[class].cheapest = Some((first..self.steps.len(), cost));
        if class == 0 {
            self.max_states = 2 * self.taken + 256;
        }
        Ok(())
    }

    /// Queues the class of the paths that leave the cheapest one of `parent` at `place`, and gives
    /// the next stage.
    fn split_off(&mut self, parent: u32, place: u32, meter: &mut Meter) -> Result<Stage, Stop> {
        let Class { prefix, cheapest: Some((path, cost)), .. } = &self.classes[parent] else {
            return Ok(Stage::Choose);
        };
        let (end, cost) = (path.start + place, *cost);
        let banned = if end == path.end { END } else { self.steps[end] };
        let inherits = (place as usize == prefix.len()).then_some(parent);
        let class = Class {
            prefix: path.start..end,
            banned,
            inherits,
            max_states: self.max_states,
            cheapest: None,
        };
        self.classes.add(class, meter)?;
        self.queue.push(cost, self.classes.len() - 1, meter)?;
        Ok(if banned == END { Stage::Choose } else { Stage::Partition(parent, place + 1) })
    }
}

impl<P: Problem> Engine<P> for KCheapest<P> {
    fn reset(&mut self) {
        *self = Self::new();
    }

    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if self.classes.len() == 0 {
            let all = Class {
                prefix: 0..0,
                banned: END,
                inherits: None,
                max_states: u64::MAX,
                cheapest: None,
            };
            self.classes.add(all, meter)?;
        }
        loop {
            self.stage = match self.stage {
                Stage::Begin(class) => {
                    self.begin(problem, class, bounds, meter).map(|()| Stage::Search(class))?
                }
                Stage::Search(class) => {
                    self.search(problem, class, bounds, meter).map(|()| Stage::Choose)?
                }
                // A longer prefix belongs to no path within the bound, and has been cut already.
                Stage::Partition(_, place)
                    if bounds.max_depth.is_some_and(|max| place > max + 1) =>
                {
                    Stage::Choose
                }
                Stage::Partition(class, place) => self.split_off(class, place, meter)?,
                Stage::Choose => {
                    let Some(class) = self.queue.pop() else { return Ok(false) };
                    let Class { prefix, cheapest: Some((path, cost)), .. } = &self.classes[class]
                    else {
                        self.stage = Stage::Begin(class);
                        continue;
                    };
                    self.stage = Stage::Partition(class, prefix.len() as u32);
                    if bounds.admits(Some(*cost), path.len() as u32 - 1) {
                        return Ok(true);
                    }
                    self.stage
                }
            };
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, Stop> {
        let Stage::Partition(class, _) = self.stage else { return Err(Stop::Incomplete) };
        let (steps, cost) = self.classes[class].cheapest.clone().ok_or(Stop::Incomplete)?;
        let mut path = room_for(steps.len())?;
        path.extend(steps.map(|step| self.steps[step]));
        self.graph.solution(&path, cost)
    }

    /// A later spur search runs before the first solution only if a cheaper path was cut, and then
    /// that path's cost caps the bound.
    fn lower_bound(&self, _: &P, progress: Progress<P::Cost>) -> Option<P::Cost> {
        progress.cheapest_first(|| self.bound)
    }
}
