//! The synthesis engine, against a plain interpreter and brute force on small random games.

mod limits;
mod proofs;
mod strategies;
mod toy;
mod trace;
