//! What the tests of both games share: reading, brute force, and checks of the searches.

use std::ops::ControlFlow;

use rand::RngExt;
use unriddle::Limits;
use unriddle::synth::{Command, Instruction, Program};

use super::Programmable;
use crate::input::{Fault, Lines, ReadOptions, Sample};
use crate::puzzle::{End, Entry, Kind, Puzzle, Task};

/// The entries of a text, in the format that the kind detects.
pub fn entries(kind: &dyn Kind, text: &str) -> Vec<Entry> {
    let sample = Sample { text: text.to_owned(), whole: true, extension: None };
    let (format, _) = kind.detect(&sample).unwrap_or_else(|| panic!("not detected: {text}"));
    let (mut read, mut lines) =
        (kind.reader(format, &ReadOptions::default()), Lines::of_text(text));
    std::iter::from_fn(|| read(&mut lines)).collect()
}

pub fn levels<L: Puzzle + Clone>(kind: &dyn Kind, text: &str) -> Vec<Result<L, Fault>> {
    let level = |puzzle: Box<dyn Puzzle>| (&*puzzle as &dyn std::any::Any).downcast_ref().cloned();
    entries(kind, text).into_iter().map(|entry| Ok(level(entry.puzzle?).unwrap())).collect()
}

/// Reads every truncation of a text, and every version with one character dropped.
pub fn read_damaged(kind: &dyn Kind, text: &str) -> usize {
    let damaged = text.char_indices().flat_map(|(at, mark)| {
        [text[..at].to_owned(), [&text[..at], &text[at + mark.len_utf8()..]].concat()]
    });
    let mut faults = 0;
    for text in damaged {
        kind.detect(&Sample { text: text.clone(), whole: true, extension: None });
        for format in kind.about().formats {
            let (mut read, mut lines) =
                (kind.reader(format, &ReadOptions::default()), Lines::of_text(&text));
            for entry in std::iter::from_fn(|| read(&mut lines)) {
                let task = Task { limits: Limits::none().states(10), ..Task::default() };
                let searched =
                    entry.puzzle.map(|it| it.search(&task, &mut |_| ControlFlow::Break(())));
                faults += usize::from(searched.is_err());
            }
        }
    }
    faults
}

/// Every instruction that a level offers.
pub fn instructions(
    level: &impl Programmable,
    actions: usize,
    conditions: &[usize],
) -> Vec<Instruction> {
    let commands =
        (0..actions).map(Command::Act).chain((0..level.capacities().len()).map(Command::Call));
    let tests = || conditions.iter().copied().map(Some).chain([None]);
    let all = commands
        .flat_map(|command| tests().map(move |condition| Instruction { command, condition }));
    all.filter(|&instruction| level.refusal(instruction).is_none()).collect()
}

/// The length of the shortest win, by giving the checker every program of these instructions.
pub fn brute_force(level: &impl Programmable, words: &[Instruction]) -> Option<usize> {
    let mut programs = vec![(0, vec![Vec::new(); level.capacities().len()])];
    for length in 0.. {
        let wins =
            |functions: &Vec<_>| level.play(&Program::new(functions.clone())).broken.is_empty();
        if programs.is_empty() || programs.iter().any(|(_, functions)| wins(functions)) {
            return (!programs.is_empty()).then_some(length);
        }
        // Functions are filled in order, so that each program is made once.
        for (last, functions) in std::mem::take(&mut programs) {
            for function in
                (last..functions.len()).filter(|&f| functions[f].len() < level.capacities()[f])
            {
                programs.extend(words.iter().map(|&word| {
                    let mut longer = functions.clone();
                    longer[function].push(word);
                    (function, longer)
                }));
            }
        }
    }
    None
}

/// The length that the exact search proves shortest; the checker must accept its program.
pub fn proved(level: &impl Puzzle) -> Option<usize> {
    let mut best = None;
    let searched = level.search(&Task { algorithm: "exact", ..Task::default() }, &mut |text| {
        best = Some(level.check(&text).unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(searched.end, End::Exhausted);
    assert!(best.iter().all(|checked| checked.broken.is_empty()), "{best:?}");
    best.and_then(|checked| checked.cost).map(|cost| cost as usize)
}

/// The same from parts, which go through JSON and are each stopped after `runs` runs. The
/// split's own solution is left out, so that the parts have to find one.
pub fn proved_in_parts(level: &impl Puzzle, parts: usize, runs: u64) -> Option<usize> {
    let whole = level.divisible(&Task::default()).unwrap();
    let (mut parts, mut best) = (whole.split(parts, &Task::default()).rest, None);
    let task = Task { limits: Limits::none().states(runs), ..Task::default() };
    loop {
        let floor = parts.iter().filter_map(|part| part.floor).min();
        if floor.is_none() || best.is_some() && floor >= best {
            return best.map(|cost| cost as usize);
        }
        for part in parts.extract_if(.., |part| part.floor == floor).collect::<Vec<_>>() {
            let stored = serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap();
            let worked = whole.work(&stored, &task).unwrap();
            let cost = worked.best.and_then(|text| level.check(&text).unwrap().cost);
            best = best.into_iter().chain(cost).min();
            parts.extend(worked.rest);
        }
    }
}

/// A program that fills every slot with one of `words`.
pub fn random_program(
    level: &impl Programmable,
    words: &[Instruction],
    random: &mut impl RngExt,
) -> Program {
    let body = |&slots| (0..slots).map(|_| words[random.random_range(0..words.len())]).collect();
    Program::new(level.capacities().iter().map(body).collect())
}

/// Whether a program that fills every slot wins, on which the engine and the checker must agree.
pub fn wins_either_way<L: Programmable>(level: &L, program: &Program) -> bool {
    let task = Task { algorithm: "exact", ..Task::default() };
    let solved =
        level.engine().solve(&task, program.clone(), None, &mut |_| ControlFlow::Break(()));
    let wins = level.play(program).broken.is_empty();
    assert_eq!(solved.best.is_some(), wins, "{} on {}", L::write(program), level.model());
    wins
}
