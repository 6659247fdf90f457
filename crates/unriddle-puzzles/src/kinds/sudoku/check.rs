//! The rules of Sudoku, plainly: the clues stand, and every unit holds each value once.

use super::grid::{Grid, LARGEST_SIDE, Shape};
use super::symbols::Alphabet;
use crate::puzzle::Broken;

/// Every rule that a whole answer breaks.
pub(super) fn broken_rules(clues: &Grid, answer: &Grid, alphabet: &Alphabet) -> Vec<Broken> {
    if is_solution(clues, answer) {
        return Vec::new();
    }
    let mut broken = changed_clues(clues, answer, alphabet);
    broken.extend(clashes(answer, alphabet));
    let open = (0..answer.values.len())
        .filter(|&cell| answer.values[cell] == 0 && clues.values[cell] == 0);
    broken.extend(open.map(|cell| Broken::new(clues.shape.name(cell), "the cell is empty")));
    broken
}

pub(super) fn changed_clues(clues: &Grid, answer: &Grid, alphabet: &Alphabet) -> Vec<Broken> {
    let changed = clues.filled().filter(|&(cell, clue)| answer.values[cell] != clue);
    let explain = |(cell, clue)| {
        let (clue, given) = (alphabet.symbol(clue), alphabet.symbol(answer.values[cell]));
        Broken::new(
            clues.shape.name(cell),
            format!("the clue is {clue}, but the answer has {given}"),
        )
    };
    changed.map(explain).collect()
}

/// Each value that stands twice in a unit, with its cells.
pub(super) fn clashes(grid: &Grid, alphabet: &Alphabet) -> Vec<Broken> {
    let mut broken = Vec::new();
    for unit in grid.shape.units() {
        let mut times = [0; LARGEST_SIDE + 1];
        grid.shape.cells_of(unit).for_each(|cell| times[usize::from(grid.values[cell])] += 1);
        for value in (1..=LARGEST_SIDE as u8).filter(|&value| times[usize::from(value)] > 1) {
            let cells = grid.shape.cells_of(unit).filter(|&cell| grid.values[cell] == value);
            let names: Vec<_> = cells.map(|cell| grid.shape.name(cell)).collect();
            let rule = format!("{} stands at {}", alphabet.symbol(value), names.join(" and "));
            broken.push(Broken::new(unit.to_string(), rule));
        }
    }
    broken
}

/// Whether no rule is broken. Every solution of a batch comes through here, so it names nothing.
fn is_solution(clues: &Grid, answer: &Grid) -> bool {
    let pairs = clues.values.iter().zip(&answer.values);
    let keeps_clues =
        pairs.fold(true, |keeps, (&clue, &value)| keeps & ((clue == 0) | (clue == value)));
    // The same call twice: with a constant shape, the compiler unrolls its loops.
    keeps_clues
        && match answer.shape {
            Shape::CLASSIC => every_unit_is_full(Shape::CLASSIC, &answer.values),
            shape => every_unit_is_full(shape, &answer.values),
        }
}

#[inline(always)]
fn every_unit_is_full(shape: Shape, values: &[u8]) -> bool {
    let side = shape.side();
    let full: u32 = (1 << (side + 1)) - 2;
    let (mut columns, mut is_full) = ([0; LARGEST_SIDE], true);
    for band in values[..side * side].chunks_exact(side * shape.box_rows) {
        let mut in_band = [0; LARGEST_SIDE];
        for row in band.chunks_exact(side) {
            let mut in_row = 0;
            for (column, &value) in row.iter().enumerate() {
                in_row |= 1 << value;
                in_band[column] |= 1 << value;
            }
            is_full &= in_row == full;
        }
        for block in in_band[..side].chunks_exact(shape.box_columns) {
            is_full &= block.iter().fold(0, |seen, column| seen | column) == full;
        }
        (0..side).for_each(|column| columns[column] |= in_band[column]);
    }
    is_full && columns[..side].iter().all(|&seen| seen == full)
}
