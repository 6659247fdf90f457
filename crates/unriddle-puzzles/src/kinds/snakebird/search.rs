//! Snakebird as a search problem, whose states are the keys of positions.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use unriddle::Stop;
use unriddle::run::Meter;
use unriddle::search::{Problem, Solver, Successors};

use super::board::{Board, MOST_SNAKES, Spot};
use super::estimate::Distances;
use super::key::{Layout, SLACK};
use super::level::{Level, Position};
use super::moves::{Direction, Finish, first_solution};
use super::physics::{Owners, members};
use super::{Move, check};
use crate::puzzle::{End, Searched, Task};

/// The beam starts this wide, and is widened by this factor until it wins.
const FIRST_WIDTH: usize = 1 << 10;
const WIDENING: usize = 4;
/// `auto` leaves A* after this many states. Unit tests leave it early, to try what follows.
const ASTAR_STATES: u64 = if cfg!(test) { 4 } else { 4_000_000 };
/// How many moves the bound rises by from one pass to the next, at first.
const FIRST_RISE: u32 = 3;
/// The most bytes of a key that is not boxed.
const LONGEST_INLINE: usize = 24;

/// A move of the snake whose head is on a spot. Keys do not say which snake is which.
type Nudge = (Spot, Direction);

struct Rules {
    board: Board,
    layout: Layout,
    distances: Distances,
    start: Vec<u8>,
}

#[derive(Default)]
struct Scratch {
    owners: Owners,
    spare: Owners,
    bodies: [Vec<Spot>; MOST_SNAKES],
    moved: Vec<Spot>,
    key: Vec<u8>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Rules {
    fn new(level: &Level, start: &Position, meter: &mut Meter) -> Result<Self, Stop> {
        let board = Board::new(level, start);
        let (layout, distances) = (Layout::new(&board, start), Distances::new(&board, meter)?);
        Ok(Self { start: layout.key_of_start(&board, start), board, layout, distances })
    }

    /// Visits each move that does not lose, with the key that it leads to and zeros after that.
    #[inline(never)]
    fn each_move(&self, key: &[u8], visit: &mut dyn FnMut(Nudge, &[u8])) {
        let Self { board, layout, .. } = self;
        SCRATCH.with_borrow_mut(|Scratch { owners, spare, bodies, moved, key: next_key }| {
            owners.fit(board);
            spare.fit(board);
            next_key.clear();
            next_key.resize(layout.bytes.max(LONGEST_INLINE) + SLACK, 0);
            let world = layout.unpack(board, key, bodies);
            owners.place(&world, world.present);
            for snake in members(world.snakes()) {
                for (direction, step) in Direction::ALL.into_iter().zip(board.steps()) {
                    if let Some(next) = world.after(board, (snake, step), (owners, spare), moved) {
                        layout.pack(board, &next, next_key);
                        visit((world.head(snake), direction), next_key);
                    }
                }
            }
            owners.lift(&world, world.present);
        });
    }

    fn estimate(&self, key: &[u8]) -> Option<u32> {
        let (fruit, heads, _) = self.layout.outline(&self.board, key);
        self.distances.estimate(&self.board, fruit, &heads)
    }
}

/// How a key is stored.
trait Key: Clone + Eq + Hash + AsRef<[u8]> + Send + Sync {
    const IS_BOXED: bool = false;

    /// The key that is the first `length` of these bytes, which go on with zeros.
    fn of(bytes: &[u8], length: usize) -> Self;
}

#[derive(Clone, PartialEq, Eq)]
struct Inline<const N: usize>([u8; N]);

impl<const N: usize> Key for Inline<N> {
    #[inline(always)]
    fn of(bytes: &[u8], _: usize) -> Self {
        Self(std::array::from_fn(|index| bytes[..N][index]))
    }
}

impl<const N: usize> AsRef<[u8]> for Inline<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Without the length, which an array would add.
impl<const N: usize> Hash for Inline<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl Key for Box<[u8]> {
    const IS_BOXED: bool = true;

    fn of(bytes: &[u8], length: usize) -> Self {
        bytes[..length].into()
    }
}

struct Play<'a, K>(&'a Rules, PhantomData<K>);

impl<K: Key> Problem for Play<'_, K> {
    type State = K;
    type Move = Nudge;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = K> {
        [K::of(&[&self.0.start[..], &[0; LONGEST_INLINE]].concat(), self.0.layout.bytes)]
    }

    fn successors(&self, key: &K, next: &mut impl Successors<Self>) {
        let length = self.0.layout.bytes;
        self.0.each_move(key.as_ref(), &mut |nudge, key| next.push(nudge, K::of(key, length), 1));
    }

    fn is_goal(&self, key: &K) -> bool {
        key.as_ref().iter().all(|&byte| byte == 0)
    }

    /// A hopeless position is left to die out: its estimate only has to be high.
    fn estimate(&self, key: &K) -> u32 {
        self.0.estimate(key.as_ref()).unwrap_or(u16::MAX.into())
    }

    fn owned_bytes(&self, key: &K) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        if K::IS_BOXED { key.as_ref().len() + ALLOCATOR_OVERHEAD } else { 0 }
    }
}

/// The same play, in which a move costs what it adds to the moves made plus the estimate. A bound
/// on that cost drops the positions that cannot win in time.
struct Detours<'a, K>(Play<'a, K>);

