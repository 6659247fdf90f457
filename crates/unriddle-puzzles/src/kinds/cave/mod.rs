//! The cave of Advent of Code 2018, day 22: the fastest way to a target, changing tools on the way.

mod check;
mod format;
mod scene;
mod search;
mod terrain;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::moves::{self, Direction, Finish, Game};
use crate::advice::{Hinted, Step};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::puzzle::{About, Broken, Checked, Fit, Found, Goal, Kind, Puzzle, Reader};
use crate::puzzle::{Searched, Task, details};

pub(super) const KIND: &dyn Kind = &Caves;

const FORMAT: &str = "cave";
/// No route is followed as far as this column or row.
const REACH: i32 = 32_000;

struct Caves;

impl Kind for Caves {
    fn about(&self) -> &'static About {
        &About {
            name: "cave",
            goal: Goal::Cheapest("minutes"),
            algorithms: &["dijkstra", "astar"],
            formats: &[FORMAT],
            default_seconds: None,
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        Some((FORMAT, format::detect(&sample.text)?))
    }

    fn reader(&self, _: &'static str, _: &ReadOptions) -> Reader {
        Box::new(format::read)
    }
}

struct Cave {
    depth: u64,
    target: (i32, i32),
    /// Set by the first check, since a large cave's takes a while.
    risk: OnceLock<u64>,
}

/// A tool's number is that of the region which forbids it: rocky 0, wet 1, narrow 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Neither,
    Torch,
    Gear,
}

impl Tool {
    const ALL: [Self; 3] = [Self::Neither, Self::Torch, Self::Gear];

    fn letter(self) -> char {
        ['N', 'T', 'C'][self as usize]
    }

    fn name(self) -> &'static str {
        ["neither tool", "the torch", "the climbing gear"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    Step(Direction),
    Change(Tool),
}

impl Cave {
    fn new(depth: u64, target: (i32, i32)) -> Self {
        Self { depth, target, risk: OnceLock::new() }
    }

    fn risk(&self) -> u64 {
        *self.risk.get_or_init(|| check::risk(self))
    }
}

impl Game for Cave {
    type Move = Move;

    fn read_moves(&self, answer: &str) -> Result<Vec<Move>, Fault> {
        let read = |(index, letter): (usize, char)| {
            let tool =
                Tool::ALL.into_iter().find(|tool| tool.letter() == letter.to_ascii_uppercase());
            let step = Direction::of_letter(letter).map(Move::Step).or(tool.map(Move::Change));
            step.ok_or_else(|| moves::no_move(letter, index, "one of U D L R T C N"))
        };
        moves::letters(answer)?.enumerate().map(read).collect()
    }

    fn write_moves(&self, moves: &[Move]) -> String {
        let letter = |step: &Move| match step {
            Move::Step(direction) => direction.letter(),
            Move::Change(tool) => tool.letter(),
        };
        moves.iter().map(letter).collect()
    }

    fn mistakes(&self, moves: &[Move]) -> Result<Vec<Broken>, Fault> {
        check::mistakes(self, &check::replay(moves))
    }

    fn finish(&self, first: &[Move], task: &Task) -> Finish<Move> {
        let start = check::replay(first)[first.len()];
        search::fastest_route(self, start.at, start.tool, task)
    }

    fn describe(&self, step: Move) -> String {
        match step {
            Move::Step(direction) => format!("go {}", direction.name()),
            Move::Change(tool) => format!("change to {}", tool.name()),
        }
    }
}

impl Puzzle for Cave {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        moves::search(self, task, found)
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        let poses = check::replay(&self.read_moves(answer)?);
        let (mut broken, last) = (check::mistakes(self, &poses)?, poses[poses.len() - 1]);
        broken.extend(check::unfinished(self, last));
        let details = details([("risk", self.risk().into())]);
        Ok(Checked { broken, cost: Some(last.minutes), details })
    }

    fn present(&self, solution: &str) -> String {
        let route = if solution.is_empty() { "none needed" } else { solution };
        format!("risk level: {}\nroute: {route}", self.risk())
    }

    fn plain(&self, solution: &str) -> Option<String> {
        let minutes = check::replay(&self.read_moves(solution).ok()?).last()?.minutes;
        Some(format!("{}\n{minutes}", self.risk()))
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Ok(Box::new(scene::Journey::new(self, answer)?))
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
