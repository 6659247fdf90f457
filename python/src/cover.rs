//! Exact cover over numbers. `_cover.py` numbers the user's items, colours and labels.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use unriddle::cover::{self, BigUint, ModelError, OptionId, Solution};
use unriddle::{Outcome, Stop};
use unriddle_kit::{CoverAlgorithm, Named};

use crate::errors::{stopped, word};
use crate::interrupt::{guard, guarded, raised};
use crate::result::integer;
use crate::settings::{Settings, parse, require_among};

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

    /// The package has seen to it that the costs add up within their type.
    fn option(&mut self, items: Vec<u32>, coloured: Vec<(u32, u32)>, cost: u64) -> PyResult<()> {
        let option = self.0.coloured_option((), items, coloured).map_err(refused)?;
        self.0.set_cost(option, cost).map_err(refused)
    }

    fn exclusive(&mut self, options: Vec<usize>) -> PyResult<()> {
        self.0.exclusive(ids(options)).map_err(refused)
    }

    fn solver(&self, force: Vec<usize>, exclude: Vec<usize>, settings: &str) -> PyResult<Solver> {
        let settings: Settings = parse(settings)?;
        let names: Vec<_> =
            std::iter::once("auto").chain(CoverAlgorithm::ALL.iter().map(|it| it.1)).collect();
        require_among("algorithm", &settings.algorithm, &names)?;
        let algorithm = settings.algorithm.as_deref().and_then(CoverAlgorithm::from_name);
        let solver = cover::Solver::<()>::new::<u32>(&self.0)
            .algorithm(CoverAlgorithm::in_engine(algorithm))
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

fn numbers(solution: &Solution<()>) -> Vec<usize> {
    solution.ids().iter().map(|id| id.index()).collect()
}

/// A solution's options and cost, a cost that none is below, and what ended the search early.
type Cheapest = (Vec<usize>, u64, u64, Option<String>);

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
        Ok(solution.as_ref().map(numbers))
    }

    fn count<'py>(&mut self, py: Python<'py>, most: Option<u128>) -> PyResult<Bound<'py, PyAny>> {
        let count = guarded(py, || match most {
            Some(most) => self.solver.count_up_to(most).map(BigUint::from),
            None => self.solver.count_big(),
        });
        integer(py, &count.map_err(|stop| failed(py, &stop, self.solver.solutions_found()))?)
    }

    fn sample(&mut self, py: Python<'_>, draws: usize, seed: u64) -> PyResult<Vec<Vec<usize>>> {
        let drawn = guarded(py, || self.solver.sample(draws, seed));
        Ok(drawn.map_err(|stop| failed(py, &stop, 0))?.iter().map(numbers).collect())
    }

    fn cheapest(&mut self, py: Python<'_>) -> PyResult<Option<Cheapest>> {
        let (best, reason) = match guarded(py, || self.solver.solve()) {
            Outcome::Stopped { why, best } => match (raised(py, &why), best) {
                (None, Some(best)) => (Some(best), Some(word((&why).into()))),
                (error, _) => return Err(error.unwrap_or_else(|| stopped(&why, Some(0)))),
            },
            outcome => (outcome.solution(), None),
        };
        Ok(best.map(|best| (numbers(&best), best.cost(), self.solver.lower_bound(), reason)))
    }
}
