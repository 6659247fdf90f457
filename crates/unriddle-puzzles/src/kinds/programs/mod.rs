//! What the games of programs, Robozzle and Cargo-Bot, share.
//!
//! A level gives its notation and its game as [`Programmable`]. Searching, hints and parts are
//! written once against that, and the two layouts of level files are read in [`form`] and [`json`].

mod engine;
pub mod form;
mod hint;
pub mod json;
mod parts;
pub mod scene;
#[cfg(test)]
pub mod testing;

use unriddle::synth::{Instruction, Program};

pub use engine::{Engine, search};
pub use hint::hint;
pub use parts::Proof;

use crate::input::Fault;
use crate::puzzle::{Broken, Checked};

/// The values of `--algorithm`.
pub const ALGORITHMS: &[&str] = &["exact", "beam", "anneal", "genetic"];
/// A search for the shortest program may never end, so it has a time limit by default.
pub const DEFAULT_SECONDS: u64 = 10;

/// A level whose answer is a program.
pub trait Programmable: Sync {
    /// What stands before a function's number, which counts from 1.
    const FUNCTION: char;

    /// The level as the synthesis engine plays it.
    fn engine(&self) -> Box<dyn Engine>;

    /// Why no program can win, if that is plain without a search.
    fn obstacle(&self) -> Option<String>;

    /// The level in a fixed text that no change of file or title alters.
    fn model(&self) -> String;

    /// The slots of each function.
    fn capacities(&self) -> &[usize];

    /// Why the level does not offer an instruction, if it does not.
    fn refusal(&self, instruction: Instruction) -> Option<String>;

    /// Plays a program that the level can hold, by the rules alone.
    fn play(&self, program: &Program) -> Checked;

    /// Reads a program in the game's notation.
    fn parse(text: &str) -> Result<Program, Fault>;

    /// Writes a program in the game's notation.
    fn write(program: &Program) -> String;

    /// An instruction as people say it.
    fn describe(instruction: Instruction) -> String;

    /// A slot's name in messages, from indices that count from 0.
    fn place(function: usize, slot: usize) -> String {
        format!("{}{} slot {}", Self::FUNCTION, function + 1, slot + 1)
    }

    /// A moment of a run in messages: its steps, and the slot that ran last.
    fn moment(steps: u64, running: Option<(usize, usize)>) -> String {
        match running {
            Some((function, slot)) => format!("step {steps} ({})", Self::place(function, slot)),
            None => "the start".to_owned(),
        }
    }
}

/// Judges an answer: first whether the level can hold it, then its run.
pub fn check<L: Programmable>(level: &L, answer: &str) -> Result<Checked, Fault> {
    let program = L::parse(answer)?;
    let broken = misfits(level, &program);
    let checked = if broken.is_empty() {
        level.play(&program)
    } else {
        Checked { broken, ..Checked::default() }
    };
    Ok(Checked { cost: Some(program.len() as u64), ..checked })
}

/// Every reason why the game's editor could not hold a program.
fn misfits<L: Programmable>(level: &L, program: &Program) -> Vec<Broken> {
    let mut broken = Vec::new();
    for (function, body) in program.functions().iter().enumerate() {
        let capacity = level.capacities().get(function).copied().unwrap_or(0);
        if body.len() > capacity {
            let rule = format!("it has room for {capacity}, but holds {}", body.len());
            broken.push(Broken::new(format!("{}{}", L::FUNCTION, function + 1), rule));
        }
        for (slot, &instruction) in body.iter().enumerate().take(capacity) {
            let refusal = level.refusal(instruction);
            broken.extend(refusal.map(|rule| Broken::new(L::place(function, slot), rule)));
        }
    }
    broken
}

/// A program for people, a function a line.
pub fn present<L: Programmable>(solution: &str) -> String {
    let program = L::parse(solution).unwrap_or_default();
    let line = |(function, body): (usize, &Vec<Instruction>)| {
        let words: Vec<String> = body.iter().copied().map(L::describe).collect();
        (!body.is_empty()).then(|| format!("{}{}: {}", L::FUNCTION, function + 1, words.join(", ")))
    };
    let lines: Vec<String> = program.functions().iter().enumerate().filter_map(line).collect();
    if lines.is_empty() { "(the empty program)".to_owned() } else { lines.join("\n") }
}
