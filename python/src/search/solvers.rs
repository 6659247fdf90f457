//! The searches that `search.py` calls.

use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use unriddle::search::{self, IntoCheapestPaths, Maximiser, Problem, Solution, Solver};
use unriddle::{Limits, Outcome, Stop};

use super::number::Number;
use super::pending::{checked, guard, running_ahead};
use super::rules::{Rules, State};
use crate::errors::{stopped, word};
use crate::interrupt::raised;
use crate::result::Stats;
use crate::settings::{Settings, parse};

type Path = Solution<State, (), Number>;
type Objects = Vec<Py<PyAny>>;

/// The status, the path with its cost, the lower bound, the reason with its message, and the work.
type Report =
    (&'static str, Option<(Objects, Number)>, Option<Number>, Option<(String, String)>, Stats);

fn limits(settings: &str) -> PyResult<Limits> {
    Ok(parse::<Settings>(settings)?.limits().guard(guard))
}

fn objects(states: impl IntoIterator<Item = State>) -> Objects {
    states.into_iter().map(|state| state.object).collect()
}

/// The exception for a stop that is a mistake in the rules, and no limit.
fn mistake(py: Python<'_>, stop: &Stop) -> Option<PyErr> {
    match stop {
        Stop::NegativeCost => Some(PyValueError::new_err(stop.to_string())),
        Stop::Overflow => Some(PyOverflowError::new_err(stop.to_string())),
        Stop::Failed(_) => {
            raised(py, stop).or_else(|| Some(PyRuntimeError::new_err(stop.to_string())))
        }
        _ => None,
    }
}

/// For the calls that have no outcome in which to report a limit.
fn finished<T>(py: Python<'_>, result: Result<T, Stop>) -> PyResult<T> {
    checked(result)?.map_err(|stop| mistake(py, &stop).unwrap_or_else(|| stopped(&stop, None)))
}

fn report(
    py: Python<'_>,
    outcome: Outcome<Path>,
    lower_bound: Option<Number>,
    stats: &unriddle::Stats,
) -> PyResult<Report> {
    let (status, reason) = match checked(&outcome)? {
        Outcome::Optimal(_) => ("optimal", None),
        Outcome::Found(_) => ("found", None),
        Outcome::Unsolvable => ("unsolvable", None),
        Outcome::Stopped { why, .. } => match mistake(py, why) {
            Some(error) => return Err(error),
            None => ("stopped", Some((word(why.into()), why.to_string()))),
        },
    };
    let lower_bound = lower_bound.filter(|_| !matches!(outcome, Outcome::Unsolvable));
    let path = outcome.solution().map(|path| (path.cost(), path.into_states()));
    Ok((
        status,
        path.map(|(cost, states)| (objects(states), cost)),
        lower_bound,
        reason,
        stats.into(),
    ))
}

fn best_first(rules: Rules) -> Solver<Rules> {
    if rules.estimate.is_some() { Solver::astar(rules) } else { Solver::dijkstra(rules) }
}

#[pyfunction]
pub fn find_path(
    py: Python<'_>,
    rules: Rules,
    is_depth_first: bool,
    settings: &str,
) -> PyResult<Report> {
    let solver = match (is_depth_first, rules.has_costs) {
        (true, _) => Solver::dfs(rules),
        (false, false) => Solver::bfs(rules),
        (false, true) => best_first(rules),
    };
    let mut solver = solver.limits(limits(settings)?);
    report(py, solver.solve(), solver.lower_bound(), &solver.stats())
}

#[pyfunction]
pub fn maximise(
    py: Python<'_>,
    rules: Rules,
    horizon: Option<usize>,
    table: bool,
    settings: &str,
) -> PyResult<Report> {
    fn run<B: Fn(&State) -> Number>(
        search: Maximiser<&Rules, B>,
        horizon: Option<usize>,
        table: bool,
    ) -> (Outcome<Path>, unriddle::Stats) {
        let search = horizon.into_iter().fold(search, Maximiser::horizon);
        let mut search = if table { search.table() } else { search };
        (search.solve(), search.stats())
    }
    let (limits, bound) = (limits(settings)?, |state: &State| rules.estimate(state));
    let (outcome, stats) = match rules.estimate {
        Some(_) => run(Maximiser::branch_and_bound(&rules, bound).limits(limits), horizon, table),
        None => run(Maximiser::exhaustive(&rules).limits(limits), horizon, table),
    };
    report(py, outcome, None, &stats)
}

#[pyclass(module = "unriddle._native")]
pub struct Reach {
    reach: search::Reach<Rules>,
    /// After an exception, the engine may hold states that it would not have taken.
    has_failed: bool,
}

#[pymethods]
impl Reach {
    #[new]
    fn new(rules: Rules, settings: &str) -> PyResult<Self> {
        let reach = Solver::dijkstra(rules).limits(limits(settings)?).reach();
        Ok(Self { reach, has_failed: false })
    }

    fn next(&mut self, py: Python<'_>) -> PyResult<Option<(Py<PyAny>, Number)>> {
        if self.has_failed {
            return Ok(None);
        }
        let item = finished(py, running_ahead(|| self.reach.next()).transpose());
        self.has_failed = item.is_err();
        Ok(item?.map(|(state, cost)| (state.object, cost)))
    }

    fn path_to(&self, state: Bound<'_, PyAny>) -> PyResult<Option<Objects>> {
        let path = checked(self.reach.path_to(&State::new(state)?))?;
        Ok(path.map(|path| objects(path.into_states())))
    }
}

#[pyclass(module = "unriddle._native")]
pub struct CheapestPaths(IntoCheapestPaths<Rules>);

#[pyfunction]
pub fn cheapest_paths(
    py: Python<'_>,
    rules: Rules,
    settings: &str,
) -> PyResult<Option<CheapestPaths>> {
    let paths = best_first(rules).limits(limits(settings)?).into_cheapest_paths();
    Ok(finished(py, paths)?.map(CheapestPaths))
}

#[pymethods]
impl CheapestPaths {
    fn cost(&self) -> Number {
        self.0.cost()
    }

    fn states(&self) -> Objects {
        objects(self.0.states())
    }

    fn count(&mut self, py: Python<'_>) -> PyResult<u128> {
        finished(py, self.0.count_paths())
    }

    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Objects>> {
        Ok(finished(py, self.0.next().transpose())?.map(|path| objects(path.into_states())))
    }
}
