//! What one line is, taken by itself.

use super::error::Cause;
use super::record::{self, Shape};
use super::row::{self, Row};
use super::{title, word};
use crate::sudoku::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// An empty line, a comment or a border: what may stand between two rows.
    Gap,
    /// Text that may stand between two puzzles.
    Title,
    /// A number by itself: a title only if it numbers or counts the puzzles.
    Number(u64),
    Row(Row),
    Puzzle(Board, Option<Shape>),
}

pub fn read(text: &str) -> Result<Line, Cause> {
    let (code, comment) = split_comment(text);
    let kind = read_code(code)?;
    match (kind, after_hash_id(comment)) {
        (Line::Gap | Line::Title, Some(rest)) => read(rest),
        _ => Ok(kind),
    }
}

fn read_code(text: &str) -> Result<Line, Cause> {
    if let Some(line) = row::read_fields(text)? {
        return Ok(line);
    }
    if title::is_border(text) {
        return Ok(Line::Gap);
    }
    let words = word::split(text);
    if let Some(row) = row::read_words(text, &words) {
        return Ok(Line::Row(row));
    }
    if let Some(board) = record::read(text, &words)? {
        return Ok(Line::Puzzle(board, Shape::of(text)));
    }
    if let Some(number) = title::number(text) {
        return Ok(Line::Number(number));
    }
    if title::resembles_data(text, &words) { Err(diagnose(text, &words)) } else { Ok(Line::Title) }
}

/// `text` up to its comment, and the comment. In `25#...` the `#` is damage, and starts none.
fn split_comment(text: &str) -> (&str, &str) {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        (mark == "#" && !is_spreadsheet_error(&text[at..]) || text[at..].starts_with("//"))
            && (at == 0 || text[..at].ends_with(|c| word::is_space(c) || ",;|".contains(c)))
    };
    let start = text.match_indices(['#', '/']).find(starts_comment);
    text.split_at(start.map_or(text.len(), |(at, _)| at))
}

/// Whether `text` starts with a field such as `#REF!` or `#N/A`.
fn is_spreadsheet_error(text: &str) -> bool {
    let field = text.split(word::DELIMITERS).next().unwrap_or(text);
    matches!(field, "#N/A" | "#N/D")
        || field.ends_with(['!', '?']) && !field.contains(|c: char| c == ' ' || c.is_lowercase())
}

/// What follows the id in a "comment" such as `#12 ..3.2.6..9..`, if that can be a whole puzzle.
fn after_hash_id(comment: &str) -> Option<&str> {
    let id = comment.strip_prefix('#')?;
    let rest = id.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_id = (1..9).contains(&(id.len() - rest.len())) && rest.starts_with(word::is_separator);
    let rest = rest.trim_start_matches(word::is_separator);
    let code = split_comment(rest).0;
    (is_id && record::cell_symbols(code) >= record::NEARLY_A_PUZZLE).then_some(code)
}

/// Whether `text` starts an array literal, or a C comment. In a title or beside a puzzle, brackets
/// are only punctuation.
pub fn starts_literal(text: &str) -> bool {
    let code = split_comment(text).0;
    if !code.contains(['[', '{', '(']) && !code.contains("/*") {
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
    if !matches!(read_code(&outside), Ok(Line::Gap | Line::Title | Line::Number(_))) {
        return false;
    }
    let stays_open = depth > 0 && (code.contains(['[', '{']) || code.trim_end().ends_with('('));
    let is_list = code.contains(',') || code.contains("\":");
    stays_open
        || code.contains("/*")
        || match read_code(code) {
            Ok(Line::Title) => code.trim_start().starts_with("{\""),
            Ok(Line::Gap | Line::Number(_)) => false,
            Ok(Line::Row(_)) => is_list,
            Ok(Line::Puzzle(..)) | Err(_) => true,
        }
}

/// What is wrong with a line that resembles data, and is neither a row nor a puzzle.
fn diagnose(text: &str, words: &[&str]) -> Cause {
    // In `25#...` the sign that would separate two words is itself the damage.
    let whole: Vec<&str> = text.split(|c| word::is_separator(c) && !"#&".contains(c)).collect();
    if let Some(cause) = record::damaged_word(&whole).or_else(|| row::damaged_fields(text)) {
        return cause;
    }
    if let Some(odd) = words.iter().find(|word| word::width(word).is_none()) {
        return Cause::not_a_cell(odd);
    }
    let is_single = |word: &&&str| word::single(word).is_some();
    let spaced = words.iter().filter(is_single).count() * 2 > words.len();
    match (words.iter().find(|word| !is_single(word)), word::digits(words).count()) {
        (Some(wide), _) if spaced => Cause::not_a_cell(wide),
        (_, 9 | 81) => Cause::UnevenGroups,
        (_, count) => Cause::CellCount(count),
    }
}
