//! The exception of a user's function, on its way past an engine that has no place for it.
//!
//! A test for goals, a heuristic and `==` cannot fail in Rust. So their exception is put aside,
//! every later call of the user's code is skipped, and the engine stops at its next expansion.

use std::cell::{Cell, RefCell};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use unriddle::Stop;

thread_local! {
    /// It is empty whenever the user's code runs, so that may begin a search of its own.
    static PENDING: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    /// Whether the engine runs ahead of its caller, who may never ask for a state that raises.
    static RUNS_AHEAD: Cell<bool> = const { Cell::new(false) };
}

/// Runs the user's code, unless an exception is pending. `None` means that one is now.
#[inline]
pub fn attempt<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if PENDING.with_borrow(Option::is_some) {
        return None;
    }
    Python::attach(call).map_err(|error| PENDING.set(Some(error))).ok()
}

/// [`attempt`] for a call that can stop the engine. Under [`running_ahead`] the stop holds an
/// ordinary exception, which is then raised in its turn. Ctrl-C never waits.
#[inline]
pub fn attempt_in_order(call: impl FnOnce(Python<'_>) -> PyResult<()>) -> Result<(), Stop> {
    let attempted = attempt(|py| match call(py) {
        Err(error) if RUNS_AHEAD.get() && error.is_instance_of::<PyException>(py) => {
            Ok(Err(Stop::failed(error)))
        }
        result => result.map(Ok),
    });
    attempted.unwrap_or(Err(Stop::Cancelled))
}

pub fn running_ahead<T>(work: impl FnOnce() -> T) -> T {
    let before = RUNS_AHEAD.replace(true);
    let result = work();
    RUNS_AHEAD.set(before);
    result
}

/// A guard for the limits. Functions written in C neither handle signals nor let other threads run.
pub fn guard() -> Result<(), Stop> {
    let look = |py: Python<'_>| {
        py.detach(|| ());
        py.check_signals()
    };
    attempt(look).ok_or(Stop::Cancelled)
}

/// The result of an engine's call, unless an exception was put aside during it.
pub fn checked<T>(result: T) -> PyResult<T> {
    PENDING.take().map_or(Ok(result), Err)
}
