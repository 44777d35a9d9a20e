//! Gathering rows into a block, which is checked whole before any of its puzzles is given out.

use super::entry::Entry;
use super::error::{Cause, ParseError};
use super::layout;
use super::row::{Blanks, Held, Row};

/// The most rows that are held. A longer block is checked in parts.
const LONGEST: usize = 9_000;

#[derive(Debug, Default)]
pub struct Block {
    /// Whether a ninth row completes a puzzle whatever the spacing.
    pub is_typed: bool,
    rows: Vec<Held>,
    widest_gap: u64,
    /// How the last row that had blanks wrote them.
    blanks: Blanks,
    /// Lines such as `---------`, which are rows only if the next row writes its blanks that way.
    undecided: Vec<Held>,
    has_seen_heading: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.undecided.is_empty()
    }

    pub fn push(&mut self, row: Row, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let may_be_drawing =
            row.is_empty() && matches!(row.blanks, Blanks::Dashes | Blanks::Spaces);
        if may_be_drawing && row.blanks != self.blanks {
            self.undecided.truncate(8);
            self.undecided.push(Held { row, line });
            return Ok(());
        }
        if row.blanks != self.blanks && row.cells.contains(&0) {
            self.blanks = row.blanks;
        }
        while !self.undecided.is_empty() {
            let held = self.undecided.remove(0);
            if held.row.blanks == row.blanks {
                self.add(held, found)?;
            }
        }
        self.add(Held { row, line }, found)
    }

    fn add(&mut self, held: Held, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        // Above a row with a label, a spare one is a heading or a margin for certain.
        if held.row.label.is_some() && self.rows.last().is_some_and(|last| last.row.is_spare()) {
            self.rows.pop();
        }
        let (count, gap) = (self.rows.len(), self.gap_before(held.line));
        let may_end_here = count >= 9 && gap > self.widest_gap && !self.may_lack_rows();
        if may_end_here || count >= LONGEST {
            let before = found.len();
            let cut = layout::cut(&self.rows, held.line, found);
            // The gap may be a stray one, before the row that a margin is standing in for.
            let is_doubtful = found[before..].last().is_some_and(|entry| entry.has_empty_edge);
            match cut {
                Ok(()) if !is_doubtful || count >= LONGEST => self.clear(),
                // Within two puzzles' worth of rows, one must end.
                Err(error) if count > LONGEST + 18 => return self.fail(error),
                _ => found.truncate(before),
            }
        }
        if self.rows.len() == 9
            && !self.rows[0].row.is_spare()
            && let Err(error) = layout::check(&self.rows, gap)
        {
            return self.fail(error);
        }
        self.widest_gap = if self.rows.is_empty() { 0 } else { self.widest_gap.max(gap) };
        self.rows.push(held);
        Ok(())
    }

    /// Ends the block at `line`, which cannot stand inside a puzzle.
    pub fn close(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.undecided.clear();
        if self.rows.is_empty() {
            return Ok(());
        }
        if let [heading, first, ..] = self.rows[..]
            && self.rows.len() == 9
            && self.has_seen_heading
            && heading.row.counts_up()
        {
            return self.fail(Cause::row_count(first.line, 8).at(line));
        }
        let cut = layout::cut(&self.rows, line, found);
        self.clear();
        cut
    }

    /// Ends the block after `line`, if it is whole puzzles that no further line could regroup.
    pub fn pause(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let Some(first) = self.rows.first().map(|held| held.row) else { return Ok(()) };
        let is_whole = match self.rows.len() {
            // Solved grids often start with 1 to 9, and their sender may be waiting.
            9 if first.counts_up() => !self.has_seen_heading && self.is_settled(line),
            9 if self.is_typed => true,
            9 if first.blanks == Blanks::EmptyBoxes => self.is_settled(line),
            10 => first.counts_up() && !self.rows[9].row.counts_up(),
            count => count.is_multiple_of(9) && !self.may_lack_rows() && self.is_settled(line),
        };
        if is_whole { self.close(line, found) } else { Ok(()) }
    }

    /// Ends the block at a line that is at fault, and gives out the puzzles that are not in doubt.
    pub fn abandon(&mut self, found: &mut Vec<Entry>) {
        layout::salvage(&self.rows, found);
        self.clear();
    }

    /// Whether the rows come to whole puzzles only if a spare one is the start of one.
    fn may_lack_rows(&self) -> bool {
        self.rows.len().is_multiple_of(9)
            && self.rows.iter().step_by(9).any(|held| held.row.is_spare())
    }

    /// Whether the spacing shows that a puzzle ends with the last row, when `line` has been read.
    fn is_settled(&self, line: u64) -> bool {
        layout::check(&self.rows[self.rows.len() - 9..], self.gap_before(line + 1)).is_ok()
    }

    fn gap_before(&self, line: u64) -> u64 {
        self.rows.last().map_or(0, |last| layout::gap(last, line))
    }

    fn fail(&mut self, error: ParseError) -> Result<(), ParseError> {
        self.clear();
        Err(error)
    }

    fn clear(&mut self) {
        self.has_seen_heading |= !self.rows.len().is_multiple_of(9) && self.rows[0].row.counts_up();
        self.rows.clear();
    }
}
