//! The fast rules against the plain ones, on random levels.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::Limits;
use unriddle_kit::dynamic::End;
use unriddle_kit::{Context, Formats};

use super::format::Format;
use super::level::{Level, Position};
use super::{check, search};
use crate::shared::moves::Direction;
use crate::shared::testing::{by, entries_in, erased, list, options};

fn read(text: &str) -> Option<Level> {
    entries_in(Format::Snakebird, text).next()?.puzzle.ok()
}

/// The moves that the passes find, which `auto` runs once A* is out of memory.
fn in_passes(level: &Level) -> Option<usize> {
    let mut length = None;
    let mut keep = |moves: Vec<_>| {
        length = Some(moves.len());
        ControlFlow::Continue(())
    };
    let searched = Context::search(&by::<Level>("auto"), Some(&mut keep), |cx| {
        search::with_rules(level, &level.start, cx, |search, cx| search.in_passes::<Box<[u8]>>(cx))
    });
    assert!(matches!(searched.end, End::Exhausted | End::Impossible(_)));
    length
}

/// A small map with a bit of everything, if what was drawn is a level.
fn random_level(seed: u64) -> Option<Level> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rows = vec![vec![' '; 7]; 5];
    rows[4].iter_mut().for_each(|cell| *cell = if random.random_ratio(4, 5) { 'w' } else { '~' });
    for marks in ["w", "w", "%", "F", "0", "00", "1", "TT", "E"] {
        if marks == "E" || random.random() {
            marks
                .chars()
                .for_each(|mark| rows[random.random_range(0..4)][random.random_range(0..7)] = mark);
        }
    }
    for snake in [">>R", "G<"].into_iter().take(random.random_range(1..=2)) {
        let first = random.random_range(0..5);
        rows[random.random_range(2..4)].splice(first..first + snake.len(), snake.chars());
    }
    let rows = rows.into_iter().map(|row| String::from_iter(row) + "\n");
    read(&format!("Level: {seed}\n{}", String::from_iter(rows)))
}

/// The fewest moves by the checker's rules, unless that takes too many positions.
fn plain_search(level: &Level) -> Option<Option<usize>> {
    let mut seen = HashSet::<Position>::new();
    let mut queue = VecDeque::from([(level.start.clone(), 0)]);
    while let Some((position, moves)) = queue.pop_front() {
        for step in
            position.snakes().flat_map(|(colour, _)| Direction::ALL.map(|way| (colour, way)))
        {
            let mut next = position.clone();
            if check::play(level, &mut next, step, &mut |_| {}).is_ok() && seen.insert(next.clone())
            {
                if check::unfinished(&next).is_none() {
                    return Some(Some(moves + 1));
                }
                queue.push_back((next, moves + 1));
            }
        }
        if seen.len() > 3000 {
            return None;
        }
    }
    Some(None)
}

#[test]
fn every_algorithm_agrees_with_a_plain_search_of_the_checkers_rules() {
    let (mut won, mut lost) = (0, 0);
    for level in (0..2500).filter_map(random_level) {
        let Some(fewest) = plain_search(&level) else { continue };
        *(if fewest.is_some() { &mut won } else { &mut lost }) += 1;
        let text = level.write(Format::Snakebird, None).unwrap();
        assert_eq!(read(&text).map(|again| again.start), Some(level.start.clone()));
        assert_eq!(in_passes(&level), fewest, "{text}");
        let level = erased(&level);
        for algorithm in ["auto", "bfs", "astar", "beam"] {
            let (wins, searched) = list(&*level, &by::<Level>(algorithm));
            let check = wins.first().map(|moves| level.check(moves).unwrap());
            assert_eq!(check.is_some(), fewest.is_some(), "{algorithm}\n{text}");
            assert!(check.iter().all(|check| check.violations.is_empty()), "{text}");
            if algorithm != "beam" {
                assert_eq!(
                    check.and_then(|it| it.cost),
                    fewest.map(|moves| moves as u64),
                    "{text}"
                );
                assert!(!matches!(searched.end, End::Stopped(_) | End::Enough), "{text}");
            }
            let brief = options::<Level>(algorithm, Limits::none().states(20));
            let bound = list(&*level, &brief).1.lower_bound;
            assert!(bound.unwrap_or(0) <= fewest.map_or(u64::MAX, |moves| moves as u64), "{text}");
        }
    }
    assert!(won > 100 && lost > 30, "{won} won and {lost} lost");
}

#[test]
fn keys_of_every_size_hold_their_snake() {
    for length in [2, 25, 40, 80, 150] {
        let (body, floor) = (">".repeat(length - 1), "w".repeat(length + 3));
        let level = read(&format!("Level:\n{body}RF E\n{floor}\n")).unwrap();
        assert_eq!(list(&*erased(&level), &by::<Level>("auto")).0, ["R:RRR"]);
    }
}

#[test]
fn an_endless_fall_through_the_teleporters_loses() {
    let level = read("Level:\nE T\n\n\n\n R\n w\n  T\n").unwrap();
    assert!(erased(&level).check("R").unwrap().violations[0].rule.contains("for ever"));
    let (moves, searched) = list(&*erased(&level), &by::<Level>("auto"));
    assert_eq!((moves, searched.end), (vec![], End::Exhausted));
}
