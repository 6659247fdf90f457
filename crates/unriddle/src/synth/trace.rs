//! A plain interpreter, which plays one program by the rules and shares no code with the search.

use std::collections::HashSet;

use super::{Command, Game, Instruction, Language, Program};

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The game is won.
    Won,
    /// An action lost the game.
    Lost,
    /// The first function returned.
    Returned,
    /// The language's step limit was reached.
    OutOfSteps,
    /// A call repeats one that has not returned, in the same world, and so would for ever.
    Loop,
}

/// A run of a program: an iterator over the instructions that it carries out, each as its
/// function and slot, counted from 0.
///
/// It is endless only if the game has no step limit and the program meets ever new worlds.
pub struct Trace<'a, G: Game> {
    game: &'a G,
    program: &'a Program,
    language: Language,
    world: G::World,
    steps: u64,
    /// The calls that have not returned: a function, its next slot, and the world on entry.
    calls: Vec<(usize, usize, G::World)>,
    entries: HashSet<(usize, G::World)>,
    ending: Option<Ending>,
}

impl Program {
    /// Starts a run of this program, whose instructions the game's language must allow.
    pub fn run<'a, G: Game>(&'a self, game: &'a G) -> Trace<'a, G> {
        let (language, world) = (game.language(), game.start());
        let (calls, entries) = Default::default();
        let mut trace =
            Trace { game, program: self, language, world, steps: 0, calls, entries, ending: None };
        trace.ending = trace.call(0).or(game.is_won(&trace.world).then_some(Ending::Won));
        trace
    }
}

impl<G: Game> Trace<'_, G> {
    /// The world now.
    pub fn world(&self) -> &G::World {
        &self.world
    }

    /// The steps so far, as the language counts them.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The calls that have not returned, the innermost last: each a function and its next slot.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator {
        self.calls.iter().map(|&(function, slot, _)| (function, slot))
    }

    /// How the run has ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn holds(&self, condition: Option<usize>) -> bool {
        let sense = self.game.sense(&self.world);
        let senses = |index| self.language.conditions.get(index).map_or(&[][..], Vec::as_slice);
        condition.is_none_or(|index| senses(index).contains(&sense))
    }

    fn call(&mut self, function: usize) -> Option<Ending> {
        self.calls.push((function, 0, self.world.clone()));
        (!self.entries.insert((function, self.world.clone()))).then_some(Ending::Loop)
    }

    fn act(&mut self, action: usize) -> Option<Ending> {
        if !self.game.act(&mut self.world, action) {
            return Some(Ending::Lost);
        }
        self.game.is_won(&self.world).then_some(Ending::Won)
    }
}

impl<G: Game> Iterator for Trace<'_, G> {
    type Item = (usize, usize);

    fn next(&mut self) -> Option<(usize, usize)> {
        while self.ending.is_none() {
            let Some((function, slot, entry)) = self.calls.pop() else {
                self.ending = Some(Ending::Returned);
                break;
            };
            let Some(&Instruction { command, condition }) =
                self.program.function(function).get(slot)
            else {
                self.entries.remove(&(function, entry));
                continue;
            };
            self.calls.push((function, slot + 1, entry));
            if !self.holds(condition) {
                continue;
            }
            if self.steps >= self.language.step_limit {
                self.ending = Some(Ending::OutOfSteps);
                break;
            }
            let is_step = matches!(command, Command::Act(_)) || self.language.calls_are_steps;
            self.steps += u64::from(is_step);
            self.ending = match command {
                Command::Act(action) => self.act(action),
                Command::Call(callee) => self.call(callee),
            };
            return Some((function, slot));
        }
        None
    }
}
