//! Tasks on maps.

use foldhash::HashSet;
use pathfinding::prelude as peer;
use unriddle::Outcome;
use unriddle::search::{Grid, Real, Solver, from_edges, from_fn, from_neighbours};

use crate::bare;
use crate::race::{Race, dice};

type Cell = (usize, usize);

const SIDE: usize = 141;
const SIDES: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn optimal<S>(outcome: Outcome<S>) -> S {
    let Outcome::Optimal(solution) = outcome else { panic!("no optimum") };
    solution
}

pub fn digits(side: usize) -> Grid<u32> {
    let mut roll = dice(1);
    Grid::from_fn(side, side, |_| 1 + roll(9) as u32)
}

/// The open cells of a maze that is a tree, with one in `loops` of its other walls taken out.
fn maze(loops: usize) -> Grid<bool> {
    let (mut open, mut roll) = (Grid::from_fn(SIDE, SIDE, |cell| cell == (1, 1)), dice(2));
    let mut path = vec![(1, 1)];
    while let Some(&(x, y)) = path.last() {
        let rooms = SIDES.iter().filter_map(|&(dx, dy)| open.step((x, y), (2 * dx, 2 * dy)));
        let rooms = Vec::from_iter(rooms.filter(|&room| !open[room]));
        match rooms.get(roll(rooms.len().max(1))) {
            Some(&room) => {
                (open[room], open[((x + room.0) / 2, (y + room.1) / 2)]) = (true, true);
                path.push(room);
            }
            None => drop(path.pop()),
        }
    }
    let is_inner_wall = |(x, y): Cell| (x + y) % 2 == 1 && x.min(y) > 0 && x.max(y) < SIDE - 1;
    Grid::from_fn(SIDE, SIDE, |cell| open[cell] || is_inner_wall(cell) && roll(loops) == 0)
}

pub fn crucible(race: &mut Race) {
    let (heat, start) = (&digits(SIDE), ((0, 0), 2));
    let runs = |&(cell, last_axis): &(Cell, u8)| {
        let sides = (0..4).filter(move |side| side % 2 != last_axis);
        sides.flat_map(move |side| {
            let run = (1..=10).scan((cell, 0), move |(at, loss), _| {
                *at = heat.step(*at, SIDES[usize::from(side)])?;
                *loss += heat[*at];
                Some(((*at, side % 2), *loss))
            });
            run.skip(3)
        })
    };
    let rest = |&((x, y), _): &(Cell, u8)| (2 * (SIDE - 1) - x - y) as u32;
    let is_goal = |state: &(Cell, u8)| rest(state) == 0;
    let problem = from_fn(
        start,
        |state, next| runs(state).for_each(|(to, loss)| next.push((), to, loss)),
        is_goal,
    )
    .with_estimate(rest);
    race.run(
        "A* on a 141x141 grid, in runs of 4 to 10 cells (`from_fn`)",
        &[
            &|| peer::astar(&start, runs, rest, is_goal).unwrap().1.into(),
            &|| optimal(Solver::astar(&problem).solve()).cost().into(),
            &|| bare::astar(start, runs, rest, is_goal).0,
        ],
    );
}

pub fn best_seats(race: &mut Race) {
    let (open, start, end) = (&maze(12), ((1, 1), 0), (SIDE - 2, SIDE - 2));
    let moves = |&(cell, side): &(Cell, usize)| {
        let ahead = open.step(cell, SIDES[side]).filter(|&ahead| open[ahead]);
        let turns = [1, 3].map(|turn| ((cell, (side + turn) % 4), 1000));
        ahead.map(|ahead| ((ahead, side), 1)).into_iter().chain(turns)
    };
    let is_goal = |state: &(Cell, usize)| *state == (end, 0);
    let count = |states: &mut dyn Iterator<Item = (Cell, usize)>| {
        HashSet::from_iter(states.map(|state| state.0)).len() as u64
    };
    let by_hand = || {
        let (costs, mut seats) = (bare::astar(start, moves, |_| 0, is_goal).1, vec![(end, 0)]);
        let mut seen = HashSet::from_iter(seats.clone());
        while let Some((cell, side)) = seats.pop() {
            for ((from, back), cost) in moves(&(cell, (side + 2) % 4)) {
                let from = (from, (back + 2) % 4);
                if costs.get(&from).is_some_and(|before| before + cost == costs[&(cell, side)])
                    && seen.insert(from)
                {
                    seats.push(from);
                }
            }
        }
        count(&mut seen.into_iter())
    };
    race.run(
        "The cells of all cheapest paths in a maze where turns cost 1,000 (`from_edges`)",
        &[
            &|| count(&mut peer::astar_bag(&start, moves, |_| 0, is_goal).unwrap().0.flatten()),
            &|| {
                count(
                    &mut Solver::dijkstra(from_edges(start, moves, is_goal))
                        .cheapest_paths()
                        .unwrap()
                        .unwrap()
                        .states(),
                )
            },
            &by_hand,
        ],
    );
}

pub fn garden(race: &mut Race) {
    let (plots, start) = (&digits(301), (150, 150));
    let steps = |&cell: &Cell| plots.neighbours(cell).filter(|&next| plots[next] > 1);
    let ours =
        || Solver::dijkstra(from_neighbours(start, steps, |_| false)).into_distances().unwrap();
    race.run(
        "All distances on a 301x301 grid (`from_neighbours`)",
        &[
            &|| {
                peer::dijkstra_all(&start, |cell| steps(cell).map(|next| (next, 1)))
                    .values()
                    .map(|entry| entry.1)
                    .sum()
            },
            &|| ours().iter().map(|(_, cost)| cost as u64).sum(),
            &|| bare::bfs(start, steps, |_| false).1,
        ],
    );
}

