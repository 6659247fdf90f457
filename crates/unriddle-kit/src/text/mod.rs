//! Helpers for reading text: numbered lines, comments and titles, and faults that name their place.

mod decode;
mod fault;
mod lines;
mod title;

pub use fault::{Fault, excerpt};
pub use lines::{Line, Lines, Sample};
pub use title::{comment, title, title_line};
