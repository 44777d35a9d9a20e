//! The search on x86-64 processors that have 256-bit vectors, with 16 lanes.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::vector::{Job, LaneSet, Part, Third, Vector};
use crate::sudoku::digits::Digits;

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// Does `job` with AVX2, or gives it back if this processor lacks that.
pub(super) fn run<J: Job>(job: J) -> Result<J::Output, J> {
    if !is_supported() {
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
        // SAFETY: only methods of `Avx2` reach this, and they run only once `run` has found AVX2.
        unsafe { $instructions }
    };
}

impl Avx2 {
    #[inline(always)]
    fn load(sets: &Third) -> [Self; 2] {
        // SAFETY: both types are 64 bytes in which any bits are valid.
        let [low, high] = unsafe { transmute::<Third, [__m256i; 2]>(*sets) };
        [Self(low), Self(high)]
    }

    /// All ones where `self` is 0, and 0 elsewhere.
    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    /// A bit for each lane that is 0: sixteen for `self`, then sixteen for `next`.
    #[inline(always)]
    fn empty_lanes_with(self, next: Self) -> u32 {
        // Packing interleaves the parts of the two vectors, and the permutation sorts them again.
        let bytes = avx2!(_mm256_packs_epi16(self.is_empty().0, next.is_empty().0));
        avx2!(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes))) as u32
    }
}

/// The entry of `table` at each byte of `indices`, which are below 16.
#[inline(always)]
fn look_up(table: [u8; 16], indices: __m256i) -> __m256i {
    // SAFETY: both types are 32 bytes in which any bits are valid.
    let in_each_part = unsafe { transmute::<[[u8; 16]; 2], __m256i>([table; 2]) };
    avx2!(_mm256_shuffle_epi8(in_each_part, indices))
}

impl Vector for Avx2 {
    const LANES: usize = 16;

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
    fn splat(digits: Digits) -> Self {
        Self(avx2!(_mm256_set1_epi16(digits as i16)))
    }

    #[inline(always)]
    fn from_parts([low, high, ..]: [&Part; 4]) -> Self {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        let [low, high] = unsafe { transmute::<[Part; 2], [__m128i; 2]>([*low, *high]) };
        Self(avx2!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        let part = match index {
            0 => avx2!(_mm256_castsi256_si128(self.0)),
            _ => avx2!(_mm256_extracti128_si256::<1>(self.0)),
        };
        // SAFETY: both types are 16 bytes in which any bits are valid.
        unsafe { transmute::<__m128i, Part>(part) }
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
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, test.0)))
    }

    /// The test of [`Vector::singles`], as a comparison.
    #[inline(always)]
    fn if_single(self, test: Self) -> Self {
        let left = test.minus_one();
        self & Self(avx2!(_mm256_cmpgt_epi16((test ^ left).0, left.0)))
    }

    #[inline(always)]
    fn empty_lanes(self) -> LaneSet {
        self.empty_lanes_with(self) & Self::ALL_LANES
    }

    #[inline(always)]
    fn open_cells(sets: &Third) -> u32 {
        let [low, high] = Self::load(sets);
        !low.but_lowest().empty_lanes_with(high.but_lowest())
    }

    #[inline(always)]
    fn sets_of(digits: &[u8; 32]) -> Third {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        let digits = unsafe { transmute::<[u8; 32], __m256i>(*digits) };
        // Unpacking works within each part, so the middle quarters change places first.
        let digits = avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(digits));
        // Then one table has the low byte of each digit's set, and another the high one.
        let low = look_up([255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], digits);
        let high = look_up([1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0], digits);
        let sets = avx2!([_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)]);
        // SAFETY: both types are 64 bytes in which any bits are valid.
        unsafe { transmute::<[__m256i; 2], Third>(sets) }
    }

    #[inline(always)]
    fn digits_of(sets: &Third) -> [u8; 32] {
        // Packing turns the set of 9 into 255. Then each half of a byte gives its digit, or 0.
        let [first, second] = Self::load(sets);
        let packed = avx2!(_mm256_packus_epi16(first.0, second.0));
        let bytes = Self(avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed)));
        let low = bytes & Self::splat(0x0F0F);
        let high = Self(avx2!(_mm256_srli_epi16::<4>(bytes.0))) & Self::splat(0x0F0F);
        let low = look_up([0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0], low.0);
        let high = look_up([0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 9], high.0);
        // SAFETY: both types are 32 bytes in which any bits are valid.
        unsafe { transmute::<__m256i, [u8; 32]>((Self(low) | Self(high)).0) }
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
