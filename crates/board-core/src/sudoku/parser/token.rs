//! Where a literal starts, and the tokens that C, Python, R and JSON have in common.

use super::cell;
use super::line::{self, Line};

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
pub fn next(text: &str, is_in_comment: bool) -> Option<(&str, &str)> {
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
