//! Writing to stdout and stderr, and keeping users' text harmless there.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::Failure;

/// The most characters of a user's text that a message repeats.
const QUOTE_LIMIT: usize = 40;

/// Writes `text` to stdout at once.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).map_err(Failure::writing)
}

/// Writes the line `program: message` to stderr.
pub fn warn(program: &str, message: impl Display) {
    let line = format!("{program}: {}\n", printable(&message.to_string()));
    // If stderr fails there is nowhere left to say so.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Whether stdout is a terminal whose user has not turned colour off (<https://no-color.org>).
pub fn use_colour() -> bool {
    io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
        && understands_escapes()
}

/// A Windows console shows escape sequences as text, until a program asks it to obey them.
#[cfg(windows)]
fn understands_escapes() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

#[cfg(not(windows))]
fn understands_escapes() -> bool {
    true
}

/// `text` with every character that is invisible, or could steer a terminal, written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let invisible = matches!(
            c,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        if c.is_control() || invisible {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A user's `text` as a message shows it: printable, shortened, and between «».
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTE_LIMIT) {
        Some((end, _)) => format!("«{}…»", printable(&text[..end])),
        None => format!("«{}»", printable(text)),
    }
}

/// `text` as one word of a shell, whatever it holds.
pub fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_steer_a_terminal_or_fill_it() {
        assert_eq!(quote("año\x1b[2J\n\u{202e}"), r"«año\u{1b}[2J\n\u{202e}»");
        assert_eq!(quote(&"ñ".repeat(99)), format!("«{}…»", "ñ".repeat(40)));
    }
}
