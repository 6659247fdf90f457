//! Robozzle: program a robot to collect every star.

mod formats;
mod game;
mod level;
mod notation;
mod replay;
mod scene;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use unriddle::synth::{Command, Instruction, Program};

use super::programs::{self, Engine, Programmable, Proof, json};
use crate::advice::{Hinted, Step};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::parts::Divisible;
use crate::puzzle::{
    About, Checked, Entry, Fit, Found, Goal, Kind, Puzzle, Reader, Searched, Task,
};
use level::{COLOURS, Level, PAINT};

pub(super) const KIND: &dyn Kind = &Robozzle;

struct Robozzle;

impl Kind for Robozzle {
    fn about(&self) -> &'static About {
        &About {
            name: "robozzle",
            goal: Goal::Cheapest("slots"),
            algorithms: programs::ALGORITHMS,
            formats: &["typed", "json", "page"],
            default_seconds: Some(programs::DEFAULT_SECONDS),
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        formats::detect(&sample.text)
    }

    fn reader(&self, format: &'static str, _: &ReadOptions) -> Reader {
        match format {
            "json" => json::reader(None, formats::from_json),
            "page" => json::reader(Some(formats::PAGE_VARIABLE), formats::from_page),
            _ => Box::new(|lines| match lines.next_if(formats::is_link) {
                Some(link) => Some(Entry::invalid(
                    link.fault("a share link holds a program and no board; give it as --answer"),
                )),
                None => formats::TYPED.read(lines, formats::from_typed),
            }),
        }
    }
}

impl Programmable for Level {
    const FUNCTION: char = 'F';

    fn engine(&self) -> Box<dyn Engine> {
        game::engine(self)
    }

    fn obstacle(&self) -> Option<String> {
        let (row, column) = self.unreachable_star()?;
        Some(format!("no path leads to the star at row {row}, column {column}"))
    }

    fn model(&self) -> String {
        format!("robozzle\n{}", formats::typed(self))
    }

    fn capacities(&self) -> &[usize] {
        &self.capacities
    }

    fn refusal(&self, instruction: Instruction) -> Option<String> {
        match instruction.command {
            Command::Call(function) if self.capacities[function] == 0 => {
                Some(format!("the level has no F{}", function + 1))
            }
            Command::Act(action) if action >= PAINT && !self.paints[action - PAINT] => {
                Some(format!("the level has no {} paint", COLOURS[action - PAINT]))
            }
            _ => None,
        }
    }

    fn play(&self, program: &Program) -> Checked {
        let mut checked = replay::judge(self, program);
        checked
            .details
            .extend(notation::link(self, program).map(|link| ("link".into(), link.into())));
        checked
    }

    fn parse(text: &str) -> Result<Program, Fault> {
        notation::parse(text)
    }

    fn write(program: &Program) -> String {
        notation::write(program)
    }

    fn describe(instruction: Instruction) -> String {
        notation::describe(instruction)
    }
}

impl Puzzle for Level {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        programs::search(self, task, found)
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        programs::check(self, answer)
    }

    fn present(&self, solution: &str) -> String {
        format!("{}\n{solution}", programs::present::<Self>(solution))
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        programs::scene::of(self, answer)
    }

    fn convert(&self, format: &str, title: Option<&str>) -> Result<String, String> {
        formats::convert(self, format, title)
    }

    fn hint(
        &self,
        partial: &str,
        task: &Task,
        step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Hinted, Fault> {
        programs::hint(self, partial, task, step)
    }

    fn divisible(&self, task: &Task) -> Result<Box<dyn Divisible + '_>, String> {
        Proof::of(self, task)
    }
}
