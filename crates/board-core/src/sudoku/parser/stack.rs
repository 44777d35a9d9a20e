//! Stacking nine rows into a puzzle.
//!
//! Empty lines and borders may stand between rows, so a puzzle that lacks a row could borrow the
//! first of the next one. The spacing gives that away. Nine evenly spaced rows are a puzzle at
//! once. Others wait: if the next row follows more closely than two of them follow each other, then
//! the wide gap was the end of a puzzle that was cut short.

use super::Entry;
use super::error::{Cause, ParseError};
use super::row::{EmptyFields, Row};
use crate::sudoku::Board;

#[derive(Debug, Default)]
pub struct Stack {
    /// Whether a ninth row completes a puzzle whatever the spacing.
    pub eager: bool,
    cells: [[u8; 9]; 9],
    /// The line of each row, and how many rows there are.
    lines: [u64; 9],
    rows: usize,
    /// How many gap lines follow each row.
    gaps: [u64; 9],
    empty_fields: EmptyFields,
}

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    pub fn push(&mut self, row: Row, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if self.rows == 9 {
            let rows = self.widest_gap() + 1;
            self.rows = 0;
            return Err(Cause::CutShort { start: self.lines[0], rows }.at(self.lines[rows - 1] + 1));
        }
        if self.rows == 0 || self.empty_fields == EmptyFields::None {
            self.empty_fields = row.empty_fields;
        } else if ![EmptyFields::None, self.empty_fields].contains(&row.empty_fields) {
            return Err(Cause::DoubtfulEnd.at(line));
        }
        (self.cells[self.rows], self.lines[self.rows], self.gaps[self.rows]) = (row.cells, line, 0);
        self.rows += 1;
        if self.rows == 9 && (self.eager || self.is_evenly_spaced()) {
            self.emit(found);
        }
        Ok(())
    }

    /// Takes an empty line, a comment or a border.
    pub fn gap(&mut self, found: &mut Vec<Entry>) {
        let Some(last) = self.rows.checked_sub(1) else { return };
        self.gaps[last] += 1;
        if self.rows == 9 && self.gaps[8] >= self.gaps[self.widest_gap()] {
            self.emit(found);
        }
    }

    /// Takes something on `line` that cannot stand inside a puzzle.
    pub fn close(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        match self.rows {
            0 => {}
            9 => self.emit(found),
            rows => return Err(Cause::CutShort { start: self.lines[0], rows }.at(line)),
        }
        Ok(())
    }

    /// Whether the gaps are alike within the bands, and alike between them.
    fn is_evenly_spaced(&self) -> bool {
        (0..8).all(|row| self.gaps[row] == self.gaps[if row % 3 == 2 { 2 } else { 0 }])
    }

    /// The row, of the first eight, that has the widest gap after it.
    fn widest_gap(&self) -> usize {
        (0..8).rev().max_by_key(|&row| self.gaps[row]).unwrap_or(0)
    }

    fn emit(&mut self, found: &mut Vec<Entry>) {
        let mut board = Board::EMPTY;
        board.0.copy_from_slice(self.cells.as_flattened());
        found.push(Entry { board, line: self.lines[0] });
        self.rows = 0;
    }
}
