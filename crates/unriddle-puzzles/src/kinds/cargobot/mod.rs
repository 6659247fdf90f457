//! Cargo-Bot: program a claw to restack crates.
//!
//! [`cleanup_error`] measures how far one [`Arrangement`] of crates is from another.

mod arrangement;
mod cleanup;
mod formats;
mod game;
mod level;
mod notation;
mod replay;
mod scene;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use unriddle::synth::{Instruction, Program};

pub use arrangement::Arrangement;
pub use cleanup::{Cleanup, cleanup_error};

use super::programs::{self, Engine, Programmable, Proof, json};
use crate::advice::{Hinted, Step};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::parts::Divisible;
use crate::puzzle::{About, Checked, Fit, Found, Goal, Kind, Puzzle, Reader, Searched, Task};
use level::{CONDITIONS, Level};

pub(super) const KIND: &dyn Kind = &CargoBot;

struct CargoBot;

impl Kind for CargoBot {
    fn about(&self) -> &'static About {
        &About {
            name: "cargobot",
            goal: Goal::Cheapest("registers"),
            algorithms: programs::ALGORITHMS,
            formats: &["typed", "json"],
            default_seconds: Some(programs::DEFAULT_SECONDS),
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        formats::detect(&sample.text)
    }

    fn reader(&self, format: &'static str, _: &ReadOptions) -> Reader {
        match format {
            "json" => json::reader(None, formats::from_json),
            _ => Box::new(|lines| formats::TYPED.read(lines, formats::from_typed)),
        }
    }
}

impl Programmable for Level {
    const FUNCTION: char = 'f';

    fn engine(&self) -> Box<dyn Engine> {
        Box::new(game::Crane::new(self))
    }

    fn obstacle(&self) -> Option<String> {
        self.mismatch_of_crates()
    }

    fn model(&self) -> String {
        format!("cargobot\n{}", formats::typed(self))
    }

    fn capacities(&self) -> &[usize] {
        &self.capacities
    }

    fn refusal(&self, Instruction { command, condition }: Instruction) -> Option<String> {
        let missing = match condition {
            _ if !self.commands.contains(&command) => notation::command_name(command),
            Some(index) if !self.conditions.contains(&index) => CONDITIONS[index].to_owned(),
            _ => return None,
        };
        Some(format!("`{missing}` is not in the toolbox"))
    }

    fn play(&self, program: &Program) -> Checked {
        replay::judge(self, program)
    }

    fn parse(text: &str) -> Result<Program, Fault> {
        notation::parse(text)
    }

    fn write(program: &Program) -> String {
        notation::write(program)
    }

    fn describe(instruction: Instruction) -> String {
        notation::word(instruction)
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
        programs::present::<Self>(solution)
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
