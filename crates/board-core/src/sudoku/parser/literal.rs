//! Array literals, laid out over any number of lines.
//!
//! Brackets say where a row ends, so a list is judged when it closes: nine cells are a row, and 81
//! cells or nine rows are a grid. Whatever has a name, such as `t[9]`, `"id": 7` or `dtype=int`, is
//! a remark unless it is a grid. A grid waits for the next one in its list, in case one is the
//! solution of the other.

use super::Entry;
use super::error::{Cause, ParseError};
use super::line::{self, Line};
use super::row::Row;
use super::sheet::Sheet;
use super::token::{Token, Tokens};
use super::{record, word};
use crate::sudoku::Board;

const DEEPEST: usize = 32;

#[derive(Debug, Default)]
pub struct Literal {
    open: Vec<List>,
    /// The line on which an unfinished `/*` comment starts.
    comment: Option<u64>,
    previous: Previous,
    /// The last grid, and how many lists were open around it.
    waiting: Option<(Entry, usize)>,
    grids: u64,
}

/// What the last token makes of the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Other,
    Comma,
    Key,
    /// A name or a subscript, after which a bracket starts a subscript or a call.
    Name,
}

#[derive(Debug, Default)]
struct List {
    line: u64,
    is_named: bool,
    is_object: bool,
    grids_before: u64,
    /// The first 81 cells, and how many there are with those that are damaged.
    cells: Vec<u8>,
    items: usize,
    damage: Option<ParseError>,
    rows: Vec<([u8; 9], u64)>,
}

