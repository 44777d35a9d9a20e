//! What one line is, taken by itself.

use super::cell::{self, DELIMITERS};
use super::error::{Cause, SIZES};
use super::record::{self, Columns, NEARLY_A_PUZZLE};
use super::row::{self, Blanks, Row};
use super::title;
use crate::sudoku::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// An empty line, a comment or a border: what may stand between two rows.
    Gap,
    /// Text that may stand between two puzzles.
    Title,
    /// A number by itself, which may count or number the puzzles.
    Number(u64),
    Row(Row),
    Puzzle(Board, Option<Columns>),
}

pub fn read(text: &str) -> Result<Line, Cause> {
    let (code, comment) = split_comment(text);
    match (read_code(code)?, after_hash_id(comment)) {
        (Line::Gap | Line::Title | Line::Number(_), Some(rest)) => read_code(rest),
        (kind, _) => Ok(kind),
    }
}

/// Reads a line that has no comment.
pub fn read_code(text: &str) -> Result<Line, Cause> {
    let (fields, is_framed) = row::fields(text);
    if let Some(row) = row::read(text, &fields, is_framed)? {
        let is_crossed_rule = row.is_empty() && row.blanks == Blanks::Dashes && text.contains('+');
        return Ok(if is_crossed_rule { Line::Gap } else { Line::Row(row) });
    }
    if title::is_border(text) {
        return Ok(Line::Gap);
    }
    if let Some((cells, _)) = row::cells(&fields, is_framed)? {
        return Ok(Line::Puzzle(Board(cells), None));
    }
    if let Some(board) = record::read(text)? {
        return Ok(Line::Puzzle(board, Columns::of(text)));
    }
    let words = cell::words(text);
    if let Some(number) = title::number(text, &words).filter(|_| fields.len() < 3) {
        return Ok(Line::Number(number));
    }
    // In `25#...` the sign that would separate two words is itself the damage.
    let unbroken = text.split(|c| cell::is_separator(c) && !"#&".contains(c));
    unbroken.filter(|word| word.len() > record::LONGEST_ID).try_for_each(record::check_word)?;
    check_fields(&fields)?;
    if title::is_title(text, &words) { Ok(Line::Title) } else { Err(damaged_words(&words)) }
}

/// `text` up to its comment, and the comment. In `25#...` the `#` is damage, and starts none.
pub fn split_comment(text: &str) -> (&str, &str) {
    for (at, _) in text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'#' | b'/')) {
        let (code, rest) = text.split_at(at);
        let starts_word = at == 0 || code.ends_with(|c| cell::is_space(c) || ",;|".contains(c));
        if starts_word
            && (rest.starts_with("//") || rest.starts_with('#') && !is_spreadsheet_error(rest))
        {
            return (code, rest);
        }
    }
    (text, "")
}

/// Whether `text` starts with a field such as `#REF!` or `#N/A`.
fn is_spreadsheet_error(text: &str) -> bool {
    let field = text.split(DELIMITERS).next().unwrap_or(text);
    let is_one_loud_word =
        field.ends_with(['!', '?']) && !field.contains(|c: char| c == ' ' || c.is_lowercase());
    is_one_loud_word || matches!(field, "#N/A" | "#N/D")
}

/// What follows the id in a "comment" such as `#12 ..3.2.6..9..`, if that can be a whole puzzle.
fn after_hash_id(comment: &str) -> Option<&str> {
    let id = comment.strip_prefix('#')?;
    let rest = id.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_id = (1..9).contains(&(id.len() - rest.len())) && rest.starts_with(cell::is_separator);
    let code = split_comment(rest.trim_start_matches(cell::is_separator)).0;
    (is_id && cell::count(code) >= NEARLY_A_PUZZLE).then_some(code)
}

/// Refuses `fields` that are about a row's, with several cells or a number in front.
fn check_fields(fields: &[&str]) -> Result<(), Cause> {
    let filled = || fields.iter().map(|field| cell::bare(field)).filter(|field| !field.is_empty());
    let has_cells = || filled().filter_map(cell::field).count() > 1;
    let starts_with_number = || filled().next().is_some_and(|first| first.parse::<f64>().is_ok());
    if fields.len() < 7 || !has_cells() && !starts_with_number() {
        return Ok(());
    }
    let odd = filled().find(|field| cell::field(field).is_none());
    Err(odd.map_or(Cause::cell_count(fields.len()), Cause::not_a_cell))
}

/// What is wrong with `words` that are no row, no puzzle and no title.
fn damaged_words(words: &[&str]) -> Cause {
    let is_single = |word: &&str| cell::field(word).is_some();
    let singles = words.iter().filter(|word| is_single(word)).count();
    let lists_candidates = |word: &&str| {
        word.bytes().all(|it| matches!(it, b'1'..=b'9')) && word.as_bytes().is_sorted()
    };
    if words.len() == 9 && singles < 8 && words.iter().all(lists_candidates) {
        return Cause::new(
            "parece una tabla de candidatos (marcas de lápiz); deje solo las pistas, con un . en \
             cada hueco",
        );
    }
    if words.len() == 3 && singles == 3 {
        let message = "hay 3 casillas, y parece una lista de «fila columna cifra»";
        return Cause::new(format!("{message}; {SIZES}"));
    }
    let is_spaced = singles * 2 > words.len();
    let is_odd = |word: &&&str| !is_single(word) && (is_spaced || cell::width(word) == 0);
    let count = if is_spaced { words.len() } else { cell::digits(words).len() };
    match words.iter().find(is_odd) {
        Some(odd) => Cause::not_a_cell(odd),
        None if count == 9 || count == 81 => Cause::new(
            "las casillas van en grupos desiguales; deben ir juntas, o de 1 en 1, de 3 en 3 o de 9 \
             en 9",
        ),
        None => Cause::cell_count(count),
    }
}
