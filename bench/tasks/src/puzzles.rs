//! Tasks whose rules take much of the time.

use std::array::from_fn as array;

use foldhash::HashSet;
use pathfinding::prelude as peer;
use unriddle::search::{Solver, from_edges, from_fn, from_neighbours};

use crate::bare;
use crate::grids::optimal;
use crate::race::{Race, dice};

/// A hall of 11 places, and four rooms of four, from the top. 0 is empty, and kind `k` is `k + 1`.
type Burrow = [u8; 27];

const ENERGY: [u32; 4] = [1, 10, 100, 1000];

fn burrow_moves(burrow: &Burrow) -> Vec<(Burrow, u32)> {
    let room = |kind: usize| &burrow[11 + 4 * kind..][..4];
    let is_ready =
        |kind: usize| room(kind).iter().all(|&pod| pod == 0 || usize::from(pod) == kind + 1);
    let mut moves = Vec::with_capacity(28);
    let mut walk = |from: usize, to: usize, stop: usize, kind: usize, depth: usize| {
        let door = 2 + 2 * kind;
        if (stop.min(door)..=stop.max(door)).all(|place| place == from || burrow[place] == 0) {
            let mut after = *burrow;
            after.swap(from, to);
            moves.push((
                after,
                (stop.abs_diff(door) + depth + 1) as u32 * ENERGY[usize::from(burrow[from] - 1)],
            ));
        }
    };
    for stop in [0, 1, 3, 5, 7, 9, 10] {
        for kind in 0..4 {
            let top = room(kind).iter().take_while(|&&pod| pod == 0).count();
            match (usize::from(burrow[stop]), is_ready(kind)) {
                (0, false) => walk(11 + 4 * kind + top, stop, stop, kind, top),
                (pod, true) if pod == kind + 1 => {
                    walk(stop, 10 + 4 * kind + top, stop, kind, top - 1)
                }
                _ => {}
            }
        }
    }
    moves
}

pub fn amphipods(race: &mut Race) {
    let rest = |burrow: &Burrow| -> u32 {
        let column = |at: usize| if at < 11 { at } else { 2 + (at - 11) / 4 * 2 };
        let pods = burrow.iter().enumerate().filter(|(_, pod)| **pod != 0);
        pods.map(|(at, &pod)| {
            column(at).abs_diff(2 * usize::from(pod)) as u32 * ENERGY[usize::from(pod - 1)]
        })
        .sum()
    };
    let sorted: Burrow = array(|at| at.checked_sub(11).map_or(0, |at| at as u8 / 4 + 1));
    let is_goal = |burrow: &Burrow| *burrow == sorted;
    let mut roll = dice(8);
    let shuffled = std::iter::repeat_with(|| {
        let mut burrow = sorted;
        (1..16).for_each(|last| burrow.swap(11 + last, 11 + roll(last + 1)));
        burrow
    });
    let start = { shuffled }
        .find(|start| peer::astar(start, burrow_moves, rest, is_goal).is_some())
        .unwrap();
    race.run(
        "A* on amphipods, a state of 27 bytes (`from_edges`)",
        &[
            &|| peer::astar(&start, burrow_moves, rest, is_goal).unwrap().1.into(),
            &|| {
                optimal(
                    Solver::astar(from_edges(start, burrow_moves, is_goal).with_estimate(rest))
                        .solve(),
                )
                .cost()
                .into()
            },
            &|| bare::astar(start, burrow_moves, rest, is_goal).0,
        ],
    );
}

/// The pressure that is lost while valves stay shut. A state is a valve, the minutes left, and the
/// set of open valves.
pub fn valves(race: &mut Race) {
    const VALVES: u8 = 15;
    let mut roll = dice(5);
    let valves: &[(u8, u8, u32); 16] =
        &array(|_| (roll(6) as u8, roll(6) as u8, 3 + roll(22) as u32));
    let moves = |&(at, left, open): &(u8, u8, u16)| {
        let shut = (0..VALVES).filter(move |valve| open >> valve & 1 == 0);
        let loss: u32 = shut.clone().map(|valve| valves[usize::from(valve)].2).sum();
        let onward = shut.filter_map(move |valve| {
            let (here, there) = (valves[usize::from(at)], valves[usize::from(valve)]);
            let minutes = here.0.abs_diff(there.0) + here.1.abs_diff(there.1) + 1;
            Some((
                (valve, left.checked_sub(minutes)?, open | 1 << valve),
                loss * u32::from(minutes),
            ))
        });
        onward.chain([((0, 0, 0), loss * u32::from(left))])
    };
    let (start, is_goal) = ((VALVES, 30, 0), |state: &(u8, u8, u16)| state.1 == 0);
    let problem = from_fn(
        start,
        |state, next| moves(state).for_each(|(to, loss)| next.push(to.0, to, loss)),
        is_goal,
    );
    race.run(
        "Dijkstra on valves, a state of 4 bytes (`from_fn`)",
        &[
            &|| peer::dijkstra(&start, moves, is_goal).unwrap().1.into(),
            &|| optimal(Solver::dijkstra(&problem).solve()).cost().into(),
            &|| bare::astar(start, moves, |_| 0, is_goal).0,
        ],
    );
}

