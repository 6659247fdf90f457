//! The dancing-cells subproblem: each item keeps its live options in a sparse set.
//!
//! An option leaves a set by swapping places with the set's last member, and returns when the set
//! grows by one again. So a step costs what it changes, however large the problem is.

use std::sync::Arc;

use super::OptionId;
use super::matrix::{
    Matrix, StepCounter, filled, insert, members, remove, reserved, try_with_capacity,
};
use super::subproblem::{Needs, Subproblem};
use crate::Stop;
use crate::run::Meter;

/// One use of an item, in that item's set.
#[derive(Clone, Copy, Default)]
struct Cell {
    option: u32,
    /// The use's index in the matrix.
    used: u32,
}

/// An item's live options are `cells[start..start + size]`. The hidden ones follow.
#[derive(Clone, Copy, Default)]
struct Set {
    start: u32,
    size: u32,
}

pub(super) struct Cells {
    matrix: Arc<Matrix>,
    sets: Vec<Set>,
    cells: Vec<Cell>,
    /// Where each use is in `cells`.
    places: Vec<u32>,
    live: Vec<u64>,
    usable: usize,
    /// The options that are no longer live, in order, and how many there were before each choice.
    hidden: Vec<OptionId>,
    marks: Vec<u32>,
    /// Items that came down to one branch, so that forced moves need no scan.
    forced: Vec<u32>,
    dead: bool,
    needs: Needs,
    work: StepCounter,
}

impl Cells {
    pub fn new(matrix: &Arc<Matrix>, meter: &mut Meter) -> Result<Self, Stop> {
        let (items, uses) = (matrix.columns.len(), matrix.uses.len());
        let bytes = items * 12 + uses * 16 + matrix.options() * 9 + Needs::bytes(matrix);
        reserved(bytes, meter, |meter| {
            let mut subproblem = Self {
                matrix: Arc::clone(matrix),
                sets: filled(Set::default(), items, meter)?,
                cells: filled(Cell::default(), uses, meter)?,
                places: filled(0, uses, meter)?,
                live: matrix.usable.clone(),
                usable: matrix.usable.iter().map(|word| word.count_ones() as usize).sum(),
                hidden: try_with_capacity(matrix.options())?,
                marks: try_with_capacity(matrix.depth)?,
                forced: try_with_capacity(items + uses)?,
                dead: false,
                needs: Needs::new(matrix, meter)?,
                work: StepCounter::default(),
            };
            subproblem.fill(matrix, meter)?;
            subproblem.clear();
            Ok(subproblem)
        })
    }

    fn fill(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), Stop> {
        let mut start = 0;
        for (set, column) in self.sets.iter_mut().zip(&matrix.columns) {
            set.start = start;
            start += column.size;
        }
        for option in (0..matrix.options()).map(OptionId::new) {
            self.work.spend(1 + matrix.span(option).len(), meter)?;
            for used in matrix.span(option) {
                let set = &mut self.sets[matrix.uses[used].item as usize];
                self.places[used] = set.start + set.size;
                self.cells[self.places[used] as usize] = Cell { option: option.0, used: used as _ };
                set.size += 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn hide(&mut self, option: OptionId) {
        let span = self.matrix.span(option);
        self.work.add(span.len());
        for (index, used) in span.clone().zip(&self.matrix.uses[span]) {
            let set = &mut self.sets[used.item as usize];
            set.size -= 1;
            let (place, last) = (self.places[index], set.start + set.size);
            let moved = self.cells[last as usize];
            self.cells[place as usize] = moved;
            self.cells[last as usize] = Cell { option: option.0, used: index as u32 };
            self.places[moved.used as usize] = place;
            self.places[index] = last;
            let need = self.needs.need[used.item as usize];
            if set.size as i32 <= need && need > 0 {
                self.dead |= (set.size as i32) < need;
                self.forced.push(used.item);
            }
        }
        remove(&mut self.live, option.index());
        self.hidden.push(option);
    }

    /// Brings back the options hidden last, until only `kept` are hidden.
    fn restore(&mut self, kept: usize) {
        for option in self.hidden.drain(kept..) {
            insert(&mut self.live, option.index());
            let uses = self.matrix.uses_of(option);
            self.work.add(uses.len());
            for used in uses {
                self.sets[used.item as usize].size += 1;
            }
        }
        // A choice with an alternative is made only when no item is forced.
        self.forced.clear();
        self.dead = false;
    }

    fn live_cells(&self, item: usize) -> &[Cell] {
        let set = self.sets[item];
        &self.cells[set.start as usize..][..set.size as usize]
    }

    /// The live options of an item beyond those that it needs.
    fn spare(&self, item: usize) -> i32 {
        self.sets[item].size as i32 - self.needs.need[item]
    }
}

impl Subproblem for Cells {
    fn choose(&mut self, option: OptionId) {
        self.marks.push(self.hidden.len() as u32);
        self.needs.cover(&self.matrix, option);
        self.hide(option);
        for index in self.matrix.span(option) {
            let used = self.matrix.uses[index];
            if self.needs.room(&self.matrix, used.item as usize) != 0 {
                continue;
            }
            // From the end, so that a swap moves only a cell that has been looked at.
            let set = self.sets[used.item as usize];
            self.work.add(set.size as usize);
            for place in (set.start..set.start + set.size).rev() {
                let cell = self.cells[place as usize];
                if !used.is_coloured() || self.matrix.uses[cell.used as usize].class != used.class {
                    self.hide(OptionId(cell.option));
                    if self.dead {
                        return;
                    }
                }
            }
        }
    }

    fn withdraw(&mut self, option: OptionId) {
        let mark = self.marks.pop().expect("an option is chosen");
        self.restore(mark as usize);
        self.needs.uncover(&self.matrix, option);
    }

    fn exclude(&mut self, option: OptionId) {
        self.hide(option);
    }

    fn clear(&mut self) {
        self.restore(0);
        self.work.add(self.sets.len());
        for item in members(&self.needs.open) {
            self.dead |= self.spare(item) < 0;
            if self.spare(item) == 0 {
                self.forced.push(item as u32);
            }
        }
        self.forced.reverse();
    }

    fn is_dead(&self) -> bool {
        self.dead
    }

    fn branch_item(&mut self) -> Option<(usize, usize)> {
        while let Some(item) = self.forced.last().map(|&item| item as usize) {
            if self.needs.need[item] > 0 {
                return Some((item, self.size(item)));
            }
            self.forced.pop();
        }
        let (mut best, mut scanned) = ((i32::MAX, None), self.needs.open.len());
        for item in members(&self.needs.open) {
            scanned += 1;
            if self.spare(item) < best.0 {
                best = (self.spare(item), Some(item));
                // No item is forced, so two branches are the fewest.
                if best.0 <= 1 {
                    break;
                }
            }
        }
        self.work.add(scanned);
        best.1.map(|item| (item, self.size(item)))
    }

    fn size(&self, item: usize) -> usize {
        self.sets[item].size as usize
    }

    fn first(&self, item: usize) -> OptionId {
        /// Options are tried in the order in which they were added, where that is cheap to keep.
        const MAX_SCANNED: usize = 32;
        let options = self.live_cells(item).iter().take(MAX_SCANNED).map(|cell| cell.option);
        OptionId(options.min().expect("the item has a live option"))
    }

    fn live(&self) -> &[u64] {
        &self.live
    }

    fn live_count(&self) -> usize {
        self.usable - self.hidden.len()
    }

    fn needs(&self) -> &Needs {
        &self.needs
    }

    fn work(&mut self) -> &mut StepCounter {
        &mut self.work
    }
}
