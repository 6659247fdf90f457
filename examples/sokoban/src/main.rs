//! Sokoban: push every box onto a goal, in the fewest moves.

mod picture;

use std::collections::VecDeque;

use unriddle_kit::search::{Problem, Successors};
use unriddle_kit::{Fault, Info, Kind, Layout, Parse, Registry, SearchPuzzle};

/// Cells are numbered row by row, on a map that has a wall added all round.
struct Sokoban {
    width: usize,
    map: Vec<char>,
    start: State,
    /// For each cell, the fewest pushes that take a lone box from there to a goal, if any do.
    pushes: Vec<Option<u32>>,
}

/// The player's cell, and the boxes' cells in order.
type State = (usize, Vec<u16>);

/// The cells above, below, left and right of one.
fn neighbours(cell: usize, width: usize) -> [usize; 4] {
    [cell - width, cell + width, cell - 1, cell + 1]
}

impl Parse for Sokoban {
    const INFO: Info = Info::cheapest("sokoban", "moves").title("Sokoban");
    const LAYOUT: Layout =
        Layout::Rows(|line| line.trim_start_matches([' ', '\t', '-', '_', '*']).starts_with('#'));

    fn parse(text: &str) -> Result<Self, Fault> {
        let rows: Vec<&str> = ["#"].into_iter().chain(text.lines()).chain(["#"]).collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) + 2;
        if width * rows.len() > 60_000 {
            return Err(Fault::new("a level has at most 60,000 cells"));
        }
        let walled = rows.iter().map(|row| format!("{:#<width$}", format!("#{}", row.trim_end())));
        let map: Vec<char> = walled.collect::<String>().chars().collect();
        if let Some(cell) = map.iter().position(|&mark| !"#@+$*. -_".contains(mark)) {
            return Err(Fault::at(cell / width, format!("{:?} is no tile", map[cell])));
        }
        let find = |marks: &str| Vec::from_iter((0..map.len()).filter(|&c| marks.contains(map[c])));
        let (players, boxes, goals) = (find("@+"), find("$*"), find(".*+"));
        if players.len() != 1 || boxes.len() != goals.len() {
            return Err(Fault::new("a level needs one player, and as many boxes as goals"));
        }
        // Pull a box away from the goals. It needs floor for itself, and for the player beyond.
        let mut pushes = vec![None; map.len()];
        let mut queue: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        while let Some((cell, count)) = queue.pop_front() {
            if pushes[cell].is_none() {
                pushes[cell] = Some(count);
                let has_room = |&next: &usize| map[next] != '#' && map[2 * next - cell] != '#';
                let pulls = neighbours(cell, width).into_iter().filter(has_room);
                queue.extend(pulls.map(|next| (next, count + 1)));
            }
        }
        let start = (players[0], boxes.into_iter().map(|cell| cell as u16).collect());
        Ok(Self { width, map, start, pushes })
    }
}

impl Problem for Sokoban {
    type State = State;
    type Move = char;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start.clone()]
    }

    fn successors(&self, (player, boxes): &State, next: &mut impl Successors<Self>) {
        let is_free = |cell: usize| self.map[cell] != '#' && !boxes.contains(&(cell as u16));
        // A box that can reach no goal has lost the game, so nothing need follow.
        if boxes.iter().any(|&cell| self.pushes[usize::from(cell)].is_none()) {
            return;
        }
        for (letter, to) in "udlr".chars().zip(neighbours(*player, self.width)) {
            if is_free(to) {
                next.push(letter, (to, boxes.clone()), 1);
            } else if self.map[to] != '#' && is_free(2 * to - player) {
                let push = |&cell| if cell == to as u16 { (2 * to - player) as u16 } else { cell };
                let mut boxes: Vec<u16> = boxes.iter().map(push).collect();
                boxes.sort_unstable();
                next.push(letter.to_ascii_uppercase(), (to, boxes), 1);
            }
        }
    }

    fn is_goal(&self, (_, boxes): &State) -> bool {
        boxes.iter().all(|&cell| self.pushes[usize::from(cell)] == Some(0))
    }

    /// A move pushes one box by one cell at most, so this heuristic is admissible.
    fn estimate(&self, (_, boxes): &State) -> u32 {
        boxes.iter().map(|&cell| self.pushes[usize::from(cell)].unwrap_or(60_000)).sum()
    }

    fn owned_bytes(&self, (_, boxes): &State) -> usize {
        16 + 2 * boxes.len()
    }
}

impl SearchPuzzle for Sokoban {
    fn name(&self, letter: &char) -> String {
        letter.to_string()
    }
}

fn main() -> std::process::ExitCode {
    unriddle_app::main("sokoban", Registry::new().with(Kind::search::<Sokoban>().draw()))
}

#[cfg(test)]
mod tests;
