//! Hashiwokakero: join numbered islands with bridges into one network.
//!
//! A *channel* is the water between two islands that see each other along a row or a column, and
//! two channels may *cross*. A *link* is the bridges in one channel, and a *group* is the islands
//! that links connect. The checker works on the grid. Everything else works on the chart of
//! channels: arguments build the forced bridges, and a search settles the residue.

mod answer;
mod board;
mod chart;
mod check;
mod cover;
mod deduce;
mod drawing;
mod explain;
mod formats;
mod generate;
mod hint;
mod network;
mod position;
mod residue;
mod sat;
mod scene;
mod solve;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use unriddle::{Limits, Stop, run::Meter};

use self::board::Board;
use self::chart::Chart;
use self::check::Laid;
use self::deduce::Halt;
use self::position::Position;
use crate::advice::{Grade, Hinted, Order, Step, Unmade};
use crate::draw::Scene;
use crate::input::{Fault, ReadOptions, Sample};
use crate::parts::Divisible;
use crate::puzzle::{About, Checked, Fit, Found, Goal, Kind, Made, Puzzle, Reader, Searched, Task};

pub(super) const KIND: &dyn Kind = &Hashi;

struct Hashi;

impl Kind for Hashi {
    fn about(&self) -> &'static About {
        &About {
            name: "hashi",
            goal: Goal::Unique,
            algorithms: &["cover", "sat"],
            formats: &formats::NAMES,
            default_seconds: None,
        }
    }

    fn detect(&self, sample: &Sample) -> Option<(&'static str, Fit)> {
        formats::detect(sample)
    }

    fn reader(&self, format: &'static str, _: &ReadOptions) -> Reader {
        Box::new(move |lines| formats::read(format, lines))
    }

    fn generate(&self, order: &Order, seed: u64, limits: &Limits) -> Result<Made, Unmade> {
        Ok(Box::new(generate::generate(order, seed, limits)?))
    }
}

impl Puzzle for Board {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        solve::search(self, task, found)
    }

    fn count(&self, task: &Task) -> (u128, Searched) {
        solve::count(self, task)
    }

    fn divisible(&self, task: &Task) -> Result<Box<dyn Divisible + '_>, String> {
        solve::divisible(self, task)
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        let broken = Laid::new(self, &answer::read(self, answer)?).finish();
        Ok(Checked { broken, ..Checked::default() })
    }

    fn present(&self, solution: &str) -> String {
        match answer::read(self, solution) {
            Ok(links) if Laid::new(self, &links).broken.is_empty() => drawing::write(self, &links),
            _ => solution.to_owned(),
        }
    }

    fn differences(&self, first: &str, second: &str) -> Vec<String> {
        let links = |solution| answer::read(self, solution).unwrap_or_default();
        answer::differences(&links(first), &links(second))
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Ok(Box::new(scene::Bridged::new(self, answer)?))
    }

    fn convert(&self, format: &str, title: Option<&str>) -> Result<String, String> {
        formats::write(self, format, title)
    }

    fn hint(
        &self,
        partial: &str,
        task: &Task,
        step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Hinted, Fault> {
        hint::hint(self, partial, task, step)
    }

    fn grade(&self, limits: &Limits) -> Result<Option<Grade>, Stop> {
        Meter::new(limits.clone()).timed(|meter| {
            match Position::new(&Chart::metered(self, meter)?).grade(Grade::Hard, meter) {
                Ok(grade) => Ok(Some(grade)),
                Err(Halt::Stuck(_)) => Ok(None),
                Err(Halt::Stopped(stop)) => Err(stop),
            }
        })
    }
}
