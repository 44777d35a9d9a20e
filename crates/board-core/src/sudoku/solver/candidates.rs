//! The digits that each cell of one puzzle may still take.

use crate::sudoku::Board;

/// A set of digits: bit 0 for 1, up to bit 8 for 9.
pub(super) type Digits = u16;

pub(super) const ALL: Digits = 0b1_1111_1111;

/// The candidates of each cell, in reading order, then empty sets up to a whole number of vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::sudoku) struct Candidates(pub(super) [Digits; 96]);

impl Candidates {
    pub(super) const NONE: Self = Self([0; 96]);

    /// A clue is its cell's only candidate, and a blank has all nine.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut cells = Self::NONE.0;
        for (cell, &digit) in cells.iter_mut().zip(board.cells()) {
            *cell = if digit == 0 { ALL } else { ((1_u32 << (digit & 15)) >> 1) as Digits };
        }
        Self(cells)
    }

    /// The same, with `digit` ruled out of `cell`.
    #[inline(always)]
    pub fn without(mut self, cell: usize, digit: u8) -> Self {
        self.0[cell] &= !(1 << (digit - 1));
        self
    }

    /// The board, once every cell has one candidate.
    #[inline(always)]
    pub(super) fn solution(&self) -> Board {
        let mut board = Board::EMPTY;
        for (digit, &bit) in board.0.iter_mut().zip(&self.0) {
            // The exponent of a float is the position of its highest bit, and it vectorises.
            *digit = (f32::from(bit).to_bits() >> 23).wrapping_sub(126) as u8;
        }
        board
    }
}

/// `digits` without the lowest. It is empty when there is at most one.
#[inline(always)]
pub(super) fn but_lowest(digits: Digits) -> Digits {
    digits & digits.wrapping_sub(1)
}
