//! The alphabet: which characters are cells, and which only stand between them.

/// What separates the columns of a table.
pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// The digit that `symbol` stands for, with 0 for a blank.
pub fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '*' | 'x' | 'X' | '?' | '·' => Some(0),
        _ => None,
    }
}

/// The digit of a `word` that is one cell.
pub fn single(word: &str) -> Option<u8> {
    let mut symbols = word.chars();
    match (symbols.next(), symbols.next()) {
        (Some(symbol), None) => cell(symbol),
        _ => matches!(word, "-1" | "null" | "None").then_some(0),
    }
}

/// The digit of a table's or a list's `field`, where a cell may also be empty, quoted or `5.0`.
pub fn field(field: &str) -> Option<u8> {
    match field.trim_matches(|c| is_space(c) || is_quote(c)) {
        "" | "nan" | "NaN" => Some(0),
        text => match text.as_bytes() {
            [digit @ b'0'..=b'9', b'.'] | [digit @ b'0'..=b'9', b'.', b'0'] => Some(digit - b'0'),
            _ => single(text),
        },
    }
}

/// How many cells `word` is, if it is nothing but cells.
pub fn width(word: &str) -> Option<usize> {
    let compact = word.chars().try_fold(0, |count, symbol| cell(symbol).map(|_| count + 1));
    compact.or_else(|| single(word).map(|_| 1))
}

/// The digits of `words` that are nothing but cells.
pub fn digits<'a>(words: &'a [&str]) -> impl Iterator<Item = u8> + 'a {
    words.iter().flat_map(|word| {
        let alone = single(word);
        let compact = if alone.is_some() { "" } else { word };
        alone.into_iter().chain(compact.chars().filter_map(cell))
    })
}

/// The words of `text`.
pub fn split(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// White space, with the invisible characters that web pages and old editors leave behind.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// A vertical line of a drawn board.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '=' | '/' | '+' | '#' | '&' | '(' | ')' | '[' | ']' | '{' | '}')
        || !c.is_ascii_alphanumeric() && (is_space(c) || is_quote(c) || is_bar(c))
}
