//! What a level of a game of programs supplies.

use unriddle::synth::{Command, Instruction, Program};

use super::engine::AnyGame;
use crate::check::{Check, Violation};
use crate::formats::Formats;
use crate::text::Fault;

/// A level whose answer is a program, with a checker of its own. Register it with
/// [`Kind::programs`](crate::Kind::programs).
///
/// [`SynthPuzzle`](crate::SynthPuzzle) supplies all of this from a `synth::Game`.
pub trait ProgramPuzzle: Formats {
    /// The name of each action, by its number.
    const ACTIONS: &'static [&'static str];
    /// The name of each condition, by its number.
    const CONDITIONS: &'static [&'static str];
    /// What stands before a function's number, which counts from 1.
    const FUNCTION: char = 'f';
    /// The game's own notation. Programs in words are read beside it.
    const NOTATION: Option<Notation> = None;

    /// The level as the synthesis engine plays it.
    fn game(&self) -> AnyGame<'_>;

    /// The number of slots of each function.
    fn capacities(&self) -> Vec<usize>;

    /// Why the level does not offer an instruction, if it does not.
    fn refusal(&self, instruction: Instruction) -> Option<String>;

    /// Plays a program that the level can hold, by the rules alone.
    fn play(&self, program: &Program) -> Check;

    /// Why no program can win, if that is plain without a search.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// The level in a fixed text that no change of file or title alters. Without it, a job is tied
    /// to the text of its input.
    fn model(&self) -> Option<String> {
        None
    }

    /// An instruction in words, with no comma: `left if red`.
    fn describe(Instruction { command, condition }: Instruction) -> String {
        let command = match command {
            Command::Act(action) => Self::ACTIONS.get(action).unwrap_or(&"?").to_string(),
            Command::Call(function) => format!("{}{}", Self::FUNCTION, function + 1),
        };
        match condition {
            Some(index) => format!("{command} if {}", Self::CONDITIONS.get(index).unwrap_or(&"?")),
            None => command,
        }
    }

    /// A moment of a run in messages: its steps, and the function and slot that ran last.
    fn moment(steps: u64, running: Option<(usize, usize)>) -> String {
        match running {
            Some((function, slot)) => format!("step {steps} ({})", place::<Self>(function, slot)),
            None => "the start".to_owned(),
        }
    }
}

/// How a game writes programs.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// Reads a program.
    pub parse: fn(&str) -> Result<Program, Fault>,
    /// Writes a program on one line.
    pub write: fn(&Program) -> String,
    /// Whether text output has this line under the program in words.
    pub is_shown: bool,
}

pub(super) fn function_name<P: ProgramPuzzle>(function: usize) -> String {
    format!("{}{}", P::FUNCTION, function + 1)
}

/// A slot's name in messages, from indices that count from 0.
pub(super) fn place<P: ProgramPuzzle>(function: usize, slot: usize) -> String {
    format!("{} slot {}", function_name::<P>(function), slot + 1)
}

/// Every reason why the game's editor could not hold a program.
pub(super) fn misfits<P: ProgramPuzzle>(level: &P, program: &Program) -> Vec<Violation> {
    let (mut misfits, capacities) = (Vec::new(), level.capacities());
    for (function, body) in program.functions().iter().enumerate() {
        let capacity = capacities.get(function).copied().unwrap_or(0);
        if body.len() > capacity {
            let rule = format!("it has room for {capacity}, but holds {}", body.len());
            misfits.push(Violation::new(function_name::<P>(function), rule));
        }
        for (slot, &instruction) in body.iter().enumerate().take(capacity) {
            let refusal = level.refusal(instruction);
            misfits.extend(refusal.map(|rule| Violation::new(place::<P>(function, slot), rule)));
        }
    }
    misfits
}
