//! Sixteen sets of digits handled as one value.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use crate::sudoku::digits::Digits;

pub(in crate::sudoku) const LANES: usize = 16;

/// A set of digits for each lane, as it lies in memory.
pub(super) type Row = [Digits; LANES];

/// Half of a [`Row`].
pub(super) type Half = [Digits; LANES / 2];

/// A [`Row`] in a register. Its arithmetic acts on each lane by itself, and wraps round.
pub(super) trait Vector:
    Copy + Add<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether [`Self::lanes_by_digit`] and `count_ones` take few instructions.
    const COUNTS_BITS_QUICKLY: bool;

    /// Calls `work` as a function of its own, in which this vector's instructions are allowed. All
    /// that it does with vectors must be marked `inline(always)`, so as to be compiled there.
    fn call<R>(work: impl FnOnce() -> R) -> R;

    fn load(row: &Row) -> Self;
    fn from_halves(low: &Half, high: &Half) -> Self;
    fn halves(self) -> [Half; 2];
    /// Within each half, the lanes of `self` and `other` in turns: the first four of each in one
    /// vector, and the last four in another.
    fn interleave(self, other: Self) -> [Self; 2];
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The smaller of two sets of digits, as numbers.
    fn min(self, other: Self) -> Self;
    /// All ones where `self` is 0, and 0 elsewhere.
    fn is_empty(self) -> Self;
    /// A bit for each lane that is 0: sixteen for `self`, then sixteen for `next`.
    fn empty_lanes(self, next: Self) -> u32;

    /// For each digit, a bit for each lane that has it, laid out as in [`Self::empty_lanes`].
    #[inline(always)]
    fn lanes_by_digit(self, next: Self) -> [u32; 9] {
        let mut lanes = [0; 9];
        for (index, lanes) in lanes.iter_mut().enumerate() {
            let digit = Self::splat(1 << index);
            *lanes = !(self & digit).empty_lanes(next & digit);
        }
        lanes
    }

    /// `self` where `other` is not empty, and 0 elsewhere. `other` is a set of digits.
    #[inline(always)]
    fn if_any(self, other: Self) -> Self {
        self.without(other.is_empty())
    }

    /// `digits` in every lane.
    #[inline(always)]
    fn splat(digits: Digits) -> Self {
        Self::load(&[digits; LANES])
    }

    /// Each set without its lowest digit. It is empty where there was at most one.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        // Adding all ones subtracts 1.
        self & (self + Self::splat(Digits::MAX))
    }
}

/// Work that can be done with any kind of vector.
pub(super) trait Job: Sized {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
