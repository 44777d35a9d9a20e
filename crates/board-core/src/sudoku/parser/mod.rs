//! Reading puzzles as people have them. One principle rules it: **every cell is accounted for**.
//! Whatever looks like cells is part of a puzzle, is a label or a heading that counts up, stands in
//! a comment or a named column, or is an error.
//!
//! ```text
//!          ┌─ literal ─ brackets, over any number of lines ─┐
//! a line ──┤          ┌─ a whole puzzle ─────────────────────┼─► puzzles
//!          └─ line ───┼─ a row (row) ─► nine rows (block) ───┘
//!                     └─ no cells (title), or an error
//! ```

mod block;
mod cell;
mod entry;
mod error;
mod line;
mod literal;
mod quick;
mod row;
mod title;

use std::str::FromStr;

use super::Board;
use block::Block;
pub use entry::Entry;
pub use error::ParseError;
use error::{at, fail};
use line::{Header, Line};
use literal::Literal;
use quick::Quick;
use row::Row;
use title::Context;

/// The most lines in a row that may pass without a puzzle, so that endless text is refused.
const LONGEST_WAIT: u64 = 1_000_000;

/// Finds the puzzles in text that it is fed line by line, in bounded memory.
///
/// It reads a puzzle on a line, nine rows, drawn boards, spreadsheets, and C, Python and JSON
/// literals, among any titles and comments. After an error it has no further use.
///
/// ```
/// use board_core::sudoku::{Board, Parser};
///
/// let (mut parser, mut found) = (Parser::new(), Vec::new());
/// parser.feed("Grid 01", &mut found)?;
/// for _ in 0..9 {
///     parser.feed("... | ... | ...", &mut found)?;
/// }
/// assert_eq!((found[0].board, found[0].line), (Board::EMPTY, 2));
///
/// parser.feed("123456789", &mut found)?;
/// assert!(parser.finish(&mut found).is_err());
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
#[derive(Debug, Default)]
pub struct Parser {
    line: u64,
    /// The line that completed the last puzzle.
    last_puzzle: u64,
    puzzles: u64,
    header: Option<Header>,
    literal: Literal,
    block: Block,
    context: Context,
    quick: Quick,
}

impl Parser {
    /// A parser for a file. Where only the next lines can tell whether nine rows belong together,
    /// as when an empty line stands among them, it waits for those lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// A parser for someone who is typing: the ninth row completes a puzzle, unless the first is
    /// `1 … 9` and the nine have no solution, as happens under a heading.
    pub fn interactive() -> Self {
        let mut parser = Self::default();
        parser.block.is_typed = true;
        parser
    }

    /// Reads the next line, given without its line end, and appends to `found` the puzzles that it
    /// completes. If it fails, `found` still gets the puzzles before the fault.
    #[inline]
    pub fn feed(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.feed_buffered(text, found)?;
        self.flush(found)
    }

    /// As [`Self::feed`], for a line that has more at hand after it. Rows are held until their block
    /// ends, so that one too many or too few gives an error and no wrong puzzle, and a heading such
    /// as `1 2 … 9` is told from a row. Call [`Self::flush`] before waiting for input.
    #[inline]
    pub fn feed_buffered(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if text.as_bytes().try_into().is_ok_and(|line| self.feed_bare_puzzle(line, found)) {
            return Ok(());
        }
        self.line += 1;
        self.step(found, |parser, found| parser.read(text, found))
    }

    /// [`Self::feed`] for the commonest line of all: 81 digits and dots, with no puzzle unfinished
    /// before it. Says whether `line` is that; if not, nothing was read. A caller can try it before
    /// looking for the end of a line.
    #[inline]
    pub fn feed_bare_puzzle(&mut self, line: &[u8; 81], found: &mut Vec<Entry>) -> bool {
        if !self.block.is_empty() || self.literal.is_open() {
            return false;
        }
        // The cells go straight into their place.
        let place = found.len();
        found.push(Entry::new(Board::EMPTY, self.line + 1));
        if !quick::convert(line, &mut found[place].board.0) {
            found.pop();
            return false;
        }
        self.line += 1;
        (self.context.delimiters, self.context.after_row_in_title) = (0, false);
        (self.puzzles, self.last_puzzle) = (self.puzzles + 1, self.line);
        true
    }

