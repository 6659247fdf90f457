//! The rules of Snakebird on placements. A set of things is a bit mask of their numbers.

use unriddle::run::set_bits;

use super::super::board::{Board, FRUIT, HeadMove, Spot};
use super::shapes::{NO_SHAPE, Placement, Shapes};
use super::tables::{Columns, Overlays, Window};
use crate::shared::moves::Direction;

/// The most snakes and blocks together. With more, a world is too large to be copied in line.
pub const MAX_THINGS: usize = 7;

/// A position: the snakes, and then the blocks.
#[derive(Clone, Copy, Default)]
pub struct World {
    pub things: [Placement; MAX_THINGS],
    /// The things that are still there, and the fruit.
    pub present: u32,
    pub fruit: u32,
}

pub struct Physics<'a> {
    pub board: &'a Board,
    pub shapes: Shapes,
    pub windows: Vec<Window>,
    pub overlays: Overlays,
    pub columns: Columns,
    /// How many things a world has.
    pub things: usize,
}

/// The things that the map does not hold, and for each of them the things that it lies on.
struct Support {
    floating: u32,
    lies_on: [u32; MAX_THINGS],
}

impl Support {
    /// What nothing holds, if the things in `removed` hold nothing. They are part of the result.
    #[inline(always)]
    fn unheld(&self, removed: u32) -> u32 {
        let mut unheld = self.floating | removed;
        let is_held = |thing: usize, unheld: u32| self.lies_on[thing] & !unheld != 0;
        while let Some(held) = set_bits(unheld & !removed).find(|&thing| is_held(thing, unheld)) {
            unheld &= !(1 << held);
        }
        unheld
    }
}

