//! A third game of programs: walk a town and switch every lamp on.
//!
//! A switch toggles, so a lamp that is visited twice goes out again. The walker can tell whether
//! a wall is ahead, and whether a dark lamp is underfoot.
//!
//! Run it with `cargo run --release --example lamplighter`.

use std::time::Duration;

use unriddle::Limits;
use unriddle::synth::{Command, Game, Instruction, Language, Program, Solver};

const TOWN: &str = "\
#########
#..o...o#
#.#####.#
#o#..o#o#
#.#.###.#
#o..o...#
#########";
const ACTIONS: [&str; 4] = ["walk", "left", "right", "switch"];
const CONDITIONS: [&str; 2] = ["wall", "dark"];
/// A sense is the sum of what is seen.
const WALL: usize = 1;
const DARK: usize = 2;

struct Town {
    cells: Vec<u8>,
    width: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker {
    cell: usize,
    /// Quarter turns to the right from east.
    heading: usize,
    /// A bit for each cell whose lamp is off.
    dark: u64,
}

impl Town {
    fn ahead(&self, walker: &Walker) -> usize {
        let cell = walker.cell;
        [cell + 1, cell + self.width, cell - 1, cell - self.width][walker.heading]
    }
}

impl Game for Town {
    type World = Walker;

    fn language(&self) -> Language {
        Language::new(&[6, 4], 0..ACTIONS.len())
            .condition([WALL, WALL + DARK])
            .condition([DARK, WALL + DARK])
    }

    fn start(&self) -> Walker {
        let lamps = self.cells.iter().enumerate().filter(|&(_, &cell)| cell == b'o');
        Walker { cell: self.width + 1, heading: 0, dark: lamps.map(|(at, _)| 1 << at).sum() }
    }

    fn sense(&self, walker: &Walker) -> usize {
        WALL * usize::from(self.cells[self.ahead(walker)] == b'#')
            + DARK * usize::from(walker.dark >> walker.cell & 1 == 1)
    }

    fn act(&self, walker: &mut Walker, action: usize) -> bool {
        match action {
            0 => walker.cell = self.ahead(walker),
            1 => walker.heading = (walker.heading + 3) % 4,
            2 => walker.heading = (walker.heading + 1) % 4,
            _ => walker.dark ^= u64::from(self.cells[walker.cell] == b'o') << walker.cell,
        }
        self.cells[walker.cell] != b'#'
    }

    fn is_won(&self, walker: &Walker) -> bool {
        walker.dark == 0
    }

    fn score(&self, walker: &Walker) -> f32 {
        -(walker.dark.count_ones() as f32).ln_1p()
    }
}

fn print(program: &Program) {
    let word = |&Instruction { command, condition }: &Instruction| {
        let command = match command {
            Command::Act(action) => ACTIONS[action].to_owned(),
            Command::Call(function) => format!("f{}", function + 1),
        };
        condition.map_or(command.clone(), |index| format!("{command} if {}", CONDITIONS[index]))
    };
    println!("{} slots", program.len());
    for (function, body) in program.functions().iter().enumerate() {
        println!("  f{}: {}", function + 1, body.iter().map(word).collect::<Vec<_>>().join(", "));
    }
}

fn main() {
    let town = Town { cells: TOWN.lines().flat_map(str::bytes).collect(), width: 9 };
    let mut solver = Solver::auto(town).limits(Limits::none().time(Duration::from_secs(10)));
    for program in &mut solver {
        match program {
            Ok(program) => print(&program),
            Err(stop) => println!("{stop}"),
        }
    }
    println!("no program has fewer than {} slots", solver.lower_bound());
}
