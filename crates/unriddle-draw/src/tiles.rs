//! A ready scene for a board of square tiles.

use crate::cells::{Cells, Tint};
use crate::font::Weight;
use crate::ink::Ink;
use crate::scene::{Drawing, Scene, require_size};
use crate::shape::Pen;

const UNIT: f32 = 36.0;
const MAX_SIDE: usize = 200;

/// What stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A rounded square that nearly fills the tile.
    Block,
    /// A large circle.
    Disc,
    /// A small circle.
    Dot,
    /// A star.
    Star,
    /// A character, such as a digit or an arrow.
    Symbol(char),
}

/// One square of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tile {
    mark: char,
    ground: Ink,
    figures: Vec<(Figure, Ink)>,
}

impl Tile {
    /// A tile that is this character in the terminal, and this colour in a drawing.
    pub fn new(mark: char, ground: Ink) -> Self {
        Self { mark, ground, figures: Vec::new() }
    }

    /// Puts a figure on the tile, above those that it has.
    pub fn with(mut self, figure: Figure, ink: Ink) -> Self {
        self.figures.push((figure, ink));
        self
    }

    fn draw(&self, mut pen: Pen) {
        pen.square(0.96, 0.1, self.ground);
        for &(figure, ink) in &self.figures {
            match figure {
                Figure::Block => pen.square(0.74, 0.12, ink),
                Figure::Disc => pen.disc((0.0, 0.0), 0.33, ink),
                Figure::Dot => pen.disc((0.0, 0.0), 0.13, ink),
                Figure::Star => pen.star(5, 0.36, 0.17, ink),
                Figure::Symbol(mark) => {
                    pen.label((0.0, 0.0), &mark.to_string(), 0.5, Weight::Bold, ink);
                }
            }
        }
    }
}

/// A board of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    columns: usize,
    rows: usize,
    /// Row by row. It is empty if the board is too large to draw.
    tiles: Vec<Tile>,
}

impl Tiles {
    /// A board whose tiles are made from their column and row, counted from 0 at the top left.
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut tile: impl FnMut(usize, usize) -> Tile,
    ) -> Self {
        let cells = if columns.max(rows) <= MAX_SIDE { columns * rows } else { 0 };
        Self {
            columns,
            rows,
            tiles: (0..cells).map(|at| tile(at % columns, at / columns)).collect(),
        }
    }

    fn placed(&self) -> Result<impl Iterator<Item = ((usize, usize), &Tile)>, String> {
        require_size(self.columns, self.rows, MAX_SIDE)?;
        Ok((0..).map(|at| (at % self.columns.max(1), at / self.columns.max(1))).zip(&self.tiles))
    }
}

impl Scene for Tiles {
    fn cells(&self) -> Result<Cells, String> {
        let mut cells = Cells::default();
        for (at, Tile { mark, ground, figures }) in self.placed()? {
            let tint = figures.first().map_or(Tint::Plain(*ground), |&(_, ink)| Tint::Bold(ink));
            cells.put(at, &mark.to_string(), tint);
        }
        Ok(cells)
    }

    fn still(&self) -> Result<Drawing, String> {
        let mut shapes = Vec::new();
        let mut pen = Pen::new(&mut shapes, UNIT);
        for ((column, row), tile) in self.placed()? {
            tile.draw(pen.at((column as f32 + 0.5, row as f32 + 0.5)));
        }
        Ok(Drawing { size: (self.columns as f32 * UNIT, self.rows as f32 * UNIT), shapes })
    }
}
