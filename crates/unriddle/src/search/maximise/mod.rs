//! The search for the path of highest value.

mod beam;
mod exhaustive;
mod incumbent;
mod maximiser;
mod rounds;
mod worker;

pub use maximiser::Maximiser;
