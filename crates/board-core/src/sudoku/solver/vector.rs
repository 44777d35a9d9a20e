//! Many sets of digits handled as one value, with each in a *lane*.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use crate::sudoku::digits::{Digits, of_clue};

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
pub(in crate::sudoku) trait Vector:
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
    /// The larger of two numbers below 2¹⁵.
    fn max(self, other: Self) -> Self;
    /// `self` minus `other`, or 0 if that is less.
    fn saturating_sub(self, other: Self) -> Self;
    /// `self` where `test`, a number below 2¹⁵, is not 0, and 0 elsewhere.
    fn if_any(self, test: Self) -> Self;
    /// The lanes that are 0.
    fn empty_lanes(self) -> LaneSet;

    /// A bit for each of `sets` that has several digits.
    fn open_cells(sets: &Third) -> u32;

    /// The candidates of cells with these `digits`: a clue alone, or all nine for a blank.
    #[inline(always)]
    fn sets_of(digits: &[u8; 32]) -> Third {
        let mut sets = [0; 32];
        for (set, &digit) in sets.iter_mut().zip(digits) {
            *set = of_clue(digit);
        }
        sets
    }

    /// The digit of each of `sets`, which have one each.
    #[inline(always)]
    fn digits_of(sets: &Third) -> [u8; 32] {
        let mut digits = [0; 32];
        for (digit, &set) in digits.iter_mut().zip(sets) {
            // The exponent of a float is the position of its highest bit, and it vectorises.
            *digit = (f32::from(set).to_bits() >> 23).wrapping_sub(126) as u8;
        }
        digits
    }

    /// `self` where `test`, a number below 2¹⁵, is 0, and 0 elsewhere.
    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        self.without(self.if_any(test))
    }

    /// The vector of as many of `sets` as it has room for.
    #[inline(always)]
    fn from_lanes(sets: &[Digits; MOST_LANES]) -> Self {
        let parts = sets.as_chunks().0;
        Self::from_parts([&parts[0], &parts[1], &parts[2], &parts[3]])
    }

    /// The set in each lane, then empty ones.
    #[inline(always)]
    fn lanes(self) -> [Digits; MOST_LANES] {
        let mut sets = [0; MOST_LANES];
        for index in 0..Self::LANES / 8 {
            sets.as_chunks_mut().0[index] = self.part(index);
        }
        sets
    }

    /// Each set without its lowest digit. It is empty where there was at most one.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        self & self.minus_one()
    }

    /// Each set that has exactly one digit, and 0 in place of the others.
    ///
    /// Subtracting 1 flips the lowest digit and the bits below it. If that digit was alone, what is
    /// left is those lower bits, and the flipped ones exceed them by the digit. Otherwise a higher
    /// digit is left, which outweighs them all.
    #[inline(always)]
    fn singles(self) -> Self {
        let left = self.minus_one();
        (self ^ left).saturating_sub(left)
    }

    /// `self` where `test` has exactly one digit, and 0 elsewhere.
    #[inline(always)]
    fn if_single(self, test: Self) -> Self {
        self.if_any(test.singles())
    }

    #[inline(always)]
    fn minus_one(self) -> Self {
        // Adding all ones subtracts 1.
        self + Self::splat(Digits::MAX)
    }
}

/// Work that can be done with any kind of vector.
pub(super) trait Job: Sized {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
