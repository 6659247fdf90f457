//! The exceptions, which `_errors.py` defines.

use pyo3::prelude::*;
use unriddle::Stop;
use unriddle_driver::Reason;

use crate::keywords::in_keywords;

pyo3::import_exception!(unriddle._errors, PuzzleError);
pyo3::import_exception!(unriddle._errors, JobError);
pyo3::import_exception!(unriddle._errors, StoppedError);

/// The exception for a message of the driver's about the input.
pub fn refused(message: String) -> PyErr {
    PuzzleError::new_err(in_keywords(&message))
}

/// The word that JSON has for a reason.
pub fn word(reason: Reason) -> String {
    serde_json::json!(reason).as_str().unwrap_or_default().to_owned()
}

/// The exception for a stop, where there is no result to hold it.
pub fn stopped(stop: &Stop, count: Option<u128>) -> PyErr {
    StoppedError::new_err((stop.to_string(), word(stop.into()), count))
}
