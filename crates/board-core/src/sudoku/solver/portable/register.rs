//! What the portable vector needs of a processor.

use crate::sudoku::solver::vector::Half;

/// Eight sets of digits. The operations are those of a [`Vector`](super::Vector), on half its lanes.
pub(in crate::sudoku::solver) trait Register: Copy {
    fn load(sets: Half) -> Self;
    fn store(self) -> Half;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn is_empty(self) -> Self;
    fn interleave(self, other: Self) -> [Self; 2];
    fn empty_lanes(self, next: Self) -> u16;
}
