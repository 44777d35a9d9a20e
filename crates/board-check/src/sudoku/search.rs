//! Finding a solution among all that a program printed.
//!
//! The rule: a solution is nine rows in order, each of nine consecutive digits. A row either
//! follows the one before at once, or stands within a later line. Whatever else is printed, beside
//! the rows or between them, is passed over, since nobody prints a solution by chance.
//!
//! A label or a note can look like a row, so the rows are chosen by backtracking.

use board_core::sudoku::Board;

use super::digits::{Digit, is_written_as_row};

/// The most lines that look like rows between two rows. With more, it would be enough to list every
/// way of filling each row.
const MOST_LINES_SKIPPED: usize = 2;

/// The most rows that are tried, so that no output takes long to judge.
const MOST_TRIES: usize = 3_000_000;

/// The last solution of `puzzle` among `digits`.
pub fn last_solution(puzzle: &Board, digits: &[Digit]) -> Option<Board> {
    let is_row = |nine: &[Digit]| is_written_as_row(nine) && distinct(nine) == 9;
    let begins_row: Vec<bool> = digits.windows(9).map(is_row).collect();
    let mut within_lines: Vec<usize> = (0..begins_row.len()).collect();
    within_lines.retain(|&start| begins_row[start] && digits[start].line == digits[start + 8].line);

    let mut picker =
        RowPicker { puzzle, digits, begins_row, within_lines, cells: [0; 81], tries: 0 };
    let is_found = (0..digits.len()).rev().any(|start| picker.completes(0, start));
    Board::new(picker.cells).filter(|_| is_found)
}

/// How many of 1 to 9 are among `digits`.
pub fn distinct<'a>(digits: impl IntoIterator<Item = &'a Digit>) -> u32 {
    let seen = digits.into_iter().fold(0_u16, |seen, digit| seen | 1 << digit.value);
    (seen >> 1).count_ones()
}

struct RowPicker<'a> {
    puzzle: &'a Board,
    digits: &'a [Digit],
    /// For each digit, whether it and the next eight are 1 to 9, written as a row.
    begins_row: Vec<bool>,
    /// Where those rows begin that lie within one line.
    within_lines: Vec<usize>,
    /// The rows chosen so far.
    cells: [u8; 81],
    tries: usize,
}

impl RowPicker<'_> {
    /// Whether a solution goes on with the digits from `start` as its row number `row`.
    fn completes(&mut self, row: usize, start: usize) -> bool {
        if self.begins_row.get(start) != Some(&true) {
            return false;
        }
        self.tries += 1;
        if self.tries > MOST_TRIES || !self.place(row, start) {
            return false;
        }
        if row == 8 || self.completes(row + 1, start + 9) {
            return true;
        }
        let digits = self.digits;
        let (mut line, mut lines_seen) = (digits[start + 8].line, 0);
        let later = self.within_lines.partition_point(|&next| digits[next].line <= line);
        for index in later..self.within_lines.len() {
            let next = self.within_lines[index];
            lines_seen += usize::from(digits[next].line != line);
            line = digits[next].line;
            if lines_seen > MOST_LINES_SKIPPED + 1 || self.tries > MOST_TRIES {
                break;
            }
            if next != start + 9 && self.completes(row + 1, next) {
                return true;
            }
        }
        false
    }

    /// Writes the digits from `start` into `row`, if they keep its clues and repeat none above.
    fn place(&mut self, row: usize, start: usize) -> bool {
        for column in 0..9 {
            let (cell, digit) = (row * 9 + column, self.digits[start + column].value);
            if ![0, digit].contains(&self.puzzle.cells()[cell]) {
                return false;
            }
            for above in 0..row {
                let in_box = &self.cells[above * 9 + column / 3 * 3..][..3];
                let repeats_in_box = above / 3 == row / 3 && in_box.contains(&digit);
                if repeats_in_box || self.cells[above * 9 + column] == digit {
                    return false;
                }
            }
            self.cells[cell] = digit;
        }
        true
    }
}