impl<K: Key> Problem for Detours<'_, K> {
    type State = K;
    type Move = Nudge;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = K> {
        self.0.starts()
    }

    fn successors(&self, key: &K, next: &mut impl Successors<Self>) {
        let Play(rules, _) = self.0;
        let before = self.0.estimate(key);
        rules.each_move(key.as_ref(), &mut |nudge, key| {
            if let Some(after) = rules.estimate(key) {
                next.push(nudge, K::of(key, rules.layout.bytes), 1 + after - before);
            }
        });
    }

    fn is_goal(&self, key: &K) -> bool {
        self.0.is_goal(key)
    }

    fn owned_bytes(&self, key: &K) -> usize {
        self.0.owned_bytes(key)
    }
}

fn solve<K: Key>(rules: &Rules, task: &Task) -> Finish<Nudge> {
    let play = || Play::<K>(rules, PhantomData);
    match task.algorithm {
        "bfs" => first_solution(Solver::bfs(play()).threads(task.threads), task, true),
        "beam" => {
            widening(task, |width, task| first_solution(Solver::beam(play(), width), task, false))
        }
        "astar" => first_solution(Solver::astar(play()), task, true),
        _ => astar_then_passes::<K>(rules, task),
    }
}

/// A* expands the fewest states, but keeps more of them and more about each. So a large level goes
/// on with breadth-first passes under a rising bound on the moves made plus the estimate. If any
/// win is within the bound, so is every position of the shortest, and the pass finds that first.
fn astar_then_passes<K: Key>(rules: &Rules, task: &Task) -> Finish<Nudge> {
    let play = || Play::<K>(rules, PhantomData);
    let states = task.limits.state_limit().unwrap_or(u64::MAX).min(ASTAR_STATES);
    let opening = Task { limits: task.limits.clone().states(states), ..task.clone() };
    let (nudges, searched) = first_solution(Solver::astar(play()), &opening, true);
    if !matches!(searched.end, End::Stopped(Stop::States | Stop::Memory)) {
        return (nudges, searched);
    }
    let at_start = rules.estimate(&rules.start).unwrap_or(0);
    let mut least = at_start.max(searched.lower_bound.unwrap_or(0) as u32);
    let (mut spent, mut rise, mut last_states) = (searched.stats, FIRST_RISE, 0);
    loop {
        let beyond = least.saturating_add(rise);
        let pass = Solver::bfs(Detours(play())).max_cost(beyond - 1 - at_start);
        let rest = Task { limits: task.limits.after(&spent), ..task.clone() };
        let (nudges, searched) = first_solution(pass.threads(task.threads), &rest, true);
        spent.add(&searched.stats);
        if searched.end != End::Stopped(Stop::Incomplete) {
            let lower_bound = (searched.end != End::Exhausted).then_some(least.into());
            return (nudges, Searched { stats: spent, lower_bound, ..searched });
        }
        // Passes that hardly grow would repeat the same work many times.
        if searched.stats.states < last_states + last_states / 2 {
            rise = rise.saturating_mul(2);
        }
        (least, last_states) = (beyond, searched.stats.states);
    }
}

/// Tries ever wider beams, until one wins, holds every state, or meets a limit.
fn widening(task: &Task, beam: impl Fn(usize, &Task) -> Finish<Nudge>) -> Finish<Nudge> {
    let (mut width, mut spent) = (FIRST_WIDTH, unriddle::Stats::default());
    loop {
        let (nudges, searched) =
            beam(width, &Task { limits: task.limits.after(&spent), ..task.clone() });
        spent.add(&searched.stats);
        if nudges.is_some() || searched.end != End::Stopped(Stop::Incomplete) {
            return (nudges, Searched { stats: spent, ..searched });
        }
        width = width.saturating_mul(WIDENING);
    }
}

/// The moves that win from a position at rest: the fewest, unless the algorithm is `beam`.
pub(super) fn shortest_win(level: &Level, mut position: Position, task: &Task) -> Finish<Move> {
    let mut meter = Meter::new(task.limits.clone());
    let rules = meter.timed(|meter| Rules::new(level, &position, meter));
    let mut stats = meter.stats();
    let rules = match rules {
        Ok(rules) => rules,
        Err(stop) => return (None, Searched::new(End::Stopped(stop), stats)),
    };
    let Some(least) = rules.estimate(&rules.start) else {
        return (None, Searched::impossible("the exit or a fruit is walled off".to_owned()));
    };
    let task = Task { limits: task.limits.after(&stats), ..task.clone() };
    let (nudges, mut searched) = match rules.layout.bytes {
        ..=8 => solve::<Inline<8>>(&rules, &task),
        9..=12 => solve::<Inline<12>>(&rules, &task),
        13..=LONGEST_INLINE => solve::<Inline<LONGEST_INLINE>>(&rules, &task),
        _ => solve::<Box<[u8]>>(&rules, &task),
    };
    stats.add(&searched.stats);
    searched.stats = stats;
    if searched.end != End::Exhausted {
        searched.lower_bound = searched.lower_bound.max(Some(least.into()));
    }
    // Playing the moves tells whose head each is about. The answer is checked afterwards.
    let name_snake = |(spot, direction): Nudge| {
        let head = rules.board.cell(spot);
        let (colour, _) = position.snakes().find(|(_, cells)| cells[0] == head)?;
        check::play(level, &mut position, (colour, direction), &mut |_| {}).ok()?;
        Some((colour, direction))
    };
    (nudges.map(|nudges| nudges.into_iter().map_while(name_snake).collect()), searched)
}
