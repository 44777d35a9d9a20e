//! The puzzles of one stream of bytes.

use std::io::Read;

use board_core::sudoku::{Board, Entry, Parser};

use crate::{Failure, Lines};

/// The longest line, in bytes. It leaves room for a JSON list of thousands of puzzles.
pub const LONGEST_LINE: usize = 1 << 20;

/// Reads the only puzzle of `source`.
pub fn read_one(source: impl Read) -> Result<Board, Failure> {
    only_entry(source).map(|entry| entry.board)
}

/// As [`read_one`], with what the parser noticed of it.
pub fn only_entry(source: impl Read) -> Result<Entry, Failure> {
    let (mut feeder, mut found) = (Feeder::new(source, Parser::new()).never_waiting(), Vec::new());
    while found.len() < 2 && feeder.read_line(&mut found)? {}
    match found.get(1) {
        None => Ok(found[0]),
        Some(Entry { line, .. }) => Err(Failure::BadInput(format!(
            "línea {line}: empieza otro sudoku, y se espera solo uno"
        ))),
    }
}

/// Feeds the lines of a source to a [`Parser`].
pub struct Feeder<R> {
    lines: Lines<R>,
    parser: Parser,
    /// Whether the source may be waiting for an answer when it has no more to give.
    may_converse: bool,
}

impl<R: Read> Feeder<R> {
    /// A feeder at the start of `source`.
    pub fn new(source: R, parser: Parser) -> Self {
        Self { lines: Lines::new(source, LONGEST_LINE), parser, may_converse: true }
    }

    /// The same, for a source that is all at hand, as a file is.
    pub fn never_waiting(self) -> Self {
        Self { lines: self.lines.in_small_reads(), may_converse: false, ..self }
    }

    /// Reads one line, and appends the puzzles that it completes to `found`. Says whether there was
    /// a line. On a failure, `found` still gets every puzzle before the fault.
    pub fn read_line(&mut self, found: &mut Vec<Entry>) -> Result<bool, Failure> {
        let parsed = match self.lines.next_line() {
            Ok(Some(line)) => self.parser.feed_buffered(line.text, found).map(|()| true),
            Ok(None) => self.parser.finish(found).map(|()| false),
            Err(failure) => {
                // Only the first fault is reported.
                let _ = self.parser.finish(found);
                return Err(failure);
            }
        };
        let has_more = parsed.map_err(Failure::bad_input)?;
        // A sender that stopped in the middle of a line is not waiting for an answer.
        if self.may_converse && !self.lines.is_ready() && self.lines.pending().trim().is_empty() {
            self.parser.flush(found).map_err(Failure::bad_input)?;
        }
        Ok(has_more)
    }

    /// Reads on while the lines at hand are bare puzzles, and `found` has fewer than `most`.
    pub(super) fn read_bare_puzzles(&mut self, found: &mut Vec<Entry>, most: usize) {
        let Self { lines, parser, .. } = self;
        while found.len() < most && lines.offer(|line| parser.feed_bare_puzzle(line, found)) {}
    }

    /// Whether [`Self::read_line`] can answer without waiting for more input.
    pub fn is_ready(&mut self) -> bool {
        self.lines.is_ready()
    }

    /// How many bytes of the source lie behind, roughly.
    pub fn position(&self) -> u64 {
        self.lines.position()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_one_puzzle_is_read() {
        let empty = "0 0 0 0 0 0 0 0 0\r\n".repeat(9);
        assert_eq!(read_one(empty.as_bytes()), Ok(Board::EMPTY));
        let message = |text: &str| read_one(text.as_bytes()).unwrap_err().to_string();
        assert!(message(&empty.repeat(2)).starts_with("línea 10: empieza otro sudoku"));
        assert!(message("").contains("ningún sudoku"));
    }
}
