//! Eight sets in a register of any x86-64 processor.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::register::Register;
use crate::sudoku::solver::vector::Part;

#[derive(Clone, Copy)]
pub(in crate::sudoku::solver) struct Sse2(__m128i);

/// Evaluates SSE2 instructions that touch no memory.
macro_rules! sse2 {
    ($instructions:expr) => {
        // SAFETY: every processor of this architecture has SSE2.
        unsafe { $instructions }
    };
}

impl Register for Sse2 {
    #[inline(always)]
    fn load(sets: Part) -> Self {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        Self(unsafe { std::mem::transmute::<Part, __m128i>(sets) })
    }

    #[inline(always)]
    fn store(self) -> Part {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        unsafe { std::mem::transmute::<__m128i, Part>(self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(sse2!(_mm_and_si128(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(sse2!(_mm_or_si128(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(sse2!(_mm_xor_si128(self.0, other.0)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(sse2!(_mm_andnot_si128(other.0, self.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(sse2!(_mm_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(sse2!(_mm_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(sse2!(_mm_max_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(sse2!(_mm_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(sse2!(_mm_cmpeq_epi16(self.0, _mm_setzero_si128())))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            Self(sse2!(_mm_unpacklo_epi16(self.0, other.0))),
            Self(sse2!(_mm_unpackhi_epi16(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn empty_lanes(self, next: Self) -> u16 {
        sse2!(_mm_movemask_epi8(_mm_packs_epi16(self.is_empty().0, next.is_empty().0))) as u16
    }
}
