//! C, Python, R and JSON literals, laid out over any number of lines.
//!
//! Brackets say where a row ends, so each [`List`] is judged when it closes. Nine cells are a row,
//! and 81 cells or nine rows are a grid. A few values that have a name, such as `t[9]` or
//! `"size": [9, 9]`, are a remark, and so is the code around a grid. A grid waits for the next one
//! in its list, in case one is the solution of the other.

use super::entry::Entry;
use super::error::{NO_PUZZLE, ParseError, at, cell_count, fail, not_a_cell, row_count};
use super::line::{self, Line};
use super::row::Row;
use super::{block, cell, title};
use crate::sudoku::Board;

const DEEPEST: usize = 32;

/// The most values that a remark has.
const FEW: usize = 3;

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
        while let Some((token, rest)) = next_token(text, self.comment.is_some()) {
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
        let name = std::mem::take(&mut self.previous);
        self.open.push(List { name, closer, line, ..List::default() });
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

/// What stands between one pair of brackets.
#[derive(Debug, Default)]
struct List {
    /// The key, the function or the array that stands before it, if any does.
    name: String,
    closer: &'static str,
    line: u64,
    is_object: bool,
    /// Whether it holds a grid at any depth, and whether R's `c(…)` made it.
    has_grid: bool,
    has_vector: bool,
    /// How many of its own values are puzzles.
    puzzles: usize,
    rows: Vec<Row>,
    /// How many of the rows are strings with a key. A few are ids.
    keyed_rows: usize,
    /// The first 81 cells, how many values there are in all, and the first that is no cell.
    cells: Vec<u8>,
    values: usize,
    dashes: usize,
    odd: Option<(String, u64)>,
}

impl List {
    /// Whether it is `matrix(c(…))` or the like, which R fills by columns.
    fn is_r_matrix(&self) -> bool {
        self.has_vector && matches!(&self.name[..], "matrix" | "structure" | "array")
    }

    fn add_value(&mut self, text: &str, line: u64) {
        self.values += 1;
        self.dashes += usize::from(text == "-");
        match cell::digit(text) {
            Some(digit) if self.cells.len() < 81 => self.cells.push(digit),
            None if self.odd.is_none() => self.odd = Some((text.to_owned(), line)),
            _ => {}
        }
    }

    fn add_row(&mut self, row: Row, has_key: bool, line: u64) -> Result<(), ParseError> {
        if self.rows.len() == 9 {
            return fail(line, "sobra esta fila: un sudoku lleva 9");
        }
        self.keyed_rows += usize::from(has_key);
        self.rows.push(Row { line, ..row });
        Ok(())
    }

    /// The row or the grid that it is, with its line, now that it has closed on `line`.
    fn contents(&self, line: u64) -> Result<(Line, u64), ParseError> {
        let are_ids = self.keyed_rows == self.rows.len() && self.keyed_rows <= FEW;
        let rows = if are_ids { &[] } else { &self.rows[..] };
        let has_subject = !self.name.is_empty() || self.has_grid || !rows.is_empty();
        // That is where pandas writes the headings and the labels.
        let is_heading =
            matches!(&self.name[..], "\"columns\":" | "\"index\":") && self.values == 9;
        let is_code = self.has_grid && self.odd.is_some();
        let is_remark = is_heading || is_code || has_subject && self.values <= FEW;
        let is_of_cells = !is_remark && (!self.cells.is_empty() || self.values == 9);
        // Beside one puzzle a number is its id. Among several, it is what is left of another.
        if let Some((odd, line)) = &self.odd
            && (is_of_cells || self.puzzles > 1 && cell::width(odd) > 0)
        {
            return fail(*line, not_a_cell(odd));
        }
        match rows {
            _ if is_of_cells => Ok((at(self.line, self.row_or_grid(rows.len()))?, self.line)),
            [] if self.is_object && !has_subject => fail(self.line, NO_PUZZLE),
            [] => Ok((Line::Gap, line)),
            [only] => Ok((Line::Row(*only), only.line)),
            _ if rows.len() == 9 => Ok((Line::Puzzle(block::board(rows)), rows[0].line)),
            _ => fail(line, row_count(rows[0].line, rows.len())),
        }
    }

    /// What its values make, when they are all cells and stand beside so many `rows`.
    fn row_or_grid(&self, rows: usize) -> Result<Line, String> {
        let blanks = self.cells.iter().filter(|&&digit| digit == 0).count();
        match (self.values + 9 * rows, self.cells[..].try_into(), self.cells[..].try_into()) {
            _ if (1..blanks).contains(&self.dashes) => Err(not_a_cell("-")),
            (9, Ok(cells), _) => Ok(Line::Row(Row { cells, ..Row::default() })),
            (81, _, Ok(cells)) => Ok(Line::Puzzle(Board(cells))),
            (count, ..) => Err(cell_count(count)),
        }
    }
}

/// Whether `text` starts a literal or a C comment. In a title, in a label or beside a puzzle,
/// brackets are only punctuation.
pub fn starts_literal(text: &str) -> bool {
    let (code, has_comment) = text.split_once("/*").map_or((text, false), |(code, _)| (code, true));
    if !has_comment && cell::tally(text, |byte| matches!(byte, b'[' | b'{' | b'(')) == 0 {
        return false;
    }
    let (mut outside, mut depth) = (String::new(), 0_usize);
    for symbol in code.chars() {
        match symbol {
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(symbol),
            _ => {}
        }
    }
    let stays_open = depth > 0 && (text.contains(['[', '{']) || text.trim_end().ends_with('('));
    let is_code =
        stays_open || has_comment || matches!(text.trim_start().get(..2), Some("{\"" | "[["));
    let has_cells = || match line::read(text) {
        Ok(Line::Gap | Line::Title) => false,
        // numpy and R print rows with no commas.
        Ok(Line::Row(_)) => text.contains(','),
        Ok(Line::Puzzle(_)) | Err(_) => true,
    };
    matches!(line::read(&outside), Ok(Line::Gap | Line::Title)) && (is_code || has_cells())
}

/// The first token of `text` and what follows it, unless only a comment is left. A string comes
/// with its quotes, and a key with its `:` or `=`.
fn next_token(text: &str, is_in_comment: bool) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\t', '\\']);
    let is_sign = |byte: u8| matches!(byte, b'[' | b'{' | b'(' | b']' | b'}' | b')' | b',' | b';');
    let ends_name = |byte| is_sign(byte) || b" \t:=\"'#/".contains(&byte);
    let length = match *text.as_bytes() {
        _ if is_in_comment => return Some(("*/", text.split_once("*/")?.1)),
        [] | [b'#', ..] | [b'/', b'/', ..] => return None,
        [b'/', b'*', ..] => return Some(text.split_at(2)),
        [sign, ..] if is_sign(sign) => return Some(text.split_at(1)),
        [quote @ (b'"' | b'\''), ref string @ ..] => {
            let mut at = 0;
            while at < string.len() && string[at] != quote {
                at += if string[at] == b'\\' { 2 } else { 1 };
            }
            text.len().min(at + 2)
        }
        [b':' | b'=', ..] => 0,
        _ => text.bytes().skip(1).position(ends_name).map_or(text.len(), |at| at + 1),
    };
    let rest = text[length..].trim_ascii_start();
    let is_key = rest.starts_with([':', '=']);
    Some(text.split_at(if is_key { text.len() - rest.len() + 1 } else { length }))
}
