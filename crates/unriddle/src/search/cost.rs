//! What moves cost.

use std::cmp::Ordering;
use std::fmt;

/// The cost of a move or a path: any integer type, [`Real`], or a type of your own.
pub trait Cost: Copy + Ord + fmt::Debug + Send {
    /// The cost of the empty path. A move that costs less is an error.
    const ZERO: Self;
    /// The highest cost.
    const MAX: Self;

    /// The sum, unless it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// This cost times `weight`, or [`Cost::MAX`] if that is less. Weighted A* asks for it.
    fn weighted(self, weight: f64) -> Self;

    /// This cost as a whole number, which lets the frontier use buckets in place of a heap.
    /// Numbers must be in the order of their costs, and a cost with none above all that have one.
    /// The number of a sum must be the sum of the numbers.
    fn whole(self) -> Option<u64> {
        None
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;

            #[inline(always)]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn weighted(self, weight: f64) -> Self {
                (self as f64 * weight) as Self
            }

            #[inline(always)]
            fn whole(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// A floating-point cost with a total order.
///
/// Not-a-number comes before every number, so a move that costs it is refused as negative. An
/// infinite sum is an overflow. Sums are rounded, so "cheapest" holds up to rounding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Real(pub f64);

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or_else(|| other.0.is_nan().cmp(&self.0.is_nan()))
    }
}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

impl From<f64> for Real {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Cost for Real {
    const ZERO: Self = Self(0.0);
    const MAX: Self = Self(f64::MAX);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|sum| sum.0.is_finite())
    }

    #[inline]
    fn weighted(self, weight: f64) -> Self {
        Self((self.0 * weight).min(f64::MAX))
    }
}

#[inline(always)]
pub(super) fn saturating_add<C: Cost>(first: C, second: C) -> C {
    first.checked_add(second).unwrap_or(C::MAX)
}
