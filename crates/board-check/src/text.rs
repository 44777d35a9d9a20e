//! Small helpers for Spanish text and for people's names.

use unicode_normalization::UnicodeNormalization;

/// A `count` with its noun: `one` or `many`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Points as people write them: to two decimals at most, with no trailing zeros.
pub fn points(value: f64) -> String {
    // Adding zero turns the -0 of an empty sum into 0.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// The words of `text` in lower case and without accents, for comparing and sorting names.
pub fn plain_words(text: &str) -> Vec<String> {
    let unaccented = text.nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
    let lower = unaccented.collect::<String>().to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The first `most` characters of `text`, with a sign if it goes on.
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether decoded `text` came from bytes that are not text.
pub fn is_binary(text: &str) -> bool {
    text.contains(['\0', char::REPLACEMENT_CHARACTER])
}

/// `text` without a terminal's control sequences. One that colours leaves nothing, and one that
/// moves the cursor or clears the screen leaves a space, so that it joins no two numbers.
pub fn without_escapes(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = match piece.strip_prefix('[') {
            Some(sequence) => sequence.trim_start_matches(|c| ('0'..='?').contains(&c)),
            None => piece.strip_prefix('(').unwrap_or(piece),
        };
        if !rest.starts_with('m') {
            plain.push(' ');
        }
        plain += rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest);
    }
    plain
}
