//! Tasks about many paths, or about the longest.

use pathfinding::prelude as peer;
use unriddle::Limits;
use unriddle::search::{
    Maximiser, Problem, Solver, find_cycle, from_edges, from_fn, from_neighbours,
};

use crate::grids::{digits, optimal};
use crate::puzzles::{shuffled, slides};
use crate::race::{Race, dice};

pub fn lattice(race: &mut Race) {
    let steps = |&(x, y): &(u32, u32)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= 3000 && y <= 5)
    };
    let is_goal = |&cell: &(u32, u32)| cell == (3000, 5);
    race.run(
        "Counting the paths of a lattice",
        &[&|| peer::count_paths((0, 0), steps, is_goal) as u64, &|| {
            Solver::all_paths(from_neighbours((0, 0), steps, is_goal)).count_solutions().unwrap()
                as u64
        }],
    );
}

pub fn k_cheapest(race: &mut Race) {
    let risk = &digits(20);
    let steps =
        |&cell: &(usize, usize)| risk.neighbours(cell).map(|next| (next, u64::from(risk[next])));
    let is_goal = |&cell: &(usize, usize)| cell == (19, 19);
    race.run(
        "The 20 cheapest paths on a 20x20 grid",
        &[&|| peer::yen(&(0, 0), steps, is_goal, 20).iter().map(|path| path.1).sum(), &|| {
            Solver::k_cheapest(from_edges((0, 0), steps, is_goal))
                .take(20)
                .map(|path| path.unwrap().cost())
                .sum()
        }],
    );
}

pub fn both_ends(race: &mut Race) {
    let (goal, boards) =
        (shuffled::<9>(0, 0), Vec::from_iter((0..20).map(|seed| shuffled::<9>(seed, 500))));
    let towards = |from, to| from_neighbours(from, slides, move |&at| at == to);
    let ours = |&start| {
        optimal(Solver::bidirectional(towards(start, goal), towards(goal, start)).solve()).cost()
            as u64
    };
    race.run(
        "Bidirectional search on 20 8-puzzles",
        &[
            &|| {
                boards
                    .iter()
                    .map(|start| {
                        peer::bfs_bidirectional(start, &goal, slides, slides).unwrap().len() as u64
                            - 1
                    })
                    .sum()
            },
            &|| boards.iter().map(ours).sum(),
        ],
    );
}

pub fn cycle(race: &mut Race) {
    let step = |n: u64| (n * n + 7) % 4_000_000_007;
    race.run(
        "The cycle of a sequence of squares",
        &[&|| peer::brent(2, step).0 as u64, &|| {
            find_cycle(2, |&n| step(n), Limits::none()).unwrap().length
        }],
    );
}

const JUNCTIONS: usize = 36;
const EXIT: usize = JUNCTIONS - 1;

/// For each junction of a 6x6 grid, its trails and their lengths.
fn trails() -> Vec<Vec<(usize, u32)>> {
    let (mut trails, mut roll) = (vec![Vec::new(); JUNCTIONS], dice(7));
    for from in 0..JUNCTIONS {
        for to in [from + 1, from + 6]
            .into_iter()
            .filter(|&to| to < JUNCTIONS && (to % 6 > 0 || to == from + 6))
        {
            let length = 50 + roll(400) as u32;
            trails[from].push((to, length));
            trails[to].push((from, length));
        }
    }
    trails[EXIT].clear();
    trails
}

fn longest_by_hand(trails: &[Vec<(usize, u32)>], at: usize, seen: u64, length: u32) -> u32 {
    let mut best = if at == EXIT { length } else { 0 };
    for &(to, step) in &trails[at] {
        if seen >> to & 1 == 0 {
            best = best.max(longest_by_hand(trails, to, seen | 1 << to, length + step));
        }
    }
    best
}

/// A state is a junction, and the set of those that have been seen.
fn hike(
    trails: &[Vec<(usize, u32)>],
) -> impl Problem<State = (usize, u64), Move = (), Cost = u32> + Sync {
    from_fn(
        (0, 1),
        |&(at, seen): &(usize, u64), next| {
            for &(to, length) in &trails[at] {
                if seen >> to & 1 == 0 {
                    next.push((), (to, seen | 1 << to), length);
                }
            }
        },
        |&(at, _)| at == EXIT,
    )
}

pub fn longest(race: &mut Race) {
    let trails = &trails();
    let by_hand = || longest_by_hand(trails, 0, 1, 0).into();
    race.run(
        "Longest path: a state is a junction and a set of bits",
        &[&by_hand, &|| optimal(Maximiser::exhaustive(hike(trails)).solve()).cost().into()],
    );
    let plain = from_edges(0, |&at| trails[at].iter().copied(), |&at| at == EXIT);
    race.run(
        "Longest path: a state is a junction alone",
        &[&by_hand, &|| optimal(Maximiser::exhaustive(&plain).solve()).cost().into()],
    );
}

pub fn longest_on_threads(race: &mut Race) {
    let trails = &trails();
    let solve = |threads| {
        optimal(Maximiser::exhaustive(hike(trails)).threads(threads).solve()).cost().into()
    };
    race.run("The longest simple path", &[&|| solve(1), &|| solve(2)]);
}
