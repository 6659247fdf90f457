//! Exact cover over numbers. `_cover.py` numbers the user's items, colours and labels.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use unriddle::Stop;
use unriddle::cover::{self, Algorithm, ModelError, OptionId};

use crate::errors::stopped;
use crate::interrupt::{guard, guarded, raised};
use crate::settings::{Settings, parse, require_among};

const ALGORITHMS: [(&str, Algorithm); 3] =
    [("auto", Algorithm::Auto), ("bits", Algorithm::Bits), ("cells", Algorithm::Cells)];

/// A `ValueError` with the position of the item to blame, if there is one, so that the package can
/// name it.
fn refused(error: ModelError) -> PyErr {
    let (cause, position) = match error {
        ModelError::RepeatedItem { position } => ("is named twice".to_owned(), Some(position)),
        ModelError::ColouredPrimary { position } => {
            ("is primary, so it takes no colour".to_owned(), Some(position))
        }
        _ => (error.to_string(), None),
    };
    match position {
        Some(position) => PyValueError::new_err((cause, position)),
        None => PyValueError::new_err(cause),
    }
}

fn ids(options: Vec<usize>) -> impl Iterator<Item = OptionId> {
    options.into_iter().map(OptionId::new)
}

/// An exact-cover problem.
#[pyclass(module = "unriddle._native")]
pub struct Problem(cover::Problem<u32, ()>);

#[pymethods]
impl Problem {
    #[new]
    fn new() -> Self {
        Self(cover::Problem::new())
    }

    fn primary(&mut self, item: u32, fewest: u32, most: u32) -> PyResult<()> {
        self.0.primary_between(item, fewest..=most).map(drop).map_err(refused)
    }

    fn secondary(&mut self, item: u32) -> PyResult<()> {
        self.0.secondary(item).map(drop).map_err(refused)
    }

    fn option(&mut self, items: Vec<u32>, coloured: Vec<(u32, u32)>) -> PyResult<()> {
        self.0.coloured_option((), items, coloured).map(drop).map_err(refused)
    }

    fn exclusive(&mut self, options: Vec<usize>) -> PyResult<()> {
        self.0.exclusive(ids(options)).map_err(refused)
    }

    fn solver(&self, force: Vec<usize>, exclude: Vec<usize>, settings: &str) -> PyResult<Solver> {
        let settings: Settings = parse(settings)?;
        let names = ALGORITHMS.map(|(name, _)| name);
        let algorithm = require_among("algorithm", &settings.algorithm, &names)?.unwrap_or(0);
        let solver = cover::Solver::<()>::new::<u32>(&self.0)
            .algorithm(ALGORITHMS[algorithm].1)
            .force(ids(force))
            .exclude(ids(exclude))
            .threads(settings.request(&unriddle::Cancel::new()).thread_count())
            .limits(settings.limits().guard(guard));
        Ok(Solver { solver, yielded: 0 })
    }
}

/// A search of a problem as it was when the search was made.
#[pyclass(module = "unriddle._native")]
pub struct Solver {
    solver: cover::Solver<()>,
    yielded: u128,
}

fn failed(py: Python<'_>, stop: &Stop, count: u128) -> PyErr {
    raised(py, stop).unwrap_or_else(|| stopped(stop, Some(count)))
}

#[pymethods]
impl Solver {
    /// The numbers of the next solution's options.
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Vec<usize>>> {
        let solution = guarded(py, || self.solver.next()).transpose();
        let solution = solution.map_err(|stop| failed(py, &stop, self.yielded))?;
        self.yielded += 1;
        Ok(solution.map(|solution| solution.ids().iter().map(|id| id.index()).collect()))
    }

    fn count(&mut self, py: Python<'_>, most: Option<u128>) -> PyResult<u128> {
        let count = guarded(py, || self.solver.count_up_to(most.unwrap_or(u128::MAX)));
        count.map_err(|stop| failed(py, &stop, self.solver.solutions_found()))
    }
}
