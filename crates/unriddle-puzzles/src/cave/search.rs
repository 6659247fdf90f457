//! The cave as a search problem.
//!
//! A tool is changed only where the next step demands it, or at the target. That loses no route: if
//! both tools of a cell are allowed in the next one, the change can as well be made there.

use std::cell::RefCell;

use unriddle::search::{Dense, Problem, Solver, Successors};
use unriddle_kit::{Context, Proof, Stop, named};

use super::check::Pose;
use super::level::{Cave, Move, REACH, Tool};
use super::terrain::Terrain;
use crate::shared::moves::Direction;

named! {
    pub enum Algorithm { Dijkstra = "dijkstra", AStar = "astar" }
}

const CHANGE_MINUTES: u32 = 7;
const TORCH: u8 = Tool::Torch as u8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Climber {
    x: u32,
    y: u32,
    tool: u8,
    region: u8,
}

impl Climber {
    /// The numbers of the region and of its two tools are 0, 1 and 2 in some order.
    #[inline(always)]
    fn other_tool(self) -> u8 {
        3 - self.region - self.tool
    }
}

/// A change of tool, a step, or one and then the other.
type Leg = (Option<u8>, Option<Direction>);

struct Climb {
    terrain: RefCell<Terrain>,
    start: Climber,
    target: (u32, u32),
}

impl Climb {
    #[inline(always)]
    fn step(terrain: &Terrain, from: Climber, way: Direction, next: &mut impl Successors<Self>) {
        let (x, y) = way.of((from.x as i32, from.y as i32));
        let (x, y) = (x as u32, y as u32);
        let region = terrain.region(x as usize, y as usize);
        let changes = region == from.tool;
        let tool = std::hint::select_unpredictable(changes, from.other_tool(), from.tool);
        let minutes = 1 + u32::from(changes) * CHANGE_MINUTES;
        next.push((changes.then_some(tool), Some(way)), Climber { x, y, tool, region }, minutes);
    }
}

impl Problem for Climb {
    type State = Climber;
    type Move = Leg;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Climber> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, &climber: &Climber, next: &mut impl Successors<Self>) {
        let (Climber { x, y, .. }, other) = (climber, climber.other_tool());
        if x.max(y) + 1 >= REACH as u32 {
            return next.fail(Stop::Memory);
        }
        if let Err(stop) = self.terrain.borrow_mut().reach(x as usize + 1, y as usize + 1) {
            return next.fail(stop);
        }
        let terrain = self.terrain.borrow();
        if y > 0 {
            Self::step(&terrain, climber, Direction::Up, next);
        }
        if x > 0 {
            Self::step(&terrain, climber, Direction::Left, next);
        }
        Self::step(&terrain, climber, Direction::Right, next);
        Self::step(&terrain, climber, Direction::Down, next);
        if (x, y) == self.target {
            next.push((Some(other), None), Climber { tool: other, ..climber }, CHANGE_MINUTES);
        }
    }

    #[inline(always)]
    fn is_goal(&self, climber: &Climber) -> bool {
        (climber.x, climber.y) == self.target && climber.tool == TORCH
    }

    /// A step takes a minute and gains at most one cell, and without the torch a change is due.
    #[inline(always)]
    fn estimate(&self, climber: &Climber) -> u32 {
        let distance = climber.x.abs_diff(self.target.0) + climber.y.abs_diff(self.target.1);
        distance + u32::from(climber.tool != TORCH) * CHANGE_MINUTES
    }
}

/// From the top, an index holds `y / 1024`, `x / 32`, `y % 1024`, `x % 32`, and which of the two
/// tools is held. So a page of the table is a tile of the cave, and near the mouth indices are low.
impl Dense for Climb {
    #[inline(always)]
    fn index(&self, climber: &Climber) -> usize {
        let (x, y) = (climber.x as usize, climber.y as usize);
        let holds_higher = usize::from(climber.tool > climber.other_tool());
        (y / 1024) << 26 | (x / 32) << 16 | (y % 1024) << 6 | (x % 32) << 1 | holds_higher
    }

    #[inline(always)]
    fn state(&self, index: usize) -> Climber {
        let x = (index >> 16) % 1024 * 32 + (index >> 1) % 32;
        let y = (index >> 26) * 1024 + (index >> 6) % 1024;
        let region = self.terrain.borrow().region(x, y);
        let tool = [[1, 2], [0, 2], [0, 1], [0, 0]][usize::from(region)][index % 2];
        Climber { x: x as u32, y: y as u32, tool, region }
    }
}

/// The fastest route to the target from a pose that the rules allow.
pub fn fastest_route(cave: &Cave, from: Pose, cx: &mut Context<Vec<Move>>) -> Result<Proof, Stop> {
    let ((x, y), mut terrain) = (from.at, Terrain::new(cave, &cx.limits()));
    terrain.reach(x as usize, y as usize)?;
    let region = terrain.region(x as usize, y as usize);
    let start = Climber { x: x as u32, y: y as u32, tool: from.tool as u8, region };
    let target = (cave.target.0 as u32, cave.target.1 as u32);
    let is_blind = cx.algorithm() == Some(Algorithm::Dijkstra);
    let solver = if is_blind { Solver::dijkstra } else { Solver::astar };
    let moves = |&(tool, direction): &Leg| {
        let change = tool.map(|tool| Move::Change(Tool::ALL[usize::from(tool)]));
        change.into_iter().chain(direction.map(Move::Step))
    };
    let solver = solver(Climb { terrain: terrain.into(), start, target }).dense();
    cx.run(solver, |path| path.moves().iter().flat_map(moves).collect())
}