/// Where a line's rows and puzzles go.
struct Out<'a> {
    line: u64,
    sheet: &'a mut Sheet,
    found: &'a mut Vec<Entry>,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.comment.is_some()
    }

    pub fn feed(
        &mut self,
        text: &str,
        line: u64,
        sheet: &mut Sheet,
        found: &mut Vec<Entry>,
    ) -> Result<(), ParseError> {
        let mut out = Out { line, sheet, found };
        let mut tokens = Tokens { rest: text, in_comment: self.comment.is_some() };
        tokens.try_for_each(|token| self.take(token, &mut out))?;
        self.comment = tokens.in_comment.then(|| self.comment.unwrap_or(line));
        if self.open.is_empty() {
            self.previous = Previous::Other;
            self.release(found);
        }
        Ok(())
    }

    pub fn finish(&mut self, line: u64, found: &mut Vec<Entry>) -> Result<(), ParseError> {
        self.release(found);
        let start = self.comment.or(self.open.last().map(|list| list.line));
        start.map_or(Ok(()), |start| Err(Cause::Unclosed { start }.at(line)))
    }

    fn release(&mut self, found: &mut Vec<Entry>) {
        found.extend(self.waiting.take().map(|(entry, _)| entry));
    }

    fn take(&mut self, token: Token<'_>, out: &mut Out<'_>) -> Result<(), ParseError> {
        let previous = std::mem::take(&mut self.previous);
        match token {
            Token::Open if self.open.len() == DEEPEST => {
                return Err(Cause::TooDeep(DEEPEST).at(out.line));
            }
            Token::Open => self.open.push(List {
                line: out.line,
                is_named: matches!(previous, Previous::Key | Previous::Name),
                grids_before: self.grids,
                ..List::default()
            }),
            Token::Close => self.close(out)?,
            Token::Comma => {
                if let (Previous::Comma, Some(list)) = (previous, self.open.last_mut()) {
                    list.add(None, ",,", out.line);
                }
                self.previous = Previous::Comma;
            }
            Token::Key(sign) => {
                self.previous = Previous::Key;
                if let Some(list) = self.open.last_mut() {
                    list.is_object |= sign == ':';
                }
            }
            Token::Value(text) => self.value(text, previous == Previous::Key, out)?,
        }
        Ok(())
    }

    fn value(&mut self, text: &str, has_key: bool, out: &mut Out<'_>) -> Result<(), ParseError> {
        let (cell, line) = (word::field(text), out.line);
        if cell.is_none() && text.len() > 7 {
            let is_long = record::cell_symbols(text) > 20;
            match line::read(&text.replace("\\n", " ").replace("\\r", " ")) {
                Ok(Line::Puzzle(board, _)) => return self.grid(Entry { board, line }, out),
                Ok(Line::Row(row)) if !has_key => return self.row(row.cells, line, out),
                Err(cause) if is_long || !has_key => return Err(cause.at(line)),
                _ => {}
            }
        }
        if cell.is_none() && text.contains(char::is_alphabetic) {
            self.previous = Previous::Name;
        }
        if let Some(list) = self.open.last_mut().filter(|_| !has_key) {
            list.add(cell, text, line);
        }
        Ok(())
    }

    fn close(&mut self, out: &mut Out<'_>) -> Result<(), ParseError> {
        let Some(list) = self.open.pop() else { return Ok(()) };
        if self.waiting.is_some_and(|(_, depth)| depth > self.open.len()) {
            self.release(out.found);
        }
        let (line, has_grids) = (list.line, self.grids > list.grids_before);
        // Names beside a whole grid are the code around it, as in `main`.
        let is_remark = has_grids && list.damage.is_some()
            || list.items < 4 && (list.is_named || has_grids || !list.rows.is_empty());
        if !is_remark && (!list.cells.is_empty() || list.items == 9 && !has_grids) {
            return match (list.damage, list.cells[..].try_into(), list.cells[..].try_into()) {
                (Some(damage), ..) => Err(damage),
                (_, Ok(row), _) if list.rows.is_empty() => self.row(row, line, out),
                (.., Ok(cells)) if list.items == 81 => {
                    self.grid(Entry { board: Board(cells), line }, out)
                }
                _ => Err(Cause::CellCount(list.items + 9 * list.rows.len()).at(line)),
            };
        }
        match list.rows[..] {
            [] if list.is_object && !list.is_named && !has_grids => {
                Err(Cause::NoPuzzleInRecord.at(line))
            }
            [] => {
                self.previous = if list.is_named { Previous::Name } else { Previous::Other };
                Ok(())
            }
            [(row, line)] => self.row(row, line, out),
            ref rows if rows.len() == 9 => {
                let board = Board(std::array::from_fn(|cell| rows[cell / 9].0[cell % 9]));
                self.grid(Entry { board, line: rows[0].1 }, out)
            }
            ref rows => Err(Cause::CutShort { start: rows[0].1, rows: rows.len() }.at(out.line)),
        }
    }

    fn row(&mut self, cells: [u8; 9], line: u64, out: &mut Out<'_>) -> Result<(), ParseError> {
        match self.open.last_mut() {
            None => return out.sheet.push(Row::plain(cells), line, out.found),
            Some(list) if list.rows.len() == 9 => return Err(Cause::TenthRow.at(line)),
            Some(list) => list.rows.push((cells, line)),
        }
        Ok(())
    }

    fn grid(&mut self, entry: Entry, out: &mut Out<'_>) -> Result<(), ParseError> {
        out.sheet.close(entry.line, out.found)?;
        self.grids += 1;
        match self.waiting {
            Some((last, _)) if solves(&entry.board, &last.board) => self.release(out.found),
            Some((last, _)) if solves(&last.board, &entry.board) => {
                self.waiting = None;
                out.found.push(entry);
            }
            _ => {
                self.release(out.found);
                self.waiting = Some((entry, self.open.len()));
            }
        }
        Ok(())
    }
}

impl List {
    fn add(&mut self, cell: Option<u8>, text: &str, line: u64) {
        self.items += 1;
        match cell {
            Some(digit) if self.cells.len() < 81 => self.cells.push(digit),
            None if self.damage.is_none() => self.damage = Some(Cause::not_a_cell(text).at(line)),
            _ => {}
        }
    }
}

/// Whether `full` is `puzzle` with its blanks filled.
fn solves(full: &Board, puzzle: &Board) -> bool {
    let keeps_clues = puzzle.0.iter().zip(full.0).all(|(&clue, digit)| clue == 0 || clue == digit);
    full.is_full() && !puzzle.is_full() && keeps_clues
}
