//! Sixteen sets of digits handled as one value, and the version of it that runs anywhere.

use std::ops::{BitAnd, BitOr, BitXor};

use super::candidates::Digits;

pub(super) const LANES: usize = 16;

/// A set of digits for each lane, as it lies in memory.
pub(super) type Row = [Digits; LANES];

/// A [`Row`] in a register. Every operation acts on each lane by itself.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(row: &Row) -> Self;
    fn store(self) -> Row;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// One less, wrapping round.
    fn decrement(self) -> Self;
    fn min(self, other: Self) -> Self;
    /// All ones where `self` is 0, and 0 elsewhere.
    fn is_empty(self) -> Self;
    /// A bit for each lane that is 0: sixteen for `self`, then sixteen for `next`.
    fn empty_lanes(self, next: Self) -> u32;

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
    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(*row)
    }

    #[inline(always)]
    fn store(self) -> Row {
        self.0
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
