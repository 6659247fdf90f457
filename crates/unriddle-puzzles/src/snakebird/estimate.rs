//! A number of moves that is needed at least.
//!
//! One move takes each head at most one cell, by its own step or by a push, apart from falls and
//! teleports. So a head needs as many moves as a lone cell that flies, with those two free.
//!
//! No move lowers the estimate by more than one, which the bounded passes of the search rely on.

use std::collections::VecDeque;

use unriddle::Stop;
use unriddle::run::{Meter, set_bits};

use super::board::{Board, FRUIT, Spot};

/// The distance from a spot that has no way there.
const NO_WAY: u16 = u16::MAX;
/// Distances are kept to this many of the fruit.
const GUIDING_FRUIT: usize = 32;

pub(super) struct Distances {
    to_exit: Vec<u16>,
    to_fruit: Vec<Vec<u16>>,
}

impl Distances {
    pub(super) fn new(board: &Board, meter: &mut Meter) -> Result<Self, Stop> {
        let to_exit = distances_to(board, board.exit, meter)?;
        let to_fruit =
            board.fruit.iter().take(GUIDING_FRUIT).map(|&at| distances_to(board, at, meter));
        Ok(Self { to_exit, to_fruit: to_fruit.collect::<Result<_, _>>()? })
    }

    /// Every head must reach the exit, and some head must reach each fruit and then the exit. A
    /// move eats one fruit at most. `None` says that the level cannot be won any more.
    pub(super) fn estimate(&self, board: &Board, fruit: u128, heads: &[Spot]) -> Option<u32> {
        let heads = heads.iter().take_while(|&&head| head != 0);
        let moves = |distances: &[u16], from: Spot| {
            Some(distances[from as usize]).filter(|&moves| moves != NO_WAY).map(u32::from)
        };
        let mut most = fruit.count_ones().max(moves_by_direction(board, heads.clone()));
        for &head in heads.clone() {
            most = most.max(moves(&self.to_exit, head)?);
        }
        for number in set_bits(fruit as u32) {
            let there =
                heads.clone().filter_map(|&head| moves(&self.to_fruit[number], head)).min()?;
            most = most.max(there + moves(&self.to_exit, board.fruit[number])?);
        }
        Some(most)
    }
}

/// A move shifts heads only in its own direction, and a fall only down. So, without teleporters,
/// the moves up, left and right that the heads need are different moves, and add up.
fn moves_by_direction<'a>(board: &Board, heads: impl Iterator<Item = &'a Spot>) -> u32 {
    if board.teleporters.is_some() {
        return 0;
    }
    let (exit_x, exit_y) = board.cell(board.exit);
    let (mut up, mut left, mut right) = (0, 0, 0);
    for (x, y) in heads.map(|&head| board.cell(head)) {
        (up, left, right) = (up.max(y - exit_y), left.max(x - exit_x), right.max(exit_x - x));
    }
    (up + left + right) as u32
}

/// A breadth-first search backwards, in which free steps go to the front of the queue.
fn distances_to(board: &Board, goal: Spot, meter: &mut Meter) -> Result<Vec<u16>, Stop> {
    let mut distances = Vec::new();
    meter.grow(&mut distances, board.tiles.len())?;
    distances.resize(board.tiles.len(), NO_WAY);
    let mut queue = VecDeque::from([(goal, 0)]);
    let mut reached = 0u32;
    while let Some((at, moves)) = queue.pop_front() {
        let is_open = board.tiles.get(at as usize).is_some_and(|tile| tile & !FRUIT == 0);
        if !is_open || distances[at as usize] != NO_WAY {
            continue;
        }
        distances[at as usize] = moves;
        reached += 1;
        if reached.is_multiple_of(4096) {
            meter.poll()?;
        }
        queue.push_front((at - board.width, moves));
        // A step off one side comes back on the other, which can only lower a distance.
        queue.extend(
            [at + board.width, at - 1, at + 1].map(|from| (from, (moves + 1).min(NO_WAY - 1))),
        );
        // Any segment may set off a teleport, so the head lands within its snake's length.
        for [from, to] in
            board.teleporters.into_iter().flat_map(|[one, other]| [[one, other], [other, one]])
        {
            let ((x, y), (to_x, to_y)) = (board.cell(at), board.cell(to));
            if ((x.abs_diff(to_x) + y.abs_diff(to_y)) as usize) < board.longest {
                queue.push_front((at - to + from, moves));
            }
        }
    }
    Ok(distances)
}
