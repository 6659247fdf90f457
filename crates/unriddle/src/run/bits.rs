//! The members of a set that is kept as the bits of an integer.

use std::iter::FusedIterator;

/// The positions of the bits that are set in `word`, from the lowest up.
///
/// `word` is any unsigned integer.
///
/// ```
/// assert!(unriddle::run::set_bits(0b10_0110_u16).eq([1, 2, 5]));
/// assert!(unriddle::run::set_bits(1_u128 << 127).eq([127]));
/// ```
#[inline(always)]
pub fn set_bits<W>(word: W) -> SetBits<W> {
    SetBits(word)
}

/// The iterator of [`set_bits`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SetBits<W>(W);

macro_rules! iterate {
    ($($word:ty)*) => {$(
        impl Iterator for SetBits<$word> {
            type Item = usize;

            #[inline(always)]
            fn next(&mut self) -> Option<usize> {
                if self.0 == 0 {
                    return None;
                }
                let lowest = self.0.trailing_zeros() as usize;
                self.0 &= self.0 - 1;
                Some(lowest)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let count = self.0.count_ones() as usize;
                (count, Some(count))
            }
        }

        impl FusedIterator for SetBits<$word> {}
    )*};
}

iterate!(u8 u16 u32 u64 u128 usize);
