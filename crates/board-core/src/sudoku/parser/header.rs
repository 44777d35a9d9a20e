//! The header of a table that has a column for each cell, such as `id,c1,c2,…,c81,nivel`. Only it
//! can tell an id of one digit from a cell.

use super::cell;
use super::error::NO_PUZZLE;
use super::title::NEARLY_A_PUZZLE;

#[derive(Clone, Copy, Debug)]
pub struct Header {
    delimiter: char,
    before_cells: usize,
    after_cells: usize,
}

impl Header {
    /// The header that `text` is, if 81 of its columns have one name with rising numbers.
    pub fn of(text: &str) -> Option<Self> {
        // Most records are shorter than `0,1,…,80`, and need no closer look.
        let delimiter = (text.len() >= 232).then(|| cell::delimiter(text))?;
        let mut names = Vec::new();
        for name in text.split(delimiter) {
            // `r2c7` is the name `rc` with the number 27.
            let (digits, stem): (String, String) =
                name.trim().chars().partition(char::is_ascii_digit);
            names.push((stem, digits.parse::<u64>().ok()));
        }
        let mut before_cells = 0;
        for run in names.chunk_by(|a, b| a.0 == b.0 && a.1.is_some() && a.1 < b.1) {
            if run.len() == 81 {
                return Some(Self {
                    delimiter,
                    before_cells,
                    after_cells: names.len() - before_cells - 81,
                });
            }
            before_cells += run.len();
        }
        None
    }

    /// The part of `text` that has the cells if it is a record of this table, or else all of it.
    pub fn cells(self, text: &str) -> Result<&str, String> {
        let Self { delimiter, before_cells, after_cells } = self;
        let (found, columns) = (text.split([delimiter]).count(), before_cells + 81 + after_cells);
        let is_empty = |text: &str| text.chars().all(cell::is_separator);
        if found < NEARLY_A_PUZZLE || is_empty(text) || Self::of(text).is_some() {
            return Ok(text);
        } else if found != columns {
            return Err(format!("hay {found} columnas, y el encabezado tiene {columns}"));
        }
        let from_first = text.splitn(before_cells + 1, delimiter).last().unwrap_or(text);
        let cells = from_first.rsplitn(after_cells + 1, delimiter).last().unwrap_or(text);
        if is_empty(cells) { Err(NO_PUZZLE.into()) } else { Ok(cells) }
    }
}
