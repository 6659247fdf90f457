//! A problem that has been read.

use std::collections::BTreeSet;

use unriddle::cover::{Algorithm, ItemId, ModelError, OptionId, Problem, Solver};

use super::write::write_matrix;
use super::{Adapter, check, write_dlx};
use crate::draw::Scene;
use crate::input::{Fault, excerpt};
use crate::parts::Divisible;
use crate::puzzle::{Checked, Found, Puzzle, Searched, Task};

pub(super) const MOST_ITEMS: usize = 1 << 20;
const MOST_OPTIONS: usize = 1 << 22;
const MOST_USES: usize = 1 << 24;

/// Items by their names, and options by their numbers from 1.
#[derive(Default)]
pub(super) struct Cover {
    pub problem: Problem<String, u32>,
    pub names: Vec<String>,
    /// The name of each colour.
    pub colours: Vec<String>,
    uses: usize,
}

impl Cover {
    /// Declares an item with its bounds, or a secondary item.
    pub fn declare(&mut self, name: &str, bounds: Option<(u32, u32)>) -> Result<(), String> {
        if self.names.len() == MOST_ITEMS {
            return Err(format!("there are more than {MOST_ITEMS} items"));
        }
        let declared = match bounds {
            Some((lower, upper)) => self.problem.primary_between(name.to_owned(), lower..=upper),
            None => self.problem.secondary(name.to_owned()),
        };
        declared.map_err(|error| match error {
            ModelError::DuplicateItem => format!("item {} is declared twice", excerpt(name)),
            error => format!("{}: {error}", excerpt(name)),
        })?;
        self.names.push(name.to_owned());
        Ok(())
    }

    /// Adds the next option.
    pub fn add(&mut self, plain: &[&str], coloured: &[(&str, u32)]) -> Result<(), String> {
        let number = self.problem.options().len() + 1;
        self.uses += plain.len() + coloured.len();
        if number > MOST_OPTIONS {
            return Err(format!("there are more than {MOST_OPTIONS} options"));
        }
        if self.uses > MOST_USES {
            return Err(format!("the options name more than {MOST_USES} items between them"));
        }
        let added = self.problem.coloured_option(
            number as u32,
            plain.iter().map(|&name| name.to_owned()),
            coloured.iter().map(|&(name, colour)| (name.to_owned(), colour)),
        );
        let name = |position: usize| match plain.get(position) {
            Some(name) => excerpt(name),
            None => excerpt(coloured[position - plain.len()].0),
        };
        added.map(drop).map_err(|error| match error {
            ModelError::UnknownItem { position } => {
                format!("unknown item {}: it is not in the line of items", name(position))
            }
            ModelError::RepeatedItem { position } => {
                format!("item {} is repeated in this option", name(position))
            }
            ModelError::ColouredPrimary { position } => {
                format!("item {} is primary, so it takes no colour", name(position))
            }
            error => error.to_string(),
        })
    }

    /// An option as its line of DLX.
    pub fn describe(&self, option: OptionId) -> String {
        let describe = |(item, colour): (ItemId, Option<u32>)| match colour {
            None => self.names[item.index()].clone(),
            Some(colour) => {
                format!("{}:{}", self.names[item.index()], self.colours[colour as usize])
            }
        };
        self.problem.uses(option).map(describe).collect::<Vec<_>>().join(" ")
    }

    pub fn has_primary(&self, option: OptionId) -> bool {
        self.problem.uses(option).any(|(item, _)| self.problem.bounds(item).is_some())
    }

    fn adapter(&self, task: &Task) -> Adapter<impl Fn() -> Solver<u32> + Sync + use<'_>> {
        let algorithm = match task.algorithm {
            "bits" => Algorithm::Bits,
            "cells" => Algorithm::Cells,
            _ => Algorithm::Auto,
        };
        Adapter(move || Solver::new(&self.problem).algorithm(algorithm))
    }

    /// The first item that too few options name, as the cause of having no solution.
    fn starved(&self) -> Option<String> {
        let mut sizes = vec![0; self.names.len()];
        for (option, _) in self.problem.options() {
            self.problem.uses(option).for_each(|(item, _)| sizes[item.index()] += 1);
        }
        self.problem.items().find_map(|(item, _)| {
            let (lower, size) = (*self.problem.bounds(item)?.start(), sizes[item.index()]);
            let name = || excerpt(&self.names[item.index()]);
            (size < lower).then(|| match size {
                0 => format!("item {} is in no option", name()),
                _ => format!("item {} needs {lower} options, and is in only {size}", name()),
            })
        })
    }

    /// Tells of the options that the format has the search pass over.
    fn noting_ignored(&self, mut searched: Searched) -> Searched {
        let ignored = self.problem.options().filter(|&(option, _)| !self.has_primary(option));
        if let ignored @ 1.. = ignored.count() {
            searched.details.insert("ignored_options".to_owned(), ignored.into());
        }
        searched
    }

    fn dlx(&self, title: Option<&str>) -> String {
        write_dlx(&self.problem, title, String::clone, |colour| {
            self.colours[colour as usize].clone()
        })
    }
}

/// The numbers of a valid solution.
fn numbers(solution: &str) -> BTreeSet<usize> {
    check::numbers(solution).unwrap_or_default().into_iter().collect()
}

impl Puzzle for Cover {
    fn search(&self, task: &Task, found: Found<'_>) -> Searched {
        let write =
            |numbers: &[u32]| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        self.noting_ignored(match self.starved() {
            Some(cause) => Searched::impossible(cause),
            None => self.adapter(task).search(task, write, found),
        })
    }

    fn count(&self, task: &Task) -> (u128, Searched) {
        let (count, searched) = self.adapter(task).count(task);
        (count, self.noting_ignored(searched))
    }

    fn check(&self, answer: &str) -> Result<Checked, Fault> {
        Ok(Checked {
            broken: check::broken_rules(self, &check::numbers(answer)?),
            ..Checked::default()
        })
    }

    fn present(&self, solution: &str) -> String {
        let numbers = numbers(solution);
        let Some(width) = numbers.last().map(|last| last.to_string().len()) else {
            return check::NO_OPTIONS.to_owned();
        };
        let line =
            |&number| format!("{number:>width$}: {}", self.describe(OptionId::new(number - 1)));
        numbers.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn differences(&self, first: &str, second: &str) -> Vec<String> {
        let (first, second) = (numbers(first), numbers(second));
        first.symmetric_difference(&second).map(|number| format!("option {number}")).collect()
    }

    fn scene(&self, answer: Option<&str>) -> Result<Box<dyn Scene + '_>, Fault> {
        Ok(Box::new(super::scene::Table::new(self, answer)?))
    }

    fn convert(&self, format: &str, title: Option<&str>) -> Result<String, String> {
        match format {
            "dlx" => match self.problem.options().find(|&(id, _)| self.problem.uses(id).len() == 0)
            {
                Some((_, number)) => Err(format!(
                    "option {number} has no item, and without its line the others would be renumbered"
                )),
                None => Ok(self.dlx(title)),
            },
            "matrix" => write_matrix(&self.problem, title),
            _ => Err(format!("an exact-cover problem has no format {}", excerpt(format))),
        }
    }

    fn divisible(&self, task: &Task) -> Result<Box<dyn Divisible + '_>, String> {
        Ok(self.adapter(task).divisible(self.dlx(None)))
    }
}
