//! Eight sets in a register of any AArch64 processor.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::register::Register;
use crate::sudoku::solver::vector::Part;

#[derive(Clone, Copy)]
pub(in crate::sudoku::solver) struct Neon(uint16x8_t);

/// Evaluates NEON instructions that touch no memory.
macro_rules! neon {
    ($instructions:expr) => {
        // SAFETY: every processor of this architecture has NEON.
        unsafe { $instructions }
    };
}

impl Register for Neon {
    #[inline(always)]
    fn load(sets: Part) -> Self {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        Self(unsafe { std::mem::transmute::<Part, uint16x8_t>(sets) })
    }

    #[inline(always)]
    fn store(self) -> Part {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        unsafe { std::mem::transmute::<uint16x8_t, Part>(self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(neon!(vandq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(neon!(vorrq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(neon!(veorq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(neon!(vbicq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(neon!(vaddq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(neon!(vminq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(neon!(vmaxq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(neon!(vqsubq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(neon!(vceqzq_u16(self.0)))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(neon!(vzip1q_u16(self.0, other.0))), Self(neon!(vzip2q_u16(self.0, other.0)))]
    }

    #[inline(always)]
    fn empty_lanes(self, next: Self) -> u16 {
        let low = self.is_empty().and(Self::load([1, 2, 4, 8, 16, 32, 64, 128]));
        let high =
            next.is_empty().and(Self::load([256, 512, 1024, 2048, 4096, 8192, 16384, 32768]));
        neon!(vaddvq_u16(low.or(high).0))
    }
}
