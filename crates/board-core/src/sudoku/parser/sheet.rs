//! A spreadsheet's empty rows.
//!
//! `;;;;;;;;` is a row of nine blanks, and also how a spreadsheet saves the margin above, between
//! or below its puzzles. Inside a puzzle it is a row. Where a puzzle would start with it, the rows
//! are held until their block ends, and every regular layout is tried: so many rows of margin
//! above, and so many between puzzles. The one that fits is taken, and two that fit are an error.

use super::Entry;
use super::error::{Cause, ParseError};
use super::row::Row;
use super::stack::Stack;
use crate::sudoku::Board;

/// The most rows that are held. A longer block is taken to have no margins.
const LONGEST_BLOCK: usize = 90_000;
const WIDEST_MARGIN: usize = 8;

/// A [`Stack`] that leaves out margins.
#[derive(Debug, Default)]
pub struct Sheet {
    stack: Stack,
    block: Vec<Held>,
}

#[derive(Debug)]
struct Held {
    row: Row,
    line: u64,
    gaps_after: u64,
}

impl Sheet {
    pub fn interactive() -> Self {
        let mut sheet = Self::default();
        sheet.stack.eager = true;
        sheet
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty() && self.block.is_empty()
    }

    pub fn push(&mut self, row: Row, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let may_be_margin = row.is_void() && self.stack.is_empty() && !self.stack.eager;
        if self.block.is_empty() && !may_be_margin {
            return self.stack.push(row, line, found);
        }
        self.block.push(Held { row, line, gaps_after: 0 });
        if self.block.len() < LONGEST_BLOCK {
            return Ok(());
        }
        let block = std::mem::take(&mut self.block);
        if layouts(&block).iter().any(|starts| starts.len() * 9 < block.len()) {
            return Err(Cause::DoubtfulEmptyRow.at(block[0].line));
        }
        self.stack_up(&block, found)
    }

    /// Takes an empty line, a comment or a border.
    pub fn gap(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let whole_puzzles = self.block.len().is_multiple_of(9);
        match &mut self.block[..] {
            [] => {}
            [.., before, _] if whole_puzzles && before.gaps_after == 0 => self.release(found)?,
            [.., last] => last.gaps_after += 1,
        }
        self.stack.gap(found);
        Ok(())
    }

    /// Takes something on `line` that cannot stand inside a puzzle.
    pub fn close(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if !self.block.is_empty() {
            self.release(found)?;
        }
        self.stack.close(line, found)
    }

    fn release(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let block = std::mem::take(&mut self.block);
        let mut layouts = layouts(&block);
        if layouts.is_empty() {
            // The stack names the puzzle that is cut short.
            return self.stack_up(&block, found);
        }
        if layouts.len() > 1 {
            // Rows that slip out of their bands tend to repeat a digit in a box.
            layouts.retain(|starts| starts.iter().all(|&at| board(&block[at..]).clash().is_none()));
        }
        match &layouts[..] {
            [starts] => starts.iter().try_for_each(|&at| self.stack_up(&block[at..at + 9], found)),
            _ => Err(Cause::DoubtfulEmptyRow.at(block[0].line)),
        }
    }

    fn stack_up(&mut self, rows: &[Held], found: &mut Vec<Entry>) -> Result<(), ParseError> {
        for held in rows {
            self.stack.push(held.row, held.line, found)?;
            (0..held.gaps_after).for_each(|_| self.stack.gap(found));
        }
        Ok(())
    }
}

/// For each regular layout that fits `block`, the rows at which its puzzles start.
fn layouts(block: &[Held]) -> Vec<Vec<usize>> {
    let Some(last_filled) = block.iter().rposition(|held| !held.row.is_void()) else {
        // Exactly nine empty rows are the empty grid.
        return vec![if block.len() == 9 { vec![0] } else { Vec::new() }];
    };
    let fitting = |(above, between): (usize, usize)| {
        let starts: Vec<usize> = (above..=last_filled).step_by(9 + between).collect();
        let in_margin = |at: usize| at < above || (at - above) % (9 + between) >= 9;
        let fits = starts.last()? + 9 <= block.len()
            && block.iter().enumerate().all(|(at, held)| held.row.is_void() || !in_margin(at));
        fits.then_some(starts)
    };
    let margins = (0..=WIDEST_MARGIN).flat_map(|a| (0..=WIDEST_MARGIN).map(move |b| (a, b)));
    let mut layouts: Vec<Vec<usize>> = margins.filter_map(fitting).collect();
    layouts.dedup();
    layouts
}

fn board(rows: &[Held]) -> Board {
    Board(std::array::from_fn(|cell| rows[cell / 9].row.cells[cell % 9]))
}
