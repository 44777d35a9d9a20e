//! Reading puzzles as people have them, without ever guessing.
//!
//! ```text
//!          ┌─ literal ─ brackets, over any number of lines ──────────┐
//! a line ──┤          ┌─ a whole puzzle (record) ────────────────────┼─► puzzles
//!          └─ line ───┼─ a row (row) ─► sheet ─► stack of nine rows ─┘
//!                     └─ anything else: a title, or damage (title)
//! ```
//!
//! Three rules keep a damaged file from being misread. Cells count only in even groups, so `10` is
//! never two cells. A line that resembles data is never a title. And nothing but empty lines,
//! comments and borders may stand between the rows of a puzzle.

mod error;
mod header;
mod line;
mod literal;
mod numbering;
mod quick;
mod record;
mod row;
mod sheet;
mod stack;
mod title;
mod token;
mod word;

use std::str::FromStr;

use super::Board;
use error::Cause;
pub use error::ParseError;
use header::Header;
use line::Line;
use literal::Literal;
use numbering::Numbering;
use record::Shape;
use sheet::Sheet;

/// The most lines in a row that may pass without a puzzle, so that endless text is refused.
const LONGEST_WAIT: u64 = 1_000_000;

/// A puzzle, and where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub board: Board,
    /// The line on which it starts, from 1.
    pub line: u64,
}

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
    header: Option<Header>,
    literal: Literal,
    sheet: Sheet,
    numbering: Numbering,
    /// The columns of the last line, if it was a table's record.
    shape: Option<Shape>,
    /// The line of the last title that had nine cells in it.
    row_in_title: Option<u64>,
}

impl Parser {
    /// A parser for a file. Where only the next lines can tell whether nine rows belong together,
    /// as when an empty line stands among them, it waits for those lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// A parser for someone who is typing: the ninth row always completes a puzzle.
    pub fn interactive() -> Self {
        Self { sheet: Sheet::interactive(), ..Self::default() }
    }

    /// Reads the next line, given without its line end, and appends to `found` the puzzles that it
    /// completes. If it fails, `found` still gets every puzzle before the fault.
    #[inline]
    pub fn feed(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.line += 1;
        if self.take_bare_puzzle(text, found) { Ok(()) } else { self.take_line(text, found) }
    }

    /// Reads the commonest line of all straight into its place, if `text` is one.
    #[inline]
    fn take_bare_puzzle(&mut self, text: &str, found: &mut Vec<Entry>) -> bool {
        let is_idle = self.sheet.is_empty() && !self.literal.is_open();
        let (Ok(symbols), true) = (text.as_bytes().try_into(), is_idle) else { return false };
        let place = found.len();
        found.push(Entry { board: Board::EMPTY, line: self.line });
        if !quick::convert(symbols, &mut found[place].board.0) {
            found.pop();
            return false;
        }
        (self.shape, self.last_puzzle) = (None, self.line);
        self.numbering.count(1);
        true
    }

    fn take_line(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let before = found.len();
        let mut result = self.read(text, found);
        if found.len() > before {
            self.last_puzzle = self.line;
        } else if self.line - self.last_puzzle > LONGEST_WAIT {
            result = Err(Cause::LongWait(LONGEST_WAIT).at(self.line));
        }
        if result.is_err() {
            // Only the first fault is reported.
            let _ = self.release(found);
        }
        self.numbering.count(found.len() - before);
        result
    }

    /// Ends the input, and appends to `found` the puzzles that were waiting for that. It is an
    /// error if one is unfinished, or if there was none at all.
    pub fn finish(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let before = found.len();
        self.release(found)?;
        self.numbering.count(found.len() - before);
        self.numbering.finish(self.line)
    }

    fn release(&mut self, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let rows = self.sheet.close(self.line, found);
        rows.and(self.literal.finish(self.line, found))
    }

    fn read(&mut self, text: &str, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        let line = self.line;
        let cells = self.header.as_ref().map_or(Ok(text), |header| header.cells(text));
        let text = cells.map_err(|cause| cause.at(line))?;
        let known = if self.literal.is_open() { None } else { quick::read(text) };
        let kind = match known {
            Some(kind) => kind,
            None if self.literal.is_open() || line::starts_literal(text) => {
                return self.literal.feed(text, line, &mut self.sheet, found);
            }
            None => match Header::of(text) {
                Some(header) => {
                    self.header = Some(header);
                    return self.sheet.close(line, found);
                }
                None => line::read(text).map_err(|cause| cause.at(line))?,
            },
        };
        match kind {
            Line::Gap => self.sheet.gap(found),
            Line::Row(row) => self.sheet.push(row, line, found),
            Line::Puzzle(board, shape) => {
                self.sheet.close(line, found)?;
                self.shape = shape;
                found.push(Entry { board, line });
                Ok(())
            }
            Line::Title if self.shape.is_some_and(|shape| shape.fits(text)) => {
                Err(Cause::NoPuzzleInRecord.at(line))
            }
            Line::Title => {
                self.sheet.close(line, found)?;
                // One such title may carry a nine-digit id. Two together are rows with labels.
                if title::holds_a_row(text) && self.row_in_title.replace(line) == Some(line - 1) {
                    return Err(Cause::LabelledRow.at(line));
                }
                Ok(())
            }
            Line::Number(number) => {
                let before = found.len();
                self.sheet.close(line, found)?;
                self.numbering.accept(number, line, found.len() - before)
            }
        }
    }
}

/// Reads text that holds exactly one puzzle.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut parser, mut found) = (Parser::new(), Vec::new());
        text.lines().try_for_each(|line| parser.feed(line, &mut found))?;
        parser.finish(&mut found)?;
        match found.get(1) {
            Some(second) => Err(Cause::SecondPuzzle.at(second.line)),
            None => Ok(found[0].board),
        }
    }
}