    /// Appends to `found` the rows that are held, if they make whole puzzles as they stand.
    #[inline]
    pub fn flush(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        if self.block.is_empty() {
            return Ok(());
        }
        self.step(found, |parser, found| parser.block.pause(parser.line, found))
    }

    /// Ends the input, and appends to `found` the puzzles that were waiting for that. It is an
    /// error if one is unfinished, or if there was none at all.
    pub fn finish(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.step(found, |parser, found| {
            parser.block.close(parser.line, found)?;
            parser.literal.finish(parser.line)
        })?;
        self.context.finish(self.puzzles)?;
        if self.puzzles == 0 {
            let cause = "la entrada termina sin ningún sudoku; se esperan 81 casillas en una \
                         línea, o 9 filas de 9";
            return fail(self.line.max(1), cause);
        }
        Ok(())
    }

    /// Does `work`, and counts the puzzles that it finds. If it fails, gives out those that waited.
    fn step(
        &mut self,
        found: &mut Vec<Entry>,
        work: impl FnOnce(&mut Self, &mut Vec<Entry>) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let before = found.len();
        let mut result = work(self, found);
        if found.len() > before {
            self.last_puzzle = self.line;
        } else if self.line - self.last_puzzle > LONGEST_WAIT {
            let cause = format!("se pasó del límite de {LONGEST_WAIT} líneas seguidas sin sudoku");
            result = fail(self.line, cause);
        }
        if result.is_err() {
            // Only the first fault is reported.
            let _ = self.block.give_certain(found);
            found.extend(self.literal.abandon());
        }
        self.puzzles += (found.len() - before) as u64;
        result
    }

    fn read(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        match if self.literal.is_open() { None } else { self.quick.read(text) } {
            Some(kind) => self.take((kind, self.line), text, found),
            None => self.read_the_long_way(text, found),
        }
    }

    #[inline(never)]
    fn read_the_long_way(&mut self, raw: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let (line, text) = (self.line, &*cell::clean(raw));
        let text = at(line, self.header.map_or(Ok(text), |header| header.cells(text)))?;
        let code = line::without_comment(text);
        if self.literal.is_open() || literal::starts_literal(code) {
            let fed = self.literal.feed(text, line);
            for done in std::mem::take(&mut self.literal.done) {
                self.take(done, "", found)?;
            }
            return fed;
        }
        if let Some(header) = Header::of(text) {
            self.header = Some(header);
            return self.block.close(line, found);
        }
        let is_number = self.context.is_next_number(code);
        let kind = if is_number { Line::Title } else { at(line, line::read(code))? };
        self.quick.learn(raw, &kind);
        self.take((kind, line), code, found)
    }

    /// Takes `text`, which is of this `kind` and starts on `line`.
    #[inline(always)]
    fn take(
        &mut self,
        (kind, line): (Line, u64),
        text: &str,
        found: &mut Vec<Entry>,
    ) -> Result<(), ParseError> {
        match kind {
            Line::Gap => return Ok(()),
            Line::Title => {
                let before = found.len();
                self.block.close(line, found)?;
                let puzzles = self.puzzles + (found.len() - before) as u64;
                return self.context.check(text, line, puzzles);
            }
            Line::Row(row) => self.block.push(Row { line, ..row }, found)?,
            Line::Puzzle(board) => {
                self.block.close(line, found)?;
                self.context.delimiters = title::delimiters(text);
                found.push(Entry::new(board, line));
            }
        }
        self.context.after_row_in_title = false;
        Ok(())
    }
}

/// Reads text that holds exactly one puzzle.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut parser, mut found) = (Parser::new(), Vec::new());
        text.lines().try_for_each(|line| parser.feed_buffered(line, &mut found))?;
        parser.finish(&mut found)?;
        match found.get(1) {
            Some(second) => fail(second.line, "empieza otro sudoku, y se espera solo uno"),
            None => Ok(found[0].board),
        }
    }
}
