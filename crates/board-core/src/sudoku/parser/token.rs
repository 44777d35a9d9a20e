//! The tokens that C, Python, R and JSON literals have in common.

use super::cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// An opening bracket, given by the one that closes it.
    Open(char),
    Close(char),
    /// A comma or a semicolon.
    Comma,
    /// A name or a string with the `:` or `=` after it, or that sign alone.
    Key(&'a str, char),
    /// A number, a name, or the inside of a string.
    Value(&'a str),
}

/// The first token of `text` and what follows it, unless only comments are left. `in_comment` says
/// whether a `/*` is open.
pub fn next<'a>(mut text: &'a str, in_comment: &mut bool) -> Option<(Token<'a>, &'a str)> {
    let (value, rest) = loop {
        if *in_comment {
            text = text.split_once("*/")?.1;
            *in_comment = false;
        }
        let mut chars = text.chars();
        let (first, after) = (chars.next()?, chars.as_str());
        match first {
            '[' => return Some((Token::Open(']'), after)),
            '{' => return Some((Token::Open('}'), after)),
            '(' => return Some((Token::Open(')'), after)),
            ']' | '}' | ')' => return Some((Token::Close(first), after)),
            ',' | ';' => return Some((Token::Comma, after)),
            ':' | '=' => return Some((Token::Key("", first), after)),
            '#' => return None,
            '/' if after.starts_with('/') => return None,
            '/' if after.starts_with('*') => (text, *in_comment) = (&after[1..], true),
            '"' | '\'' => break string(after, first),
            _ if first == '\\' || cell::is_space(first) => text = after,
            _ => {
                let ends = |c| c == ',' || cell::is_space(c) || "[]{}();:=\"'#/".contains(c);
                break text.split_at(first.len_utf8() + after.find(ends).unwrap_or(after.len()));
            }
        }
    };
    let rest = rest.trim_start();
    match rest.chars().next() {
        Some(sign @ (':' | '=')) => Some((Token::Key(value, sign), &rest[1..])),
        _ => Some((Token::Value(value), rest)),
    }
}

/// `text` up to its closing `quote`, and what follows that.
fn string(text: &str, quote: char) -> (&str, &str) {
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        if c == quote && !is_escaped {
            return (&text[..at], &text[at + 1..]);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    (text, "")
}
