//! The search on x86-64 processors that have 256-bit vectors.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::vector::{Half, Job, Row, Vector};

/// Does `job` with AVX2, or gives it back if this processor lacks that.
pub(super) fn run<J: Job>(job: J) -> Result<J::Output, J> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    if !supported {
        return Err(job);
    }
    Ok(Avx2::call(
        #[inline(always)]
        || job.run::<Avx2>(),
    ))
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
    const COUNTS_BITS_QUICKLY: bool = true;

    #[inline(always)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `run` has found every feature that the function is compiled for.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        Self(unsafe { std::mem::transmute::<Row, __m256i>(*row) })
    }

    #[inline(always)]
    fn from_halves(low: &Half, high: &Half) -> Self {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        let [low, high] = unsafe { std::mem::transmute::<[Half; 2], [__m128i; 2]>([*low, *high]) };
        Self(avx2!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn halves(self) -> [Half; 2] {
        let low = avx2!(_mm256_castsi256_si128(self.0));
        let high = avx2!(_mm256_extracti128_si256::<1>(self.0));
        // SAFETY: both types are 16 bytes in which any bits are valid.
        unsafe { std::mem::transmute::<[__m128i; 2], [Half; 2]>([low, high]) }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let first = avx2!(_mm256_unpacklo_epi16(self.0, other.0));
        let last = avx2!(_mm256_unpackhi_epi16(self.0, other.0));
        [Self(first), Self(last)]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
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

    #[inline(always)]
    fn lanes_by_digit(self, next: Self) -> [u32; 9] {
        let (mut lanes, low) = ([0; 9], Self::splat(0xFF));
        lanes[8] = !self.without(low).empty_lanes(next.without(low));
        // The other digits fit in a byte. Doubling brings each in turn to its top bit.
        let mixed = avx2!(_mm256_packus_epi16((self & low).0, (next & low).0));
        let mut bytes = avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(mixed));
        for lanes in lanes[..8].iter_mut().rev() {
            *lanes = avx2!(_mm256_movemask_epi8(bytes)) as u32;
            bytes = avx2!(_mm256_add_epi8(bytes, bytes));
        }
        lanes
    }

    #[inline(always)]
    fn if_any(self, other: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, other.0)))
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

operator!(Add, add, _mm256_add_epi16);
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);
