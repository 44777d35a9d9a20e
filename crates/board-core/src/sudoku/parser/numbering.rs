//! Lines that hold only a number.
//!
//! `25` may be a title, or all that is left of a row. It passes for a title only where that can be
//! checked: it is the position of the next puzzle, or it comes first and says how many there are.

use super::error::{Cause, ParseError};

#[derive(Debug, Default)]
pub struct Numbering {
    puzzles: u64,
    /// The number that came before any puzzle, and its line.
    total: Option<(u64, u64)>,
    /// The last number that was a position, and its line.
    position: Option<(u64, u64)>,
}

impl Numbering {
    pub fn count(&mut self, puzzles: usize) {
        self.puzzles += puzzles as u64;
    }

    /// Takes the `number` on `line`, before which are `uncounted` more puzzles than were counted.
    pub fn accept(&mut self, number: u64, line: u64, uncounted: usize) -> Result<(), ParseError> {
        let next = self.puzzles + uncounted as u64 + 1;
        if number == next {
            self.position = Some((number, line));
        } else if next == 1 && self.total.is_none() {
            self.total = Some((number, line));
        } else {
            return Err(Cause::StrayNumber(number).at(line));
        }
        Ok(())
    }

    pub fn finish(&self, last_line: u64) -> Result<(), ParseError> {
        let wrong_total = self.total.filter(|&(total, _)| total != self.puzzles);
        match wrong_total.or(self.position.filter(|&(position, _)| position > self.puzzles)) {
            Some((number, line)) => Err(Cause::StrayNumber(number).at(line)),
            None if self.puzzles == 0 => Err(Cause::NoPuzzle.at(last_line.max(1))),
            None => Ok(()),
        }
    }
}
