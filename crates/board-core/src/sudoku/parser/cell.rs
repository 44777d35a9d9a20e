//! The alphabet: which characters are cells, and which only stand between them.

use std::borrow::Cow;

/// What separates the columns of a table.
pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// How many times `text` has `delimiter`.
pub fn times(delimiter: char, text: &str) -> usize {
    text.bytes().map(|byte| u32::from(byte == delimiter as u8)).sum::<u32>() as usize
}

/// `text` without what web pages, word processors and numpy add to it.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !(text.contains('+') && text.contains("+00")) {
        return Cow::Borrowed(text);
    }
    let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let visible = text.replace(is_invisible, "").replace('…', "...");
    Cow::Owned(visible.replace("e+00", "").replace("E+00", ""))
}

/// The digit that `symbol` stands for, with 0 for a blank. A dash depends on its neighbours.
pub fn digit(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '*' | 'x' | 'X' | '?' | '·' => Some(0),
        _ => None,
    }
}

/// The characters of `word` that are no cells. A dash is a blank, unless `word` has another blank.
pub fn strays(word: &str) -> impl Iterator<Item = char> {
    let has_dash_blanks = word.contains('-') && !word.contains(|c| digit(c) == Some(0));
    word.chars().filter(move |&c| digit(c).is_none() && !(c == '-' && has_dash_blanks))
}

/// How many characters of `word` are cells.
pub fn count(word: &str) -> usize {
    word.chars().count() - strays(word).count()
}

/// How many cells `word` is, or 0 if it is anything but cells.
pub fn width(word: &str) -> usize {
    match word.as_bytes() {
        &[symbol] => usize::from(digit(char::from(symbol)).is_some()),
        _ if is_named_blank(word) => 1,
        _ if strays(word).next().is_some() => 0,
        // Dashes alone are a stroke, unless they are as many as a box's or a row's cells.
        bytes if !matches!(bytes.len(), 3 | 9) && bytes.iter().all(|&byte| byte == b'-') => 0,
        _ => word.chars().count(),
    }
}

/// Whether `groups` are equally wide, and nine cells in all.
pub fn are_nine(groups: &[&str]) -> bool {
    groups.iter().all(|group| width(group) * groups.len() == 9)
}

/// The digits of `words` that are nothing but cells.
pub fn digits(words: &[&str]) -> Vec<u8> {
    let symbols =
        words.iter().flat_map(|&word| if is_named_blank(word) { "0" } else { word }.chars());
    symbols.map(|symbol| digit(symbol).unwrap_or(0)).collect()
}

fn is_named_blank(word: &str) -> bool {
    matches!(word, "-1" | "null" | "None")
}

/// The digit of a `field` that holds one cell, which there may also be empty, quoted or `5.0`.
#[inline]
pub fn field(field: &str) -> Option<u8> {
    if let &[symbol @ b'0'..=b'9'] = field.as_bytes() {
        return Some(symbol - b'0');
    }
    let text = bare(field);
    if is_named_blank(text) || matches!(text, "" | "-" | "NA" | "<NA>" | "nan" | "NaN") {
        return Some(0);
    }
    let is_one_cell = text.chars().count() == 1 || is_decimal(text);
    text.chars().next().filter(|_| is_one_cell).and_then(digit)
}

/// Whether `word` is a digit as `5.` or `5.00` write it.
pub fn is_decimal(word: &str) -> bool {
    matches!(word.trim_end_matches('0').as_bytes(), [b'0'..=b'9', b'.'])
}

/// `field` without the spaces and quotes around it.
pub fn bare(field: &str) -> &str {
    field.trim_matches(|c| is_space(c) || is_quote(c))
}

/// Whether `field` has nothing but spaces and quotes.
pub fn is_empty(field: &str) -> bool {
    bare(field).is_empty()
}

/// The words of `text`.
pub fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// White space, or the mark with which DOS ends a file.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{1a}'
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// A vertical line of a drawn board.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

#[inline(always)]
pub fn is_separator(c: char) -> bool {
    let is_common = matches!(c, '.' | '0'..='9' | 'a'..='z');
    !is_common && (is_space(c) || is_quote(c) || is_bar(c) || ",;:=/+#&()[]{}".contains(c))
}
