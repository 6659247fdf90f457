//! Runs of new puzzles.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use unriddle::Limits;

use crate::advice::{Order, Unmade};
use crate::input::Item;
use crate::puzzle::{Entry, Kind};

/// Puzzle `ordinal` (from 0) of the run that `seed` names. Each has a seed of its own, so a run is
/// the same on any number of threads, and a longer run begins with a shorter one.
pub fn nth(
    kind: &'static dyn Kind,
    order: &Order,
    seed: u64,
    ordinal: u64,
    limits: &Limits,
) -> Result<Item<'static>, Unmade> {
    let mix = |value: u64| SplitMix64::seed_from_u64(value).next_u64();
    let puzzle = Ok(kind.generate(order, mix(mix(seed).wrapping_add(ordinal)), limits)?);
    let entry = Entry { id: None, title: None, puzzle };
    Ok(Item { kind: Some(kind), source: "generated".into(), index: ordinal + 1, ordinal, entry })
}

/// A seed that differs from run to run, and is short enough to type again.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// Reads a size: `9`, or `15x20` for width and height.
pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (first, second) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &usize| side > 0);
    side(first).zip(side(second)).ok_or_else(|| format!("`{text}` is no size such as 9 or 3x4"))
}
