//! How a command ends.

use std::io;

use unriddle_driver::verdict::Severity;

/// A command's worst result, or why it could not run.
pub type Done = Result<Severity, Failure>;

/// Why a command could not do its work at all.
pub enum Failure {
    /// The message says what to change.
    Usage(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
