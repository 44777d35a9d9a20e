//! The pencil marks: the candidates of every blank cell.

use crate::bitset::members;
use crate::sudoku::{Board, Unit};

/// A set of digits, or of positions in a unit. Bit 0 is the digit 1, or the first position.
pub type Nine = u16;

pub const ALL: Nine = 0x1FF;

/// The digits of `set`, from 1.
pub fn digits(set: Nine) -> impl Iterator<Item = u8> {
    members(set).map(|index| index as u8 + 1)
}

/// Whether two different cells share a unit.
pub fn sees(a: usize, b: usize) -> bool {
    a != b && Unit::around(a).iter().zip(Unit::around(b)).any(|(&ours, theirs)| ours == theirs)
}

#[derive(Clone, Debug)]
pub struct Notes {
    pub board: Board,
    /// Empty for a cell that is filled.
    pub candidates: [Nine; 81],
}

impl Notes {
    pub fn new(puzzle: &Board) -> Self {
        let mut notes = Self { board: Board::EMPTY, candidates: [ALL; 81] };
        for (cell, &digit) in puzzle.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            notes.place(cell, digit);
        }
        notes
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        self.board.0[cell] = digit;
        self.candidates[cell] = 0;
        for unit in Unit::around(cell) {
            for peer in unit.cells() {
                self.candidates[peer] &= !(1 << (digit - 1));
            }
        }
    }

    /// The candidates of each cell of `unit`.
    pub fn of(&self, unit: Unit) -> [Nine; 9] {
        unit.cells().map(|cell| self.candidates[cell])
    }

    /// For each digit, the positions in `unit` where it may go.
    pub fn places(&self, unit: Unit) -> [Nine; 9] {
        let mut places = [0; 9];
        for (position, candidates) in self.of(unit).into_iter().enumerate() {
            members(candidates).for_each(|digit| places[digit] |= 1 << position);
        }
        places
    }
}
