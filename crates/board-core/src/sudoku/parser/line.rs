//! What one line is, taken by itself: a gap, a title, a row, or a *record*, which holds a whole
//! puzzle, perhaps beside an id, a rating, a remark or its solution.
//!
//! In a record, a *grid* is a run of equally wide words that makes exactly 81 cells. The run is never
//! trimmed to fit, so 82 cells are not a grid and a rating.

use super::cell;
use super::error::{NO_PUZZLE, diagnose, not_a_cell};
use super::row::{self, Blanks, Row};
use super::title::{self, NEARLY_A_PUZZLE};
use crate::sudoku::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// An empty line, a comment or a border: what may stand between two rows.
    Gap,
    /// Text or a number that may stand between two puzzles.
    Title,
    Row(Row),
    Puzzle(Board),
}

/// Reads a line that has no comment, or says what is wrong with it.
pub fn read(text: &str) -> Result<Line, String> {
    let (fields, is_framed) = cell::fields(text);
    if let Some(row) = row::read(text, &fields, is_framed) {
        let is_border = row.is_empty() && row.blanks == Blanks::Dashes && text.contains('+');
        return Ok(if is_border { Line::Gap } else { Line::Row(row) });
    }
    if title::is_border(text) {
        return Ok(Line::Gap);
    }
    if let Some(board) = record(text, &fields, is_framed)? {
        return Ok(Line::Puzzle(board));
    }
    if is_nearly_a_row(&fields) {
        return Err(diagnose(&fields));
    }
    let words = cell::words(text);
    if title::is_title(text, &words) || title::number(text).is_some() {
        return Ok(Line::Title);
    }
    // In `25#...` the sign that would separate two words is itself the damage.
    let mut unbroken = text.split(|symbol| cell::is_separator(symbol) && !"#&".contains(symbol));
    match unbroken.find(|word| title::is_piece(word)) {
        Some(piece) => Err(diagnose(&[piece])),
        None => Err(diagnose(&words)),
    }
}

/// The puzzle of `text`, if it has a grid.
fn record(text: &str, fields: &[&str], is_framed: bool) -> Result<Option<Board>, String> {
    if text.len() < 81 {
        return Ok(None);
    }
    // Cells that have the line to themselves may also be `NA` or `5.0`. But `1.` numbers the line.
    let is_numbered = matches!(text.trim_start().as_bytes(), [b'0'..=b'9', b'.', b' ', ..]);
    let spaced = Vec::from_iter(text.split_ascii_whitespace().skip(is_numbered.into()));
    if let Some((cells, _)) = row::digits(fields, is_framed).or(row::digits(&spaced, false)) {
        return Ok(Some(Board(cells)));
    }

    let (words, mut grids, mut others) = (words_by_column(text), Vec::new(), Vec::new());
    for run in words.chunk_by(|a, b| cell::width(a) > 0 && cell::width(a) == cell::width(b)) {
        let width = cell::width(run[0]);
        if 81_usize.is_multiple_of(width) && (width * run.len()).is_multiple_of(81) {
            for cells in cell::apart(run).chunks(81) {
                grids.push(Board(row::digits(cells, false).ok_or_else(|| not_a_cell("-"))?.0));
            }
        } else {
            others.push(run);
        }
    }
    let Some(&puzzle) = grids.iter().min_by_key(|grid| grid.is_full()) else { return Ok(None) };
    let unsolved = grids.iter().filter(|grid| !grid.is_full()).count();
    if unsolved > 1 || unsolved == 0 && grids.iter().any(|&grid| grid != puzzle) {
        return Err("hay más de un sudoku; escriba uno por línea".into());
    }
    // A full grid is the puzzle only if nothing beside it can be what is left of another.
    for run in others {
        let is_large = run.iter().map(|word| cell::count(word)).sum::<usize>() >= NEARLY_A_PUZZLE;
        if is_large || puzzle.is_full() && (title::has_data(run) || title::has_dots(run[0])) {
            return Err(diagnose(run));
        }
    }
    let mut columns = text.trim().split_terminator(cell::delimiter(text));
    if puzzle.is_full() && columns.any(|column| cell::bare(column).is_empty()) {
        return Err(NO_PUZZLE.into());
    }
    Ok(Some(puzzle))
}

