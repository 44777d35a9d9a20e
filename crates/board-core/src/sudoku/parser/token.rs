//! The tokens that C, Python and JSON literals have in common.

use super::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// A comma or a semicolon.
    Comma,
    /// A name or a string with the `:` or `=` after it, or that sign alone.
    Key(char),
    /// A number, a name, or the inside of a string.
    Value(&'a str),
}

/// The tokens of one line, without its comments.
pub struct Tokens<'a> {
    pub rest: &'a str,
    /// Whether a `/*` is still open.
    pub in_comment: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_comments()?;
        let first = self.rest.chars().next()?;
        let after = &self.rest[first.len_utf8()..];
        let (token, rest) = match first {
            '[' | '{' | '(' => (Token::Open, after),
            ']' | '}' | ')' => (Token::Close, after),
            ',' | ';' => (Token::Comma, after),
            ':' | '=' => (Token::Key(first), after),
            '"' | '\'' => value(string(after, first)),
            _ => {
                let ends = |c| word::is_space(c) || "[]{}(),;:=\"'#/".contains(c);
                let length = first.len_utf8() + after.find(ends).unwrap_or(after.len());
                value(self.rest.split_at(length))
            }
        };
        self.rest = rest;
        Some(token)
    }
}

impl Tokens<'_> {
    /// Moves to the next token, or gives `None` if a comment takes the rest of the line.
    fn skip_comments(&mut self) -> Option<()> {
        loop {
            if self.in_comment {
                self.rest = self.rest.split_once("*/")?.1;
                self.in_comment = false;
            }
            self.rest = self.rest.trim_start_matches(|c| word::is_space(c) || c == '\\');
            match self.rest.strip_prefix("/*") {
                Some(inside) => (self.rest, self.in_comment) = (inside, true),
                None if self.rest.starts_with('#') || self.rest.starts_with("//") => return None,
                None => return Some(()),
            }
        }
    }
}

/// `text` up to its closing `quote`, and what follows that.
fn string(text: &str, quote: char) -> (&str, &str) {
    let mut escaped = false;
    let end = text.find(|c| {
        let ends = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    });
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

fn value<'a>((text, rest): (&'a str, &'a str)) -> (Token<'a>, &'a str) {
    let after = rest.trim_start();
    match after.chars().next() {
        Some(sign @ (':' | '=')) => (Token::Key(sign), &after[1..]),
        _ => (Token::Value(text), rest),
    }
}