impl Physics<'_> {
    #[inline(always)]
    pub fn snakes(&self, world: &World) -> u32 {
        world.present & ((1 << self.board.snakes) - 1)
    }

    #[inline(always)]
    fn window(&self, world: &World, corner: Spot) -> &Window {
        &self.windows[world.fruit as usize * self.board.tiles.len() + corner as usize]
    }

    #[inline(always)]
    fn is_blocked(&self, world: &World, placement: Placement) -> bool {
        self.window(world, placement.corner).solid & placement.cells != 0
    }

    #[inline(always)]
    fn touched(&self, world: &World, placement: Placement) -> u32 {
        self.overlays.touched(placement, &world.things[..self.things])
    }

    /// The support of these things. All others count as held.
    #[inline(always)]
    fn support(&self, world: &World, things: u32) -> Support {
        let mut support = Support { floating: 0, lies_on: [0; _] };
        for number in set_bits(things) {
            let thing = world.things[number];
            let holding = self.window(world, thing.corner).holding;
            let is_floating = holding[usize::from(number >= self.board.snakes)] & thing.cells == 0;
            support.floating |= u32::from(is_floating) << number;
            support.lies_on[number] = self.touched(world, thing.shifted(self.board.width));
        }
        support
    }

    /// Visits each move that does not lose, with the world at rest after it.
    #[inline(always)]
    pub fn each_move(&self, world: &World, mut visit: impl FnMut(HeadMove, &World)) {
        let (board, support) = (self.board, self.support(world, world.present));
        let on_teleporters = self.on_teleporters(world);
        for mover in set_bits(self.snakes(world)) {
            // What stands without the mover stays where it is, unless something is pushed or eaten.
            let (snake, loose) = (world.things[mover], support.unheld(1 << mover));
            let shape = &self.shapes.all[usize::from(snake.shape)];
            let is_open = |way: usize| {
                let tile = board.tiles[(snake.head() + board.steps()[way]) as usize];
                u32::from((shape.stepped[way] != NO_SHAPE) & (tile & !FRUIT == 0)) << way
            };
            for way in set_bits(is_open(0) | is_open(1) | is_open(2) | is_open(3)) {
                let (step, mut next, mut unsure) = (board.steps()[way], *world, loose);
                let (ahead, mut new_shape) = (snake.head() + step, shape.stepped[way]);
                if board.tile(ahead, world.fruit.into()) == FRUIT {
                    next.fruit &= !(1 << board.fruit_at[ahead as usize]);
                    (new_shape, unsure) = (shape.grown[way], world.present);
                }
                next.things[mover] = self.shapes.place(new_shape, ahead);
                let in_the_way = self.touched(world, Placement::cell(ahead));
                if in_the_way != 0 {
                    if !self.push(&mut next, mover, in_the_way, step) {
                        continue;
                    }
                    unsure = world.present;
                }
                if self.settle(&mut next, unsure, on_teleporters) {
                    visit((snake.head(), Direction::ALL[way]), &next);
                }
            }
        }
    }

    /// Shifts `first` and all that it pushes, unless something is in the way. The mover has moved.
    #[inline(always)]
    fn push(&self, world: &mut World, mover: usize, first: u32, step: Spot) -> bool {
        let (mut pushed, mut done) = (first, 0);
        while let Some(number) = set_bits(pushed & !done).next() {
            let shifted = world.things[number].shifted(step);
            pushed |= self.touched(world, shifted);
            if self.is_blocked(world, shifted) | (pushed & 1 << mover != 0) {
                return false;
            }
            world.things[number] = shifted;
            done |= 1 << number;
        }
        true
    }

    /// Applies exits, teleports and gravity, and says whether all comes to rest with no snake dead.
    /// All that is not in `unsure` is held.
    #[inline(always)]
    fn settle(&self, world: &mut World, mut unsure: u32, mut on_teleporters: [u32; 2]) -> bool {
        let (board, mut after_teleports) = (self.board, Vec::new());
        loop {
            let on_exit =
                world.things[..board.snakes].iter().position(|it| it.head() == board.exit);
            if let Some(snake) = on_exit.filter(|_| world.fruit == 0) {
                // Its length keeps its place in the key, and the rest of its shape is forgotten.
                let length = self.shapes.all[usize::from(world.things[snake].shape)].length.into();
                world.things[snake] = Placement::gone(self.shapes.of_lengths(length..length).start);
                world.present &= !(1 << snake);
                if self.snakes(world) == 0 {
                    return true;
                }
                unsure = world.present;
            }
            if let Some(spots) = board.teleporters
                && self.teleport(world, spots, &mut on_teleporters)
            {
                if after_teleports.contains(&world.things) {
                    return false;
                }
                after_teleports.push(world.things);
                unsure = world.present;
                continue;
            }
            unsure = self.support(world, unsure).unheld(0);
            if unsure == 0 {
                return true;
            }
            let depth = self.free_fall(world, unsure);
            for number in set_bits(unsure) {
                world.things[number].corner += depth;
                // Only a spike or water can be entered by a fall.
                if self.is_blocked(world, world.things[number]) {
                    if number < board.snakes {
                        return false;
                    }
                    world.things[number] = Placement::gone(world.things[number].shape);
                    world.present &= !(1 << number);
                }
            }
            unsure &= world.present;
        }
    }

    /// How far, in spots, these things fall at least before anything can happen. If they share no
    /// column with another thing, the exit or a teleporter, only the map can stop them.
    #[inline(always)]
    fn free_fall(&self, world: &World, falling: u32) -> Spot {
        let (width, mut columns) = (self.board.width, [self.columns.of_landmarks, 0]);
        for (number, &thing) in world.things[..self.things].iter().enumerate() {
            columns[(falling >> number & 1) as usize] |= self.columns.of(thing);
        }
        if columns[0] & columns[1] != 0 {
            return width;
        }
        let depth = |number: usize| {
            let (thing, mut depth) = (world.things[number], width);
            loop {
                let Window { solid, holding } = self.window(world, thing.corner + depth);
                if (solid | holding[usize::from(number >= self.board.snakes)]) & thing.cells != 0 {
                    return depth;
                }
                depth += width;
            }
        };
        set_bits(falling).map(depth).min().unwrap_or(width)
    }

    #[inline(always)]
    fn on_teleporters(&self, world: &World) -> [u32; 2] {
        let Some([first, second]) = self.board.teleporters else { return [0; 2] };
        [self.touched(world, Placement::cell(first)), self.touched(world, Placement::cell(second))]
    }

    /// Sends a thing that has just come onto a teleporter to the other one, if there is room.
    #[inline(never)]
    fn teleport(&self, world: &mut World, spots: [Spot; 2], before: &mut [u32; 2]) -> bool {
        let now = self.on_teleporters(world);
        for (from, to) in [(0, 1), (1, 0)] {
            let Some(number) = set_bits(now[from] & !before[from]).next() else { continue };
            let landed = world.things[number].shifted(spots[to] - spots[from]);
            if (landed.corner as usize) < self.board.tiles.len()
                && !self.is_blocked(world, landed)
                && self.touched(world, landed) == 0
            {
                world.things[number] = landed;
                *before = self.on_teleporters(world);
                return true;
            }
        }
        *before = now;
        false
    }
}
