//! The trait of a puzzle that has its own answers, checker and solver.

use unriddle::Stop;

use crate::check::Check;
use crate::context::{Context, Proof};
use crate::formats::Formats;
use crate::info::Goal;
use crate::text::Fault;

/// One puzzle, with its rules. Register it with [`Kind::of`](crate::Kind::of).
///
/// It is read through [`Parse`](crate::Parse) or [`Formats`]. Every solution is written, read back
/// and checked before it is reported, so the checker judges exactly what the user is given.
pub trait Puzzle: Formats {
    /// An answer, which may be partial or wrong.
    type Answer: 'static;

    /// Reads what [`write_answer`](Self::write_answer) and [`present`](Self::present) write.
    fn parse_answer(&self, text: &str) -> Result<Self::Answer, Fault>;

    /// An answer as JSON's `solution` holds it.
    fn write_answer(&self, answer: &Self::Answer) -> String;

    /// Judges an answer by the rules alone, with no code of the search.
    fn check(&self, answer: &Self::Answer) -> Check;

    /// Finds each solution or, where solutions have costs, ever cheaper ones. This is mostly one
    /// call of [`Context::run`]. An error of your own is a [`Stop::failed`].
    fn solve(&self, cx: &mut Context<Self::Answer>) -> Result<Proof, Stop>;

    /// A solution for people, in lines, with no final newline.
    fn present(&self, solution: &Self::Answer) -> String {
        self.write_answer(solution)
    }

    /// The places at which two solutions differ.
    fn differences(&self, _first: &Self::Answer, _second: &Self::Answer) -> Vec<String> {
        Vec::new()
    }

    /// What is sought, for a kind of which only some puzzles have costs.
    fn goal(&self) -> Goal {
        Self::INFO.goal
    }
}
