//! The exact-cover engine, through its public API.

mod brute;
mod building;
mod classics;
mod limits;
mod parts;
mod random;
