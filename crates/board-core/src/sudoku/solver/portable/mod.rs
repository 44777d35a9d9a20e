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

/// Eight lanes in each of two registers. With four, it lets any machine test the search at the width
/// of AVX-512.
#[derive(Clone, Copy)]
pub(super) struct Registers<R, const N: usize = 2>([R; N]);

impl<R: Register, const N: usize> Registers<R, N> {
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

impl<R: Register, const N: usize> Vector for Registers<R, N> {
    const LANES: usize = 8 * N;

    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(digits: Digits) -> Self {
        Self([R::load([digits; 8]); N])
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
    fn max(self, other: Self) -> Self {
        self.with(other, R::max)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.with(other, R::saturating_sub)
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        self.without(test.is_empty())
    }

    #[inline(always)]
    fn empty_lanes(self) -> LaneSet {
        let mut lanes = 0;
        for &[low, high] in self.0.as_chunks().0.iter().rev() {
            lanes = lanes << 16 | LaneSet::from(low.empty_lanes(high));
        }
        lanes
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
        impl<R: Register, const N: usize> $name for Registers<R, N> {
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
