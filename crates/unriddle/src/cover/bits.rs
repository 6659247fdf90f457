//! The bit-parallel subproblem: the live options are a bitset, with a copy for each option chosen.
//!
//! A choice clears a few masks from the copy, an item's options are counted by AND and popcount,
//! and taking a choice back drops the copy.

use std::sync::Arc;

use super::OptionId;
use super::masks::{CHUNK_BITS, CHUNK_WORDS, Chunk, Masks, Span};
use super::matrix::Matrix;
use super::simd::Isa;
use super::storage::{
    StepCounter, contains, filled, insert, members, remove, reserved, try_with_capacity,
};
use super::subproblem::{Needs, Residual, Subproblem};
use crate::Stop;
use crate::run::{Meter, set_bits};

impl Masks {
    fn len(matrix: &Matrix) -> usize {
        let lens = matrix.classes.iter().map(|&item| matrix.columns[item as usize].chunks.len());
        lens.fold(0, usize::saturating_add)
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        Self::len(matrix)
            .saturating_mul(size_of::<Chunk>())
            .saturating_add(matrix.classes.len() * size_of::<Span>())
    }

    /// The matrix's masks, made by the first caller.
    fn of(matrix: &Matrix, meter: &mut Meter) -> Result<Arc<Self>, Stop> {
        if let Some(masks) = matrix.masks.get() {
            return Ok(Arc::clone(masks));
        }
        let masks = Arc::new(Self::build(matrix, meter)?);
        Ok(Arc::clone(matrix.masks.get_or_init(|| masks)))
    }

    fn build(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Stop> {
        let mut chunks = filled([0; CHUNK_WORDS], Self::len(matrix), meter)?;
        let (mut spans, mut start) = (try_with_capacity(matrix.classes.len())?, 0);
        let mut work = StepCounter::default();
        for &item in &matrix.classes {
            work.spend(1, meter)?;
            let column = &matrix.columns[item as usize].chunks;
            spans.push(Span { start, first: column.start, len: column.len() as u32 });
            start += column.len();
        }
        for option in 0..matrix.options() {
            let uses = matrix.uses_of(OptionId::new(option));
            work.spend(1 + uses.len(), meter)?;
            for class in uses.iter().flat_map(|used| [used.item, used.class]) {
                let span: Span = spans[class as usize];
                let chunk = span.start + option / CHUNK_BITS - span.first as usize;
                insert(&mut chunks[chunk], option % CHUNK_BITS);
            }
        }
        // A colour's mask holds its own options so far. Those that clash are the item's others.
        for (class, &item) in matrix.classes.iter().enumerate().skip(matrix.columns.len()) {
            let (colour, all) = (spans[class], spans[item as usize]);
            work.spend(all.len as usize, meter)?;
            let words = chunks.as_flattened_mut();
            for word in 0..all.len as usize * CHUNK_WORDS {
                words[colour.start * CHUNK_WORDS + word] ^= words[all.start * CHUNK_WORDS + word];
            }
        }
        Ok(Self { spans, chunks })
    }
}

pub(super) struct Bits {
    matrix: Arc<Matrix>,
    masks: Arc<Masks>,
    /// The live options at each depth, the current ones last.
    levels: Vec<u64>,
    width: usize,
    needs: Needs,
    work: StepCounter,
    isa: Isa,
}

impl Bits {
    fn capacity(matrix: &Matrix) -> usize {
        (matrix.depth + 1).saturating_mul(matrix.usable.len())
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        Self::capacity(matrix).saturating_mul(8).saturating_add(Needs::bytes(matrix))
    }

    pub fn new(matrix: &Arc<Matrix>, meter: &mut Meter) -> Result<Self, Stop> {
        reserved(Self::bytes(matrix).saturating_add(Masks::bytes(matrix)), meter, |meter| {
            let mut levels = try_with_capacity(Self::capacity(matrix))?;
            levels.extend_from_slice(&matrix.usable);
            Ok(Self {
                matrix: Arc::clone(matrix),
                masks: Masks::of(matrix, meter)?,
                levels,
                width: matrix.usable.len(),
                needs: Needs::new(matrix, meter)?,
                work: StepCounter::default(),
                isa: Isa::best(),
            })
        })
    }

    #[inline(always)]
    fn top(&self) -> usize {
        self.levels.len() - self.width
    }

