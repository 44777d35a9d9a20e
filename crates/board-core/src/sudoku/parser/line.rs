//! What one line is, taken by itself.

use super::cell;
use super::row::{self, Blanks, Row};
use super::title::{self, NEARLY_A_PUZZLE};
use super::{fault, record};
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
    if let Some(board) = record::read(text, &fields, is_framed)? {
        return Ok(Line::Puzzle(board));
    }
    if is_nearly_a_row(&fields) {
        return Err(fault::of(&fields));
    }
    let words = cell::words(text);
    if title::is_title(text, &words) || title::number(text).is_some() {
        return Ok(Line::Title);
    }
    // In `25#...` the sign that would separate two words is itself the damage.
    let mut unbroken = text.split(|symbol| cell::is_separator(symbol) && !"#&".contains(symbol));
    match unbroken.find(|word| title::is_piece(word)) {
        Some(piece) => Err(fault::of(&[piece])),
        None => Err(fault::of(&words)),
    }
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
