//! Searching without the GIL, and yet answering Ctrl-C.
//!
//! Python runs a signal's handler only on the main thread, and only when that thread asks.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use unriddle::{Cancel, Stop};

/// Each look takes the GIL, which may mean a wait for another thread.
const LOOK_INTERVAL: Duration = Duration::from_millis(40);
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on another thread, while this one waits and calls `look` now and then. An error of
/// `look` triggers `cancel`, and is raised once the work has ended.
pub fn watched<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    look: impl Fn(Python<'_>) -> PyResult<()> + Send,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(move || {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _running = running;
                work()
            })?;
            let mut looked = Ok(());
            while looked.is_ok()
                && ended.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                // An interpreter that is shutting down has no signals left to handle.
                looked = Python::try_attach(&look).unwrap_or(Ok(()));
            }
            if looked.is_err() {
                cancel.cancel();
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            looked.and(result)
        })
    })
}

/// Runs `work`, whose limits hold `cancel`, until it ends or a signal's handler raises.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    watched(py, cancel, |py| py.check_signals(), work)
}

thread_local! {
    /// When [`guard`] is next to look; `None` on a thread that Python did not start.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs `work`, whose limits hold [`guard`], on this thread. That suits a step of an iterator,
/// which may take less time than the start of a thread.
pub fn guarded<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    NEXT_LOOK.set(Some(Instant::now() + LOOK_INTERVAL));
    py.detach(work)
}

/// A limit that is reached when a signal's handler raises. The stop holds the exception.
pub fn guard() -> Result<(), Stop> {
    if NEXT_LOOK.get().is_none_or(|next| Instant::now() < next) {
        return Ok(());
    }
    let looked = Python::try_attach(|py| py.check_signals());
    NEXT_LOOK.set(Some(Instant::now() + LOOK_INTERVAL));
    looked.unwrap_or(Ok(())).map_err(Stop::failed)
}

/// The exception that [`guard`] put in a stop.
pub fn raised(py: Python<'_>, stop: &Stop) -> Option<PyErr> {
    let Stop::Failed(failure) = stop else { return None };
    failure.downcast_ref::<PyErr>().map(|error| error.clone_ref(py))
}
