//! Why a job cannot start or go on.

use unriddle::Stop;

/// Why a job cannot start or go on.
#[derive(Debug)]
pub enum JobError {
    /// The input, the request or the folder is at fault, as the message says.
    Refused(String),
    /// A limit ended the reading, so nothing was stored.
    Stopped(Stop),
}

impl From<String> for JobError {
    fn from(message: String) -> Self {
        Self::Refused(message)
    }
}

impl From<Stop> for JobError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
