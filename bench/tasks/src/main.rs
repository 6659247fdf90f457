//! Searches in the shape of Advent of Code, beside `pathfinding` and beside a bare loop.
//!
//! ```text
//! cargo run --release --manifest-path bench/tasks/Cargo.toml -- [PART OF A TASK'S NAME]...
//! ```

mod bare;
mod grids;
mod paths;
mod puzzles;
mod race;

use race::Race;

fn main() {
    let mut race = Race::new(std::env::args().skip(1).collect());
    race.table("Ten small searches", &["`pathfinding`", "unriddle", "A bare loop"]);
    grids::crucible(&mut race);
    grids::best_seats(&mut race);
    grids::garden(&mut race);
    grids::knights(&mut race);
    puzzles::amphipods(&mut race);
    puzzles::valves(&mut race);
    puzzles::elevators(&mut race);
    puzzles::rush_hour(&mut race);
    puzzles::words(&mut race);
    puzzles::eight_puzzle(&mut race);
    race.summary();

    race.table("Other questions", &["`pathfinding`", "unriddle"]);
    grids::knights_with_moves(&mut race);
    grids::corridor(&mut race);
    grids::short_trips(&mut race);
    grids::float_costs(&mut race);
    grids::flood(&mut race);
    paths::lattice(&mut race);
    paths::k_cheapest(&mut race);
    paths::both_ends(&mut race);
    paths::cycle(&mut race);

    race.table("The longest simple path on 6x6 junctions", &["By hand", "unriddle"]);
    paths::longest(&mut race);
    race.table("Two threads", &["One thread", "Two threads"]);
    paths::longest_on_threads(&mut race);
    puzzles::fifteen_on_threads(&mut race);
}
