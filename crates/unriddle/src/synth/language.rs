//! The programs that a game allows.

use super::{Command, Instruction, Program};

/// The functions, actions and conditions of a game's programs, and how long they may run.
///
/// A language beyond the limits below makes a solver stop with [`Stop::Failed`](crate::Stop).
#[derive(Clone, Debug)]
#[must_use]
pub struct Language {
    pub(super) capacities: Vec<usize>,
    pub(super) actions: Vec<usize>,
    pub(super) calls: Vec<usize>,
    pub(super) conditions: Vec<Vec<usize>>,
    pub(super) senses: Vec<usize>,
    pub(super) step_limit: u64,
    pub(super) calls_are_steps: bool,
    pub(super) patience: u64,
}

impl Language {
    /// The most functions.
    pub const FUNCTIONS: usize = 8;
    /// The most slots in a function.
    pub const SLOTS: usize = 15;
    /// Actions are numbered below this.
    pub const ACTIONS: usize = 16;
    /// The most conditions.
    pub const CONDITIONS: usize = 7;
    /// Senses are numbered below this.
    pub const SENSES: usize = 16;

    /// Functions with these numbers of slots, which may hold these actions and call each other.
    pub fn new(capacities: &[usize], actions: impl IntoIterator<Item = usize>) -> Self {
        Self {
            capacities: capacities.to_vec(),
            actions: actions.into_iter().collect(),
            calls: (0..capacities.len()).collect(),
            conditions: Vec::new(),
            senses: (0..Self::SENSES).collect(),
            step_limit: u64::MAX,
            calls_are_steps: false,
            patience: 1000,
        }
    }

    /// Adds a condition that holds when [`Game::sense`](super::Game::sense) is one of `senses`.
    pub fn condition(mut self, senses: impl IntoIterator<Item = usize>) -> Self {
        self.conditions.push(senses.into_iter().collect());
        self
    }

    /// Promises that no other sense ever occurs, so that of conditions that cannot be told apart
    /// only one is tried.
    pub fn senses(mut self, senses: impl IntoIterator<Item = usize>) -> Self {
        self.senses = senses.into_iter().collect();
        self
    }

    /// Allows calls of these functions only.
    pub fn calls(mut self, functions: impl IntoIterator<Item = usize>) -> Self {
        self.calls = functions.into_iter().collect();
        self
    }

    /// Makes it a rule that a run is lost unless it wins within this many steps. A step is an
    /// action that is carried out.
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.step_limit = steps;
        self
    }

    /// Counts calls as steps too.
    pub fn counting_calls(mut self) -> Self {
        self.calls_are_steps = true;
        self
    }

    /// The inexact strategies give a run up when its score has not risen for about this many
    /// steps; 1,000 unless set. The exact search never gives up, so this has no bearing on proofs.
    pub fn patience(mut self, steps: u64) -> Self {
        self.patience = steps;
        self
    }

    /// Whether the language is within the limits, and `given` is one of its programs.
    pub(super) fn admit(&self, given: &Program) -> Result<(), String> {
        let below = |numbers: &[usize], limit| numbers.iter().all(|&number| number < limit);
        let senses_fit = |senses: &Vec<usize>| below(senses, Self::SENSES);
        let fault = if !(1..=Self::FUNCTIONS).contains(&self.capacities.len()) {
            format!("a language has 1 to {} functions", Self::FUNCTIONS)
        } else if !below(&self.capacities, Self::SLOTS + 1) {
            format!("a function has at most {} slots", Self::SLOTS)
        } else if !below(&self.actions, Self::ACTIONS) {
            format!("actions are numbered below {}", Self::ACTIONS)
        } else if !below(&self.calls, self.capacities.len()) {
            "a call is allowed of a function that does not exist".to_owned()
        } else if self.conditions.len() > Self::CONDITIONS {
            format!("a language has at most {} conditions", Self::CONDITIONS)
        } else if !senses_fit(&self.senses) || !self.conditions.iter().all(senses_fit) {
            format!("senses are numbered below {}", Self::SENSES)
        } else if !self.holds(given) {
            "the given slots are not a program of this game".to_owned()
        } else {
            return Ok(());
        };
        Err(fault)
    }

    fn holds(&self, program: &Program) -> bool {
        program.functions().iter().enumerate().all(|(function, body)| {
            self.capacities.get(function).is_some_and(|&capacity| body.len() <= capacity)
                && body.iter().all(|&instruction| self.allows(instruction))
        })
    }

    /// The number of slots of each function.
    pub fn capacities(&self) -> &[usize] {
        &self.capacities
    }

    /// Whether a slot may hold this instruction.
    pub fn allows(&self, instruction: Instruction) -> bool {
        instruction.condition.is_none_or(|condition| condition < self.conditions.len())
            && match instruction.command {
                Command::Act(action) => self.actions.contains(&action),
                Command::Call(function) => self.calls.contains(&function),
            }
    }
}
