//! The keys that can be sorted and subtracted.

/// A [`Packed::Key`](crate::search::Packed::Key) that a [`BucketSolver`](super::BucketSolver) can
/// use: `u32`, `u64` or `u128`.
pub trait BucketKey: Unsigned {}

/// Arithmetic is written on `u128`, and the compiler narrows it to the key's own width.
pub trait Unsigned: Copy + Ord + Send + Sync + 'static {
    const ZERO: Self;
    const MAX: Self;

    fn widen(self) -> u128;

    fn truncate(wide: u128) -> Self;
}

macro_rules! keys {
    ($($key:ty)*) => {$(
        impl BucketKey for $key {}

        impl Unsigned for $key {
            const ZERO: Self = 0;
            const MAX: Self = <$key>::MAX;

            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }
        }
    )*};
}

keys!(u32 u64 u128);
