//! Eight sets in an array, for any processor at all. It also shows what each operation means.

use super::register::Register;
use crate::sudoku::digits::Digits;
use crate::sudoku::solver::vector::Part;

#[derive(Clone, Copy)]
pub(in crate::sudoku::solver) struct Array(Part);

impl Array {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(Digits, Digits) -> Digits) -> Self {
        Self(std::array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

impl Register for Array {
    #[inline(always)]
    fn load(sets: Part) -> Self {
        Self(sets)
    }

    #[inline(always)]
    fn store(self) -> Part {
        self.0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Digits::wrapping_add)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Digits::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, Digits::max)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.zip(other, Digits::saturating_sub)
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(self.0.map(|set| if set == 0 { Digits::MAX } else { 0 }))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let ([a, b, c, d, e, f, g, h], [s, t, u, v, w, x, y, z]) = (self.0, other.0);
        [Self([a, s, b, t, c, u, d, v]), Self([e, w, f, x, g, y, h, z])]
    }

    #[inline(always)]
    fn empty_lanes(self, next: Self) -> u16 {
        let mut lanes = 0;
        for (lane, set) in self.0.into_iter().chain(next.0).enumerate() {
            lanes |= u16::from(set == 0) << lane;
        }
        lanes
    }
}
