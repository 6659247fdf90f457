//! Pictures for the terminal. The characters say everything; colour only helps.

use anstyle::{Ansi256Color, Reset, Style};

use crate::ink::Ink;

const MAX_COLUMNS: usize = 1000;
const MAX_ROWS: usize = 5000;

/// How a character is printed where colour is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tint {
    /// In this colour.
    Plain(Ink),
    /// In this colour, and bold.
    Bold(Ink),
}

impl Tint {
    /// The terminal's own colour.
    pub const NONE: Self = Self::Plain(Ink::Text);
    /// Grey.
    pub const MUTED: Self = Self::Plain(Ink::Muted);

    fn escape(self) -> String {
        let (style, ink) = match self {
            Self::Plain(ink) => (Style::new(), ink),
            Self::Bold(ink) => (Style::new().bold(), ink),
        };
        format!("{Reset}{}", style.fg_color(ink.ansi().map(|colour| Ansi256Color(colour).into())))
    }
}

/// Rows of characters that grow as they are written on.
#[derive(Clone, Debug, Default)]
pub struct Cells(Vec<Vec<(char, Tint)>>);

impl Cells {
    /// Empty cells for a picture of about this size, unless no terminal could show it.
    pub fn sized(columns: usize, rows: usize) -> Result<Self, String> {
        if columns <= MAX_COLUMNS && rows <= MAX_ROWS {
            return Ok(Self::default());
        }
        Err(format!(
            "the picture takes {columns} by {rows} characters, and the terminal gets at most \
             {MAX_COLUMNS} by {MAX_ROWS}; write it to a file"
        ))
    }

    /// Writes over what is there, and gives the column after the text.
    pub fn put(&mut self, (column, row): (usize, usize), text: &str, tint: Tint) -> usize {
        self.0.resize_with(self.0.len().max(row + 1), Vec::new);
        let (row, end) = (&mut self.0[row], column + text.chars().count());
        row.resize(row.len().max(end), (' ', Tint::NONE));
        row[column..].iter_mut().zip(text.chars()).for_each(|(cell, mark)| *cell = (mark, tint));
        end
    }

    /// Adds a row below all others.
    pub fn line<T: AsRef<str>>(&mut self, spans: impl IntoIterator<Item = (T, Tint)>) {
        let row = self.0.len();
        self.0.push(Vec::new());
        spans
            .into_iter()
            .fold(0, |column, (text, tint)| self.put((column, row), text.as_ref(), tint));
    }

    /// Adds an empty row below all others.
    pub fn blank_line(&mut self) {
        self.0.push(Vec::new());
    }

    pub(crate) fn text(&self, is_coloured: bool) -> String {
        let mut text = String::new();
        for row in &self.0 {
            let end = row.iter().rposition(|&(mark, _)| mark != ' ').map_or(0, |last| last + 1);
            let mut current = Tint::NONE;
            for &(mark, tint) in &row[..end] {
                if is_coloured && mark != ' ' && tint != current {
                    text += &tint.escape();
                    current = tint;
                }
                text.push(if mark.is_control() { char::REPLACEMENT_CHARACTER } else { mark });
            }
            if current != Tint::NONE {
                text += &Tint::NONE.escape();
            }
            text.push('\n');
        }
        text
    }
}
