//! The exact-cover engine, through its public API.

mod brute;
mod building;
mod classics;
mod costs;
mod layers;
mod learning;
mod limits;
mod parts;
mod random;
