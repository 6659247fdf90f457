//! Sliding puzzles of `W` by `H` places, with four bits for each place.

use unriddle::search::{InPlace, PathCheck, Problem, Solver, Successors};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board(u64);

impl Board {
    fn of(tiles: impl DoubleEndedIterator<Item = u32>) -> Self {
        Self(tiles.rev().fold(0, |bits, tile| bits << 4 | u64::from(tile)))
    }

    fn tile(self, place: u8) -> usize {
        (self.0 >> (4 * place)) as usize % 16
    }

    /// The lowest place that holds 0: subtracting 1 from each makes that one borrow.
    fn blank(self) -> u8 {
        const ONES: u64 = u64::MAX / 15;
        ((self.0.wrapping_sub(ONES) & !self.0 & ONES << 3).trailing_zeros() / 4) as u8
    }

    fn slide(self, Slide { from, to }: Slide) -> Self {
        let tile = self.tile(from) as u64;
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * to))
    }
}

#[derive(Clone, Copy)]
#[repr(align(2))]
struct Slide {
    from: u8,
    to: u8,
}

/// A way on for the blank.
#[derive(Clone, Copy)]
struct Onward {
    slide: Slide,
    /// By the tile that slides: the change in the estimate.
    changes: [i8; 16],
    /// All ones if there is no such way, which makes the estimate that of padding.
    padding: u32,
}

struct Tiles<const W: u8, const H: u8, const CHECKS_PATH: bool = true> {
    start: Board,
    goal: Option<Board>,
    /// By tile and place: the distance from home, or 0 for the blank.
    distances: [[u8; 16]; 16],
    /// By the blank's place and the one before: its ways on, padded to three.
    onward: [[[Onward; 3]; 16]; 16],
}

impl<const W: u8, const H: u8, const CHECKS_PATH: bool> Tiles<W, H, CHECKS_PATH> {
    fn new(start: Board, goal: Option<Board>) -> Self {
        let distance =
            |tile: u8, place: u8| (tile % W).abs_diff(place % W) + (tile / W).abs_diff(place / W);
        let distances: [[u8; 16]; 16] = std::array::from_fn(|tile| {
            std::array::from_fn(
                |place| if tile == 0 { 0 } else { distance(tile as u8, place as u8) },
            )
        });
        let no_way =
            Onward { slide: Slide { from: 0, to: 0 }, changes: [0; 16], padding: u32::MAX };
        let mut onward = [[[no_way; 3]; 16]; 16];
        for (blank, before) in
            (0..W * H).flat_map(|blank| (0..W * H).map(move |before| (blank, before)))
        {
            let mut slots = onward[usize::from(blank)][usize::from(before)].iter_mut();
            Self::each_slide(blank, |slide @ Slide { from, to }| {
                if from != before
                    && let Some(slot) = slots.next()
                {
                    let change = |to_home: [u8; 16]| {
                        to_home[usize::from(to)] as i8 - to_home[usize::from(from)] as i8
                    };
                    *slot = Onward { slide, changes: distances.map(change), padding: 0 };
                }
            });
        }
        Self { start, goal, distances, onward }
    }

    #[inline(always)]
    fn each_slide(to: u8, mut visit: impl FnMut(Slide)) {
        if to >= W {
            visit(Slide { from: to - W, to });
        }
        if !to.is_multiple_of(W) {
            visit(Slide { from: to - 1, to });
        }
        if to % W < W - 1 {
            visit(Slide { from: to + 1, to });
        }
        if to < W * (H - 1) {
            visit(Slide { from: to + W, to });
        }
    }

    /// The successors as the peer takes them, with no allocation.
    fn neighbours(&board: &Board) -> impl Iterator<Item = Board> + use<W, H, CHECKS_PATH> {
        let (mut boards, mut count) = ([board; 4], 0);
        Self::each_slide(board.blank(), |slide| {
            boards[count] = board.slide(slide);
            count += 1;
        });
        boards.into_iter().take(count)
    }
}

impl<const W: u8, const H: u8, const CHECKS_PATH: bool> Problem for Tiles<W, H, CHECKS_PATH> {
    type State = Board;
    type Move = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.start]
    }

    fn successors(&self, board: &Board, next: &mut impl Successors<Self>) {
        Self::each_slide(
            board.blank(),
            #[inline(always)]
            |slide| next.push(slide, board.slide(slide), 1),
        );
    }

    fn is_goal(&self, board: &Board) -> bool {
        Some(*board) == self.goal
    }

    fn estimate(&self, board: &Board) -> u32 {
        (0..W * H)
            .map(|place| u32::from(self.distances[board.tile(place)][usize::from(place)]))
            .sum()
    }

    fn path_check(&self) -> PathCheck {
        if CHECKS_PATH { PathCheck::Whole } else { PathCheck::Off }
    }
}

impl InPlace for Tiles<4, 4, false> {
    #[inline(always)]
    fn moves(
        &self,
        board: &Board,
        estimate: u32,
        last: Option<&Slide>,
        mut next: impl FnMut(Slide, u32, u32),
    ) {
        let Some(last) = last else {
            Self::each_slide(board.blank(), |slide| {
                next(slide, 1, self.estimate(&board.slide(slide)))
            });
            return;
        };
        for way in &self.onward[usize::from(last.from % 16)][usize::from(last.to % 16)] {
            let change = way.changes[board.tile(way.slide.from)];
            next(way.slide, 1, estimate.wrapping_add_signed(change.into()) | way.padding);
        }
    }

    fn make(&self, board: &mut Board, &slide: &Slide) {
        *board = board.slide(slide);
    }

    fn unmake(&self, board: &mut Board, &Slide { from, to }: &Slide) {
        *board = board.slide(Slide { from: to, to: from });
    }
}

/// The number of boards of the 2x5 puzzle that can be reached.
pub fn reachable(side: &str, _: &[u32]) -> Option<u64> {
    let puzzle = Tiles::<5, 2>::new(Board::of(0..10), None);
    if side == "peer" {
        return Some(
            pathfinding::prelude::bfs_reach(puzzle.start, Tiles::<5, 2>::neighbours).count() as u64,
        );
    }
    let mut solver = Solver::bfs(puzzle);
    solver.count_solutions().ok()?;
    Some(solver.stats().states)
}

pub fn fewest_moves(side: &str, tiles: &[u32]) -> Option<u64> {
    let puzzle = Tiles::<4, 4>::new(Board::of(tiles.iter().copied()), Some(Board::of(0..16)));
    let moves = match side {
        "peer" => {
            let successors = |board: &Board| Tiles::<4, 4>::neighbours(board).map(|next| (next, 1));
            let (estimate, is_goal) =
                (|at: &Board| puzzle.estimate(at), |at: &Board| puzzle.is_goal(at));
            pathfinding::prelude::idastar(&puzzle.start, successors, estimate, is_goal)?.1
        }
        "plain" => Solver::ida_star(puzzle).next()?.ok()?.cost(),
        _ => Solver::ida_star(Tiles::<4, 4, false>::new(puzzle.start, puzzle.goal))
            .in_place()
            .next()?
            .ok()?
            .cost(),
    };
    Some(moves.into())
}
