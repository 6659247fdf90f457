//! Hints: the next slot of a winning program that begins with the player's slots.

use std::ops::ControlFlow;

use unriddle::Stats;
use unriddle::synth::Program;

use super::engine::Solved;
use super::{Programmable, misfits};
use crate::advice::{HintEnd, Hinted, Step};
use crate::input::Fault;
use crate::puzzle::{Broken, End, Task};

/// A first win is often untidy, so this many more runs go into shortening it.
const POLISH_RUNS: u64 = 1_000_000;

/// [`Puzzle::hint`](crate::puzzle::Puzzle::hint) for a level.
pub fn hint<L: Programmable>(
    level: &L,
    partial: &str,
    task: &Task,
    step: &mut dyn FnMut(Step) -> ControlFlow<()>,
) -> Result<Hinted, Fault> {
    let given = L::parse(partial)?;
    if let Some(end) = settled(level, &given) {
        return Ok(Hinted { end, stats: Stats::default() });
    }
    let mut go_on = |_: &Program| ControlFlow::Continue(());
    let Solved { searched, best, .. } =
        level.engine().solve(task, given.clone(), Some(POLISH_RUNS), &mut go_on);
    let end = match (best, searched.end) {
        (Some(win), _) => walk(level, &given, &win, step),
        (None, End::Stopped(stop)) => HintEnd::Stopped(stop),
        (None, _) if given.is_empty() => HintEnd::Unsolvable,
        (None, _) => {
            let rule = "no winning program begins with these slots";
            HintEnd::Wrong(vec![Broken::new("the program", rule)])
        }
    };
    Ok(Hinted { end, stats: searched.stats })
}

/// The end of a hint that needs no search.
fn settled<L: Programmable>(level: &L, given: &Program) -> Option<HintEnd> {
    let broken = misfits(level, given);
    if !broken.is_empty() {
        return Some(HintEnd::Wrong(broken));
    }
    level.obstacle().map(|_| HintEnd::Unsolvable).or_else(|| complete(level, given))
}

fn complete<L: Programmable>(level: &L, program: &Program) -> Option<HintEnd> {
    level.play(program).broken.is_empty().then(|| HintEnd::Complete(L::write(program)))
}

/// Reveals the slots that `win` adds to `given`, function by function, until they win.
fn walk<L: Programmable>(
    level: &L,
    given: &Program,
    win: &Program,
    step: &mut dyn FnMut(Step) -> ControlFlow<()>,
) -> HintEnd {
    let mut functions = given.functions().to_vec();
    functions.resize(win.functions().len(), Vec::new());
    for (function, body) in win.functions().iter().enumerate() {
        for (slot, &instruction) in body.iter().enumerate().skip(functions[function].len()) {
            functions[function].push(instruction);
            let (so_far, place) = (Program::new(functions.clone()), L::place(function, slot));
            let text = format!(
                "put `{}` in {place}: a winning program of length {} goes on that way",
                L::describe(instruction),
                win.len()
            );
            let answer = L::write(&so_far);
            if step(Step { technique: "reveal", place, text, grade: None, answer }).is_break() {
                return HintEnd::Enough;
            }
            if let Some(end) = complete(level, &so_far) {
                return end;
            }
        }
    }
    HintEnd::Complete(L::write(win))
}
