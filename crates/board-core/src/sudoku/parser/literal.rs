//! C, Python, R and JSON literals, laid out over any number of lines.
//!
//! Brackets say where a row ends, so each [`List`] is judged when it closes. A grid waits for the
//! next one in its list, in case one is the solution of the other.

use super::entry::Entry;
use super::error::{ParseError, at, fail};
use super::line::{self, Line};
use super::list::List;
use super::{cell, title, token};
use crate::sudoku::Board;

const DEEPEST: usize = 32;

#[derive(Debug, Default)]
pub struct Literal {
    open: Vec<List>,
    /// The line on which an unfinished `/*` comment starts.
    comment: Option<u64>,
    /// The last token, unless it was a comma or an opening bracket.
    previous: String,
    /// Whether R was told to fill its matrix by rows, with `byrow = TRUE` or `t(…)`.
    is_by_rows: bool,
    /// The last grid, its line, and how many lists were open around it.
    waiting: Option<(Board, u64, usize)>,
    /// The rows and puzzles that are done, each with its line, for the parser to take.
    pub done: Vec<(Line, u64)>,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.comment.is_some()
    }

    pub fn feed(&mut self, mut text: &str, line: u64) -> Result<(), ParseError> {
        while let Some((token, rest)) = token::next(text, self.comment.is_some()) {
            text = rest;
            match token {
                "/*" | "*/" => self.comment = (token == "/*").then_some(line),
                "[" => self.open("]", line)?,
                "{" => self.open("}", line)?,
                "(" => self.open(")", line)?,
                "]" | "}" | ")" => self.close(token, line)?,
                "," | ";" => self.previous.clear(),
                _ => self.value(token, line)?,
            }
            text = self.take_digits(text, line);
        }
        if self.open.is_empty() {
            (self.previous, self.is_by_rows) = Default::default();
            self.release();
        }
        Ok(())
    }

    /// A short cut for most of a literal: takes each `5, ` that starts `text`, and gives the rest.
    fn take_digits<'a>(&mut self, mut text: &'a str, line: u64) -> &'a str {
        let is_value_due = self.previous.is_empty() && self.comment.is_none();
        while let [b'0'..=b'9', b',', ..] = text.as_bytes()
            && let Some(list) = self.open.last_mut().filter(|_| is_value_due)
        {
            list.add_value(&text[..1], line);
            text = text[2..].trim_ascii_start();
        }
        text
    }

    /// Checks that nothing is left open on the last `line`.
    pub fn finish(&self, line: u64) -> Result<(), ParseError> {
        let innermost = self.comment.or(self.open.last().map(|list| list.line));
        let cause = "falta cerrar la lista o el comentario que se abre en la línea";
        innermost.map_or(Ok(()), |start| fail(line, format!("{cause} {start}")))
    }

    /// After a fault, the puzzle that waits. A full grid may be just the damaged one's solution.
    pub fn abandon(&mut self) -> Option<Entry> {
        let (board, line, _) = self.waiting.take()?;
        let may_be_by_columns = self.open.iter().any(List::is_r_matrix);
        (!board.is_full() && !may_be_by_columns).then_some(Entry::new(board, line))
    }

    fn release(&mut self) {
        self.done.extend(self.waiting.take().map(|(board, line, _)| (Line::Puzzle(board), line)));
    }

    fn open(&mut self, closer: &'static str, line: u64) -> Result<(), ParseError> {
        if self.open.len() == DEEPEST {
            return fail(line, format!("se pasa del límite de {DEEPEST} listas anidadas"));
        }
        self.is_by_rows |= self.previous == "t" && closer == ")";
        self.open.push(List::new(std::mem::take(&mut self.previous), closer, line));
        Ok(())
    }

    fn close(&mut self, bracket: &str, line: u64) -> Result<(), ParseError> {
        let Some(list) = self.open.last() else { return Ok(()) };
        if bracket != list.closer {
            let cause =
                format!("«{bracket}» no cierra la lista que se abre en la línea {}", list.line);
            return fail(line, cause);
        } else if list.is_r_matrix() && !self.is_by_rows {
            return fail(
                list.line,
                "parece una matriz de R, que va por columnas; use byrow = TRUE",
            );
        }
        let (kind, start) = list.contents(line)?;
        let list = self.open.pop().unwrap_or_default();
        if self.waiting.is_some_and(|(.., depth)| depth > self.open.len()) {
            self.release();
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_grid |= list.has_grid;
            outer.has_vector |= list.name == "c" && matches!(kind, Line::Puzzle(_));
        }
        // After `t[9]`, another bracket is another subscript.
        self.previous = if list.name.is_empty() { list.name } else { bracket.into() };
        self.place(kind, start)
    }

    fn value(&mut self, token: &str, line: u64) -> Result<(), ParseError> {
        let (text, has_key) = (cell::bare(token), self.previous.ends_with([':', '=']));
        self.is_by_rows |= has_key && self.previous.starts_with("byrow") && text.starts_with('T');
        token.clone_into(&mut self.previous);
        if token.ends_with([':', '=']) {
            match self.open.last_mut() {
                // Only in an object may a number be a key. Elsewhere the sign is damage.
                Some(list) if list.closer != "}" && token.starts_with(char::is_numeric) => {
                    list.add_value(token, line)
                }
                Some(list) => list.is_object |= token.ends_with(':'),
                None => {}
            }
            return Ok(());
        }
        match (at(line, read_value(text, has_key))?, self.open.last_mut()) {
            (Line::Gap | Line::Title, Some(list)) if !has_key => list.add_value(text, line),
            (Line::Row(row), Some(list)) => list.add_row(row, has_key, line)?,
            (Line::Row(_), None) if has_key => {}
            (kind, _) => self.place(kind, line)?,
        }
        Ok(())
    }

    /// Puts a row or a grid, which starts on `line`, in the innermost list.
    fn place(&mut self, kind: Line, line: u64) -> Result<(), ParseError> {
        match (kind, self.open.last_mut()) {
            (Line::Gap | Line::Title, _) => {}
            (Line::Row(_), None) => self.done.push((kind, line)),
            (Line::Row(row), Some(list)) => list.add_row(row, false, line)?,
            (Line::Puzzle(board), list) => {
                if let Some(list) = list {
                    list.has_grid = true;
                    list.puzzles += usize::from(!board.is_full());
                }
                self.hold(board, line);
            }
        }
        Ok(())
    }

    /// Makes `board` wait, unless it and the grid that waits are a puzzle and its solution.
    fn hold(&mut self, board: Board, line: u64) {
        match self.waiting {
            Some((last, ..)) if solves(&board, &last) => self.release(),
            Some((last, ..)) if solves(&last, &board) => {
                self.waiting = None;
                self.done.push((Line::Puzzle(board), line));
            }
            _ => {
                self.release();
                self.waiting = Some((board, line, self.open.len()));
            }
        }
    }
}

/// What a string or a number holds. With a key it may be anything but the remains of a puzzle.
fn read_value(text: &str, has_key: bool) -> Result<Line, String> {
    let is_cut = || title::has_dots(text) && text.contains(char::is_numeric);
    if cell::digit(text).is_some() || text.len() < 8 && !is_cut() {
        return Ok(Line::Title);
    }
    let is_remnant = || cell::count(text) > 20 || title::is_piece(text) || is_cut();
    match line::read(line::without_comment(&text.replace("\\n", " ").replace("\\r", " "))) {
        Err(_) if has_key && !is_remnant() => Ok(Line::Title),
        kind => kind,
    }
}

/// Whether `full` is `puzzle` with its blanks filled.
fn solves(full: &Board, puzzle: &Board) -> bool {
    let keeps_clues = puzzle.0.iter().zip(full.0).all(|(&clue, digit)| clue == 0 || clue == digit);
    full.is_full() && !puzzle.is_full() && keeps_clues
}
