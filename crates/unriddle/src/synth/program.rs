//! Programs as users see them.

use std::fmt;

/// What a slot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Command {
    /// One of the game's actions, by its number.
    Act(usize),
    /// A call of a function, counted from 0. The caller goes on when the function ends.
    Call(usize),
}

/// The content of one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instruction {
    /// What is done.
    pub command: Command,
    /// The condition without which the slot is skipped, counted from 0 in the order of the calls
    /// of [`Language::condition`](super::Language::condition).
    pub condition: Option<usize>,
}

/// Functions of instructions. A run starts with function 0, and is lost if that function ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    functions: Vec<Vec<Instruction>>,
}

impl Program {
    /// A program of these functions.
    pub fn new(mut functions: Vec<Vec<Instruction>>) -> Self {
        while functions.pop_if(|body| body.is_empty()).is_some() {}
        Self { functions }
    }

    /// The functions, up to the last that is not empty.
    pub fn functions(&self) -> &[Vec<Instruction>] {
        &self.functions
    }

    /// The instructions of one function; none if there is no such function.
    pub fn function(&self, index: usize) -> &[Instruction] {
        self.functions.get(index).map_or(&[], Vec::as_slice)
    }

    /// The number of filled slots, which is the cost that the engine lowers.
    pub fn len(&self) -> usize {
        self.functions.iter().map(Vec::len).sum()
    }

    /// Whether no slot is filled.
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty()
    }
}

/// An action as `a0` and a call as `f1`, after any condition, as in `c2?f1`. All count from 0.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(condition) = self.condition {
            write!(f, "c{condition}?")?;
        }
        match self.command {
            Command::Act(action) => write!(f, "a{action}"),
            Command::Call(function) => write!(f, "f{function}"),
        }
    }
}

/// The functions on one line.
///
/// ```
/// use unriddle::synth::{Command, Instruction, Program};
///
/// let act = Instruction { command: Command::Act(2), condition: None };
/// let call = Instruction { command: Command::Call(1), condition: Some(0) };
/// assert_eq!(Program::new(vec![vec![act, call], vec![act]]).to_string(), "f0: a2 c0?f1; f1: a2");
/// ```
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "f0:")?;
        for (number, body) in self.functions.iter().enumerate() {
            if number > 0 {
                write!(f, "; f{number}:")?;
            }
            body.iter().try_for_each(|instruction| write!(f, " {instruction}"))?;
        }
        Ok(())
    }
}
