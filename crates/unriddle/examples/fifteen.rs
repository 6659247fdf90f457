//! The 15-puzzle in the fewest moves, by IDA* with moves made in place.
//!
//! Give the sixteen tiles row by row, with 0 for the blank. The goal is `0 1 2 ... 15`.
//!
//! ```text
//! cargo run --release --example fifteen -- 4 2 3 7 8 1 6 11 12 5 10 15 13 9 14 0
//! ```

use std::error::Error;

use unriddle::search::{InPlace, PathCheck, Problem, Solver, Successors};

const SAMPLE: &str = "4 2 3 7 8 1 6 11 12 5 10 15 13 9 14 0";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    tiles: [u8; 16],
    blank: u8,
}

/// A tile slides into the blank.
#[derive(Clone, Copy)]
struct Slide {
    tile: u8,
    from: u8,
    to: u8,
}

struct Fifteen(Board);

fn distance(one: u8, other: u8) -> u32 {
    ((one % 4).abs_diff(other % 4) + (one / 4).abs_diff(other / 4)).into()
}

impl Board {
    fn slides(&self) -> impl Iterator<Item = Slide> {
        let to = self.blank;
        let sides = [to + 4, to + 1, to.wrapping_sub(1), to.wrapping_sub(4)];
        let places = sides.into_iter().filter(move |&from| from < 16 && distance(from, to) == 1);
        places.map(move |from| Slide { tile: self.tiles[usize::from(from)], from, to })
    }

    /// A slide swaps two places and moves the blank by one, so those two parities change together.
    fn is_solvable(&self) -> bool {
        let later_and_lower =
            |place| self.tiles[place..].iter().filter(|&&tile| tile < self.tiles[place]).count();
        let inversions: usize = (0..16).map(later_and_lower).sum();
        inversions % 2 == distance(self.blank, 0) as usize % 2
    }
}

impl Problem for Fifteen {
    type State = Board;
    type Move = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.0]
    }

    fn successors(&self, board: &Board, next: &mut impl Successors<Self>) {
        for slide in board.slides() {
            let mut after = *board;
            self.make(&mut after, &slide);
            next.push(slide, after, 1);
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.tiles == std::array::from_fn(|place| place as u8)
    }

    /// A move brings one tile at most one place nearer its home.
    fn estimate(&self, board: &Board) -> u32 {
        let tiles = (0..).zip(board.tiles).filter(|&(_, tile)| tile != 0);
        tiles.map(|(place, tile)| distance(place, tile)).sum()
    }

    /// `moves` never goes straight back, and longer cycles are too rare to be worth a check.
    fn path_check(&self) -> PathCheck {
        PathCheck::Off
    }
}

impl InPlace for Fifteen {
    fn moves(
        &self,
        board: &Board,
        estimate: u32,
        last: Option<&Slide>,
        mut next: impl FnMut(Slide, u32, u32),
    ) {
        for slide in board.slides().filter(|slide| last.is_none_or(|last| last.to != slide.from)) {
            let Slide { tile, from, to } = slide;
            next(slide, 1, estimate + distance(to, tile) - distance(from, tile));
        }
    }

    fn make(&self, board: &mut Board, &Slide { tile, from, to }: &Slide) {
        (board.tiles[usize::from(to)], board.tiles[usize::from(from)], board.blank) =
            (tile, 0, from);
    }

    fn unmake(&self, board: &mut Board, &Slide { tile, from, to }: &Slide) {
        self.make(board, &Slide { tile, from: to, to: from });
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let words = if text.is_empty() { SAMPLE } else { &text }.split_whitespace();
    let tiles: Vec<u8> = words.map(str::parse).collect::<Result<_, _>>()?;
    if tiles.len() != 16 || !(0..16).all(|tile| tiles.contains(&tile)) {
        return Err("expected each number from 0 to 15 once".into());
    }
    let blank = tiles.iter().take_while(|&&tile| tile != 0).count() as u8;
    let board = Board { tiles: tiles[..].try_into()?, blank };
    if !board.is_solvable() {
        return Err("this board cannot be solved".into());
    }
    let mut solver = Solver::ida_star(Fifteen(board)).in_place();
    let path = solver.next().ok_or("no solution")??;
    let slid = Vec::from_iter(path.moves().iter().map(|slide| slide.tile));
    println!("{} moves: {slid:?}", path.cost());
    println!("{} states in {:?}", solver.stats().states, solver.stats().elapsed);
    Ok(())
}
