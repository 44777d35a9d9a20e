//! Gathering rows into a block, which is checked whole before any of its puzzles is given out.

use super::entry::Entry;
use super::error::{ParseError, fail, row_count};
use super::row::{Blanks, Row};
use super::{layout, stack};

/// The most rows that are held. A longer block is checked in parts.
const LONGEST: usize = 9 * 1024;

const DOUBTFUL_ROW: &str = "no se sabe si esta fila es parte de un sudoku, o un margen o un \
                            encabezado; bórrela o, si es una fila vacía, llénela de ceros";

#[derive(Debug, Default)]
pub struct Block {
    /// Whether a ninth row completes a puzzle whatever the spacing.
    pub is_typed: bool,
    rows: Vec<Row>,
    widest_gap: u64,
    /// How the last row that had blanks wrote them.
    blanks: Blanks,
    /// Lines such as `---------`, which are rows only if the next row writes its blanks that way.
    borders: Vec<Row>,
    /// Whether an earlier block had a heading, so that the next one is known at sight.
    has_headings: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.borders.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, row: Row, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if row.blanks != self.blanks && row.cells.contains(&0) {
            if row.is_empty() && row.blanks != Blanks::EmptyFields {
                self.borders.truncate(8);
                self.borders.push(row);
                return Ok(());
            }
            self.blanks = row.blanks;
        }
        while !self.borders.is_empty() {
            let border = self.borders.remove(0);
            if border.blanks == row.blanks {
                self.add(border, found)?;
            }
        }
        self.add(row, found)
    }

    #[inline(always)]
    fn add(&mut self, row: Row, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if row.label.is_some() {
            // Above a row with a label, a spare one is a heading or a margin for certain.
            self.rows.pop_if(|last| last.is_spare());
        }
        let gap = self.rows.last().map_or(0, |last| last.gap_to(row.line));
        let is_stuck = self.rows.len() == LONGEST && self.give_certain(found)? == 0;
        if is_stuck || gap > self.widest_gap && self.is_whole(Row::is_spare) {
            self.close(row.line, found)?;
        }
        if self.has_headings && row.counts_up() {
            return self.close(row.line, found);
        }
        self.widest_gap = if self.rows.is_empty() { 0 } else { self.widest_gap.max(gap) };
        self.rows.push(row);
        Ok(())
    }

    /// Ends the block at `line`, which cannot stand inside a puzzle.
    pub fn close(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let result = match self.rows.len() {
            0 => Ok(()),
            9 => self.give(&[0], found),
            _ => self.give_all(line, found),
        };
        self.rows.clear();
        self.borders.clear();
        result
    }

    /// Ends the block after `line`, if it is whole puzzles that no further line could regroup.
    pub fn pause(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let Some(nine @ [first, .., last]) = self.rows.last_chunk::<9>() else { return Ok(()) };
        // Nine rows alone may lack one under a heading. But solved grids often start with 1 to 9,
        // and their sender may be waiting.
        let is_sheet = first.blanks == Blanks::EmptyFields && !first.is_padded;
        let may_be_margin = is_sheet && first.is_empty() && line == last.line && !self.is_typed;
        let is_whole = self.rows.len() == 9 && !may_be_margin || self.is_whole(Row::counts_up);
        let is_settled = self.is_typed || stack::check_spacing(nine, line + 1).is_ok();
        if is_whole && is_settled { self.close(line, found) } else { Ok(()) }
    }

    /// Gives out the puzzles with which the block starts however it may go on, and counts them.
    pub fn give_certain(&mut self, found: &mut Vec<Entry>) -> Result<usize, ParseError> {
        let certain = layout::certain(&self.rows);
        let result = self.give(&certain, found);
        let given = certain.last().map_or(0, |start| start + 9);
        self.rows.drain(..if result.is_ok() { given } else { self.rows.len() });
        result.map(|()| certain.len())
    }

    /// Whether the rows are whole puzzles, under rows that `may_stand_above`, and none of the
    /// puzzles starts with a spare row.
    fn is_whole(&self, may_stand_above: fn(&Row) -> bool) -> bool {
        let (above, rows) = self.rows.split_at(self.rows.len() % 9);
        let starts_clearly = || !rows.iter().step_by(9).any(Row::is_spare);
        !rows.is_empty() && above.iter().all(may_stand_above) && starts_clearly()
    }

    /// Gives out the puzzles of the one layout that accounts for every row before `line`.
    fn give_all(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let first_spare = self.rows.iter().find(|row| row.is_spare()).map(|row| row.line);
        match &layout::complete(&self.rows)[..] {
            [layout] => return self.give(layout, found),
            [_, _, ..] => return fail(first_spare.unwrap_or(line), DOUBTFUL_ROW),
            [] if self.rows[0].is_spare() => {}
            // The labels or the spacing may show where the slip is.
            [] => self.give(&Vec::from_iter((0..self.rows.len()).step_by(9)), &mut Vec::new())?,
        }
        fail(line, row_count(self.rows[0].line, self.rows.len()))
    }

    fn give(&mut self, layout: &[usize], found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.has_headings |= self.rows[..*layout.first().unwrap_or(&0)].iter().any(Row::counts_up);
        for (index, &start) in layout.iter().enumerate() {
            let next = layout.get(index + 1).map_or(u64::MAX, |&next| self.rows[next].line);
            found.push(stack::puzzle(&self.rows[start..self.rows.len().min(start + 9)], next)?);
        }
        Ok(())
    }
}
