//! The digits that each cell of one puzzle may still take.

use super::vector::Vector;
use crate::sudoku::Board;
use crate::sudoku::cells::Cells;
use crate::sudoku::digits::{ALL, Digits, but_lowest, only};

/// The candidates of each cell, in reading order, then empty sets up to a whole number of vectors.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(in crate::sudoku) struct Candidates(pub [Digits; 96]);

impl Candidates {
    pub(super) const NONE: Self = Self([0; 96]);

    /// A clue is its cell's only candidate, and a blank has all nine.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut grid = Self::NONE;
        grid.set(board);
        grid
    }

    /// [`Self::of`] in place. Copying what was just written in other widths would stall.
    #[inline(always)]
    pub(super) fn set(&mut self, board: &Board) {
        for (cell, &digit) in self.0.iter_mut().zip(board.cells()) {
            *cell = if digit == 0 { ALL } else { only(digit) };
        }
    }

    /// The same, with `digit` ruled out of `cell`.
    #[inline(always)]
    pub fn without(mut self, cell: usize, digit: u8) -> Self {
        self.0[cell] &= !only(digit);
        self
    }

    /// Whether no cell has several candidates. With no early exit, it compiles to a few vectors.
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.0.iter().fold(0, |extra, &digits| extra | but_lowest(digits)) == 0
    }

    /// The cells that have several candidates.
    #[inline(always)]
    pub(super) fn open_cells<V: Vector>(&self) -> Cells {
        let mut open = 0;
        for third in self.0.as_chunks().0.iter().rev() {
            open = open << 32 | Cells::from(V::open_cells(third));
        }
        open
    }

    /// `==` with no early exit.
    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }

    /// Puts the board in `solution`, once every cell has one candidate.
    #[inline(always)]
    pub(super) fn write_solution(&self, solution: &mut Option<Board>) {
        let board = solution.insert(Board::EMPTY);
        for (digit, &bit) in board.0.iter_mut().zip(&self.0) {
            // The exponent of a float is the position of its highest bit, and it vectorises.
            *digit = (f32::from(bit).to_bits() >> 23).wrapping_sub(126) as u8;
        }
    }
}
