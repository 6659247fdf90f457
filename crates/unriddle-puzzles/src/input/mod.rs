//! From bytes to puzzles: decoding, lines, and the choice of a kind and a format.

mod decode;
mod detect;
mod fault;
mod feed;
mod lines;
mod source;

pub use fault::{Fault, excerpt};
pub use feed::{Feed, Item};
pub use lines::{Line, Lines, Sample};
pub use source::Source;

/// What the user has settled about an input.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ReadOptions {
    /// The kind's name.
    pub kind: Option<String>,
    /// The format's name.
    pub format: Option<String>,
    /// The rows and columns of a Sudoku's boxes.
    pub boxes: Option<(usize, usize)>,
    /// A Sudoku's symbols, in the order of their values.
    pub symbols: Option<String>,
    /// Only the puzzles with these ids or names; all, if there is none.
    pub levels: Vec<String>,
}
