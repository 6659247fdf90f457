//! Each item's options as a sparse set, from which hidden options are dropped lazily.

use std::ops::Range;

use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{StepCounter, filled, members, places_where, try_with_capacity};
use crate::run::{Meter, set_bits};

/// When an option was hidden. Stamps rise along the path, so those below a stamp are of options
/// that stay hidden at least as long.
pub(super) type Stamp = u32;
pub(super) const LIVE: Stamp = Stamp::MAX;

/// Lists of options are read in whole groups, so that the loop is unrolled and its length varies less.
pub(super) const GROUP: usize = 8;

/// The options that are no longer live.
pub(super) struct Trail {
    /// By option. One more, which is never live, pads lists of options.
    pub stamps: Vec<Stamp>,
    /// The first `len` were hidden in this order. There is room for one more, so that an option can
    /// be written before it is known whether it counts.
    pub options: Vec<u32>,
    pub len: usize,
}

impl Trail {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let len = matrix.options() + 1;
        let mut stamps = filled(0, len, meter)?;
        members(&matrix.usable).for_each(|option| stamps[option] = LIVE);
        Ok(Self { stamps, options: filled(0, len, meter)?, len: 0 })
    }

    #[inline(always)]
    pub fn hide(&mut self, option: u32, now: Stamp) {
        self.stamps[option as usize] = now;
        self.options[self.len] = option;
        self.len += 1;
    }

    /// Hides those of the options that are live. Their number is a multiple of [`GROUP`].
    #[inline(always)]
    pub fn hide_live(&mut self, options: &[u32], now: Stamp) {
        let stamps = &mut self.stamps[..];
        let (hidden, mut len) = (&mut self.options[..], self.len);
        for chunk in options.chunks(64) {
            let is_live = |&option: &u32| stamps[option as usize] == LIVE;
            let groups = chunk.as_chunks::<GROUP>().0.iter().rev();
            for place in
                set_bits(groups.fold(0, |live, group| live << GROUP | places_where(group, is_live)))
            {
                let option = chunk[place];
                (stamps[option as usize], hidden[len]) = (now, option);
                len += 1;
            }
        }
        self.len = len;
    }
}

/// One use of an item, in that item's set.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub option: u32,
    class: u32,
}

/// An item's live options are among `cells[start..start + len]`. Only hidden ones follow.
#[derive(Clone, Copy, Default)]
struct Set {
    start: u32,
    len: u32,
}

pub(super) struct Sets {
    sets: Vec<Set>,
    cells: Vec<Cell>,
    /// The items whose sets have shrunk, in order, each with its length before.
    shrunk: Vec<(u32, u32)>,
}

impl Sets {
    pub fn bytes(matrix: &Matrix) -> usize {
        (matrix.columns.len() + 2 * matrix.uses.len()) * size_of::<Cell>()
    }

    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let mut sets = filled(Set::default(), matrix.columns.len(), meter)?;
        let mut cells = filled(Cell::default(), matrix.uses.len(), meter)?;
        let (mut start, mut work) = (0, StepCounter::default());
        for (set, column) in sets.iter_mut().zip(&matrix.columns) {
            set.start = start;
            start += column.size;
        }
        for option in (0..matrix.options()).map(OptionId::new) {
            work.spend(1 + matrix.span(option).len(), meter)?;
            for used in matrix.uses_of(option) {
                let set = &mut sets[used.item as usize];
                cells[(set.start + set.len) as usize] =
                    Cell { option: option.0, class: used.class };
                set.len += 1;
            }
        }
        Ok(Self { sets, cells, shrunk: try_with_capacity(matrix.uses.len())? })
    }

    #[inline(always)]
    fn range(&self, item: usize) -> Range<usize> {
        let set = self.sets[item];
        set.start as usize..set.start as usize + set.len as usize
    }

    /// All the item's live options, and some that are hidden.
    #[inline(always)]
    pub fn candidates(&self, item: usize) -> &[Cell] {
        &self.cells[self.range(item)]
    }

    /// All the item's options.
    #[inline(always)]
    pub fn all(&self, matrix: &Matrix, item: usize) -> &[Cell] {
        &self.cells[self.sets[item].start as usize..][..matrix.columns[item].size as usize]
    }

    /// The options that a use of an item rules out once the item is full, hidden or not.
    pub fn clashing(&self, matrix: &Matrix, item: u32, class: u32) -> impl Iterator<Item = u32> {
        let cells = self.all(matrix, item as usize).iter();
        cells.filter(move |cell| class == item || cell.class != class).map(|cell| cell.option)
    }

    /// Hides the item's live options, but for those of the class `spared`. On the way, the options
    /// hidden before `now` leave the set. Returns the cells looked at.
    #[inline(always)]
    pub fn hide<const SPARES: bool>(
        &mut self,
        item: usize,
        spared: u32,
        trail: &mut Trail,
        now: Stamp,
    ) -> usize {
        let range = self.range(item);
        let (cells, mut kept) = (&mut self.cells[range], 0);
        let (stamps, hidden, mut len) = (&mut trail.stamps[..], &mut trail.options[..], trail.len);
        for start in (0..cells.len()).step_by(64) {
            let chunk = &cells[start..cells.len().min(start + 64)];
            for place in set_bits(places_where(chunk, |cell| stamps[cell.option as usize] >= now)) {
                let cell = cells[start + place];
                cells.swap(kept, start + place);
                kept += 1;
                let stamp = &mut stamps[cell.option as usize];
                let hides = (*stamp == LIVE) & (!SPARES | (cell.class != spared));
                *stamp = std::hint::select_unpredictable(hides, now, *stamp);
                hidden[len] = cell.option;
                len += usize::from(hides);
            }
        }
        trail.len = len;
        let before = cells.len();
        if kept < before {
            self.shrunk.push((item as u32, before as u32));
            self.sets[item].len = kept as u32;
        }
        before
    }

    /// Drops all hidden options from all sets, and returns the cells looked at.
    pub fn drop_hidden(&mut self, trail: &Trail) -> usize {
        let mut looked_at = self.sets.len();
        for (item, set) in self.sets.iter_mut().enumerate() {
            let (cells, mut kept) = (&mut self.cells[set.start as usize..][..set.len as usize], 0);
            for start in (0..cells.len()).step_by(64) {
                let chunk = &cells[start..cells.len().min(start + 64)];
                for place in
                    set_bits(places_where(chunk, |cell| trail.stamps[cell.option as usize] == LIVE))
                {
                    cells.swap(kept, start + place);
                    kept += 1;
                }
            }
            looked_at += cells.len();
            if kept < cells.len() {
                self.shrunk.push((item as u32, std::mem::replace(&mut set.len, kept as u32)));
            }
        }
        looked_at
    }

    /// A mark to which [`Sets::restore`] goes back.
    #[inline(always)]
    pub fn mark(&self) -> u32 {
        self.shrunk.len() as u32
    }

    #[inline(always)]
    pub fn restore(&mut self, mark: u32) {
        for &(item, len) in self.shrunk[mark as usize..].iter().rev() {
            self.sets[item as usize].len = len;
        }
        self.shrunk.truncate(mark as usize);
    }
}
