//! What moves cost.

use std::cmp::Ordering;
use std::fmt;

/// The cost of a move or a path: any integer type, [`Real`], a tuple of two or three costs, or a
/// type of your own.
///
/// Tuples add up member by member, and the first member that differs decides which is cheaper.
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

    /// Whether a sum that does not fit is above all that do. Not so in a tuple, whose last member
    /// may be the one that overflows.
    #[doc(hidden)]
    const OVERFLOW_IS_DEAREST: bool = true;

    /// Whether sums are known to be rounded.
    #[doc(hidden)]
    const IS_ROUNDED: bool = false;

    /// This cost as an observer sees it.
    #[doc(hidden)]
    fn as_gauge(self) -> Option<f64> {
        self.whole().map(|whole| whole as f64)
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

            #[inline]
            fn as_gauge(self) -> Option<f64> {
                Some(self as f64)
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! tuple_cost {
    ($($member:ident $index:tt)*) => {
        impl<$($member: Cost),*> Cost for ($($member),*) {
            const ZERO: Self = ($($member::ZERO),*);
            const MAX: Self = ($($member::MAX),*);
            const OVERFLOW_IS_DEAREST: bool = false;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$index.checked_add(other.$index)?),*))
            }

            #[inline]
            fn weighted(self, weight: f64) -> Self {
                ($(self.$index.weighted(weight)),*)
            }

            fn as_gauge(self) -> Option<f64> {
                self.0.as_gauge()
            }
        }
    };
}

tuple_cost!(A 0 B 1);
tuple_cost!(A 0 B 1 C 2);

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
    const IS_ROUNDED: bool = true;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|sum| sum.0.is_finite())
    }

    #[inline]
    fn weighted(self, weight: f64) -> Self {
        Self((self.0 * weight).min(f64::MAX))
    }

    fn as_gauge(self) -> Option<f64> {
        Some(self.0)
    }
}

#[inline(always)]
pub(super) fn saturating_add<C: Cost>(first: C, second: C) -> C {
    first.checked_add(second).unwrap_or(C::MAX)
}

/// A cost that the sum is not below.
#[inline(always)]
pub(super) fn sum_at_least<C: Cost>(first: C, second: C) -> C {
    first.checked_add(second).unwrap_or(if C::OVERFLOW_IS_DEAREST { C::MAX } else { first })
}

/// The share of a cost that the rounding of sums may explain: at most, and in an `f64`.
pub(super) const LOOSE_ROUNDING: f64 = 1e-6;
pub(super) const TIGHT_ROUNDING: f64 = 1e-13;

/// Whether `high` is above `low`, and by more than this share unless it is a whole number.
pub(super) fn is_clearly_above<C: Cost>(high: C, low: C, rounding: f64) -> bool {
    let rounded_up = || low.weighted(1.0 + rounding).max(low.weighted(1.0 - rounding));
    high > low && (low.whole().is_some() || high > rounded_up())
}
