//! Writing grids.

use unriddle_kit::text::title_line;

use super::grid::{Grid, Shape};
use super::symbols::Alphabet;

/// The grid with rules between its boxes, in lines, with no final newline.
pub(super) fn drawn(grid: &Grid, alphabet: &Alphabet) -> String {
    let shape = grid.shape;
    let width = alphabet.symbol(shape.side() as u8).chars().count();
    let join_box = |values: &[u8]| {
        let symbols: Vec<_> =
            values.iter().map(|&value| format!("{:>width$}", alphabet.symbol(value))).collect();
        symbols.join(" ")
    };
    let join_row =
        |row: &[u8]| row.chunks(shape.box_columns).map(join_box).collect::<Vec<_>>().join(" | ");
    let join_band =
        |band: &[u8]| band.chunks(shape.side()).map(join_row).collect::<Vec<_>>().join("\n");
    let rule = vec!["-".repeat(shape.box_columns * (width + 1) - 1); shape.box_rows].join("-+-");
    let bands: Vec<_> = grid.values.chunks(shape.side() * shape.box_rows).map(join_band).collect();
    bands.join(&format!("\n{rule}\n"))
}

/// Refuses a grid whose boxes a reader would not guess.
pub(super) fn require_usual_boxes(grid: &Grid) -> Result<(), String> {
    let shape @ Shape { box_rows, box_columns } = grid.shape;
    match Some(shape) == Shape::usual(shape.side()) {
        true => Ok(()),
        false => Err(format!(
            "this format cannot say that the boxes are {box_rows}x{box_columns}; `grid` can"
        )),
    }
}

pub(super) fn grid(grid: &Grid, title: Option<&str>) -> String {
    format!("{}{}\n\n", title_line("#", title), drawn(grid, &Alphabet::standard(grid.shape.side())))
}

pub(super) fn sdk(grid: &Grid, title: Option<&str>) -> String {
    title_line("#", title) + &rows(grid, "")
}

pub(super) fn csv(grid: &Grid) -> String {
    rows(grid, ",").replace('.', "0")
}

/// A line for each row, with `gap` between its cells, and a blank line.
fn rows(grid: &Grid, gap: &str) -> String {
    let cells: Vec<_> = grid.line().chars().map(String::from).collect();
    cells.chunks(grid.shape.side()).map(|row| row.join(gap) + "\n").collect::<String>() + "\n"
}
