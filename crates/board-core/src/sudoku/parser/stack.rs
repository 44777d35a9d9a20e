//! Stacking nine rows into a puzzle, if they belong together.

use super::entry::Entry;
use super::error::{DOUBTFUL_BLANK, ParseError, cell_count, fail, row_count};
use super::row::{Blanks, Row};
use crate::sudoku::Board;

const BROKEN_LABELS: &str =
    "el rótulo de esta fila no sigue al de la anterior; falta o sobra una fila, o una casilla";

/// The board of the first nine `rows`, with blanks for any that are missing.
pub fn board(rows: &[Row]) -> Board {
    let mut board = Board::EMPTY;
    for (cells, row) in board.0.as_chunks_mut().0.iter_mut().zip(rows) {
        *cells = row.cells;
    }
    board
}

/// The puzzle of `rows`, which are nine or fewer. The next puzzle starts on the line `next`.
pub fn puzzle(rows: &[Row], next: u64) -> Result<Entry, ParseError> {
    check_labels(rows)?;
    check_blanks(rows)?;
    check_spacing(rows, next)?;
    let has_empty_edge = rows[0].is_empty() || rows[rows.len() - 1].is_empty();
    Ok(Entry { board: board(rows), line: rows[0].line, has_empty_edge })
}

fn check_labels(rows: &[Row]) -> Result<(), ParseError> {
    let mut labelled = rows.iter().filter(|row| row.label.is_some());
    if let (Some(only), None) = (labelled.next(), labelled.next()) {
        // A label on one row alone is a tenth cell.
        return fail(only.line, cell_count(10));
    }
    for pair in rows.windows(2) {
        if pair[1].label != pair[0].label.map(|label| label.wrapping_add(1)) {
            return fail(pair[1].line, BROKEN_LABELS);
        }
    }
    Ok(())
}

fn check_blanks(rows: &[Row]) -> Result<(), ParseError> {
    for row in rows.iter().filter(|row| row.blanks != Blanks::Symbols) {
        let disagrees = |other: &&Row| match row.blanks {
            // After `1,2,3,4,5,6,7,8,9,` the line `1,2,3,4,5,6,7,8,` is a short row.
            Blanks::EmptyFields => other.is_padded && !row.is_padded,
            _ => other.blanks != row.blanks && other.cells.contains(&0),
        };
        if let Some(other) = rows.iter().find(disagrees) {
            return fail(row.line.max(other.line), DOUBTFUL_BLANK);
        }
    }
    Ok(())
}

/// A puzzle that lacks a row could borrow the first of the next, but for the gap between them.
pub fn check_spacing(rows: &[Row], next: u64) -> Result<(), ParseError> {
    let mut gaps = [0; 8];
    for (gap, pair) in gaps.iter_mut().zip(rows.windows(2)) {
        *gap = pair[0].gap_to(pair[1].line);
    }
    let is_even = (0..8).all(|row| gaps[row] == gaps[if row % 3 == 2 { 2 } else { 0 }]);
    let widest = (0..8).rev().max_by_key(|&row| gaps[row]).unwrap_or(0);
    if is_even || gaps[widest] <= rows[rows.len() - 1].gap_to(next) {
        return Ok(());
    }
    fail(rows[widest].line + 1, row_count(rows[0].line, widest + 1))
}
