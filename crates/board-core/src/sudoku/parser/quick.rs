//! Short cuts for the lines that large files are made of. A test holds each to the long way.

use super::cell;
use super::line::Line;
use super::row::{Blanks, Row};
use super::title::NEARLY_A_PUZZLE;
use crate::sudoku::Board;

const NO_CELL: u8 = u8::MAX;

/// [`cell::symbol`] for each byte, with no branch to mispredict.
static DIGITS: [u8; 256] = {
    let (mut digits, mut byte) = ([NO_CELL; 256], 0);
    while byte < 256 {
        if let Some(digit) = cell::symbol(byte as u8) {
            digits[byte] = digit;
        }
        byte += 1;
    }
    digits
};

/// The last border, title and row. The next ones nearly always differ only in their digits.
#[derive(Debug, Default)]
pub struct Quick {
    border: String,
    title: String,
    /// The row's line with a NUL for each cell, and the places of those.
    row: Vec<u8>,
    places: Option<[usize; 9]>,
    is_padded: bool,
}

impl Quick {
    /// Remembers `text`, which the long way found to be of this `kind`, unless other digits could
    /// make it something else.
    pub fn learn(&mut self, text: &str, kind: &Line) {
        let is_cell = |&at: &usize| cell::symbol(text.as_bytes()[at]).is_some();
        // Each cell must be one byte, as `-1`, `NA`, `·` and `…` are not.
        let is_wide = |c: char| "-·…".contains(c) || c.is_alphabetic() && !"xX".contains(c);
        match kind {
            Line::Gap => text.clone_into(&mut self.border),
            Line::Title if cell::count(text) < 9 && text.starts_with(char::is_alphabetic) => {
                text.clone_into(&mut self.title);
            }
            Line::Row(row @ Row { blanks: Blanks::Symbols, label: None, .. })
                if !row.counts_up() =>
            {
                let places = Vec::from_iter((0..text.len()).filter(is_cell)).try_into().ok();
                self.places = places.filter(|_| !text.contains(is_wide));
                self.row =
                    text.bytes().map(|byte| cell::symbol(byte).map_or(byte, |_| 0)).collect();
                self.is_padded = row.is_padded;
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn read(&self, text: &str) -> Option<Line> {
        let is_alike = |(a, b): (u8, u8)| a == b || a.is_ascii_digit() && b.is_ascii_digit();
        let is_like_title = |title: &str| text.bytes().zip(title.bytes()).all(is_alike);
        let mut cells = [0; 9];
        if text.as_bytes().try_into().is_ok_and(|symbols| convert(symbols, &mut cells)) {
            Some(Line::Row(Row { cells, ..Row::default() }))
        } else if let Some(cells) = self.cells(text.as_bytes()) {
            Some(Line::Row(Row { cells, is_padded: self.is_padded, ..Row::default() }))
        } else if text.is_empty() || text == self.border {
            Some(Line::Gap)
        } else if text.len() == self.title.len() && is_like_title(&self.title) {
            Some(Line::Title)
        } else if text.len() >= 81 {
            record(text).map(Line::Puzzle)
        } else {
            None
        }
    }

    /// The cells of `text`, if it differs from the last row in nothing else.
    #[inline(always)]
    fn cells(&self, text: &[u8]) -> Option<[u8; 9]> {
        let places = self.places.as_ref().filter(|_| text.len() == self.row.len())?;
        let cells = places.map(|place| DIGITS[usize::from(text[place])]);
        let mut differences = 0;
        for (&byte, &wanted) in text.iter().zip(&self.row) {
            differences |= if wanted == 0 { 0 } else { byte ^ wanted };
        }
        let are_cells = cells.iter().fold(0, |all, cell| all | cell) != NO_CELL;
        (differences == 0 && are_cells).then_some(cells)
    }
}

/// Fills `cells` from `symbols`, and says whether those were all digits and dots. With no early
/// exit, the loop compiles to vector instructions.
#[inline]
pub fn convert<const N: usize>(symbols: &[u8; N], cells: &mut [u8; N]) -> bool {
    let mut largest = 0;
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    largest <= 9
}

/// One puzzle among full grids and short plain words, and then any remark with few cells.
fn record(mut rest: &str) -> Option<Board> {
    let ends_word = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
    let (mut puzzle, mut others) = (None, 0);
    loop {
        let mut grid = Board::EMPTY;
        let is_grid =
            rest.as_bytes().first_chunk().is_some_and(|symbols| convert(symbols, &mut grid.0));
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
        let length = if is_grid { 81 } else { rest.bytes().take_while(is_plain).count() };
        if !is_grid {
            others += length;
        } else if !grid.is_full() && puzzle.replace(grid).is_some() {
            return None;
        }
        rest = &rest[length..];
        if others >= NEARLY_A_PUZZLE || !rest.as_bytes().first().is_none_or(ends_word) {
            return None;
        }
        let is_short = || rest.len() < 81 && others + cell::count(rest) < NEARLY_A_PUZZLE;
        if puzzle.is_some() && (rest.starts_with(" # ") || is_short()) {
            return puzzle;
        }
        rest = rest.get(1..)?;
    }
}
