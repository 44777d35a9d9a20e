//! Many sets of digits handled as one value, with each in a *lane*.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use crate::sudoku::digits::Digits;

/// The lanes of the widest vector.
pub(in crate::sudoku) const MOST_LANES: usize = 32;

/// A bit for each lane.
pub(super) type LaneSet = u32;

/// Eight lanes. A vector is up to four of these, and cannot cheaply move a set from one to another.
pub(super) type Part = [Digits; 8];

/// A third of one grid's candidates, cell after cell.
pub(super) type Third = [Digits; 32];

/// A set of digits for each lane, in a register. Its arithmetic acts on each lane by itself, and
/// wraps round.
pub(super) trait Vector:
    Copy + Add<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize;
    const ALL_LANES: LaneSet = LaneSet::MAX >> (MOST_LANES - Self::LANES);

    /// Calls `work` as a function of its own, in which this vector's instructions are allowed. All
    /// that it does with vectors must be marked `inline(always)`, so as to be compiled there.
    fn call<R>(work: impl FnOnce() -> R) -> R;

    /// `digits` in every lane.
    fn splat(digits: Digits) -> Self;
    /// The vector of as many of `parts` as it has room for.
    fn from_parts(parts: [&Part; 4]) -> Self;
    fn part(self, index: usize) -> Part;
    /// Within each part, the lanes of `self` and `other` in turns: the first four of each in one
    /// vector, and the last four in another.
    fn interleave(self, other: Self) -> [Self; 2];
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The smaller of two numbers below 2¹⁵.
    fn min(self, other: Self) -> Self;
    /// `self` where `test` is empty, and 0 elsewhere.
    fn if_empty(self, test: Self) -> Self;
    /// `self`, with the digits of `more` where `test`, a number below 2¹⁵, is not 0.
    fn with_if_any(self, more: Self, test: Self) -> Self;
    /// The lanes that are 0.
    fn empty_lanes(self) -> LaneSet;

    /// A bit for each of `sets` that has several digits.
    fn open_cells(sets: &Third) -> u32;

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
