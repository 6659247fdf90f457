//! How many live options each primary item has, and which items that leaves no choice.

use super::sets::{LIVE, Trail};
use crate::Stop;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{Lists, filled, for_each_index, try_with_capacity};
use crate::cover::subproblem::Needs;
use crate::run::{Meter, set_bits};

/// Added to the spare options of an item that is not open, so that it never looks short of any.
pub(super) const CLOSED: i32 = 1 << 30;

pub(super) struct Counts {
    pub needs: Needs,
    /// By item, up to the last primary one: its live options less its need.
    pub spare: Vec<i32>,
    /// The items from `head` to `tail` came down to no spare option, or fewer, so that forced moves
    /// and dead ends need no scan.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// Earlier values of `spare` and of the needs. Where items are few, copying them all back is
    /// quicker than counting each option in again.
    copies: Vec<i32>,
    open_copies: Vec<u64>,
}

impl Counts {
    pub fn bytes(matrix: &Matrix) -> usize {
        Needs::bytes(matrix)
            + Self::max_copies(matrix) * (matrix.primary_end + 1) * 9
            + (matrix.columns.len() + Self::queue_len(matrix)) * size_of::<u32>()
    }

    fn max_copies(matrix: &Matrix) -> usize {
        const MAX_ITEMS: usize = 2048;
        const MAX_COPIES: usize = 128;
        if matrix.primary_end > MAX_ITEMS { 0 } else { matrix.depth.min(MAX_COPIES) }
    }

    /// The queue is emptied whenever options come back. Until then it takes the items that it
    /// starts with, and each use at most once.
    fn queue_len(matrix: &Matrix) -> usize {
        matrix.columns.len() + 2 * matrix.primaries.values().len() + 1
    }

    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let items = matrix.primary_end;
        let mut spare = filled(0, items, meter)?;
        for (spare, column) in spare.iter_mut().zip(&matrix.columns) {
            *spare = column.size as i32 - column.lower + if column.lower > 0 { 0 } else { CLOSED };
        }
        let copies = Self::max_copies(matrix);
        let queue = filled(0, Self::queue_len(matrix), meter)?;
        Ok(Self {
            needs: Needs::new(matrix, meter)?,
            spare,
            queue,
            head: 0,
            tail: 0,
            copies: try_with_capacity(2 * items * copies)?,
            open_copies: try_with_capacity(items.div_ceil(64) * copies)?,
        })
    }

    #[inline(always)]
    pub fn size(&self, item: usize) -> usize {
        let need = self.needs.need[item];
        (self.spare[item] - if need > 0 { 0 } else { CLOSED } + need) as usize
    }

    /// Counts a chosen option's uses of these items.
    #[inline(always)]
    pub fn cover(&mut self, items: &[u32]) {
        for_each_index(
            items,
            #[inline(always)]
            |item| self.spare[item] += 1 + i32::from(self.needs.cover(item)) * CLOSED,
        );
    }

    #[inline(always)]
    pub fn uncover(&mut self, items: &[u32]) {
        for_each_index(
            items,
            #[inline(always)]
            |item| self.spare[item] -= 1 + i32::from(self.needs.uncover(item)) * CLOSED,
        );
    }

    /// Counts the options of the trail from `start` on as hidden. If `CHECKS` and an item runs
    /// short, it is returned, and the options not yet counted are live again.
    #[inline(always)]
    pub fn remove<const CHECKS: bool>(
        &mut self,
        primaries: &Lists,
        trail: &mut Trail,
        start: usize,
    ) -> Option<usize> {
        let (spare, queue, mut tail) = (&mut self.spare[..], &mut self.queue[..], self.tail);
        for (index, &option) in trail.options[start..trail.len].iter().enumerate() {
            let mut signs = 0;
            for_each_index(
                primaries.get(option as usize),
                #[inline(always)]
                |item| {
                    spare[item] -= 1;
                    if spare[item] <= 0 {
                        signs |= spare[item];
                        queue[tail] = item as u32;
                        tail += 1;
                    }
                },
            );
            if CHECKS && signs < 0 {
                let end = std::mem::replace(&mut trail.len, start + index + 1);
                for &option in &trail.options[trail.len..end] {
                    trail.stamps[option as usize] = LIVE;
                }
                let items = primaries.get(option as usize).iter().map(|&item| item as usize);
                return items.into_iter().find(|&item| spare[item] < 0);
            }
        }
        self.tail = tail;
        None
    }

    /// Counts hidden options in again.
    #[inline(always)]
    pub fn restore(&mut self, primaries: &Lists, options: &[u32]) {
        let spare = &mut self.spare[..];
        for &option in options {
            for_each_index(primaries.get(option as usize), |item| spare[item] += 1);
        }
        self.clear_queue();
    }

    /// Saves a copy of the counts, if there is room for one, and says whether there was.
    #[inline(always)]
    pub fn save(&mut self) -> bool {
        let items = self.spare.len();
        let has_room = self.copies.capacity() - self.copies.len() >= 2 * items;
        if has_room {
            self.copies.extend_from_slice(&self.spare);
            self.copies.extend_from_slice(&self.needs.need[..items]);
            self.open_copies.extend_from_slice(&self.needs.open[..items.div_ceil(64)]);
        }
        has_room
    }

    /// Goes back to a copy, and drops it and all later ones.
    #[inline(always)]
    pub fn load(&mut self, copy: usize) {
        let (items, words) = (self.spare.len(), self.spare.len().div_ceil(64));
        let (spare, need) = self.copies[2 * items * copy..][..2 * items].split_at(items);
        self.spare.copy_from_slice(spare);
        self.needs.need[..items].copy_from_slice(need);
        self.needs.open[..words].copy_from_slice(&self.open_copies[words * copy..][..words]);
        self.keep_copies(copy);
        self.clear_queue();
    }

    #[inline(always)]
    pub fn keep_copies(&mut self, copies: usize) {
        self.copies.truncate(2 * self.spare.len() * copies);
        self.open_copies.truncate(self.spare.len().div_ceil(64) * copies);
    }

    #[inline(always)]
    pub fn clear_queue(&mut self) {
        (self.head, self.tail) = (0, 0);
    }

    pub fn queued(&self) -> &[u32] {
        &self.queue[self.head..self.tail]
    }

    /// Queues those of the items that have no spare option, and gives one that is short, if any.
    #[inline(always)]
    pub fn enqueue(&mut self, items: impl Iterator<Item = usize>) -> Option<usize> {
        for item in items {
            if self.spare[item] < 0 {
                return Some(item);
            }
            self.queue[self.tail] = item as u32;
            self.tail += usize::from(self.spare[item] == 0);
        }
        None
    }

    /// An open item that needs all its live options, if one is queued.
    #[inline(always)]
    pub fn forced(&mut self) -> Option<usize> {
        while self.head < self.tail {
            let item = self.queue[self.head] as usize;
            if self.spare[item] <= 0 {
                return Some(item);
            }
            self.head += 1;
        }
        None
    }

    /// The first open item with the fewest branches, given that none is forced, and the items
    /// looked at.
    #[inline(always)]
    pub fn fewest_branches(&self) -> (Option<usize>, usize) {
        let (mut best, mut scanned) = (u64::MAX, 0);
        for (index, word) in self.needs.open.iter().enumerate() {
            for item in set_bits(*word).map(|bit| index * 64 + bit) {
                best = best.min((self.spare[item] as u64) << 32 | item as u64);
            }
            scanned += 1 + 64 * usize::from(*word != 0);
            if best >> 32 <= 1 {
                break;
            }
        }
        ((best != u64::MAX).then_some(best as u32 as usize), scanned)
    }
}