/// The lift's floor, and those of each chip and its generator.
type Facility = (u8, [[u8; 2]; 7]);

fn rides(&(lift, pairs): &Facility) -> Vec<Facility> {
    let is_safe = |pairs: &[[u8; 2]; 7]| {
        let generators = pairs.iter().fold(0, |floors, pair| floors | 1 << pair[1]);
        pairs.iter().all(|&[chip, own]| chip == own || generators >> chip & 1 == 0)
    };
    let here = (0..14).filter(|&item| pairs.as_flattened()[item] == lift);
    let mut rides = Vec::with_capacity(32);
    for floor in [lift.wrapping_sub(1), lift + 1].into_iter().filter(|&floor| floor < 4) {
        for first in here.clone() {
            for second in here.clone().filter(|&second| second >= first) {
                let mut after = pairs;
                (after.as_flattened_mut()[first], after.as_flattened_mut()[second]) =
                    (floor, floor);
                rides.extend(is_safe(&after).then_some((floor, after)));
            }
        }
    }
    rides
}

pub fn elevators(race: &mut Race) {
    let canonical = |(lift, mut pairs): Facility| {
        pairs.sort_unstable();
        (lift, pairs)
    };
    let start = (0, [[0, 0], [0, 0], [0, 0], [1, 0], [1, 0], [2, 2], [2, 2]]);
    let (is_goal, forms) = (
        |state: &Facility| state.1 == [[3; 2]; 7],
        |state: &Facility| rides(state).into_iter().map(canonical),
    );
    race.run(
        "BFS on a lift's cargo, with a canonical form (`from_neighbours`)",
        &[
            &|| peer::bfs(&start, forms, is_goal).unwrap().len() as u64 - 1,
            &|| {
                optimal(
                    Solver::bfs(from_neighbours(start, rides, is_goal).with_canonical(canonical))
                        .solve(),
                )
                .cost() as u64
            },
            &|| bare::bfs(start, forms, is_goal).0.unwrap(),
        ],
    );
}

/// Each car is its first cell at offset 0, its stride and its length. A state has their offsets.
pub fn rush_hour(race: &mut Race) {
    const CARS: [(u8, u8, u8); 12] = [
        (12, 1, 2),
        (0, 1, 2),
        (2, 6, 2),
        (3, 6, 3),
        (5, 6, 3),
        (18, 1, 2),
        (0, 6, 2),
        (30, 1, 3),
        (4, 6, 2),
        (24, 1, 2),
        (1, 6, 2),
        (6, 1, 2),
    ];
    let start: [u8; 16] = [0, 0, 0, 0, 0, 2, 3, 0, 3, 2, 3, 0, 0, 0, 0, 0];
    let slides = |offsets: &[u8; 16]| {
        let cell = |car: usize, along: u8| 1u64 << (CARS[car].0 + CARS[car].1 * along);
        let body = |car: usize| (0..CARS[car].2).map(move |part| cell(car, offsets[car] + part));
        let taken: u64 = (0..CARS.len()).flat_map(body).sum();
        let mut slides = Vec::with_capacity(16);
        for (car, &(_, _, length)) in CARS.iter().enumerate() {
            let offset = offsets[car];
            for (to, entered) in
                [(offset.wrapping_sub(1), offset.wrapping_sub(1)), (offset + 1, offset + length)]
            {
                if entered < 6 && taken & cell(car, entered) == 0 {
                    let mut after = *offsets;
                    after[car] = to;
                    slides.push(after);
                }
            }
        }
        slides
    };
    // The goal is the last arrangement that a search meets.
    let goal = peer::bfs_reach(start, slides).last().unwrap();
    let is_goal = |offsets: &[u8; 16]| *offsets == goal;
    race.run(
        "BFS on Rush Hour, a state of 16 bytes (`from_neighbours`)",
        &[
            &|| peer::bfs(&start, slides, is_goal).unwrap().len() as u64 - 1,
            &|| optimal(Solver::bfs(from_neighbours(start, slides, is_goal)).solve()).cost() as u64,
            &|| bare::bfs(start, slides, is_goal).0.unwrap(),
        ],
    );
}

