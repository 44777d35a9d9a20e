//! Whether the name of a file says that it is for an exercise.
//!
//! A teacher's names are short and alike, so containing one is not enough: `tarea.c` is not for
//! `area`, nor `ej10.c` for `ej1`. A name must begin where a word of the file's name does.

use board_check::text::plain_words;
use runner::Language;

/// A name with fewer letters than this must also end where a word does. A longer one may go on, as
/// `primo` does in `primos.c`.
const FEW_LETTERS: usize = 4;

/// The plain form of the `exercise`'s name, if `file` mentions it.
pub fn mention(exercise: &str, file: &str) -> Option<String> {
    let wanted = pieces(exercise).concat();
    let may_go_on = wanted.len() >= FEW_LETTERS && wanted.ends_with(char::is_alphabetic);
    let stem = match file.rsplit_once('.') {
        Some((stem, extension)) if Language::of(&extension.to_lowercase()).is_some() => stem,
        _ => file,
    };
    let pieces = pieces(stem);
    for start in 0..pieces.len() {
        let mut joined = String::new();
        for piece in &pieces[start..] {
            joined += piece;
            if joined == wanted || (may_go_on && joined.starts_with(&wanted)) {
                return Some(wanted);
            }
            if !wanted.starts_with(&joined) {
                break;
            }
        }
    }
    None
}

/// The words of `name`, plain, and its numbers, each after a `#` and with no leading zeros.
fn pieces(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_ascii_digit() != last.is_ascii_digit() || (c.is_uppercase() && last.is_lowercase())
        {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    let piece = |word: String| word.parse::<u64>().map_or(word, |number| format!("#{number}"));
    plain_words(&spaced).into_iter().map(piece).collect()
}
