//! Writing grids.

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

/// The grid in one of the formats that are read back as Sudoku.
pub(super) fn in_format(grid: &Grid, format: &str, title: Option<&str>) -> Result<String, String> {
    let shape = grid.shape;
    if format != "grid" && Some(shape) != Shape::usual(shape.side()) {
        let Shape { box_rows, box_columns } = shape;
        return Err(format!(
            "`{format}` cannot say that the boxes are {box_rows}x{box_columns}; `grid` can"
        ));
    }
    let line = grid.line();
    let rows = || line.as_bytes().chunks(shape.side()).map(String::from_utf8_lossy);
    let remark = title.map(|title| format!("# {}\n", title.replace('\n', " "))).unwrap_or_default();
    Ok(match format {
        "grid" => format!("{remark}{}\n\n", drawn(grid, &Alphabet::standard(shape.side()))),
        "sdk" => format!("{remark}{}\n\n", rows().collect::<Vec<_>>().join("\n")),
        "csv" => {
            let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
            format!(
                "{}\n\n",
                rows().map(|row| cells(&row).replace('.', "0")).collect::<Vec<_>>().join("\n")
            )
        }
        _ => line + "\n",
    })
}
