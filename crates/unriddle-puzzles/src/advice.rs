//! The words of hints, grades and orders for new puzzles.

use unriddle::{Stats, Stop};

use crate::puzzle::Broken;

/// How hard a puzzle is for a person, by the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// The first techniques that a player learns are enough.
    Easy,
    /// It needs an argument about a few cells or islands together.
    Medium,
    /// It needs a pattern that spans the board.
    Hard,
    /// It needs a chain of inferences, or a guess.
    Expert,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The grade as it is printed.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// One step towards a solution.
#[derive(Clone, Debug)]
pub struct Step {
    /// The technique's usual name, in lower case; `reveal` where none applies.
    pub technique: &'static str,
    /// Where the step is taken.
    pub place: String,
    /// The step and its reason, in plain words.
    pub text: String,
    /// The technique's grade, for a kind that has grades.
    pub grade: Option<Grade>,
    /// The partial answer after this step, from which the next hint can be asked.
    pub answer: String,
}

/// How a walk through hints ended.
#[derive(Clone, Debug)]
pub struct Hinted {
    /// Why it ended.
    pub end: HintEnd,
    /// The work of its searches.
    pub stats: Stats,
}

/// Why a walk through hints ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HintEnd {
    /// No further step was asked for.
    Enough,
    /// The answer, with the steps given, is this whole solution.
    Complete(String),
    /// The partial answer breaks a rule, or no solution extends it.
    Wrong(Vec<Broken>),
    /// The puzzle itself has no solution.
    Unsolvable,
    /// A limit was reached before the next step was known.
    Stopped(Stop),
}

/// What `generate` is asked for. A kind refuses what it cannot honour.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// Width and height.
    pub size: Option<(usize, usize)>,
    /// The grade; any, if none is given.
    pub grade: Option<Grade>,
    /// The symmetry of a Sudoku's clues.
    pub symmetry: Option<String>,
    /// The rows and columns of a Sudoku's boxes.
    pub boxes: Option<(usize, usize)>,
}

/// Why no puzzle was generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unmade {
    /// The order is impossible, or many tries did not meet it.
    Refused(String),
    /// A limit was reached.
    Stopped(Stop),
}

impl From<Stop> for Unmade {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
