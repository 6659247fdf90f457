//! Snakebird: snakes that fall, eat fruit, push each other and leave by an exit.

mod board;
mod check;
mod estimate;
mod format;
mod key;
mod level;
mod physics;
mod scene;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::moves::{self, Direction, Finish, Game};
use crate::advice::{Hinted, Step};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::puzzle::{
    About, Broken, Checked, Fit, Found, Goal, Kind, Puzzle, Reader, Searched, Task,
};
use level::{Colour, Level};

pub(super) const KIND: &dyn Kind = &Snakebird;

const FORMAT: &str = "snakebird";

struct Snakebird;

impl Kind for Snakebird {
    fn about(&self) -> &'static About {
        &About {
            name: "snakebird",
            goal: Goal::Cheapest("moves"),
            algorithms: &["bfs", "astar", "beam"],
            formats: &[FORMAT],
            default_seconds: None,
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        Some((FORMAT, format::detect(&sample.text)?))
    }

    fn reader(&self, _: &'static str, _: &ReadOptions) -> Reader {
        let mut next_title = None;
        Box::new(move |lines| format::read(lines, &mut next_title))
    }
}

/// One step of one snake.
type Move = (Colour, Direction);

impl Game for Level {
    type Move = Move;

    fn read_moves(&self, answer: &str) -> Result<Vec<Move>, Fault> {
        let mut letters = moves::letters(answer)?.peekable();
        // Where there is one snake, it need not be named.
        let mut snake = match self.start.snakes().collect::<Vec<_>>()[..] {
            [(colour, _)] => Some(colour),
            _ => None,
        };
        let mut steps = Vec::new();
        while let Some(letter) = letters.next() {
            let expected = |what| moves::no_move(letter, steps.len(), what);
            if letters.next_if_eq(&':').is_some() {
                snake =
                    Some(Colour::of_letter(letter).ok_or_else(|| expected("a snake: R G B or Y"))?);
                continue;
            }
            let snake = snake.ok_or_else(|| expected("a snake before it, as in `G:RRU`"))?;
            steps.push((
                snake,
                Direction::of_letter(letter).ok_or_else(|| expected("one of U D L R"))?,
            ));
        }
        Ok(steps)
    }

    fn write_moves(&self, moves: &[Move]) -> String {
        let runs = moves.chunk_by(|first, second| first.0 == second.0).map(|run| {
            let steps: String = run.iter().map(|(_, direction)| direction.letter()).collect();
            format!("{}:{steps}", run[0].0.letter())
        });
        runs.collect::<Vec<_>>().join(" ")
    }

    fn mistakes(&self, moves: &[Move]) -> Result<Vec<Broken>, Fault> {
        Ok(check::replay(self, moves, &mut |_| {}).1.into_iter().collect())
    }

    fn finish(&self, first: &[Move], task: &Task) -> Finish<Move> {
        search::shortest_win(self, check::replay(self, first, &mut |_| {}).0, task)
    }

    fn describe(&self, (colour, direction): Move) -> String {
        format!("move the {} snake {}", colour.name(), direction.name())
    }
}

impl Puzzle for Level {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        moves::search(self, task, found)
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        let moves = self.read_moves(answer)?;
        let (last, mistake) = check::replay(self, &moves, &mut |_| {});
        let broken = mistake.or_else(|| check::unfinished(&last)).into_iter().collect();
        Ok(Checked { broken, cost: Some(moves.len() as u64), ..Checked::default() })
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Ok(Box::new(scene::Play::new(self, answer)?))
    }

    fn convert(&self, _: &str, title: Option<&str>) -> Result<String, String> {
        Ok(format::write(self, title))
    }

    fn hint(
        &self,
        partial: &str,
        task: &Task,
        step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Hinted, Fault> {
        moves::hint(self, partial, task, step)
    }
}
