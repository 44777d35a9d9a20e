//! What stands between one pair of brackets.
//!
//! Nine cells are a row, and 81 cells or nine rows are a grid. A few values that have a name, such
//! as `t[9]` or `"size": [9, 9]`, are a remark, and so is the code around a grid.

use super::error::{NO_PUZZLE, ParseError, at, cell_count, fail, not_a_cell, row_count};
use super::line::Line;
use super::row::Row;
use super::{cell, stack};
use crate::sudoku::Board;

/// The most values that a remark has.
const FEW: usize = 3;

#[derive(Debug, Default)]
pub struct List {
    /// The key, the function or the array that stands before it, if any does.
    pub name: String,
    pub closer: &'static str,
    pub line: u64,
    pub is_object: bool,
    /// Whether it holds a grid at any depth, and whether R's `c(…)` made it.
    pub has_grid: bool,
    pub has_vector: bool,
    /// How many of its own values are puzzles.
    pub puzzles: usize,
    rows: Vec<Row>,
    /// How many of the rows are strings with a key. A few are ids.
    keyed_rows: usize,
    /// The first 81 cells, how many values there are in all, and the first that is no cell.
    cells: Vec<u8>,
    values: usize,
    dashes: usize,
    odd: Option<(String, u64)>,
}

impl List {
    pub fn new(name: String, closer: &'static str, line: u64) -> Self {
        Self { name, closer, line, ..Self::default() }
    }

    /// Whether it is `matrix(c(…))` or the like, which R fills by columns.
    pub fn is_r_matrix(&self) -> bool {
        self.has_vector && matches!(&self.name[..], "matrix" | "structure" | "array")
    }

    pub fn add_value(&mut self, text: &str, line: u64) {
        self.values += 1;
        self.dashes += usize::from(text == "-");
        match cell::digit(text) {
            Some(digit) if self.cells.len() < 81 => self.cells.push(digit),
            None if self.odd.is_none() => self.odd = Some((text.to_owned(), line)),
            _ => {}
        }
    }

    pub fn add_row(&mut self, row: Row, has_key: bool, line: u64) -> Result<(), ParseError> {
        if self.rows.len() == 9 {
            return fail(line, "sobra esta fila: un sudoku lleva 9");
        }
        self.keyed_rows += usize::from(has_key);
        self.rows.push(Row { line, ..row });
        Ok(())
    }

    /// The row or the grid that it is, with its line, now that it has closed on `line`.
    pub fn contents(&self, line: u64) -> Result<(Line, u64), ParseError> {
        let are_ids = self.keyed_rows == self.rows.len() && self.keyed_rows <= FEW;
        let rows = if are_ids { &[] } else { &self.rows[..] };
        let has_subject = !self.name.is_empty() || self.has_grid || !rows.is_empty();
        // That is where pandas writes the headings and the labels.
        let is_heading =
            matches!(&self.name[..], "\"columns\":" | "\"index\":") && self.values == 9;
        let is_code = self.has_grid && self.odd.is_some();
        let is_remark = is_heading || is_code || has_subject && self.values <= FEW;
        let is_of_cells = !is_remark && (!self.cells.is_empty() || self.values == 9);
        // Beside one puzzle a number is its id. Among several, it is what is left of another.
        if let Some((odd, line)) = &self.odd
            && (is_of_cells || self.puzzles > 1 && cell::width(odd) > 0)
        {
            return fail(*line, not_a_cell(odd));
        }
        match rows {
            _ if is_of_cells => Ok((at(self.line, self.row_or_grid(rows.len()))?, self.line)),
            [] if self.is_object && !has_subject => fail(self.line, NO_PUZZLE),
            [] => Ok((Line::Gap, line)),
            [only] => Ok((Line::Row(*only), only.line)),
            _ if rows.len() == 9 => Ok((Line::Puzzle(stack::board(rows)), rows[0].line)),
            _ => fail(line, row_count(rows[0].line, rows.len())),
        }
    }

    /// What its values make, when they are all cells and stand beside so many `rows`.
    fn row_or_grid(&self, rows: usize) -> Result<Line, String> {
        let blanks = self.cells.iter().filter(|&&digit| digit == 0).count();
        match (self.values + 9 * rows, self.cells[..].try_into(), self.cells[..].try_into()) {
            _ if (1..blanks).contains(&self.dashes) => Err(not_a_cell("-")),
            (9, Ok(cells), _) => Ok(Line::Row(Row { cells, ..Row::default() })),
            (81, _, Ok(cells)) => Ok(Line::Puzzle(Board(cells))),
            (count, ..) => Err(cell_count(count)),
        }
    }
}
