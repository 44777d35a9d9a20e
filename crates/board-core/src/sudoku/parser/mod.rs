//! Reading puzzles as people have them. One principle rules it: **every cell is accounted for**.
//! Whatever looks like cells is part of a puzzle, is a label or a heading that counts up, stands in
//! a comment or a named column, or is an error.
//!
//! ```text
//!          ┌─ literal ─ brackets, over any number of lines ──────────┐
//! a line ──┤          ┌─ a whole puzzle (record) ────────────────────┼─► puzzles
//!          └─ line ───┼─ a row (row) ─► block ─► cut whole (layout) ─┘
//!                     └─ no cells (title), or an error
//! ```

mod block;
mod cell;
mod entry;
mod error;
mod layout;
mod line;
mod list;
mod literal;
mod numbering;
mod quick;
mod record;
mod row;
mod title;
mod token;

use std::str::FromStr;

use super::Board;
use block::Block;
pub use entry::Entry;
use error::Cause;
pub use error::ParseError;
use line::Line;
use literal::Literal;
use numbering::Numbering;
use record::{Columns, Heading};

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
    heading: Option<Heading>,
    literal: Literal,
    block: Block,
    /// The columns of the last puzzle, if it was a table's record.
    columns: Option<Columns>,
    /// Whether the last line that said anything was a title with nine cells in it.
    after_row_in_title: bool,
    numbering: Numbering,
}

impl Parser {
    /// A parser for a file. Where only the next lines can tell whether nine rows belong together,
    /// as when an empty line stands among them, it waits for those lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// A parser for someone who is typing: the ninth row always completes a puzzle.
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
        self.line += 1;
        if self.take_bare_puzzle(text, found) {
            return Ok(());
        }
        self.step(found, |parser, found| parser.read(text, found))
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
            parser.literal.finish().map_err(|cause| cause.at(parser.line))
        })?;
        self.numbering.finish(self.puzzles)?;
        if self.puzzles == 0 {
            let message = "la entrada termina sin ningún sudoku; se esperan 81 casillas en una \
                           línea, o 9 filas de 9";
            return Err(Cause::new(message).at(self.line.max(1)));
        }
        Ok(())
    }

    /// Reads the commonest line of all straight into its place, if `text` is one.
    #[inline]
    fn take_bare_puzzle(&mut self, text: &str, found: &mut Vec<Entry>) -> bool {
        let is_idle = self.block.is_empty() && !self.literal.is_open();
        let (Ok(symbols), true) = (text.as_bytes().try_into(), is_idle) else { return false };
        let place = found.len();
        found.push(Entry::new(Board::EMPTY, self.line));
        if !quick::convert(symbols, &mut found[place].board.0) {
            found.pop();
            return false;
        }
        (self.columns, self.last_puzzle, self.after_row_in_title) = (None, self.line, false);
        self.puzzles += 1;
        true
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
            let message =
                format!("se pasó del límite de {LONGEST_WAIT} líneas seguidas sin un sudoku");
            result = Err(Cause::new(message).at(self.line));
        }
        if result.is_err() {
            self.block.abandon(found);
            found.extend(self.literal.abandon());
        }
        self.puzzles += (found.len() - before) as u64;
        result
    }

    fn read(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let line = self.line;
        let is_plain = self.heading.is_none() && !self.literal.is_open();
        if is_plain && let Some(kind) = quick::read(text) {
            return self.take(kind, text, line, found);
        }
        let clean = cell::clean(text);
        let text = match self.heading {
            Some(heading) => heading.cells(&clean).map_err(|cause| cause.at(line))?,
            None => &clean,
        };
        if self.literal.is_open() || literal::starts(text) {
            let fed = self.literal.feed(text, line);
            for (kind, line) in std::mem::take(&mut self.literal.done) {
                self.take(kind, "", line, found)?;
            }
            return fed;
        }
        if let Some(heading) = Heading::of(text) {
            self.heading = Some(heading);
            return self.block.close(line, found);
        }
        self.take(line::read(text).map_err(|cause| cause.at(line))?, text, line, found)
    }

    /// Takes `text`, which stands on `line` and is of this `kind`.
    #[inline(always)]
    fn take(
        &mut self,
        kind: Line,
        text: &str,
        line: u64,
        found: &mut Vec<Entry>,
    ) -> Result<(), ParseError> {
        if kind == Line::Gap {
            return Ok(());
        }
        // One title may carry an id of nine digits. Two together are rows with remarks.
        let has_row = kind == Line::Title && title::holds_a_row(text);
        if std::mem::replace(&mut self.after_row_in_title, has_row) && has_row {
            let message = "hay texto junto a las 9 casillas de una fila; bórrelo o, si es un \
                           título, empiécelo con #";
            return Err(Cause::new(message).at(line));
        }
        if let Line::Row(row) = kind {
            return self.block.push(row, line, found);
        }
        let before = found.len();
        self.block.close(line, found)?;
        match kind {
            Line::Puzzle(board, columns) => {
                self.columns = columns;
                found.push(Entry::new(board, line));
            }
            Line::Number(number) => {
                self.numbering.take(number, line, self.puzzles + (found.len() - before) as u64)?
            }
            _ if self.columns.is_some_and(|columns| columns.fit(text)) => {
                return Err(Cause::no_puzzle_in_record().at(line));
            }
            _ => {}
        }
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
            Some(second) => {
                Err(Cause::new("empieza otro sudoku, y se espera solo uno").at(second.line))
            }
            None => Ok(found[0].board),
        }
    }
}
