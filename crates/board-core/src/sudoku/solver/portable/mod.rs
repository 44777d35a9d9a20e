//! The vector that runs anywhere: two registers of eight sets each.
//!
//! Every x86-64 processor has 128-bit registers (SSE2), and so has every AArch64 one (NEON). Their
//! instructions are named, since the compiler finds them only now and then by itself. Any other
//! processor gets plain arrays.

#[cfg(any(
    test,
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))
))]
pub(super) mod arrays;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod register;
#[cfg(target_arch = "x86_64")]
mod sse2;

use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::vector::{LaneSet, Part, Third, Vector};
use crate::sudoku::digits::Digits;
use register::Register;

#[cfg(target_arch = "x86_64")]
pub(super) type Portable = Pair<sse2::Sse2>;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) type Portable = Pair<neon::Neon>;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
pub(super) type Portable = Pair<arrays::Array>;

/// The first eight lanes, and the last eight.
#[derive(Clone, Copy)]
pub(super) struct Pair<R>(R, R);

impl<R: Register> Pair<R> {
    #[inline(always)]
    fn load(sets: &Third) -> [Self; 2] {
        let (parts, _) = sets.as_chunks();
        [Self(R::load(parts[0]), R::load(parts[1])), Self(R::load(parts[2]), R::load(parts[3]))]
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(self.0.is_empty(), self.1.is_empty())
    }
}

impl<R: Register> Vector for Pair<R> {
    const LANES: usize = 16;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(digits: Digits) -> Self {
        Self::from_parts([&[digits; 8]; 4])
    }

    #[inline(always)]
    fn from_parts([low, high, ..]: [&Part; 4]) -> Self {
        Self(R::load(*low), R::load(*high))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        [self.0, self.1][index].store()
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (low, high) = (self.0.interleave(other.0), self.1.interleave(other.1));
        [Self(low[0], high[0]), Self(low[1], high[1])]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0), self.1.without(other.1))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        self & test.is_empty()
    }

    #[inline(always)]
    fn with_if_any(self, more: Self, test: Self) -> Self {
        self | more.without(test.is_empty())
    }

    #[inline(always)]
    fn empty_lanes(self) -> LaneSet {
        self.0.empty_lanes(self.1).into()
    }

    #[inline(always)]
    fn open_cells(sets: &Third) -> u32 {
        let [low, high] = Self::load(sets);
        !(low.but_lowest().empty_lanes() | high.but_lowest().empty_lanes() << 16)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $in_register:ident) => {
        impl<R: Register> $name for Pair<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$in_register(other.0), self.1.$in_register(other.1))
            }
        }
    };
}

operator!(Add, add, add);
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);
