//! What the portable vector needs of a processor.

use crate::sudoku::solver::vector::Part;

/// Eight sets of digits. The operations are those of a [`Vector`](super::Vector), on eight lanes.
pub(in crate::sudoku::solver) trait Register: Copy {
    fn load(sets: Part) -> Self;
    fn store(self) -> Part;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// All ones where `self` is 0, and 0 elsewhere.
    fn is_empty(self) -> Self;
    fn interleave(self, other: Self) -> [Self; 2];
    fn empty_lanes(self, next: Self) -> u16;
}
