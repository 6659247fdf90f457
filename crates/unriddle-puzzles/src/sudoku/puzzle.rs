//! A puzzle that has been read.

use unriddle_kit::{KindOption, Size, Stage};

use super::check;
use super::grid::{Grid, Shape};
use super::symbols::Alphabet;

pub const BOX: KindOption<Size> = KindOption {
    name: "box",
    value_name: "RxC",
    help: "The rows and columns of a Sudoku's boxes [default: wider than tall]",
    stages: &[Stage::Read, Stage::Generate],
    parse: str::parse,
};

/// A puzzle, with the symbols in which it was written.
#[derive(Clone)]
pub struct Sudoku {
    pub clues: Grid,
    pub alphabet: Alphabet,
}

impl Sudoku {
    /// The clues, if this is a 9x9 puzzle with no rule but the usual ones. The vector kernel and
    /// the checker's shortcut know only those rules, so this is the one way to reach them.
    #[inline]
    pub fn as_classic(&self) -> Option<&Grid> {
        let Self { clues, alphabet: _ } = self;
        (clues.shape == Shape::CLASSIC).then_some(clues)
    }

    /// The first value that two clues of one unit share, in words.
    pub fn clash(&self) -> Option<String> {
        let clash = check::clashes(&self.clues, &self.alphabet).into_iter().next()?;
        Some(format!("the clues clash in {}: {}", clash.place, clash.rule))
    }
}
