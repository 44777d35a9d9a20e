//! The search on x86-64 processors that have 512-bit vectors, with 32 lanes.
//!
//! The compiler joins each two bitwise operations into one instruction of three inputs.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::vector::{Job, LaneSet, Part, Third, Vector};
use crate::sudoku::digits::{ALL, Digits};

/// Does `job` with AVX-512, or gives it back if this processor lacks that.
pub(super) fn run<J: Job>(job: J) -> Result<J::Output, J> {
    let supported = super::avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl");
    if !supported {
        return Err(job);
    }
    Ok(Avx512::call(
        #[inline(always)]
        || job.run::<Avx512>(),
    ))
}

/// Private to this file, and named only by [`run`]: code that holds one has passed its check.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Evaluates AVX-512 instructions that touch no memory.
macro_rules! avx512 {
    ($instructions:expr) => {
        // SAFETY: only methods of `Avx512` use this, and they run only once `run` has found AVX-512.
        unsafe { $instructions }
    };
}

impl Avx512 {
    #[inline(always)]
    fn load(sets: &Third) -> Self {
        // SAFETY: both types are 64 bytes in which any bits are valid.
        Self(unsafe { transmute::<Third, __m512i>(*sets) })
    }

    /// The entry of `table` that the low five bits of each lane name, or 0 past its end.
    #[inline(always)]
    fn look_up(self, table: &[u16]) -> Self {
        let mut entries = [0; 32];
        entries[..table.len()].copy_from_slice(table);
        Self(avx512!(_mm512_permutexvar_epi16(self.0, Self::load(&entries).0)))
    }
}

impl Vector for Avx512 {
    const LANES: usize = 32;

    #[inline(always)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `run` has found every feature that the function is compiled for.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat(digits: Digits) -> Self {
        Self::load(&[digits; 32])
    }

    #[inline(always)]
    fn from_parts([a, b, c, d]: [&Part; 4]) -> Self {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        let [a, b, c, d] = unsafe { transmute::<[Part; 4], [__m128i; 4]>([*a, *b, *c, *d]) };
        let first = avx512!(_mm512_castsi256_si512(_mm256_set_m128i(b, a)));
        Self(avx512!(_mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(first, c), d)))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        let part = match index {
            0 => avx512!(_mm512_extracti32x4_epi32::<0>(self.0)),
            1 => avx512!(_mm512_extracti32x4_epi32::<1>(self.0)),
            2 => avx512!(_mm512_extracti32x4_epi32::<2>(self.0)),
            _ => avx512!(_mm512_extracti32x4_epi32::<3>(self.0)),
        };
        // SAFETY: both types are 16 bytes in which any bits are valid.
        unsafe { transmute::<__m128i, Part>(part) }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let first = avx512!(_mm512_unpacklo_epi16(self.0, other.0));
        let last = avx512!(_mm512_unpackhi_epi16(self.0, other.0));
        [Self(first), Self(last)]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx512!(_mm512_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx512!(_mm512_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx512!(_mm512_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Self(avx512!(_mm512_maskz_mov_epi16(!test.empty_lanes(), self.0)))
    }

    #[inline(always)]
    fn empty_lanes(self) -> LaneSet {
        avx512!(_mm512_testn_epi16_mask(self.0, self.0))
    }

    #[inline(always)]
    fn open_cells(sets: &Third) -> u32 {
        !Self::load(sets).but_lowest().empty_lanes()
    }

    #[inline(always)]
    fn sets_of(digits: &[u8; 32]) -> Third {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        let digits = unsafe { transmute::<[u8; 32], __m256i>(*digits) };
        let digits = Self(avx512!(_mm512_cvtepu8_epi16(digits)));
        digits.look_up(&[ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256]).lanes()
    }

    #[inline(always)]
    fn digits_of(sets: &Third) -> [u8; 32] {
        // The low five bits of a set give its digit or 0, and so do the other four.
        let sets = Self::load(sets);
        let low = sets.look_up(&[0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 5]);
        let high = Self(avx512!(_mm512_srli_epi16::<5>(sets.0)));
        let digits = low | high.look_up(&[0, 6, 7, 0, 8, 0, 0, 0, 9]);
        let bytes = avx512!(_mm512_cvtepi16_epi8(digits.0));
        // SAFETY: both types are 32 bytes in which any bits are valid.
        unsafe { transmute::<__m256i, [u8; 32]>(bytes) }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl $name for Avx512 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx512!($instruction(self.0, other.0)))
            }
        }
    };
}

operator!(Add, add, _mm512_add_epi16);
operator!(BitAnd, bitand, _mm512_and_si512);
operator!(BitOr, bitor, _mm512_or_si512);
operator!(BitXor, bitxor, _mm512_xor_si512);
