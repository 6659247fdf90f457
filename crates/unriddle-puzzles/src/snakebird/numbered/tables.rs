//! What a placement touches, by table look-ups: the map, and other placements.

use unriddle::Stop;
use unriddle::run::Meter;

use super::super::board::{Board, FRUIT, GROUND, SPIKE, Spot};
use super::shapes::{Placement, SIDE};

/// The map under a bitboard whose corner is on one spot.
#[derive(Clone, Copy)]
pub struct Window {
    /// The cells that nothing may enter.
    pub solid: u64,
    /// The cells in which the map holds a snake, and those in which it holds a block.
    pub holding: [u64; 2],
}

/// The window of each spot, for each set of fruit in turn.
pub fn windows(board: &Board, meter: &mut Meter) -> Result<Vec<Window>, Stop> {
    let (spots, width, mut all) = (board.tiles.len(), board.width as usize, Vec::new());
    let beyond = Window { solid: u64::MAX, holding: [0; 2] };
    meter.grow(&mut all, spots << board.fruit.len())?;
    all.resize(spots << board.fruit.len(), beyond);
    for (fruit, windows) in (0..).zip(all.chunks_mut(spots)) {
        let tile = |spot: usize| if spot < spots { board.tile(spot as Spot, fruit) } else { 0 };
        // A window is its own first row above the window below.
        let mut rows = [u8::MAX, 0, 0];
        for spot in (0..spots).rev() {
            let (here, under) = (tile(spot), tile(spot + width));
            let bits = [here, under & (GROUND | FRUIT), under & (GROUND | FRUIT | SPIKE)];
            rows = std::array::from_fn(|plane| rows[plane] << 1 | u8::from(bits[plane] != 0));
            let below = *windows.get(spot + width).unwrap_or(&beyond);
            let stack = |plane: usize, below: u64| below << SIDE | u64::from(rows[plane]);
            let holding = [stack(1, below.holding[0]), stack(2, below.holding[1])];
            windows[spot] = Window { solid: stack(0, below.solid), holding };
        }
    }
    Ok(all)
}

/// For each difference of two corners, how one bitboard is laid over the other.
pub struct Overlays {
    /// The last is for bitboards that do not meet.
    all: Vec<Overlay>,
    /// The greatest difference at which they do.
    reach: Spot,
}

#[derive(Clone, Copy, Default)]
struct Overlay {
    rotation: u32,
    /// The bits that the rotation has not carried round an edge.
    kept: u64,
}

impl Overlays {
    pub fn new(board: &Board) -> Self {
        let most = SIDE as Spot - 1;
        let reach = most * board.width + most;
        let mut all = vec![Overlay::default(); 2 * reach as usize + 2];
        let shift = |bits: u64, by: Spot| if by < 0 { bits >> -by } else { bits << by };
        for (down, right) in (-most..=most).flat_map(|down| (-most..=most).map(move |x| (down, x)))
        {
            let columns = (shift(0xff, right) & 0xff) * 0x0101_0101_0101_0101;
            let rotation = (down * SIDE as Spot + right).rem_euclid(64) as u32;
            all[(down * board.width + right + reach) as usize] =
                Overlay { rotation, kept: shift(columns, down * SIDE as Spot) };
        }
        Self { all, reach }
    }

    /// The set of the `things` that share a cell with `own`.
    #[inline(always)]
    pub fn touched(&self, own: Placement, things: &[Placement]) -> u32 {
        let Some(last) = self.all.len().checked_sub(1) else { return 0 };
        things.iter().rev().fold(0, |set, thing| {
            let difference = (own.corner + self.reach - thing.corner) as u32 as usize;
            let Overlay { rotation, kept } = self.all[difference.min(last)];
            set * 2 + u32::from(own.cells.rotate_left(rotation) & kept & thing.cells != 0)
        })
    }
}

/// Sets of the board's columns, modulo 64.
pub struct Columns {
    of_spot: Vec<u8>,
    /// Those of the exit and the teleporters.
    pub of_landmarks: u64,
}

impl Columns {
    pub fn new(board: &Board) -> Self {
        let column = |spot: Spot| (spot % board.width % 64) as u8;
        let landmarks = board.teleporters.into_iter().flatten().chain([board.exit]);
        Self {
            of_spot: (0..board.tiles.len() as Spot).map(column).collect(),
            of_landmarks: landmarks.fold(0, |set, spot| set | 1 << column(spot)),
        }
    }

    #[inline(always)]
    pub fn of(&self, placement: Placement) -> u64 {
        let rows = [32, 16, 8].iter().fold(placement.cells, |rows, shift| rows | rows >> shift);
        (rows & 0xff).rotate_left(self.of_spot[placement.corner as usize].into())
    }
}
