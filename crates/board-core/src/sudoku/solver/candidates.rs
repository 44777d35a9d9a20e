//! The digits that each cell of one puzzle may still take.

use super::vector::Vector;
use crate::sudoku::Board;
use crate::sudoku::cells::Cells;
use crate::sudoku::digits::{Digits, but_lowest, of_clue, only};

/// Where each third of the 81 cells begins. The last two overlap.
const THIRDS: [usize; 3] = [0, 32, 81 - 32];

/// The candidates of each cell, in reading order, then empty sets up to a whole number of vectors.
///
/// It is aligned no more than the allocator's own blocks are, since glibc does not reuse others well.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(in crate::sudoku) struct Candidates(pub [Digits; 96]);

impl Candidates {
    pub(super) const NONE: Self = Self([0; 96]);

    /// A clue is its cell's only candidate, and a blank has all nine.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut grid = Self::NONE;
        for (cell, &digit) in grid.0.iter_mut().zip(board.cells()) {
            *cell = of_clue(digit);
        }
        grid
    }

    /// [`Self::of`], in place and with vectors.
    #[inline(always)]
    pub(super) fn set<V: Vector>(&mut self, board: &Board) {
        for start in THIRDS {
            let digits = board.0[start..].first_chunk().expect("a third fits");
            self.0[start..][..32].copy_from_slice(&V::sets_of(digits));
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
    pub(super) fn write_solution<V: Vector>(&self, solution: &mut Option<Board>) {
        let board = solution.insert(Board::EMPTY);
        for start in THIRDS {
            let sets = self.0[start..].first_chunk().expect("a third fits");
            board.0[start..][..32].copy_from_slice(&V::digits_of(sets));
        }
    }
}
