//! The vector operations in AVX2 and in AVX-512.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Kernel, LANES, Simd};

/// Proof that the processor has AVX2, with the bit instructions of the same age.
#[derive(Clone, Copy, Debug)]
pub(in crate::cover) struct Avx2(());

/// Proof that it also has AVX-512, with a popcount of vectors.
#[derive(Clone, Copy, Debug)]
pub(in crate::cover) struct Avx512(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")).then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: only `detect` makes `self`, when the processor has these features.
        unsafe { compiled(self, kernel) }
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let wide = has!("avx512f") && has!("avx512vl") && has!("avx512vpopcntdq");
        Avx2::detect().and(wide.then_some(Self(())))
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512vpopcntdq")]
        fn compiled<K: Kernel>(simd: Avx512, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: only `detect` makes `self`, when the processor has these features.
        unsafe { compiled(self, kernel) }
    }
}

/// Methods of [`Simd`], each from an expression in intrinsics.
macro_rules! operations {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has the instructions, and none touches
            // memory. A vector and its lanes have one size, and any bits are valid in both.
            unsafe { $value }
        }
    )*};
}

impl Simd for Avx512 {
    type Vector = __m512i;

    operations! {
        fn splat(value: u64) -> __m512i = _mm512_set1_epi64(value as i64);
        fn load(lanes: &[u64; LANES]) -> __m512i = transmute::<[u64; LANES], __m512i>(*lanes);
        fn lanes(vector: __m512i) -> [u64; LANES] = transmute::<__m512i, [u64; LANES]>(vector);
        fn and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        fn or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        fn and_not(a: __m512i, b: __m512i) -> __m512i = _mm512_andnot_si512(a, b);
        fn add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, b);
        fn sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi64(a, b);
        fn shift_left(a: __m512i, bits: __m512i) -> __m512i = _mm512_sllv_epi64(a, bits);
        fn min_low(a: __m512i, b: __m512i) -> __m512i = _mm512_min_epu32(a, b);
        fn negative(a: __m512i) -> __m512i = _mm512_srai_epi64::<63>(a);
        fn tally(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, _mm512_popcnt_epi64(b));
    }

    #[inline(always)]
    fn total(self, tally: __m512i) -> __m512i {
        tally
    }
}

type Pair = [__m256i; 2];

/// An operation on both halves of its operands.
macro_rules! twice {
    ($operation:ident($($operand:expr),*)) => {
        [$operation($($operand[0]),*), $operation($($operand[1]),*)]
    };
}

impl Simd for Avx2 {
    type Vector = Pair;

    operations! {
        fn splat(value: u64) -> Pair = [_mm256_set1_epi64x(value as i64); 2];
        fn load(lanes: &[u64; LANES]) -> Pair = transmute::<[u64; LANES], Pair>(*lanes);
        fn lanes(vector: Pair) -> [u64; LANES] = transmute::<Pair, [u64; LANES]>(vector);
        fn and(a: Pair, b: Pair) -> Pair = twice!(_mm256_and_si256(a, b));
        fn or(a: Pair, b: Pair) -> Pair = twice!(_mm256_or_si256(a, b));
        fn and_not(a: Pair, b: Pair) -> Pair = twice!(_mm256_andnot_si256(a, b));
        fn add(a: Pair, b: Pair) -> Pair = twice!(_mm256_add_epi64(a, b));
        fn sub(a: Pair, b: Pair) -> Pair = twice!(_mm256_sub_epi64(a, b));
        fn shift_left(a: Pair, bits: Pair) -> Pair = twice!(_mm256_sllv_epi64(a, bits));
        fn min_low(a: Pair, b: Pair) -> Pair = twice!(_mm256_min_epu32(a, b));
        fn negative(a: Pair) -> Pair = twice!(_mm256_cmpgt_epi64([_mm256_setzero_si256(); 2], a));
        fn tally(tally: Pair, words: Pair) -> Pair = twice!(tally_bytes(tally, words));
        fn total(tally: Pair) -> Pair = twice!(_mm256_sad_epu8(tally, [_mm256_setzero_si256(); 2]));
    }
}

/// AVX2 has no popcount, so each half byte looks its own up in a table, and a tally is kept byte by
/// byte. A byte gains at most 8 a word.
#[inline]
#[target_feature(enable = "avx2")]
fn tally_bytes(tally: __m256i, words: __m256i) -> __m256i {
    let table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let (table, low) = (_mm256_broadcastsi128_si256(table), _mm256_set1_epi8(0x0f));
    let lows = _mm256_shuffle_epi8(table, _mm256_and_si256(words, low));
    let highs = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(words), low));
    _mm256_add_epi8(tally, _mm256_add_epi8(lows, highs))
}
