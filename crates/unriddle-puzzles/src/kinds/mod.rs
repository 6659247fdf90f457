//! The kinds of puzzle, a folder each.

pub mod cargobot;
mod cave;
mod cover;
mod hashi;
mod moves;
mod programs;
mod robozzle;
mod sat;
mod snakebird;
mod sudoku;

use crate::puzzle::Kind;

/// Every kind.
pub fn all() -> impl Iterator<Item = &'static dyn Kind> {
    [
        sudoku::KIND,
        hashi::KIND,
        cover::KIND,
        cave::KIND,
        snakebird::KIND,
        robozzle::KIND,
        cargobot::KIND,
    ]
    .into_iter()
}

/// The kind with this name, or a message that lists the names.
pub fn named(name: &str) -> Result<&'static dyn Kind, String> {
    all().find(|kind| kind.about().name == name).ok_or_else(|| {
        let names: Vec<_> = all().map(|kind| kind.about().name).collect();
        format!("`{name}` is not one of these kinds: {}", names.join(", "))
    })
}
