//! Array literals, laid out over any number of lines.
//!
//! Brackets say where a row ends, so each [`List`] is judged when it closes. A grid waits for the
//! next one in its list, in case one is the solution of the other.

use super::entry::Entry;
use super::error::{Cause, ParseError};
use super::line::{self, Line};
use super::list::List;
use super::row::Held;
use super::token::{self, Token};
use super::{cell, record};
use crate::sudoku::Board;

const DEEPEST: usize = 32;

/// Whether `text` starts an array literal, or a C comment. In a title, in a label or beside a
/// puzzle, brackets are only punctuation.
pub fn starts(text: &str) -> bool {
    let code = line::split_comment(text).0;
    let has_bracket = code.bytes().any(|byte| matches!(byte, b'[' | b'{' | b'('));
    let has_comment = code.contains('/') && code.contains("/*");
    let is_heading_from_r = code.trim_start().starts_with("[,1]");
    if !has_bracket && !has_comment || is_heading_from_r {
        return false;
    }
    let (mut outside, mut depth) = (String::new(), 0_usize);
    for c in code.split("/*").next().unwrap_or(code).chars() {
        match c {
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(c),
            _ => {}
        }
    }
    let stays_open = depth > 0 && (code.contains(['[', '{']) || code.trim_end().ends_with('('));
    let is_code = stays_open || has_comment || code.trim_start().starts_with("{\"");
    let has_cells = |text| match line::read_code(text) {
        Ok(Line::Gap | Line::Title | Line::Number(_)) => false,
        Ok(Line::Row(_) | Line::Puzzle(..)) | Err(_) => true,
    };
    // numpy prints rows with no commas.
    let is_from_numpy = || !code.contains(',') && matches!(line::read_code(code), Ok(Line::Row(_)));
    !has_cells(&outside) && (is_code || has_cells(code) && !is_from_numpy())
}

