//! The search on x86-64 processors that have 256-bit vectors.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::vector::{Row, Vector};
use super::{Candidates, Solutions, search};

/// [`search::run`] with AVX2, or `None` without touching `puzzles` if this processor lacks it.
pub(super) fn run(
    puzzles: &mut impl ExactSizeIterator<Item = Candidates>,
    limit: u64,
) -> Option<Vec<Solutions>> {
    /// The search is marked `inline(always)` throughout, so all of it is compiled with these.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_features(
        puzzles: impl ExactSizeIterator<Item = Candidates>,
        limit: u64,
    ) -> Vec<Solutions> {
        search::run::<Avx2>(puzzles, limit)
    }
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has every feature that the function is compiled for.
    supported.then(|| unsafe { with_features(puzzles, limit) })
}

/// Private to this file, and named only by [`run`]: code that holds one has passed its check.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Evaluates AVX2 instructions that touch no memory.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: only methods of `Avx2` use this, and they run only once `run` has found AVX2.
        unsafe { $instructions }
    };
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        Self(unsafe { std::mem::transmute::<Row, __m256i>(*row) })
    }

    #[inline(always)]
    fn store(self) -> Row {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        unsafe { std::mem::transmute::<__m256i, Row>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn decrement(self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, _mm256_set1_epi16(-1))))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn empty_lanes(self, next: Self) -> u32 {
        // Packing interleaves the halves of the two vectors, and the permutation sorts them again.
        let bytes = avx2!(_mm256_packs_epi16(self.is_empty().0, next.is_empty().0));
        avx2!(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes))) as u32
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl $name for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($instruction(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);
