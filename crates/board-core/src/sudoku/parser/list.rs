//! What stands between one pair of brackets.
//!
//! Nine cells are a row, and 81 cells or nine rows are a grid. A few values that have a name, such
//! as `t[9]` or `"size": [9, 9]`, are a remark, and so is the code around a grid.

use super::cell;
use super::error::{Cause, ParseError};
use super::line::Line;
use super::row::{self, Held, Row};
use crate::sudoku::Board;

/// The most values that a remark has.
const FEW: usize = 3;

#[derive(Debug, Default)]
pub struct List {
    pub line: u64,
    pub closer: char,
    /// The key, the function or the array that stands before it.
    pub name: Option<String>,
    pub is_object: bool,
    /// Whether there is a grid in it at any depth, and how many of its own values are puzzles.
    pub has_grid: bool,
    pub puzzles: usize,
    pub rows: Vec<Held>,
    /// Strings of nine cells that have keys. A few are ids, and more are rows.
    pub keyed_rows: Vec<Held>,
    /// Whether it holds a `c(…)` of R's with a grid, and whether it says `byrow = TRUE`.
    pub has_vector: bool,
    pub is_by_rows: bool,
    /// The first 81 cells, how many values there are in all, and the first that is no cell.
    cells: Vec<u8>,
    values: usize,
    odd: Option<(String, u64)>,
    /// The line of each dash among the cells.
    dashes: Vec<u64>,
}

impl List {
    pub fn new(line: u64, closer: char, name: Option<String>) -> Self {
        Self { line, closer, name, cells: Vec::with_capacity(9), ..Self::default() }
    }

    pub fn is_call_of(&self, function: &str) -> bool {
        self.closer == ')' && self.name.as_deref() == Some(function)
    }

    /// Adds the value `text`, which has no key.
    #[inline]
    pub fn add(&mut self, text: &str, line: u64) {
        self.values += 1;
        match cell::field(text) {
            Some(digit) if self.cells.len() < 81 => {
                self.cells.push(digit);
                self.dashes.extend((text == "-").then_some(line));
            }
            None if self.odd.is_none() => self.odd = Some((text.to_owned(), line)),
            _ => {}
        }
    }

    /// The row or the grid that it is, with its line, now that it has closed on `line`.
    pub fn contents(&mut self, line: u64) -> Result<Option<(Line, u64)>, ParseError> {
        // That is where pandas writes the headings and the labels.
        if matches!(self.name.as_deref(), Some("columns" | "index")) && self.values == 9 {
            return Ok(None);
        }
        if self.keyed_rows.len() > FEW {
            self.rows.append(&mut self.keyed_rows);
        }
        let has_subject = self.name.is_some() || self.has_grid || !self.rows.is_empty();
        let is_remark = has_subject && self.values <= FEW || self.has_grid && self.odd.is_some();
        let is_of_cells = !is_remark && (!self.cells.is_empty() || self.values == 9);
        // Beside one puzzle a number is its id. Among several, it is what is left of another.
        if let Some((odd, line)) = &self.odd
            && (is_of_cells || self.puzzles > 1 && cell::width(odd) > 0)
        {
            return Err(Cause::not_a_cell(odd).at(*line));
        }
        if is_of_cells {
            let blanks = self.cells.iter().filter(|&&digit| digit == 0).count();
            if (1..blanks).contains(&self.dashes.len()) {
                return Err(Cause::not_a_cell("-").at(self.dashes[0]));
            }
            let kind = match (self.cells[..].try_into(), self.cells[..].try_into()) {
                (Ok(cells), _) if self.rows.is_empty() => Line::Row(Row::plain(cells)),
                (_, Ok(cells)) if self.values == 81 => Line::Puzzle(Board(cells), None),
                _ => return Err(Cause::cell_count(self.values + 9 * self.rows.len()).at(self.line)),
            };
            return Ok(Some((kind, self.line)));
        }
        match &self.rows[..] {
            [] if self.is_object && !has_subject => Err(Cause::no_puzzle_in_record().at(self.line)),
            [] => Ok(None),
            [only] => Ok(Some((Line::Row(only.row), only.line))),
            rows if rows.len() == 9 => {
                Ok(Some((Line::Puzzle(row::stack(rows), None), rows[0].line)))
            }
            rows => Err(Cause::row_count(rows[0].line, rows.len()).at(line)),
        }
    }
}
