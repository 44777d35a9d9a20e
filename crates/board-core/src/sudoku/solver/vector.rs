//! Sixteen sets of digits handled as one value, and the version of it that runs anywhere.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::sudoku::digits::Digits;

pub(in crate::sudoku) const LANES: usize = 16;

/// A set of digits for each lane, as it lies in memory.
pub(super) type Row = [Digits; LANES];

/// Half of a [`Row`].
pub(super) type Half = [Digits; LANES / 2];

/// A [`Row`] in a register. Its arithmetic acts on each lane by itself.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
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
    /// One less, wrapping round.
    fn decrement(self) -> Self;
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
        self & self.decrement()
    }
}

/// Work that can be done with any kind of vector.
pub(super) trait Job: Sized {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Plain arrays, which the compiler maps to whatever vectors every processor of the target has.
#[derive(Clone, Copy)]
pub(super) struct Portable(Row);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(Digits, Digits) -> Digits) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Vector for Portable {
    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(*row)
    }

    #[inline(always)]
    fn from_halves(low: &Half, high: &Half) -> Self {
        let mut row = [0; LANES];
        row[..8].copy_from_slice(low);
        row[8..].copy_from_slice(high);
        Self(row)
    }

    #[inline(always)]
    fn halves(self) -> [Half; 2] {
        let (halves, _) = self.0.as_chunks();
        [halves[0], halves[1]]
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut mixed = [self; 2];
        for (part, vector) in mixed.iter_mut().enumerate() {
            for lane in 0..LANES {
                let source = if lane % 2 == 0 { self } else { other };
                vector.0[lane] = source.0[lane / 8 * 8 + part * 4 + lane % 8 / 2];
            }
        }
        mixed
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn decrement(self) -> Self {
        self.zip(self, |a, _| a.wrapping_sub(1))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Digits::min)
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        self.zip(self, |a, _| if a == 0 { Digits::MAX } else { 0 })
    }

    #[inline(always)]
    fn empty_lanes(self, next: Self) -> u32 {
        let bits = |vector: Self| {
            let flags = vector.is_empty() & Self(std::array::from_fn(|lane| 1 << lane));
            u32::from(flags.0.into_iter().fold(0, BitOr::bitor))
        };
        bits(self) | bits(next) << LANES
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, Digits::$method)
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);
