//! The fast rules against the plain ones, on random levels.

use std::collections::{HashSet, VecDeque};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use unriddle::Limits;

use super::level::{Level, Position};
use super::moves::{Direction, Game};
use super::{check, format};
use crate::input::Lines;
use crate::puzzle::{End, Puzzle, Task};

fn read(text: &str) -> Option<Level> {
    let puzzle = format::read(&mut Lines::of_text(text), &mut None)?.puzzle.ok()?;
    (puzzle as Box<dyn std::any::Any>).downcast().ok().map(|level| *level)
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
        let text = format::write(&level, None);
        assert_eq!(read(&text).map(|again| again.start), Some(level.start.clone()));
        for algorithm in ["auto", "bfs", "astar", "beam"] {
            let (moves, searched) = level.finish(&[], &Task { algorithm, ..Task::default() });
            assert_eq!(moves.is_some(), fewest.is_some(), "{algorithm}\n{text}");
            if algorithm != "beam" {
                assert_eq!(
                    (moves.as_ref().map(Vec::len), searched.end),
                    (fewest, End::Exhausted),
                    "{text}"
                );
            }
            let broken = moves.map(|moves| level.check(&level.write_moves(&moves)).unwrap().broken);
            assert_eq!(broken.unwrap_or_default(), [], "{text}");
            let limits = Limits::none().states(20);
            let bound =
                level.finish(&[], &Task { algorithm, limits, ..Task::default() }).1.lower_bound;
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
        assert_eq!(level.write_moves(&level.finish(&[], &Task::default()).0.unwrap()), "R:RRR");
    }
}

#[test]
fn an_endless_fall_through_the_teleporters_loses() {
    let level = read("Level:\nE T\n\n\n\n R\n w\n  T\n").unwrap();
    assert!(level.check("R").unwrap().broken[0].rule.contains("for ever"));
    let (moves, searched) = level.finish(&[], &Task::default());
    assert_eq!((moves, searched.end), (None, End::Exhausted));
}
