//! Lamplighter, a game like Lightbot: program a walker to switch every lamp of a town on.
//!
//! A switch toggles, so a lamp that is visited twice goes out again. The walker can tell whether
//! a wall is ahead, and whether a dark lamp is underfoot. A level is a line `slots: 6 4` with the
//! size of each function, and a map: `#` is a wall, `.` a street, `o` a lamp, and one of `>v<^` the
//! walker.

use std::time::Duration;

use unriddle_kit::draw::{Figure, Ink, Scene, Tile, Tiles};
use unriddle_kit::synth::{Game, Language};
use unriddle_kit::{DrawState, Fault, Info, Kind, Layout, Parse, Registry, SynthPuzzle};

/// The walker in each heading: quarter turns to the right from east.
const HEADINGS: [char; 4] = ['>', 'v', '<', '^'];
/// A sense is the sum of what is seen.
const WALL: usize = 1;
const DARK: usize = 2;

/// Cells are numbered row by row, on a map that has a wall added all round.
struct Town {
    slots: Vec<usize>,
    width: usize,
    is_wall: Vec<bool>,
    /// For each cell, the bit of its lamp, or 0.
    lamps: Vec<u64>,
    start: Walker,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker {
    cell: usize,
    heading: usize,
    /// The bits of the lamps that are off.
    dark: u64,
}

impl Parse for Town {
    const INFO: Info = Info::cheapest("lamplighter", "slots")
        .title("Lamplighter")
        .time_limit(Duration::from_secs(10));
    // Rows begin with `#`, which in `Layout::Blocks` would be comments.
    const LAYOUT: Layout = Layout::Rows(|line| {
        line.starts_with("slots") || line.starts_with(|mark| "#.o>v<^".contains(mark))
    });

    fn parse(text: &str) -> Result<Self, Fault> {
        let (first, rows) = text.split_once('\n').unwrap_or_default();
        let sizes = first.strip_prefix("slots:").unwrap_or_default().split_whitespace();
        let size = |word: &str| word.parse().ok().filter(|&slots| slots <= Language::SLOTS);
        let slots = sizes.map(size).collect::<Option<Vec<_>>>();
        let slots = slots.filter(|slots| (1..=Language::FUNCTIONS).contains(&slots.len()));
        let slots = slots.ok_or(Fault::at(1, "a level begins with a line like `slots: 6 4`"))?;

        let rows: Vec<&str> =
            [""].into_iter().chain(rows.lines().map(str::trim_end)).chain([""]).collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) + 2;
        if width.max(rows.len()) > 100 {
            return Err(Fault::new("a town is at most 98 cells wide and high"));
        }
        let walled: String =
            rows.iter().map(|row| format!("{:#<width$}", format!("#{row}"))).collect();
        let (mut lamps, mut dark, mut walkers) = (Vec::new(), 0_u64, Vec::new());
        for (cell, mark) in walled.chars().enumerate() {
            let fault = |cause: String| Err(Fault::at(cell / width + 1, cause));
            match HEADINGS.iter().position(|&walker| walker == mark) {
                Some(heading) => walkers.push((cell, heading)),
                None if mark == 'o' && dark == u64::MAX => {
                    return fault("a town has at most 64 lamps".into());
                }
                None if "#.o".contains(mark) => {}
                None => return fault(format!("{mark:?} is no tile")),
            }
            lamps.push(if mark == 'o' { dark + 1 } else { 0 });
            dark |= lamps[cell];
        }
        let [(cell, heading)] = walkers[..] else {
            return Err(Fault::new("a town needs one walker"));
        };
        let is_wall = walled.chars().map(|mark| mark == '#').collect();
        Ok(Self { slots, width, is_wall, lamps, start: Walker { cell, heading, dark } })
    }
}

impl Town {
    fn ahead(&self, &Walker { cell, heading, .. }: &Walker) -> usize {
        [cell + 1, cell + self.width, cell - 1, cell - self.width][heading]
    }
}

impl Game for Town {
    type World = Walker;

    fn language(&self) -> Language {
        let language = Language::new(&self.slots, 0..Self::ACTIONS.len());
        language.condition([WALL, WALL + DARK]).condition([DARK, WALL + DARK])
    }

    fn start(&self) -> Walker {
        self.start.clone()
    }

    fn sense(&self, walker: &Walker) -> usize {
        WALL * usize::from(self.is_wall[self.ahead(walker)])
            + DARK * usize::from(walker.dark & self.lamps[walker.cell] != 0)
    }

    fn act(&self, walker: &mut Walker, action: usize) -> bool {
        match action {
            0 if self.is_wall[self.ahead(walker)] => return false,
            0 => walker.cell = self.ahead(walker),
            1 => walker.heading = (walker.heading + 3) % 4,
            2 => walker.heading = (walker.heading + 1) % 4,
            _ => walker.dark ^= self.lamps[walker.cell],
        }
        true
    }

    fn is_won(&self, walker: &Walker) -> bool {
        walker.dark == 0
    }

    fn score(&self, walker: &Walker) -> f32 {
        -(walker.dark.count_ones() as f32).ln_1p()
    }
}

impl SynthPuzzle for Town {
    const ACTIONS: &[&str] = &["walk", "left", "right", "switch"];
    const CONDITIONS: &[&str] = &["wall", "dark"];
}

impl DrawState<Walker> for Town {
    fn picture(&self, walker: &Walker) -> impl Scene + use<> {
        Tiles::from_fn(self.width - 2, self.lamps.len() / self.width - 2, |column, row| {
            let cell = (row + 1) * self.width + column + 1;
            let (mark, ground) = match self.lamps[cell] {
                _ if self.is_wall[cell] => ('#', Ink::Earth),
                0 => ('.', Ink::Sand),
                lamp if walker.dark & lamp != 0 => ('o', Ink::Muted),
                _ => ('*', Ink::Glow),
            };
            if cell != walker.cell {
                return Tile::new(mark, ground);
            }
            let arrow = Figure::Symbol(['→', '↓', '←', '↑'][walker.heading]);
            Tile::new(HEADINGS[walker.heading], ground)
                .with(Figure::Disc, Ink::Answer)
                .with(arrow, Ink::Paper)
        })
    }
}

fn main() -> std::process::ExitCode {
    unriddle_app::main("lamplighter", Registry::new().with(Kind::synth::<Town>().draw()))
}

#[test]
fn the_shortest_programs_are_found() {
    let samples = include_str!("../towns.txt");
    let results = unriddle_kit::testing::check_kind(Kind::synth::<Town>().draw(), samples);
    // A street needs a step, a switch and a call; a ring needs a turn too.
    let costs: Vec<_> = results.iter().map(|result| (result.cost, result.is_proved)).collect();
    assert_eq!(costs, [(Some(3), true), (Some(4), true)]);
}
