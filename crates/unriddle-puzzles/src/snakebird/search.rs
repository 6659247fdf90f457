//! Snakebird as a search problem, whose states are the keys of positions.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use unriddle::run::set_bits;
use unriddle::search::{Problem, Solution, Solver, Successors};
use unriddle_kit::{Context, Meter, Proof, Stop, named};

use super::board::{Board, MAX_SNAKES, Spot};
use super::check;
use super::estimate::Distances;
use super::key::{Layout, SLACK};
use super::level::{Level, Move, Position};
use super::physics::Owners;
use crate::shared::moves::Direction;

/// The beam starts this wide, and is widened by this factor until it wins.
const FIRST_WIDTH: usize = 1 << 10;
const WIDENING: usize = 4;
/// How many moves the bound rises by from one pass to the next, at first.
const FIRST_RISE: u32 = 3;
/// The most bytes of a key that is not boxed.
const LONGEST_INLINE: usize = 24;

named! {
    pub enum Algorithm { Bfs = "bfs", AStar = "astar", Beam = "beam" }
}

/// A move of the snake whose head is on a spot. Keys do not say which snake is which.
type HeadMove = (Spot, Direction);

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
    bodies: [Vec<Spot>; MAX_SNAKES],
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
    fn each_move(&self, key: &[u8], visit: &mut dyn FnMut(HeadMove, &[u8])) {
        let Self { board, layout, .. } = self;
        SCRATCH.with_borrow_mut(|Scratch { owners, spare, bodies, moved, key: next_key }| {
            owners.fit(board);
            spare.fit(board);
            next_key.clear();
            next_key.resize(layout.bytes.max(LONGEST_INLINE) + SLACK, 0);
            let world = layout.unpack(board, key, bodies);
            owners.place(&world, world.present);
            for snake in set_bits(world.snakes()) {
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
pub(super) trait Key: Clone + Eq + Hash + AsRef<[u8]> + Send + Sync {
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

/// The game over keys of one type.
struct Play<'a, K> {
    rules: &'a Rules,
    /// A move costs what it adds to the moves made plus the estimate, in place of 1. A bound on
    /// that cost drops the positions that cannot win in time.
    counts_detours: bool,
    key: PhantomData<K>,
}

impl<K: Key> Problem for Play<'_, K> {
    type State = K;
    type Move = HeadMove;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = K> {
        [K::of(&[&self.rules.start[..], &[0; LONGEST_INLINE]].concat(), self.rules.layout.bytes)]
    }

    fn successors(&self, key: &K, next: &mut impl Successors<Self>) {
        let (rules, length) = (self.rules, self.rules.layout.bytes);
        let before = self.counts_detours.then(|| self.estimate(key));
        rules.each_move(key.as_ref(), &mut |step, key| {
            let cost = before.map_or(Some(1), |before| Some(1 + rules.estimate(key)? - before));
            cost.into_iter().for_each(|cost| next.push(step, K::of(key, length), cost));
        });
    }

    fn is_goal(&self, key: &K) -> bool {
        key.as_ref().iter().all(|&byte| byte == 0)
    }

    /// A hopeless position is left to die out: its estimate only has to be high.
    fn estimate(&self, key: &K) -> u32 {
        self.rules.estimate(key.as_ref()).unwrap_or(u16::MAX.into())
    }

    fn owned_bytes(&self, key: &K) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        if K::IS_BOXED { key.as_ref().len() + ALLOCATOR_OVERHEAD } else { 0 }
    }
}

/// The moves that win from a position at rest: the fewest, unless the algorithm is `beam`.
pub(super) fn shortest_win(
    level: &Level,
    start: &Position,
    cx: &mut Context<Vec<Move>>,
) -> Result<Proof, Stop> {
    with_rules(level, start, cx, |search, cx| match search.rules.layout.bytes {
        ..=8 => search.run::<Inline<8>>(cx),
        9..=12 => search.run::<Inline<12>>(cx),
        13..=LONGEST_INLINE => search.run::<Inline<LONGEST_INLINE>>(cx),
        _ => search.run::<Box<[u8]>>(cx),
    })
}

pub(super) fn with_rules(
    level: &Level,
    start: &Position,
    cx: &mut Context<Vec<Move>>,
    search: impl FnOnce(Search, &mut Context<Vec<Move>>) -> Result<Proof, Stop>,
) -> Result<Proof, Stop> {
    let rules = cx.metered(|meter| Rules::new(level, start, meter))?;
    let Some(at_start) = rules.estimate(&rules.start) else {
        return Ok(Proof::impossible("the exit or a fruit is walled off"));
    };
    cx.raise_lower_bound(at_start.into());
    search(Search { level, start, rules: &rules, at_start }, cx)
}

pub(super) struct Search<'a> {
    level: &'a Level,
    start: &'a Position,
    rules: &'a Rules,
    /// The estimate of the start.
    at_start: u32,
}

impl Search<'_> {
    fn play<K>(&self, counts_detours: bool) -> Play<'_, K> {
        Play { rules: self.rules, counts_detours, key: PhantomData }
    }

    /// Playing the moves tells whose head each is about. The answer is checked afterwards.
    fn moves<K>(&self, path: Solution<K, HeadMove, u32>) -> Vec<Move> {
        let mut position = self.start.clone();
        let name_snake = |&(spot, direction): &HeadMove| {
            let head = self.rules.board.cell(spot);
            let (colour, _) = position.snakes().find(|(_, cells)| cells[0] == head)?;
            check::play(self.level, &mut position, (colour, direction), &mut |_| {}).ok()?;
            Some((colour, direction))
        };
        path.moves().iter().map_while(name_snake).collect()
    }

    fn run<K: Key>(&self, cx: &mut Context<Vec<Move>>) -> Result<Proof, Stop> {
        let (algorithm, play) = (cx.algorithm(), || self.play::<K>(false));
        let mut width = FIRST_WIDTH;
        loop {
            let solver = match algorithm {
                None | Some(Algorithm::AStar) => Solver::astar(play()),
                Some(Algorithm::Bfs) => Solver::bfs(play()).threads(cx.threads()),
                Some(Algorithm::Beam) => Solver::beam(play(), width),
            };
            match (cx.run(solver, |path| self.moves(path)), algorithm) {
                (Err(Stop::Memory), None) => return self.in_passes::<K>(cx),
                (Err(Stop::Incomplete), Some(Algorithm::Beam)) if cx.solutions() == 0 => {
                    width = width.saturating_mul(WIDENING);
                }
                (ended, _) => return ended,
            }
        }
    }

    /// A* expands the fewest states, but keeps more of them and more about each. So when it is out
    /// of memory, breadth-first passes go on under a rising bound on the moves made plus the
    /// estimate. If any win is within the bound, so is every position of the shortest, and the pass
    /// finds that first. The engine sees only the detours, so that argument is stated here.
    pub fn in_passes<K: Key>(&self, cx: &mut Context<Vec<Move>>) -> Result<Proof, Stop> {
        let (mut rise, mut last_states) = (FIRST_RISE, 0);
        loop {
            let beyond =
                cx.lower_bound().map_or(self.at_start, |least| least as u32).saturating_add(rise);
            let pass = Solver::bfs(self.play::<K>(true)).max_cost(beyond - 1 - self.at_start);
            let mut pass = pass.threads(cx.threads()).limits(cx.limits());
            let (first, stats) = (pass.next(), pass.stats());
            let has_grown = stats.states >= last_states + last_states / 2;
            last_states = stats.states;
            cx.add_work(stats);
            match first.transpose() {
                Err(Stop::Incomplete) => cx.raise_lower_bound(beyond.into()),
                first => {
                    let _ = first?.map(|path| cx.report(self.moves(path)));
                    return Ok(Proof::exhausted());
                }
            }
            // Passes that hardly grow would repeat the same work many times.
            if !has_grown {
                rise = rise.saturating_mul(2);
            }
        }
    }
}
