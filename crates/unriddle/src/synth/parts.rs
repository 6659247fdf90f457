//! The exact search as independent parts, which can be stored and sent.

use std::collections::VecDeque;

use super::code::{ALWAYS, BLANK, END, FUNCTIONS, STRIDE, Slot};
use super::exact::search_sketch;
use super::grammar::Grammar;
use super::machine::{Halt, Machine};
use super::sketch::Sketch;
use super::{Command, Game, Program};
use crate::run::{Meter, set_bits};
use crate::{Limits, Stats, Stop};

/// A sketch may be in the queue twice over while that grows, and then becomes a part.
const BYTES_PER_PART: usize = 4 * size_of::<Sketch>();
const FOREIGN_PART: &str = "the part is not a partial program of this game";

/// A subtree of the exact search, named by the partial program that all its programs extend.
///
/// [`Part::split`] divides a game's programs into parts. [`Part::work`] raises one part's lower
/// bound, or finds a win in it. A win is the shortest of all once no bound is below its length.
/// Of programs that differ only by the names of functions, or by what the game calls redundant,
/// the parts hold one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Part {
    functions: Vec<Function>,
    #[cfg_attr(feature = "serde", serde(rename = "floor"))]
    lower_bound: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct Function {
    /// The first slots: each a command, if it is decided, and the conditions that it may have.
    slots: Vec<(Option<Command>, Vec<Option<usize>>)>,
    /// Whether there are no more.
    ended: bool,
}

/// What came of splitting a search, or of working on a part.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Worked {
    /// The shortest winning program that was met.
    pub best: Option<Program>,
    /// Disjoint parts that hold all that is still to be searched.
    pub remainder: Vec<Part>,
    /// What ended the work early. After [`Stop::Failed`] the remainder is empty, yet nothing is
    /// proved.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
}

impl Part {
    /// No shorter program in the part wins.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Divides all programs into `parts` parts or a few more, unless there are not so many.
    /// The result depends only on the game and `parts`, if no limit stops it.
    pub fn split(game: &impl Game, parts: usize, limits: Limits) -> Worked {
        Self::continue_split(&[Self::default()], game, parts, limits)
    }

    /// Goes on with the remainder of a split that was stopped.
    #[doc(hidden)]
    pub fn continue_split(
        begun: &[Self],
        game: &impl Game,
        parts: usize,
        limits: Limits,
    ) -> Worked {
        with_machine(game, limits, |machine, worked| {
            let sketches = begun.iter().map(|part| part.sketch(machine.grammar));
            let Some(mut queue) = sketches.collect::<Option<VecDeque<_>>>() else {
                worked.stop = Some(Stop::failed(FOREIGN_PART));
                return;
            };
            worked.stop = machine.meter.reserve(queue.len() * BYTES_PER_PART).err();
            while queue.len() < parts
                && worked.stop.is_none()
                && let Some(sketch) = queue.pop_front()
            {
                if let Err(stop) = branch(machine, sketch, &mut queue, &mut worked.best) {
                    queue.push_front(sketch);
                    worked.stop = Some(stop);
                }
            }
            worked.remainder = queue.iter().map(|sketch| Self::of(sketch, 0)).collect();
        })
    }

    /// Searches the part for a win as long as its lower bound, on this thread.
    ///
    /// If there is none, [`Worked::remainder`] holds the part with a higher bound, unless it has no
    /// longer programs. After a stop it holds smaller parts, so that no work is lost. A part that
    /// is not of this game stops with [`Stop::Failed`].
    pub fn work(&self, game: &impl Game, limits: Limits) -> Worked {
        with_machine(game, limits, |machine, worked| {
            let Some(sketch) = self.sketch(machine.grammar) else {
                worked.stop = Some(Stop::failed(FOREIGN_PART));
                return;
            };
            let bound = self.lower_bound.max(sketch.counts.length.into());
            let result = search_sketch(machine, sketch, bound, u64::MAX);
            if result.win.is_some() {
                worked.best = result.win;
            } else if result.stop.is_some() {
                let unfinished = result.unfinished.iter().map(|sketch| Self::of(sketch, bound));
                let finished = result.finished.iter().map(|sketch| Self::of(sketch, bound + 1));
                (worked.remainder, worked.stop) =
                    (unfinished.chain(finished).collect(), result.stop);
            } else if result.cut {
                worked.remainder = vec![Self::of(&sketch, bound + 1)];
            }
        })
    }

