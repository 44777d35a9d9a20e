//! The alphabet: which characters are cells, and which only stand between them.

use std::borrow::Cow;

/// What separates the columns of a table.
pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// The vertical lines of a drawn board.
pub const BARS: [char; 2] = ['|', '!'];

/// Exponents and subscripts that numpy and R print, and a word processor's three dots.
const REWRITES: [(&str, &str); 4] = [("e+00", ""), ("E+00", ""), ("[,", "["), ("…", "...")];

/// `text` with nothing invisible, and with its spaces, quotes, bars and blanks in ASCII.
pub fn clean(text: &str) -> Cow<'_, str> {
    let in_ascii = |symbol| match symbol {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' => None,
        '“' | '”' | '‘' | '’' => Some('`'),
        '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => Some('|'),
        '·' => Some('_'),
        // DOS ends a file with U+001A.
        _ if symbol.is_whitespace() && symbol != '\t' || symbol == '\u{1a}' => Some(' '),
        _ => Some(symbol),
    };
    let is_unusual = |byte| !matches!(byte, b' '..=b'~' | b'\t') || byte == b'+';
    if tally(text, is_unusual) == 0 && !text.contains("[,") {
        return text.into();
    }
    let mut text: String = text.chars().filter_map(in_ascii).collect();
    for (from, to) in REWRITES {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text.into()
}

/// How many bytes of `text` are `wanted`.
pub fn tally(text: &str, wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().map(|byte| u32::from(wanted(byte))).sum::<u32>() as usize
}

/// The digit that a character stands for, with 0 for a blank. A dash depends on its neighbours.
pub const fn symbol(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'*' | b'x' | b'X' | b'?' => Some(0),
        _ => None,
    }
}

pub fn is_blank(byte: u8) -> bool {
    byte == b'-' || symbol(byte) == Some(0)
}

/// How many characters of `text` may be cells.
pub fn count(text: &str) -> usize {
    tally(text, |symbol| symbol.is_ascii_digit() || is_blank(symbol))
}

/// The digit of a `field` that holds one cell, with 0 for a blank.
pub fn digit(field: &str) -> Option<u8> {
    match field.as_bytes() {
        b"" | b"-" | b"-1" | b"null" | b"None" | b"NA" | b"<NA>" | b"nan" | b"NaN" => Some(0),
        &[byte] => symbol(byte),
        [digit @ b'0'..=b'9', b'.', zeros @ ..] if zeros.iter().all(|&zero| zero == b'0') => {
            Some(digit - b'0')
        }
        _ => None,
    }
}

/// How many cells `word` is, or 0 if it is anything else. Beside another blank, a dash is no cell.
pub fn width(word: &str) -> usize {
    let dashes = tally(word, |symbol| symbol == b'-');
    match word {
        "-1" | "null" | "None" => 1,
        // Dashes alone are a stroke, unless they are as many as the cells of a box or of a row.
        _ if dashes == word.len() && !matches!(dashes, 3 | 9) => 0,
        _ if count(word) == word.len() && (dashes == 0 || dashes == tally(word, is_blank)) => {
            word.len()
        }
        _ => 0,
    }
}

/// Each cell of `groups`, which are words with a [`width`].
pub fn apart<'a>(groups: &[&'a str]) -> Vec<&'a str> {
    match groups.first() {
        Some(first) if width(first) == 1 => groups.to_vec(),
        _ => groups.iter().flat_map(|group| group.split_inclusive(|_| true)).collect(),
    }
}

/// `field` without the spaces and quotes around it.
pub fn bare(field: &str) -> &str {
    field.trim_matches([' ', '\t', '"', '\'', '`'])
}

/// The words of `text`: what stands between its spaces and its punctuation.
pub fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '"' | '\'' | '`' | '|' | '!' | ',' | ';' | ':' | '=' | '/')
        || matches!(symbol, '+' | '#' | '&' | '(' | ')' | '[' | ']' | '{' | '}')
}

/// The delimiter that `text` has most of.
pub fn delimiter(text: &str) -> char {
    let times = |&delimiter: &char| tally(text, |byte| byte == delimiter as u8);
    DELIMITERS.into_iter().rev().max_by_key(times).unwrap_or(',')
}

/// The [`bare`] fields of `text`: between its bars if it has enough for a row, or else between its
/// delimiters. Also, whether bars *frame* them: stand around the fields, as well as between them.
pub fn fields(text: &str) -> (Vec<&str>, bool) {
    if tally(text, |byte| BARS.contains(&byte.into())) < 8 {
        return (text.split([delimiter(text)]).map(bare).collect(), false);
    }
    let fields: Vec<&str> = text.split(BARS).map(bare).collect();
    match &fields[..] {
        ["", inside @ .., ""] if inside.len() > 7 => (inside.to_vec(), true),
        // A label may stand outside the frame.
        [labelled @ .., ""] if labelled.len() == 10 => (labelled.to_vec(), true),
        _ => (fields, false),
    }
}
