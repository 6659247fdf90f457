//! A rectangular map, for the many puzzles that are drawn as one.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A rectangle of values. A cell is `(x, y)`: its column, and its row from the top.
///
/// ```
/// use unriddle::search::Grid;
///
/// let map = Grid::parse("S.#\n#.E").unwrap();
/// let start = map.find('S').unwrap();
/// assert_eq!((start, map[(2, 0)]), ((0, 0), '#'));
/// assert!(map.neighbours(start).filter(|&cell| map[cell] != '#').eq([(1, 0)]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = char> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

/// A map whose rows differ in length.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {} of the map has {length} characters, but the first has {width}", row + 1)]
#[non_exhaustive]
pub struct RaggedRow {
    /// The first such row, from 0.
    pub row: usize,
    /// Its length.
    pub length: usize,
    /// The length of the first row.
    pub width: usize,
}

impl Grid {
    /// Reads a map with a row on each line. It skips a byte-order mark, and blank lines before and
    /// after the map. Lines end at CR, LF or both.
    pub fn parse(text: &str) -> Result<Self, RaggedRow> {
        let rows = rows(text);
        let width = rows.first().map_or(0, Vec::len);
        match rows.iter().position(|row| row.len() != width) {
            Some(row) => Err(RaggedRow { row, length: rows[row].len(), width }),
            None => Ok(Self { width, height: rows.len(), values: rows.concat() }),
        }
    }

    /// As [`parse`](Self::parse), but fills up the shorter rows with `fill`.
    pub fn parse_padded(text: &str, fill: char) -> Self {
        let mut rows = rows(text);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.resize(width, fill));
        Self { width, height: rows.len(), values: rows.concat() }
    }
}

fn rows(text: &str) -> Vec<Vec<char>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = Vec::from_iter(text.split(['\n', '\r']).skip_while(|line| line.is_empty()));
    // A last line of spaces is a row only if it is as long as one, and else the indent of a quote.
    let width = lines.first().map_or(0, |line| line.chars().count());
    while lines.pop_if(|line| line.trim().is_empty() && line.chars().count() != width).is_some() {}
    lines.iter().map(|line| line.chars().collect()).collect()
}

impl<T> Grid<T> {
    /// A grid whose value at each cell is `value(cell)`.
    pub fn from_fn(width: usize, height: usize, value: impl FnMut((usize, usize)) -> T) -> Self {
        Self { width, height, values: cells(width, height).map(value).collect() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The value at a cell, or `None` outside the grid. Indexing panics there.
    #[inline]
    pub fn get(&self, cell: (usize, usize)) -> Option<&T> {
        self.contains(cell).then(|| &self.values[self.index_of(cell)])
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        cells(self.width, self.height)
    }

    /// The first cell that holds `mark`.
    pub fn find(&self, mark: T) -> Option<(usize, usize)>
    where
        T: PartialEq,
    {
        self.find_all(mark).next()
    }

    /// Every cell that holds `mark`, row by row.
    pub fn find_all(&self, mark: T) -> impl Iterator<Item = (usize, usize)>
    where
        T: PartialEq,
    {
        self.cells()
            .zip(&self.values)
            .filter(move |(_, value)| **value == mark)
            .map(|(cell, _)| cell)
    }

    /// The cell that is `dx` to the right and `dy` further down, if that is in the grid.
    #[inline]
    pub fn step(&self, (x, y): (usize, usize), (dx, dy): (isize, isize)) -> Option<(usize, usize)> {
        Some((x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
            .filter(|&cell| self.contains(cell))
    }

    /// The cells that share a side with this one, clockwise from above.
    #[inline]
    pub fn neighbours(
        &self,
        cell: (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        self.around(cell, &[(0, -1), (1, 0), (0, 1), (-1, 0)])
    }

    /// The cells that share a side or a corner with this one, clockwise from above.
    #[inline]
    pub fn neighbours8(
        &self,
        cell: (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        self.around(cell, &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])
    }

    /// A grid of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            values: self.values.iter().map(convert).collect(),
        }
    }

    /// A cell's number, row by row, as [`FromFn::with_index`](super::FromFn::with_index) needs it.
    #[inline]
    pub fn index_of(&self, (x, y): (usize, usize)) -> usize {
        y * self.width + x
    }

    /// The cell that has this number.
    #[inline]
    pub fn cell_at(&self, index: usize) -> (usize, usize) {
        (index % self.width, index / self.width)
    }

    #[inline]
    fn contains(&self, (x, y): (usize, usize)) -> bool {
        x < self.width && y < self.height
    }

    #[inline]
    fn around(
        &self,
        (x, y): (usize, usize),
        steps: &'static [(isize, isize)],
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let (width, height) = (self.width, self.height);
        let cells = steps
            .iter()
            .map(move |&(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
        cells.filter(move |&(x, y)| x < width && y < height)
    }

    #[inline]
    #[track_caller]
    fn checked_index(&self, cell: (usize, usize)) -> usize {
        if !self.contains(cell) {
            outside(cell, self.width, self.height);
        }
        self.index_of(cell)
    }
}

#[cold]
#[track_caller]
fn outside(cell: (usize, usize), width: usize, height: usize) -> ! {
    panic!("the cell {cell:?} is outside a grid of {width} columns and {height} rows")
}

fn cells(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: (usize, usize)) -> &T {
        &self.values[self.checked_index(cell)]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: (usize, usize)) -> &mut T {
        let index = self.checked_index(cell);
        &mut self.values[index]
    }
}

/// The values side by side, with a line for each row.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.chunks(self.width.max(1)).try_for_each(|row| {
            row.iter().try_for_each(|value| value.fmt(f))?;
            writeln!(f)
        })
    }
}