/// The words of `text`, with an empty one at each end of any column that has room for a grid. In
/// `7: 2 5 . .` only the punctuation tells the id from the cells.
fn words_by_column(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for column in text.split([',', ';', ':', '\t', '|', '"', ')', '=']) {
        let end = (column.len() >= 81).then_some("");
        words.extend(end.into_iter().chain(cell::words(column)).chain(end));
    }
    words
}

/// Whether `fields` are about as many as a row's, with several cells or a number in front.
fn is_nearly_a_row(fields: &[&str]) -> bool {
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    let cells = filled.clone().filter_map(|field| cell::digit(field)).count();
    let starts_with_number = filled.next().is_some_and(|first| cell::count(first) == first.len());
    fields.len() > 6 && (cells > 1 || starts_with_number)
}

/// `text` up to its comment. In `#12 ..3.2.6..9..` the sign only starts an id, which is taken off.
pub fn without_comment(text: &str) -> &str {
    let (code, comment) = split_comment(text);
    let Some(id) = comment.strip_prefix('#') else { return code };
    let rest = id.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_id = (1..9).contains(&(id.len() - rest.len())) && rest.starts_with(cell::is_separator);
    let after_id = split_comment(rest.trim_start_matches(cell::is_separator)).0;
    let starts_record = is_id && cell::count(code) < 9 && cell::count(after_id) >= NEARLY_A_PUZZLE;
    if starts_record { after_id } else { code }
}

/// In `25#...` the sign is damage, and starts no comment.
fn split_comment(text: &str) -> (&str, &str) {
    for (at, _) in text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'#' | b'/')) {
        let (code, rest) = text.split_at(at);
        let starts_word = at == 0 || code.ends_with([' ', '\t', ',', ';', '|']);
        let is_mark = || rest.starts_with("//") || rest.starts_with('#') && !is_sheet_error(rest);
        if starts_word && is_mark() {
            return (code, rest);
        }
    }
    (text, "")
}

/// Whether `text` starts with a spreadsheet's field such as `#REF!` or `#N/A`.
fn is_sheet_error(text: &str) -> bool {
    let field = text.split([',', ';', '\t', '|']).next().unwrap_or(text);
    let is_in_capitals = !field.contains(|symbol: char| symbol == ' ' || symbol.is_lowercase());
    is_in_capitals && field.ends_with(['!', '?']) || matches!(field, "#N/A" | "#N/D")
}

/// The header of a table that has a column for each cell, such as `id,c1,c2,…,c81,nivel`. Only it
/// can tell an id of one digit from a cell.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    delimiter: char,
    before_cells: usize,
    after_cells: usize,
}

impl Header {
    /// The header that `text` is, if 81 of its columns have one name with rising numbers.
    pub fn of(text: &str) -> Option<Self> {
        // Most records are shorter than `0,1,…,80`, and need no closer look.
        let delimiter = (text.len() >= 232).then(|| cell::delimiter(text))?;
        let mut names = Vec::new();
        for name in text.split(delimiter) {
            // `r2c7` is the name `rc` with the number 27.
            let (digits, stem): (String, String) =
                name.trim().chars().partition(char::is_ascii_digit);
            names.push((stem, digits.parse::<u64>().ok()));
        }
        let mut before_cells = 0;
        for run in names.chunk_by(|a, b| a.0 == b.0 && a.1.is_some() && a.1 < b.1) {
            if run.len() == 81 {
                let after_cells = names.len() - before_cells - 81;
                return Some(Self { delimiter, before_cells, after_cells });
            }
            before_cells += run.len();
        }
        None
    }

    /// The part of `text` that has the cells if it is a record of this table, or else all of it.
    pub fn cells(self, text: &str) -> Result<&str, String> {
        let Self { delimiter, before_cells, after_cells } = self;
        let (found, columns) = (text.split([delimiter]).count(), before_cells + 81 + after_cells);
        let is_empty = |text: &str| text.chars().all(cell::is_separator);
        if found < NEARLY_A_PUZZLE || is_empty(text) || Self::of(text).is_some() {
            return Ok(text);
        } else if found != columns {
            return Err(format!("hay {found} columnas, y el encabezado tiene {columns}"));
        }
        let from_first = text.splitn(before_cells + 1, delimiter).last().unwrap_or(text);
        let cells = from_first.rsplitn(after_cells + 1, delimiter).last().unwrap_or(text);
        if is_empty(cells) { Err(NO_PUZZLE.into()) } else { Ok(cells) }
    }
}