    #[inline(always)]
    fn live(&self) -> &[u64] {
        &self.levels[self.top()..]
    }
}

impl Subproblem for Bits {
    #[inline]
    fn choose(&mut self, option: OptionId) {
        self.levels.extend_from_within(self.top()..);
        for &item in self.matrix.primaries.get(option.index()) {
            self.needs.cover(item as usize);
        }
        let (top, uses) = (self.top(), self.matrix.uses_of(option));
        let live = &mut self.levels[top..];
        remove(live, option.index());
        self.work.add(self.width * (1 + uses.len()) / 4);
        self.isa.call(
            #[inline(always)]
            || {
                for used in uses {
                    let item = used.item as usize;
                    if self.matrix.exact
                        || !self.matrix.columns[item].is_primary
                        || self.needs.room(&self.matrix, item) == 0
                    {
                        let (mask, first) = self.masks.get(used.class as usize);
                        for (live, mask) in live.as_chunks_mut().0[first..].iter_mut().zip(mask) {
                            *live = std::array::from_fn::<_, CHUNK_WORDS, _>(|word| {
                                live[word] & !mask[word]
                            });
                        }
                    }
                }
            },
        );
    }

    #[inline]
    fn withdraw(&mut self, options: &[OptionId]) {
        self.levels.truncate(self.levels.len() - options.len() * self.width);
        for option in options {
            for &item in self.matrix.primaries.get(option.index()) {
                self.needs.uncover(item as usize);
            }
        }
    }

    #[inline]
    fn exclude(&mut self, option: OptionId) {
        let top = self.top();
        remove(&mut self.levels[top..], option.index());
    }

    fn clear(&mut self) {
        self.levels.copy_from_slice(&self.matrix.usable);
    }

    #[inline]
    fn is_dead(&self) -> bool {
        false
    }

    #[inline]
    fn branch_item(&mut self) -> Option<(usize, usize)> {
        self.work.add(self.masks.chunks.len() / 4);
        let (live, needs, masks) = (self.live(), &self.needs, &*self.masks);
        // The spare options above the item make one key, whose minimum needs no branch.
        let best = self.isa.call(
            #[inline(always)]
            || {
                let mut best = i64::MAX;
                for (index, &word) in needs.open.iter().enumerate() {
                    for item in set_bits(word).map(|bit| index * 64 + bit) {
                        let spare = masks.count(item, live) as i64 - i64::from(needs.need[item]);
                        best = best.min(spare << 32 | item as i64);
                        if spare < 0 {
                            return best;
                        }
                    }
                }
                best
            },
        );
        let item = best as u32 as usize;
        (best != i64::MAX).then(|| (item, ((best >> 32) + i64::from(needs.need[item])) as usize))
    }

    fn size(&self, item: usize) -> usize {
        self.isa.call(
            #[inline(always)]
            || self.masks.count(item, self.live()),
        )
    }

    #[inline]
    fn first(&self, item: usize) -> OptionId {
        let (mask, first) = self.masks.get(item);
        let (mask, first) = (mask.as_flattened(), first * CHUNK_WORDS);
        let shared = mask.iter().zip(&self.live()[first..]).map(|(mask, live)| mask & live);
        let (index, word) =
            shared.enumerate().find(|&(_, word)| word != 0).expect("the item has a live option");
        OptionId::new((first + index) * 64 + word.trailing_zeros() as usize)
    }

    fn options_of(&self, item: usize) -> Vec<OptionId> {
        let (mask, first) = self.masks.get(item);
        let options =
            members(mask.as_flattened()).map(|bit| OptionId::new(first * CHUNK_BITS + bit));
        options.filter(|&option| self.is_live(option)).collect()
    }

    fn is_live(&self, option: OptionId) -> bool {
        contains(self.live(), option.index())
    }

    fn residual(&mut self) -> Residual<'_> {
        Residual { live: self.live(), needs: &self.needs }
    }

    fn live_count(&self) -> usize {
        self.isa.call(
            #[inline(always)]
            || self.live().iter().map(|word| word.count_ones() as usize).sum(),
        )
    }

    #[inline]
    fn needs(&self) -> &Needs {
        &self.needs
    }

    #[inline]
    fn work(&mut self) -> &mut StepCounter {
        &mut self.work
    }
}
