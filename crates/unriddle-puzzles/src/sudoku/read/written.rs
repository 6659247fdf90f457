//! A grid as it was written, before its marks have a meaning.

use unriddle_kit::text::{Fault, excerpt};

use super::super::grid::{Grid, Shape};
use super::super::puzzle::Sudoku;
use super::super::symbols::{Alphabet, Mark};
use super::row::{Row, side_of};

pub(super) struct Written {
    pub side: usize,
    pub marks: Vec<Mark>,
    pub is_spaced: bool,
    /// The width of a box, where bars show it.
    pub box_columns: Option<usize>,
    /// The line of each row, or the one line that holds them all.
    pub lines: Vec<usize>,
}

impl Written {
    /// A whole puzzle in one word.
    pub fn of_word(word: &str, line: usize) -> Result<Self, Fault> {
        if is_scientific(word) {
            let cause =
                "a spreadsheet has rounded the puzzle to a number; store the column as text";
            return Err(Fault::at(line, format!("{} has lost its digits: {cause}", excerpt(word))));
        }
        Self::of_row(Row::of_characters(word.chars()), line)
    }

    /// A whole puzzle on one line.
    pub fn of_row(Row { marks, is_spaced }: Row, line: usize) -> Result<Self, Fault> {
        let side = side_of(marks.len()).ok_or_else(|| {
            Fault::at(
                line,
                format!("the puzzle has {} cells, where a 9x9 Sudoku has 81", marks.len()),
            )
        })?;
        Ok(Self { side, marks, is_spaced, box_columns: None, lines: vec![line] })
    }

    pub fn is_on_one_line(&self) -> bool {
        self.lines.len() == 1
    }

    pub fn puzzle(
        &self,
        boxes: Option<(usize, usize)>,
        symbols: Option<&str>,
    ) -> Result<Sudoku, Fault> {
        let at_start = |message| Fault::at(self.lines[0], message);
        let drawn = self.box_columns.map(|columns| (self.side / columns, columns));
        let shape = Shape::of(self.side, boxes.or(drawn)).map_err(at_start)?;
        let alphabet = match symbols {
            Some(symbols) => Alphabet::named(symbols, self.side).map_err(at_start)?,
            None => Alphabet::of_marks(&self.marks, self.side, self.is_spaced),
        };
        Ok(Sudoku { clues: self.grid(shape, &alphabet)?, alphabet })
    }

    pub fn grid(&self, shape: Shape, alphabet: &Alphabet) -> Result<Grid, Fault> {
        let value = |(cell, &mark): (usize, &Mark)| {
            alphabet.value(mark, self.side).ok_or_else(|| {
                let written = match mark {
                    Mark::Character(character) => format!("`{character}`"),
                    Mark::Number(number) => format!("`{number}`"),
                    Mark::Empty | Mark::Stray => "the entry".to_owned(),
                };
                let (first, last) = (alphabet.symbol(1), alphabet.symbol(self.side as u8));
                let line = self.lines[(cell / self.side).min(self.lines.len() - 1)];
                let place = shape.name(cell);
                Fault::at(line, format!("{written} at {place} is neither a blank nor a symbol from {first} to {last}"))
            })
        };
        Ok(Grid {
            shape,
            values: self.marks.iter().enumerate().map(value).collect::<Result<_, _>>()?,
        })
    }
}

/// Whether a word is a number such as `6.79E+80`.
pub(super) fn is_scientific(word: &str) -> bool {
    let is_number = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    };
    ["E+", "e+"]
        .iter()
        .filter_map(|mark| word.split_once(mark))
        .any(|(left, right)| is_number(left) && is_number(right) && !right.starts_with("00"))
}