pub fn words(race: &mut Race) {
    let mut roll = dice(6);
    let known = HashSet::from_iter(
        (0..12_000).map(|_| String::from_iter((0..5).map(|_| char::from(b'a' + roll(8) as u8)))),
    );
    let changes = |word: &String| {
        let (mut letters, mut words) = (word.clone().into_bytes(), Vec::new());
        for (place, own) in word.bytes().enumerate() {
            for letter in (b'a'..=b'h').filter(|&letter| letter != own) {
                letters[place] = letter;
                words.extend(known.get(str::from_utf8(&letters).unwrap()).cloned());
            }
            letters[place] = own;
        }
        words
    };
    let start = known.iter().min().unwrap();
    let goal = &peer::bfs_reach(start.clone(), changes).last().unwrap();
    let is_goal = |word: &String| word == goal;
    race.run(
        "BFS on a word ladder, a `String` for a state (`from_neighbours`)",
        &[
            &|| peer::bfs(start, changes, is_goal).unwrap().len() as u64 - 1,
            &|| {
                optimal(Solver::bfs(from_neighbours(start.clone(), changes, is_goal)).solve())
                    .cost() as u64
            },
            &|| bare::bfs(start.clone(), changes, is_goal).0.unwrap(),
        ],
    );
}

/// A sliding puzzle's tiles, and the place of its blank.
pub type Tiles<const N: usize> = ([u8; N], u8);

pub fn slides<const N: usize>(
    &(tiles, blank): &Tiles<N>,
) -> impl Iterator<Item = Tiles<N>> + use<N> {
    let side = const { N.isqrt() as u8 };
    let places = [
        (blank >= side, side.wrapping_neg()),
        (blank % side > 0, u8::MAX),
        (blank % side < side - 1, 1),
        (blank + side < N as u8, side),
    ];
    places.into_iter().filter(|place| place.0).map(move |(_, step)| {
        let (mut after, from) = (tiles, blank.wrapping_add(step));
        after.swap(from.into(), blank.into());
        (after, from)
    })
}

fn manhattan<const N: usize>((tiles, _): &Tiles<N>) -> usize {
    let side = const { N.isqrt() as u8 };
    let distance = |(at, &tile): (u8, &u8)| {
        (at % side).abs_diff(tile % side) + (at / side).abs_diff(tile / side)
    };
    (0..).zip(tiles).filter(|(_, tile)| **tile != 0).map(distance).sum::<u8>().into()
}

pub fn shuffled<const N: usize>(seed: u64, moves: usize) -> Tiles<N> {
    let mut roll = dice(seed);
    (0..moves).fold((array(|at| at as u8), 0), |tiles, _| {
        slides(&tiles).nth(roll(slides(&tiles).count())).unwrap()
    })
}

pub fn eight_puzzle(race: &mut Race) {
    let boards = Vec::from_iter((0..100).map(|seed| shuffled::<9>(seed, 500)));
    let is_goal = |tiles: &Tiles<9>| tiles.0 == array(|at| at as u8);
    let theirs = |start| {
        peer::idastar(start, |tiles| slides(tiles).map(|next| (next, 1)), manhattan, is_goal)
            .unwrap()
            .1 as u64
    };
    let ours = |&start| {
        optimal(
            Solver::ida_star(from_neighbours(start, slides, is_goal).with_estimate(manhattan))
                .solve(),
        )
        .cost() as u64
    };
    race.run(
        "IDA* on 100 8-puzzles (`from_neighbours`)",
        &[&|| boards.iter().map(theirs).sum(), &|| boards.iter().map(ours).sum(), &|| {
            boards.iter().map(|&start| bare::ida_star(start, &slides, &manhattan)).sum()
        }],
    );
}

pub fn fifteen_on_threads(race: &mut Race) {
    let solve = |threads| {
        let solve_one = |seed| {
            let puzzle = from_fn(
                shuffled::<16>(seed, 170),
                |tiles, next| slides(tiles).for_each(|to| next.push((), to, 1)),
                |tiles| tiles.0 == array(|at| at as u8),
            );
            optimal(Solver::ida_star(puzzle.with_estimate(manhattan)).threads(threads).solve())
                .cost() as u64
        };
        (0..4).map(solve_one).sum()
    };
    race.run("IDA* on four 15-puzzles", &[&|| solve(1), &|| solve(2)]);
}
