//! The cave. A tool is changed only as part of a step that needs it, or at the target, so a
//! state nearly always has four successors.

use std::cell::RefCell;

use unriddle::search::{Dense, Problem, Solver, Successors};

/// A tool has the number of the region that forbids it.
const TORCH: u16 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Climber {
    x: u16,
    y: u16,
    tool: u16,
}

const MOUTH: Climber = Climber { x: 0, y: 0, tool: TORCH };

struct Cave {
    depth: u32,
    target: (u16, u16),
    /// Rows of erosion levels, each with its region, grown on demand.
    rows: RefCell<Vec<Vec<(u16, u16)>>>,
}

impl Cave {
    #[cold]
    fn grow(&self, x: usize, y: usize) {
        let mut rows = self.rows.borrow_mut();
        let (width, height) = ((x + 1).next_multiple_of(16), rows.len().max(y + 1));
        rows.resize(height, Vec::new());
        let first_short = rows.partition_point(|row| row.len() >= width);
        for y in first_short..=y {
            for x in rows[y].len()..width {
                let index = match (x, y) {
                    _ if (x as u16, y as u16) == self.target => 0,
                    (_, 0) => x as u32 * 16807,
                    (0, _) => y as u32 * 48271,
                    _ => u32::from(rows[y][x - 1].0) * u32::from(rows[y - 1][x].0),
                };
                let level = ((index + self.depth) % 20183) as u16;
                rows[y].push((level, level % 3));
            }
        }
    }

    #[inline(always)]
    fn each_move(&self, &Climber { x, y, tool }: &Climber, mut visit: impl FnMut(Climber, u32)) {
        let (right, below) = (usize::from(x) + 1, usize::from(y) + 1);
        if self.rows.borrow().get(below).is_none_or(|row| row.len() <= right) {
            self.grow(right, below);
        }
        let rows = self.rows.borrow();
        let region = |x: u16, y: u16| rows[usize::from(y)][usize::from(x)].1;
        let other = 3 - region(x, y) - tool;
        if y > 0 {
            Self::step((x, y - 1, region(x, y - 1)), (tool, other), &mut visit);
        }
        if x > 0 {
            Self::step((x - 1, y, region(x - 1, y)), (tool, other), &mut visit);
        }
        Self::step((x + 1, y, region(x + 1, y)), (tool, other), &mut visit);
        Self::step((x, y + 1, region(x, y + 1)), (tool, other), &mut visit);
        if (x, y) == self.target {
            visit(Climber { x, y, tool: other }, 7);
        }
    }

    #[inline(always)]
    fn step(
        (x, y, region): (u16, u16, u16),
        (tool, other): (u16, u16),
        visit: &mut impl FnMut(Climber, u32),
    ) {
        let (tool, minutes) =
            std::hint::select_unpredictable(region == tool, (other, 8), (tool, 1));
        visit(Climber { x, y, tool }, minutes);
    }
}

impl Problem for Cave {
    type State = Climber;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Climber> {
        [MOUTH]
    }

    #[inline(always)]
    fn successors(&self, climber: &Climber, next: &mut impl Successors<Self>) {
        self.each_move(
            climber,
            #[inline(always)]
            |climber, minutes| next.push((), climber, minutes),
        );
    }

    fn is_goal(&self, climber: &Climber) -> bool {
        ((climber.x, climber.y), climber.tool) == (self.target, TORCH)
    }

    fn estimate(&self, climber: &Climber) -> u32 {
        let distance = climber.x.abs_diff(self.target.0) + climber.y.abs_diff(self.target.1);
        u32::from(distance) + 7 * u32::from(climber.tool != TORCH)
    }
}

/// Strips of 16 columns and 4,096 rows, one after the other. No real cave's search gets that deep.
impl Dense for Cave {
    fn index(&self, &Climber { x, y, tool }: &Climber) -> usize {
        assert!(y < 4096);
        usize::from(x / 16) << 18
            | usize::from(tool) << 16
            | usize::from(y) << 4
            | usize::from(x % 16)
    }

    fn state(&self, index: usize) -> Climber {
        let x = (index >> 18) * 16 + index % 16;
        Climber { x: x as u16, y: (index >> 4) as u16 % 4096, tool: (index >> 16) as u16 % 4 }
    }
}

pub fn minutes(side: &str, case: &[u32]) -> Option<u64> {
    let &[depth, x, y] = case else { return None };
    let cave = Cave { depth, target: (x as u16, y as u16), rows: RefCell::default() };
    let minutes = match side {
        "peer" => {
            let successors = |climber: &Climber| {
                let (mut moves, mut count) = ([(MOUTH, 0); 5], 0);
                cave.each_move(climber, |climber, minutes| {
                    moves[count] = (climber, minutes);
                    count += 1;
                });
                moves.into_iter().take(count)
            };
            pathfinding::prelude::astar(
                &MOUTH,
                successors,
                |at| cave.estimate(at),
                |at| cave.is_goal(at),
            )?
            .1
        }
        "plain" => Solver::astar(cave).next()?.ok()?.cost(),
        _ => Solver::astar(cave).dense().next()?.ok()?.cost(),
    };
    Some(minutes.into())
}
