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
pub(super) type Portable = Registers<sse2::Sse2>;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) type Portable = Registers<neon::Neon>;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
pub(super) type Portable = Registers<arrays::Array>;

/// Eight lanes in each of two registers.
#[derive(Clone, Copy)]
pub(super) struct Registers<R>([R; 2]);

impl<R: Register> Registers<R> {
    /// The `operation` on each register and its like in `other`.
    #[inline(always)]
    fn with(self, other: Self, operation: impl Fn(R, R) -> R) -> Self {
        Self(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(self.0.map(R::is_empty))
    }
}

impl<R: Register> Vector for Registers<R> {
    const LANES: usize = 16;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(digits: Digits) -> Self {
        Self([R::load([digits; 8]); 2])
    }

    #[inline(always)]
    fn from_parts(parts: [&Part; 4]) -> Self {
        Self(std::array::from_fn(|index| R::load(*parts[index])))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        self.0[index].store()
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [self.with(other, |a, b| a.interleave(b)[0]), self.with(other, |a, b| a.interleave(b)[1])]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.with(other, R::without)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.with(other, R::min)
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
        LaneSet::from(self.0[0].empty_lanes(self.0[1]))
    }

    #[inline(always)]
    fn open_cells(sets: &Third) -> u32 {
        let (parts, _) = sets.as_chunks();
        let low = Registers([R::load(parts[0]), R::load(parts[1])]);
        let high = Registers([R::load(parts[2]), R::load(parts[3])]);
        !(low.but_lowest().empty_lanes() | high.but_lowest().empty_lanes() << 16)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $in_register:ident) => {
        impl<R: Register> $name for Registers<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, R::$in_register)
            }
        }
    };
}

operator!(Add, add, add);
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);