#[derive(Debug, Default)]
pub struct Literal {
    line: u64,
    open: Vec<List>,
    /// The line on which an unfinished `/*` comment starts.
    comment: Option<u64>,
    /// The last token, if it was a key, a name or a subscript.
    name: Option<String>,
    after_key: bool,
    after_comma: bool,
    /// The last grid, and how many lists were open around it.
    waiting: Option<(Entry, usize)>,
    /// The rows and puzzles that are done, each with its line, for the parser to take.
    pub done: Vec<(Line, u64)>,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.comment.is_some()
    }

    pub fn feed(&mut self, mut text: &str, line: u64) -> Result<(), ParseError> {
        self.line = line;
        let mut in_comment = self.comment.is_some();
        while let Some((token, rest)) = token::next(text, &mut in_comment) {
            self.take(token)?;
            text = self.take_digits(rest);
        }
        self.comment = in_comment.then(|| self.comment.unwrap_or(line));
        if self.open.is_empty() {
            (self.name, self.after_key, self.after_comma) = (None, false, false);
            self.release();
        }
        Ok(())
    }

    /// A short cut for most of a literal: takes each `5, ` at the start of `text`, and gives the rest.
    fn take_digits<'a>(&mut self, mut text: &'a str) -> &'a str {
        while let [b'0'..=b'9', b',', ..] = text.as_bytes()
            && let Some(list) = self.open.last_mut()
            && !self.after_key
        {
            list.add(&text[..1], self.line);
            (self.name, self.after_comma) = (None, true);
            text = text[2..].trim_ascii_start();
        }
        text
    }

    /// Checks that nothing is left open.
    pub fn finish(&self) -> Result<(), Cause> {
        let Some(start) = self.comment.or(self.open.last().map(|list| list.line)) else {
            return Ok(());
        };
        let message = "falta cerrar la lista o el comentario que se abre en la línea";
        Err(Cause::new(format!("{message} {start}")))
    }

    /// After a fault, the puzzle that waits. A full grid may be only the solution of the damaged
    /// one, and is dropped.
    pub fn abandon(&mut self) -> Option<Entry> {
        let (entry, _) = self.waiting.take()?;
        let may_be_by_columns = self.open.iter().any(|list| list.has_vector);
        (!entry.board.is_full() && !may_be_by_columns).then_some(entry)
    }

    fn release(&mut self) {
        if let Some((entry, _)) = self.waiting.take() {
            self.done.push((Line::Puzzle(entry.board, None), entry.line));
        }
    }

    fn take(&mut self, token: Token<'_>) -> Result<(), ParseError> {
        let (name, line) = (self.name.take(), self.line);
        let after_key = std::mem::replace(&mut self.after_key, matches!(token, Token::Key(..)));
        let after_comma = std::mem::replace(&mut self.after_comma, token == Token::Comma);
        let is_too_deep = self.open.len() == DEEPEST;
        match (token, self.open.last_mut()) {
            (Token::Open(_), _) if is_too_deep => {
                let message = format!("se pasa del límite de {DEEPEST} listas anidadas");
                return Err(Cause::new(message).at(line));
            }
            (Token::Open(closer), _) => self.open.push(List::new(line, closer, name)),
            (Token::Close(closer), Some(list)) if closer != list.closer => {
                let message =
                    format!("«{closer}» no cierra la lista que se abre en la línea {}", list.line);
                return Err(Cause::new(message).at(line));
            }
            (Token::Close(_), _) => self.close()?,
            (Token::Comma, Some(list)) if after_comma => list.add(",,", line),
            (Token::Comma, _) => {}
            (Token::Key(key, sign), Some(list))
                if list.closer != '}' && key.parse::<u8>().is_ok() =>
            {
                list.add(&format!("{key}{sign}"), line);
            }
            (Token::Key(key, sign), list) => {
                self.name = Some(key.to_owned());
                if let Some(list) = list {
                    list.is_object |= sign == ':';
                }
            }
            (Token::Value(text), Some(list)) if !after_key && cell::field(text).is_some() => {
                list.add(text, line)
            }
            (Token::Value(text), _) => self.value(text, name.filter(|_| after_key))?,
        }
        Ok(())
    }

    fn value(&mut self, text: &str, key: Option<String>) -> Result<(), ParseError> {
        let line = self.line;
        let kind = read_value(text, key.is_some()).map_err(|cause| cause.at(line))?;
        match (kind, key, self.open.last_mut()) {
            (Line::Puzzle(..), ..) | (Line::Row(_), None, _) => return self.place(kind, line),
            (Line::Row(row), Some(_), Some(list)) if list.keyed_rows.len() <= 9 => {
                list.keyed_rows.push(Held { row, line })
            }
            (_, Some(key), Some(list)) => {
                list.is_by_rows |= key == "byrow" && text.starts_with('T')
            }
            (_, None, Some(list)) => list.add(text, line),
            (.., None) => {}
        }
        if text.contains(char::is_alphabetic) && cell::field(text).is_none() {
            self.name = Some(text.to_owned());
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), ParseError> {
        let is_transposed = self.open.iter().any(|list| list.is_call_of("t"));
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let is_matrix = ["matrix", "structure", "array"].iter().any(|name| list.is_call_of(name));
        if is_matrix && list.has_vector && list.is_by_rows == is_transposed {
            let message = "parece una matriz de R, que va por columnas; use byrow = TRUE o \
                           guárdela con write.csv";
            return Err(Cause::new(message).at(list.line));
        }
        let contents = list.contents(self.line)?;
        let list = self.open.pop().unwrap_or_default();
        if self.waiting.is_some_and(|(_, depth)| depth > self.open.len()) {
            self.release();
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_grid |= list.has_grid;
            outer.has_vector |=
                list.is_call_of("c") && matches!(contents, Some((Line::Puzzle(..), _)));
        }
        match contents {
            Some((kind, line)) => self.place(kind, line)?,
            // After `t[9]`, another bracket is another subscript.
            None => self.name = list.name.map(|_| String::new()),
        }
        Ok(())
    }

    /// Puts a row or a grid, which starts on `line`, in the innermost list.
    fn place(&mut self, kind: Line, line: u64) -> Result<(), ParseError> {
        match (kind, self.open.last_mut()) {
            (Line::Row(_), Some(list)) if list.rows.len() == 9 => {
                return Err(Cause::new("sobra esta fila: un sudoku lleva 9").at(line));
            }
            (Line::Row(row), Some(list)) => list.rows.push(Held { row, line }),
            (Line::Puzzle(board, _), list) => {
                if let Some(list) = list {
                    list.has_grid = true;
                    list.puzzles += usize::from(!board.is_full());
                }
                self.hold(board, line);
            }
            _ => self.done.push((kind, line)),
        }
        Ok(())
    }

    /// Makes `board` wait, unless it and the grid that waits are a puzzle and its solution.
    fn hold(&mut self, board: Board, line: u64) {
        match self.waiting {
            Some((last, _)) if solves(&board, &last.board) => self.release(),
            Some((last, _)) if solves(&last.board, &board) => {
                self.waiting = None;
                self.done.push((Line::Puzzle(board, None), line));
            }
            _ => {
                self.release();
                self.waiting = Some((Entry::new(board, line), self.open.len()));
            }
        }
    }
}

/// What a string or a number holds. With a key it may be anything but the remains of a puzzle.
fn read_value(text: &str, has_key: bool) -> Result<Line, Cause> {
    let is_long = text.len() > 7 && cell::field(text).is_none();
    if is_long {
        match line::read(&text.replace("\\n", " ").replace("\\r", " ")) {
            Ok(kind @ (Line::Row(_) | Line::Puzzle(..))) => return Ok(kind),
            Err(cause) if !has_key || text.chars().filter_map(cell::digit).count() > 20 => {
                return Err(cause);
            }
            _ => {}
        }
    }
    if cell::width(text) > 1 {
        record::check_word(text)?;
    }
    Ok(Line::Title)
}

/// Whether `full` is `puzzle` with its blanks filled.
fn solves(full: &Board, puzzle: &Board) -> bool {
    let keeps_clues = puzzle.0.iter().zip(full.0).all(|(&clue, digit)| clue == 0 || clue == digit);
    full.is_full() && !puzzle.is_full() && keeps_clues
}
