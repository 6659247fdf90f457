//! Packing: fill a board with pieces, each used once and turned or flipped at will.
//!
//! A puzzle is a drawing. Each `.` is a cell of the board, and the cells of one letter are a piece.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use unriddle_kit::cover::Problem;
use unriddle_kit::draw::{Figure, Ink, Scene, Tile, Tiles};
use unriddle_kit::{Cover, CoverPuzzle, DrawState, Fault, Info, Kind, Layout, Parse, Registry};

/// A row and a column, from 0.
type Cell = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    /// A row and a column, from 1.
    Cell(i32, i32),
}

#[derive(Clone)]
struct Placement {
    piece: char,
    cells: Vec<Cell>,
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.piece)?;
        self.cells.iter().try_for_each(|(row, column)| write!(f, " r{}c{}", row + 1, column + 1))
    }
}

struct Packing {
    board: Vec<Cell>,
    cover: Cover<Item, Placement>,
}

/// The cells in order, moved so that they touch the top and the left.
fn normalized(cells: impl Iterator<Item = Cell> + Clone) -> Vec<Cell> {
    let top = cells.clone().map(|cell| cell.0).min().unwrap_or(0);
    let left = cells.clone().map(|cell| cell.1).min().unwrap_or(0);
    let moved: BTreeSet<_> = cells.map(|(row, column)| (row - top, column - left)).collect();
    moved.into_iter().collect()
}

/// Each different way in which a piece can lie.
fn orientations(piece: &[Cell]) -> BTreeSet<Vec<Cell>> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let both_ways = signs.into_iter().flat_map(|(down, across)| {
        let flipped = piece.iter().map(move |&(row, column)| (row * down, column * across));
        [normalized(flipped.clone()), normalized(flipped.map(|(row, column)| (column, row)))]
    });
    both_ways.collect()
}

impl Parse for Packing {
    const INFO: Info = Info::unique("packing").title("Packing");
    const LAYOUT: Layout = Layout::Blocks;

    fn parse(text: &str) -> Result<Self, Fault> {
        let mut shapes = BTreeMap::<char, Vec<Cell>>::new();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, mark) in (0..).zip(line.chars()).filter(|(_, mark)| *mark != ' ') {
                if mark != '.' && !mark.is_ascii_alphabetic() {
                    return Err(Fault::at(
                        row as usize + 1,
                        format!("{mark:?} is no `.` or letter"),
                    ));
                }
                shapes.entry(mark).or_default().push((row, column));
            }
        }
        let board = shapes.remove(&'.').ok_or(Fault::new("there is no board of `.`"))?;
        if board.len() > 1000 {
            return Err(Fault::new("a board has at most 1,000 cells"));
        }
        let board = normalized(board.into_iter());
        let problem = model(&board, &shapes).map_err(|error| Fault::new(error.to_string()))?;
        Ok(Self { board, cover: problem.into() })
    }
}

/// An item for each piece and cell, and an option for each place where a piece fits.
fn model(
    board: &[Cell],
    pieces: &BTreeMap<char, Vec<Cell>>,
) -> Result<Problem<Item, Placement>, unriddle_kit::cover::ModelError> {
    let (mut problem, item) =
        (Problem::new(), |&(row, column): &Cell| Item::Cell(row + 1, column + 1));
    for item in pieces.keys().map(|&piece| Item::Piece(piece)).chain(board.iter().map(item)) {
        problem.primary(item)?;
    }
    for (&piece, cells) in pieces {
        for shape in orientations(cells) {
            for corner in board {
                let (down, across) = (corner.0 - shape[0].0, corner.1 - shape[0].1);
                let cells: Vec<_> = shape.iter().map(|at| (at.0 + down, at.1 + across)).collect();
                if cells.iter().all(|cell| board.binary_search(cell).is_ok()) {
                    let items: Vec<_> =
                        cells.iter().map(item).chain([Item::Piece(piece)]).collect();
                    problem.option(Placement { piece, cells }, items)?;
                }
            }
        }
    }
    Ok(problem)
}

impl CoverPuzzle for Packing {
    type Item = Item;
    type Option = Placement;

    fn cover(&self) -> &Cover<Item, Placement> {
        &self.cover
    }
}

impl DrawState<[Placement]> for Packing {
    fn picture(&self, placed: &[Placement]) -> impl Scene + use<> {
        let size =
            |side: fn(&Cell) -> i32| self.board.iter().map(side).max().unwrap_or(0) as usize + 1;
        Tiles::from_fn(size(|cell| cell.1), size(|cell| cell.0), |column, row| {
            let cell = (row as i32, column as i32);
            match placed.iter().position(|placement| placement.cells.contains(&cell)) {
                Some(nth) => Tile::new(placed[nth].piece, Ink::Series(nth))
                    .with(Figure::Symbol(placed[nth].piece), Ink::Text),
                None if self.board.contains(&cell) => Tile::new('.', Ink::Wash),
                None => Tile::new(' ', Ink::Paper),
            }
        })
    }
}

fn main() -> std::process::ExitCode {
    unriddle_app::main("packing", Registry::new().with(Kind::cover::<Packing>().draw()))
}

#[test]
fn the_counts_are_the_published_ones() {
    let samples = include_str!("../strip.txt");
    let results = unriddle_kit::testing::check_kind(Kind::cover::<Packing>().draw(), samples);
    // The pentominoes fill 3x20 in two ways, and each has four symmetric images.
    assert_eq!((results[0].solutions, results[0].is_proved), (8, true));
}