pub fn knights(race: &mut Race) {
    knight_trips(race, false);
}

pub fn knights_with_moves(race: &mut Race) {
    knight_trips(race, true);
}

fn knight_trips(race: &mut Race, names_moves: bool) {
    const LEAPS: [(i32, i32); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let leaps = |&(x, y): &(i32, i32)| {
        let squares = LEAPS.iter().map(move |(dx, dy)| (x + dx, y + dy));
        squares.filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
    };
    let mut roll = dice(3);
    let trips =
        Vec::from_iter((0..20_000).map(|_| [(); 2].map(|()| (roll(8) as i32, roll(8) as i32))));
    let total = |moves: &dyn Fn((i32, i32), (i32, i32)) -> u64| {
        trips.iter().map(|&[from, to]| moves(from, to)).sum()
    };
    let theirs = |from, to| peer::bfs(&from, leaps, |&at| at == to).unwrap().len() as u64 - 1;
    if names_moves {
        let ours = |from, to| {
            let knight = from_fn(
                from,
                |square, next| leaps(square).for_each(|to| next.push(to, to, 1u64)),
                |&at| at == to,
            );
            optimal(Solver::bfs(knight).solve()).cost()
        };
        return race.run(
            "The knight's searches with moves, and a proof that costs are least (`from_fn`)",
            &[&|| total(&theirs), &|| total(&ours)],
        );
    }
    let ours = |from, to| {
        optimal(Solver::bfs(from_neighbours(from, leaps, |&at| at == to)).solve()).cost() as u64
    };
    let bare = |from, to| bare::bfs(from, leaps, |&at| at == to).0.unwrap();
    race.run(
        "20,000 searches for a knight on 8x8 (`from_neighbours`)",
        &[&|| total(&theirs), &|| total(&ours), &|| total(&bare)],
    );
}

pub fn corridor(race: &mut Race) {
    let open = &maze(usize::MAX);
    let steps = |&cell: &Cell| open.neighbours(cell).filter(|&next| open[next]);
    let is_goal = |&cell: &Cell| cell == (SIDE - 2, SIDE - 2);
    let problem =
        from_fn((1, 1), |cell, next| steps(cell).for_each(|to| next.push((), to, 1u64)), is_goal);
    race.run(
        "BFS along the corridors of a maze with no loop",
        &[&|| peer::bfs(&(1, 1), steps, is_goal).unwrap().len() as u64 - 1, &|| {
            optimal(Solver::bfs(&problem).solve()).cost()
        }],
    );
    race.run(
        "DFS along the corridors of that maze",
        &[&|| peer::dfs((1, 1), steps, is_goal).unwrap().len() as u64 - 1, &|| {
            Solver::dfs(&problem).find_path().unwrap().unwrap().cost()
        }],
    );
}

pub fn short_trips(race: &mut Race) {
    let risk = &digits(6);
    let steps = |&cell: &Cell| risk.neighbours(cell).map(|next| (next, risk[next]));
    let trips =
        Vec::from_iter(risk.cells().flat_map(|from| risk.cells().map(move |to| (from, to))));
    let ours = |&(from, to): &(Cell, Cell)| {
        optimal(Solver::dijkstra(from_edges(from, steps, |&at| at == to)).solve()).cost()
    };
    race.run(
        "Dijkstra for all 1,296 trips on a 6x6 grid",
        &[
            &|| {
                trips
                    .iter()
                    .map(|&(from, to)| peer::dijkstra(&from, steps, |&at| at == to).unwrap().1)
                    .sum::<u32>()
                    .into()
            },
            &|| trips.iter().map(ours).sum::<u32>().into(),
        ],
    );
}

/// The peer takes no floats, so its costs are the same whole numbers.
pub fn float_costs(race: &mut Race) {
    let (risk, mut roll) = (&digits(SIDE), dice(4));
    let risk = &risk.map(|&digit| u64::from(digit) * 1_000_000 + roll(1_000_000) as u64);
    let steps = |&cell: &Cell| risk.neighbours8(cell).map(|next| (next, risk[next]));
    let is_goal = |&cell: &Cell| cell == (SIDE - 1, SIDE - 1);
    let problem = from_edges(
        (0, 0),
        |cell| steps(cell).map(|(next, cost)| (next, Real(cost as f64))),
        is_goal,
    );
    race.run(
        "Dijkstra with float costs, against their integers",
        &[&|| peer::dijkstra(&(0, 0), steps, is_goal).unwrap().1, &|| {
            optimal(Solver::dijkstra(&problem).solve()).cost().0 as u64
        }],
    );
}

pub fn flood(race: &mut Race) {
    let plots = &digits(301);
    let steps = |&cell: &Cell| plots.neighbours(cell).filter(|&next| plots[next] > 1);
    race.run(
        "Lazy reach on a 301x301 grid, against `bfs_reach`",
        &[&|| peer::bfs_reach((150, 150), steps).count() as u64, &|| {
            Solver::bfs(from_neighbours((150, 150), steps, |_| false))
                .reach()
                .map(Result::unwrap)
                .count() as u64
        }],
    );
}