    fn of(sketch: &Sketch, lower_bound: usize) -> Self {
        let described = |slot: Slot| {
            let conditions = set_bits(slot.conditions).map(|bit| bit.checked_sub(1)).collect();
            (slot.instruction().map(|instruction| instruction.command), conditions)
        };
        let function = |index: usize| {
            let slots: Vec<_> = sketch.code.body(index).map(described).collect();
            Function { ended: sketch.code[index * STRIDE + slots.len()].op == END, slots }
        };
        let mut functions: Vec<_> = (0..FUNCTIONS).map(function).collect();
        while functions.pop_if(|last| last.slots.is_empty() && !last.ended).is_some() {}
        Self { functions, lower_bound: lower_bound.max(sketch.counts.length.into()) }
    }

    /// The part as a sketch, if it is one that the search could have made.
    fn sketch(&self, grammar: &Grammar) -> Option<Sketch> {
        let mut sketch = Sketch::root(grammar);
        let commands = self.functions.iter().flat_map(|function| &function.slots);
        let commands: Vec<Command> = commands.filter_map(|slot| slot.0).collect();
        // Helpers come into use in order, and each owes its fewest slots from then on.
        let is_called = |helper: &&usize| commands.contains(&Command::Call(**helper));
        let in_use: Vec<usize> = grammar.helpers.iter().take_while(is_called).copied().collect();
        sketch.counts.helpers = in_use.len() as u8;
        sketch.counts.length = in_use.iter().map(|&helper| grammar.min_slots[helper] as u8).sum();
        for (index, function) in self.functions.iter().enumerate() {
            let is_untouched = function.slots.is_empty() && !function.ended;
            (index == 0 || is_untouched || in_use.contains(&index)).then_some(())?;
            for (place, (command, conditions)) in function.slots.iter().enumerate() {
                let slot = read_slot(grammar, *command, conditions)?;
                let is_known = slot.callee().is_none_or(|f| f == 0 || in_use.contains(&f));
                (is_known && sketch.has_room(grammar, index * STRIDE + place)).then_some(())?;
                sketch.decide(grammar, index * STRIDE + place, slot);
            }
            if function.ended {
                sketch.decide(grammar, index * STRIDE + function.slots.len(), Slot::END);
            }
        }
        (self.lower_bound <= FUNCTIONS * STRIDE).then_some(sketch)
    }
}

fn read_slot(
    grammar: &Grammar,
    command: Option<Command>,
    conditions: &[Option<usize>],
) -> Option<Slot> {
    let mut slot = Slot { op: BLANK, conditions: 0 };
    if let Some(command) = command {
        let instruction = super::Instruction { command, condition: None };
        slot.op = grammar.language.allows(instruction).then(|| Slot::of(instruction).op)?;
    }
    for condition in conditions {
        let is_known = condition.is_none_or(|index| index < grammar.language.conditions.len());
        slot.conditions |= is_known.then(|| condition.map_or(ALWAYS, |index| 2 << index))?;
    }
    (slot.conditions != 0 && slot.conditions & !grammar.distinct == 0).then_some(slot)
}

/// Runs a sketch to its first decision, and queues a sketch for each choice.
fn branch<G: Game>(
    machine: &mut Machine<G>,
    sketch: Sketch,
    queue: &mut VecDeque<Sketch>,
    best: &mut Option<Program>,
) -> Result<(), Stop> {
    let (grammar, mut run) = (machine.grammar, machine.start());
    match machine.run::<true>(&sketch.code, &mut run)? {
        Halt::Lost => {}
        Halt::Won => {
            *best =
                best.take().into_iter().chain([sketch.program(grammar)]).min_by_key(Program::len)
        }
        Halt::Undecided => {
            let choices = sketch.choices(grammar, run.address, machine.holding(&run.world));
            machine.meter.reserve(choices.as_slice().len() * BYTES_PER_PART)?;
            queue.extend(sketch.children(grammar, run.address, choices.as_slice()));
        }
    }
    machine.meter.release(BYTES_PER_PART);
    Ok(())
}

fn with_machine<G: Game>(
    game: &G,
    limits: Limits,
    work: impl FnOnce(&mut Machine<G>, &mut Worked),
) -> Worked {
    let (mut meter, mut worked) = (Meter::new(limits), Worked::default());
    meter.timed(|meter| match Grammar::new(game, Program::default()) {
        Ok(_) if game.is_won(&game.start()) => worked.best = Some(Program::default()),
        Ok(grammar) => work(&mut Machine::new(game, &grammar, meter.fork()), &mut worked),
        Err(stop) => worked.stop = Some(stop),
    });
    Worked { stats: meter.stats(), ..worked }
}
