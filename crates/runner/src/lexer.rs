//! A student's source as tokens, without its comments and layout.
//!
//! This is no parser, and refuses nothing. It knows only where comments and quotes begin and end.

use std::ops::Range;

use crate::language::{LIKE_C, Language, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    /// Any other single character.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    /// The line on which it begins, from 1.
    pub line: usize,
    /// How many braces are open around it. A brace is outside its own pair.
    pub depth: usize,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// How it changes the count of open brackets.
    pub(crate) fn nesting(&self) -> isize {
        isize::from(matches!(self.text, "(" | "[" | "{"))
            - isize::from(matches!(self.text, ")" | "]" | "}"))
    }

    pub fn last_line(&self) -> usize {
        self.line + line_breaks(self.text)
    }
}

/// Whether `tokens` begins with these `texts`.
pub fn begins_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.text == *text)
}

/// How many lines of `text` hold more than comments and white space.
pub fn lines_of_code(language: &str, text: &str) -> usize {
    let (mut count, mut counted_up_to) = (0, 0);
    for token in tokens(language, text) {
        count += token.last_line() - counted_up_to.max(token.line - 1);
        counted_up_to = token.last_line();
    }
    count
}

/// The tokens of `text`, which is in the language of that name.
pub fn tokens<'a>(language: &str, text: &'a str) -> Vec<Token<'a>> {
    // A stored result may be in a language that is no longer declared.
    let syntax = Language::named(language).map_or(LIKE_C, |language| language.syntax);
    let (mut tokens, mut start, mut line, mut depth) = (Vec::new(), 0, 1, 0_usize);
    while start < text.len() {
        let (kind, length) = next_piece(syntax, &text[start..]);
        let piece = &text[start..start + length];
        if let Some(kind) = kind {
            depth = depth.saturating_sub(usize::from(piece == "}"));
            tokens.push(Token { kind, text: piece, start, line, depth });
            depth += usize::from(piece == "{");
        }
        line += line_breaks(piece);
        start += length;
    }
    if !syntax.has_docstrings {
        return tokens;
    }
    let mut statements = statements(&tokens);
    statements.retain(|statement| !matches!(statement, [Token { kind: Kind::Quoted, .. }]));
    statements.concat()
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// The kind and the length of what `rest` begins with. Comments and white space have no kind.
fn next_piece(syntax: Syntax, rest: &str) -> (Option<Kind>, usize) {
    let length_while = |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
    let length_through = |skipped: usize, end: &str| {
        rest[skipped..].find(end).map_or(rest.len(), |at| skipped + at + end.len())
    };

    let first = rest.chars().next().expect("something is left");
    // In Rust, `'a` is a lifetime unless a quote closes it.
    let is_lifetime = syntax.has_lifetimes
        && first == '\''
        && !rest.starts_with("'\\")
        && rest.chars().nth(2) != Some('\'');

    if first.is_whitespace() || first == '\u{feff}' {
        (None, length_while(|c| c.is_whitespace() || c == '\u{feff}'))
    } else if let Some((opening, end)) = syntax.comments.iter().find(|it| rest.starts_with(it.0)) {
        (None, length_through(opening.len(), end))
    } else if syntax.has_raw_strings && rest.starts_with("R\"(") {
        (Some(Kind::Quoted), length_through(3, ")\""))
    } else if matches!(first, '"' | '\'') && !is_lifetime {
        (Some(Kind::Quoted), quoted_length(syntax, rest))
    } else if first.is_ascii_digit() {
        (Some(Kind::Number), length_while(|c| c.is_ascii_alphanumeric() || c == '.' || c == '_'))
    } else if first.is_alphabetic() || first == '_' {
        (Some(Kind::Word), length_while(|c| c.is_alphanumeric() || c == '_'))
    } else {
        (Some(Kind::Sign), first.len_utf8())
    }
}

/// The length of the string that `rest` begins with. One that is left open ends with its line.
fn quoted_length(syntax: Syntax, rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let is_triple = syntax.has_triple_quotes && bytes.starts_with(&[bytes[0]; 3]);
    let quotes = &bytes[..if is_triple { 3 } else { 1 }];
    let spans_lines = is_triple || syntax.has_lifetimes;
    let mut at = quotes.len();
    while at < bytes.len() {
        match &bytes[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            [b'\n', ..] if !spans_lines => return at,
            left if left.starts_with(quotes) => return at + quotes.len(),
            _ => at += 1,
        }
    }
    bytes.len()
}

/// Python's statements. Each ends with its line, unless a bracket is open or a `\` goes on.
pub(crate) fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut brackets = 0;
    let goes_on = |token: &Token, next: &Token| {
        brackets = (brackets + token.nesting()).max(0);
        brackets > 0 || token.last_line() == next.line || token.text == "\\"
    };
    tokens.chunk_by(goes_on).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spaced(language: &str, text: &str) -> String {
        tokens(language, text).iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_quotes_hide_each_other() {
        assert_eq!(spaced("C", "a/*\"*/=\"/*\\\"\"// b\n'\"'"), "a = \"/*\\\"\" '\"'");
        assert_eq!(spaced("Python", "a//2 # it's\nb='#'"), "a / / 2 b = '#'");
        assert_eq!(spaced("Rust", "&'a x('y')// z"), "& ' a x ( 'y' )");
        assert_eq!(spaced("C++", "R\"(\"\n//)\";"), "R\"(\"\n//)\" ;");
    }

    #[test]
    fn only_lines_with_code_count() {
        assert_eq!(lines_of_code("C", "/* a\n b */\r\n\r\nint x; // c\n// d\n{\n}"), 3);
        let python = "\"\"\"a\nb\"\"\"\n# c\nx = '''\n1\n'''\ny = [\n'2'\n]\ndef f():\n 'd'\n";
        assert_eq!(lines_of_code("Python", python), 7);
        assert_eq!(lines_of_code("Java", ""), 0);
    }

    #[test]
    fn any_text_is_taken() {
        let pieces =
            ["\"", "'", "\\", "\n", "\r", "ñ", "/", "*", "#", "R\"(", "1", "\u{feff}", "²"];
        let mut random = board_core::Random::new(1);
        for _ in 0..2_000 {
            let text: String = (0..12).map(|_| pieces[random.below(pieces.len())]).collect();
            for language in ["C", "C++", "Java", "Python", "Rust"] {
                assert!(lines_of_code(language, &text) <= text.split('\n').count(), "{text:?}");
            }
        }
    }
}
