//! Each item's options as a bitset.

/// A set of options is a whole number of chunks, so that short loops over it have one length.
pub(super) const CHUNK_WORDS: usize = 4;
pub(super) const CHUNK_BITS: usize = 64 * CHUNK_WORDS;

pub(super) type Chunk = [u64; CHUNK_WORDS];

/// For each class of use, the options that clash with it once its item has no more room. So an
/// item's own mask is all its options. A mask holds only the chunks of its item's column.
#[derive(Debug)]
pub(super) struct Masks {
    pub spans: Vec<Span>,
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// Where the mask is in `Masks::chunks`.
    pub start: usize,
    /// The chunks of a set of options that it stands for.
    pub first: u32,
    pub len: u32,
}

impl Masks {
    /// A mask, and the chunk of a set at which it starts.
    #[inline(always)]
    pub fn get(&self, class: usize) -> (&[Chunk], usize) {
        let span = self.spans[class];
        (&self.chunks[span.start..][..span.len as usize], span.first as usize)
    }

    #[inline(always)]
    pub fn count(&self, item: usize, live: &[u64]) -> usize {
        let (mask, first) = self.get(item);
        let (live, mut count) = (&live.as_chunks::<CHUNK_WORDS>().0[first..][..mask.len()], 0);
        for chunk in 0..mask.len() {
            for word in 0..CHUNK_WORDS {
                count += (mask[chunk][word] & live[chunk][word]).count_ones();
            }
            // Most masks are too short to repay a vector loop's set-up, so the compiler gets none.
            count = std::hint::black_box(count);
        }
        count as usize
    }
}
