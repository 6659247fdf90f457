//! Packs the twelve pentominoes into a rectangle of 60 cells, and counts the ways.
//!
//! ```text
//! cargo run --release --example pentominoes -- 5
//! ```

use std::collections::BTreeSet;
use std::error::Error;

use unriddle::cover::{ModelError, Problem, Solver};

const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "###./..##"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "#../#../###"),
    ('W', "#../##./.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

/// A row and a column.
type Cell = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Cell(Cell),
}

#[derive(Clone)]
struct Placement {
    piece: char,
    cells: Vec<Cell>,
}

/// The distinct ways to turn and flip a shape, each pushed into the top left corner.
fn orientations(picture: &str) -> BTreeSet<Vec<Cell>> {
    let mut shape = Vec::new();
    for (row, line) in (0..).zip(picture.split('/')) {
        let filled = (0..).zip(line.chars()).filter(|&(_, mark)| mark == '#');
        shape.extend(filled.map(|(column, _)| (row, column)));
    }
    let mut shapes = BTreeSet::new();
    for step in 0..8 {
        // Transposing and flipping by turns goes through all eight symmetries.
        for (row, column) in &mut shape {
            (*row, *column) = if step % 2 == 0 { (*column, *row) } else { (-*row, *column) };
        }
        let (top, left) =
            shape.iter().fold(shape[0], |(r, c), cell| (r.min(cell.0), c.min(cell.1)));
        let mut cornered: Vec<_> = shape.iter().map(|(r, c)| (r - top, c - left)).collect();
        cornered.sort_unstable();
        shapes.insert(cornered);
    }
    shapes
}

/// Each piece is used once and each cell is filled once.
fn packing(rows: i32, columns: i32) -> Result<Problem<Item, Placement>, ModelError> {
    let board = || (0..columns).flat_map(|column| (0..rows).map(move |row| (row, column)));
    let mut problem = Problem::new();
    for item in
        PIECES.map(|(piece, _)| Item::Piece(piece)).into_iter().chain(board().map(Item::Cell))
    {
        problem.primary(item)?;
    }
    for (piece, picture) in PIECES {
        for shape in orientations(picture) {
            for (top, left) in board() {
                let cells: Vec<_> = shape.iter().map(|(r, c)| (top + r, left + c)).collect();
                if cells.iter().all(|&(row, column)| row < rows && column < columns) {
                    let items = cells.iter().copied().map(Item::Cell).chain([Item::Piece(piece)]);
                    problem.option(Placement { piece, cells: cells.clone() }, items)?;
                }
            }
        }
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let rows = std::env::args().nth(1).map_or(Ok(6), |rows| rows.parse())?;
    if !(3..=6).contains(&rows) {
        return Err("the rectangle has 3, 4, 5 or 6 rows".into());
    }
    let threads = std::thread::available_parallelism()?.get();
    let mut solver = Solver::new(packing(rows, 60 / rows)?).threads(threads);
    if let Some(first) = solver.next() {
        let mut picture = vec![vec!['.'; 60 / rows as usize]; rows as usize];
        for placement in first?.options() {
            for &(row, column) in &placement.cells {
                picture[row as usize][column as usize] = placement.piece;
            }
        }
        picture.iter().for_each(|row| println!("{}", String::from_iter(row)));
    }
    println!("{} solutions, turns and flips included", solver.count_solutions()?);
    Ok(())
}
