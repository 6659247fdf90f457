//! What the puzzles that are solved by a list of moves have in common: searching, and hints.

use std::ops::ControlFlow;

use unriddle::search::{Ability, Problem, Solver};

use crate::advice::{HintEnd, Hinted, Step};
use crate::input::{Fault, excerpt};
use crate::puzzle::{Broken, End, Found, Searched, Task};

/// The longest answer that is read.
const MOST_MOVES: usize = 1_000_000;

/// A step to a side neighbour. Rows are numbered downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The neighbour of a cell, as column and row.
    pub(crate) fn of(self, (x, y): (i32, i32)) -> (i32, i32) {
        [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)][self as usize]
    }
}

/// The characters of an answer, without what people put between moves.
pub(crate) fn letters(answer: &str) -> Result<impl Iterator<Item = char> + Clone, Fault> {
    let letters = answer.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    match letters.clone().nth(MOST_MOVES) {
        Some(_) => Err(Fault::new(format!("the answer is longer than {MOST_MOVES} characters"))),
        None => Ok(letters),
    }
}

/// A fault for a character that is no move.
pub(crate) fn no_move(letter: char, earlier_moves: usize, expected: &str) -> Fault {
    let letter = excerpt(&letter.escape_debug().to_string());
    Fault::new(format!("move {} is {letter}; expected {expected}", earlier_moves + 1))
}

/// The rule that the move with this index breaks.
pub(crate) fn broken_at(index: usize, rule: impl Into<String>) -> Broken {
    Broken::new(format!("move {}", index + 1), rule)
}

/// The moves that win from some position, if a search found any, and how it ended.
pub(crate) type Finish<Move> = (Option<Vec<Move>>, Searched);

/// A puzzle whose answer is a list of moves.
pub(crate) trait Game {
    type Move: Copy;

    fn read_moves(&self, answer: &str) -> Result<Vec<Self::Move>, Fault>;

    fn write_moves(&self, moves: &[Self::Move]) -> String;

    /// The rules that the moves break, apart from not having won yet.
    fn mistakes(&self, moves: &[Self::Move]) -> Result<Vec<Broken>, Fault>;

    /// Searches for the rest of a solution after `first`, which has no mistakes.
    fn finish(&self, first: &[Self::Move], task: &Task) -> Finish<Self::Move>;

    /// A move in plain words.
    fn describe(&self, step: Self::Move) -> String;
}

/// Runs a solver to its first solution, which is the cheapest if the algorithm `is_exact`.
pub(crate) fn first_solution<P, H>(
    solver: Solver<P, H>,
    task: &Task,
    is_exact: bool,
) -> Finish<P::Move>
where
    P: Problem<Cost = u32>,
    H: Ability<P>,
{
    let mut solver = solver.limits(task.limits.clone());
    let (moves, end) = match solver.next() {
        Some(Ok(path)) if is_exact => (Some(path.moves().to_vec()), End::Exhausted),
        Some(Ok(path)) => (Some(path.moves().to_vec()), End::Stopped(unriddle::Stop::Incomplete)),
        Some(Err(stop)) => (None, End::Stopped(stop)),
        None => (None, End::Exhausted),
    };
    let lower_bound = solver.lower_bound().filter(|_| end != End::Exhausted).map(u64::from);
    (moves, Searched { lower_bound, ..Searched::new(end, solver.stats()) })
}

/// [`Puzzle::search`](crate::puzzle::Puzzle::search) for a game.
pub(crate) fn search(game: &impl Game, task: &Task, found: Found<'_>) -> Searched {
    let (moves, mut searched) = game.finish(&[], task);
    let is_enough = moves.is_some_and(|moves| found(game.write_moves(&moves)).is_break());
    if is_enough && searched.end != End::Exhausted {
        searched.end = End::Enough;
    }
    searched
}

/// [`Puzzle::hint`](crate::puzzle::Puzzle::hint) for a game: the moves of a solution that begins
/// with the player's.
pub(crate) fn hint(
    game: &impl Game,
    partial: &str,
    task: &Task,
    step: &mut dyn FnMut(Step) -> ControlFlow<()>,
) -> Result<Hinted, Fault> {
    let mut moves = game.read_moves(partial)?;
    let mistakes = game.mistakes(&moves)?;
    if !mistakes.is_empty() {
        return Ok(Hinted { end: HintEnd::Wrong(mistakes), stats: Default::default() });
    }
    let (rest, Searched { end, stats, .. }) = game.finish(&moves, task);
    let Some(rest) = rest else {
        let end = match (end, moves.len().checked_sub(1)) {
            (End::Stopped(stop), _) => HintEnd::Stopped(stop),
            (_, None) => HintEnd::Unsolvable,
            (_, Some(last)) => {
                HintEnd::Wrong(vec![broken_at(last, "no solution goes on from here")])
            }
        };
        return Ok(Hinted { end, stats });
    };
    let quality = if end == End::Exhausted { "the best" } else { "a" };
    for (done, &next) in rest.iter().enumerate() {
        moves.push(next);
        let then = match rest.len() - done - 1 {
            0 => "that wins".to_owned(),
            1 => format!("{quality} way on takes 1 more move"),
            left => format!("{quality} way on takes {left} more moves"),
        };
        let next = Step {
            technique: "reveal",
            place: format!("move {}", moves.len()),
            text: format!("{}; {then}", game.describe(next)),
            grade: None,
            answer: game.write_moves(&moves),
        };
        if step(next).is_break() {
            return Ok(Hinted { end: HintEnd::Enough, stats });
        }
    }
    Ok(Hinted { end: HintEnd::Complete(game.write_moves(&moves)), stats })
}
