//! The exact-cover engine, through its public API.

mod brute;
mod random;
