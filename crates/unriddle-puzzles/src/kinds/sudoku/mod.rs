//! Sudoku, from 4x4 to 25x25.

mod check;
mod clauses;
mod covering;
mod generate;
mod grid;
mod hints;
mod lanes;
mod read;
mod scene;
mod solve;
mod states;
mod symbols;
#[cfg(test)]
mod tests;
mod write;

use std::any::Any;
use std::ops::ControlFlow;

use unriddle::run::Meter;
use unriddle::{Limits, Stats, Stop};

use crate::advice::{Grade, HintEnd, Hinted, Order, Step, Unmade};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::parts::Divisible;
use crate::puzzle::{
    About, Checked, Fit, Found, Goal, Kind, Made, Presolved, Puzzle, Reader, Searched, Task,
};
use covering::Model;
use grid::{Grid, Shape};
use symbols::Alphabet;

pub(super) const KIND: &dyn Kind = &SudokuKind;

struct SudokuKind;

impl Kind for SudokuKind {
    fn about(&self) -> &'static About {
        &About {
            name: "sudoku",
            goal: Goal::Unique,
            algorithms: &["bfs", "dfs", "cover", "sat"],
            formats: &["line", "grid", "sdk", "csv", "dlx"],
            default_seconds: None,
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        read::detect(sample)
    }

    fn is_addressed_by(&self, options: &ReadOptions) -> bool {
        options.boxes.is_some() || options.symbols.is_some()
    }

    fn reads(&self, format: &str) -> bool {
        format != "dlx"
    }

    fn reader(&self, format: &'static str, options: &ReadOptions) -> Reader {
        read::reader(format, options)
    }

    fn search_many(&self, puzzles: &[&dyn Puzzle], task: &Task) -> Vec<Option<Presolved>> {
        let grids = puzzles
            .iter()
            .map(|&puzzle| Some(&(puzzle as &dyn Any).downcast_ref::<Sudoku>()?.clues));
        grids
            .collect::<Option<Vec<_>>>()
            .map(|grids| solve::search_many(&grids, task))
            .unwrap_or_default()
    }

    fn generate(&self, order: &Order, seed: u64, limits: &Limits) -> Result<Made, Unmade> {
        let clues =
            Meter::new(limits.clone()).timed(|meter| generate::generate(order, seed, meter))?;
        Ok(Box::new(Sudoku { alphabet: Alphabet::standard(clues.shape.side()), clues }))
    }
}

/// A puzzle, with the symbols in which it was written.
struct Sudoku {
    clues: Grid,
    alphabet: Alphabet,
}

impl Sudoku {
    /// The first value that two clues of one unit share, in words.
    fn clash(&self) -> Option<String> {
        let clash = check::clashes(&self.clues, &self.alphabet).into_iter().next()?;
        Some(format!("the clues clash in {}: {}", clash.place, clash.rule))
    }

    fn solved(&self, solution: &str) -> Option<Grid> {
        Grid::from_line(self.clues.shape, solution)
    }
}

impl Puzzle for Sudoku {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        solve::search(self, task, found)
    }

    fn searches_in_company(&self) -> bool {
        self.clues.shape == Shape::CLASSIC
    }

    fn count(&self, task: &Task) -> (u128, Searched) {
        solve::count(self, task)
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        if check::is_classic_solution(&self.clues, answer) {
            return Ok(Checked::default());
        }
        let broken = check::broken_rules(&self.clues, &read::answer(self, answer)?, &self.alphabet);
        Ok(Checked { broken, ..Checked::default() })
    }

    fn present(&self, solution: &str) -> String {
        self.solved(solution)
            .map_or_else(|| solution.to_owned(), |grid| write::drawn(&grid, &self.alphabet))
    }

    fn differences(&self, first: &str, second: &str) -> Vec<String> {
        let pairs = first.bytes().zip(second.bytes()).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(|(cell, _)| self.clues.shape.name(cell)).collect()
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Ok(Box::new(scene::Filled::new(self, answer)?))
    }

    fn convert(&self, format: &str, title: Option<&str>) -> Result<String, String> {
        match format {
            "dlx" => Ok(Model::new(&self.clues).dlx(title)),
            _ => write::in_format(&self.clues, format, title),
        }
    }

    fn divisible(&self, _task: &Task) -> Result<Box<dyn Divisible + '_>, String> {
        let Shape { box_rows, box_columns } = self.clues.shape;
        let model = format!("sudoku {box_rows}x{box_columns} {}", self.clues.line());
        Ok(Model::new(&self.clues).into_adapter().divisible(model))
    }

    fn hint(
        &self,
        partial: &str,
        task: &Task,
        step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Hinted, Fault> {
        let partial = if partial.trim().is_empty() {
            Grid::empty(self.clues.shape)
        } else {
            read::answer(self, partial)?
        };
        let mut stats = Stats::default();
        let end =
            hints::walk(self, partial, task, &mut stats, step).unwrap_or_else(HintEnd::Stopped);
        Ok(Hinted { end, stats })
    }

    fn grade(&self, limits: &Limits) -> Result<Option<Grade>, Stop> {
        Meter::new(limits.clone()).timed(|meter| hints::grade(&self.clues, meter)).map(Some)
    }
}
