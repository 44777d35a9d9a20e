//! The pencil marks: the candidates of every blank cell.

use crate::sudoku::digits::{ALL, Digits, only};
use crate::sudoku::{Board, Unit};

/// A set of digits, or of positions in a unit, where bit 0 is the first position.
pub(super) type Nine = Digits;

#[derive(Clone, Debug)]
pub(super) struct Notes {
    pub board: Board,
    /// Empty for a cell that is filled.
    pub candidates: [Digits; 81],
}

impl Notes {
    pub fn new(puzzle: &Board) -> Self {
        let mut notes = Self { board: Board::EMPTY, candidates: [ALL; 81] };
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            if digit != 0 {
                notes.place(cell, digit);
            }
        }
        notes
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        self.board.0[cell] = digit;
        self.candidates[cell] = 0;
        for unit in Unit::around(cell) {
            for peer in unit.cells() {
                self.candidates[peer] &= !only(digit);
            }
        }
    }

    /// The candidates of each cell of `unit`.
    #[inline]
    pub fn of(&self, unit: Unit) -> [Digits; 9] {
        unit.cells().map(|cell| self.candidates[cell])
    }

    /// For each digit, the positions in `unit` where it may go.
    pub fn places(&self, unit: Unit) -> [Nine; 9] {
        let mut places = [0; 9];
        for (position, candidates) in self.of(unit).into_iter().enumerate() {
            for (index, places) in places.iter_mut().enumerate() {
                *places |= Nine::from(candidates & 1 << index != 0) << position;
            }
        }
        places
    }
}
