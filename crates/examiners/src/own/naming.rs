//! Whether the name of a file says that it is for an exercise.
//!
//! A teacher's names are short and alike, so containing one is not enough: `tarea.c` is not for
//! `area`, nor `ej10.c` for `ej1`, nor `Mayorga.c` for `mayor`. Whole words of the file's name must
//! spell it, whatever their case, accents and separators, or spell its plural.

use std::ops::Range;

use board_check::text::plain_words;
use runner::Language;

/// A name with fewer letters than this has no plural, since `a` and `as` are different words.
const FEW_LETTERS: usize = 4;

/// What may follow a name: a plural's ending, or the `ZZ` of `flojoZZ`.
const ENDINGS: [&str; 3] = ["s", "es", "zz"];

/// The plain form of the `exercise`'s name, if `file` mentions it.
pub fn mention(exercise: &str, file: &str) -> Option<String> {
    spelling(exercise, &words(file)).map(|_| words(exercise).concat())
}

/// The first run of `among` that spells the name of `exercise`.
pub fn spelling(exercise: &str, among: &[String]) -> Option<Range<usize>> {
    let wanted = words(exercise).concat();
    let takes_an_ending = wanted.len() >= FEW_LETTERS && wanted.ends_with(char::is_alphabetic);
    for start in 0..among.len() {
        let (mut joined, mut found) = (String::new(), None);
        for (end, word) in among.iter().enumerate().skip(start) {
            joined += word;
            match joined.strip_prefix(&wanted) {
                Some("") => found = Some(start..end + 1),
                Some(ending) if takes_an_ending && ENDINGS.contains(&ending) => {
                    found = Some(start..end + 1);
                }
                None if wanted.starts_with(&joined) => {}
                _ => break,
            }
        }
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The name of `file` without the words of its `author`'s, each taken out once. A single word is
/// no signature, unless it is all of that name: Ana Mayor's `mayor.py` is still for `mayor`.
pub fn unsigned(file: &str, author: &str) -> String {
    let (mut rest, signature) = (words(file), words(author));
    if rest.len() == 1 && rest != signature {
        return file.into();
    }
    for word in signature.iter().filter(|word| !word.starts_with('#')) {
        if let Some(at) = rest.iter().position(|other| other == word) {
            rest.remove(at);
        }
    }
    rest.join(" ")
}

/// The words of `name`, plain, and its numbers, each after a `#` and with no leading zeros. A
/// language's extension is none of them.
pub fn words(name: &str) -> Vec<String> {
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if Language::of(&extension.to_lowercase()).is_some() => stem,
        _ => name,
    };
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in stem.chars() {
        if c.is_ascii_digit() != last.is_ascii_digit() || (c.is_uppercase() && last.is_lowercase())
        {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    let word = |word: String| word.parse::<u64>().map_or(word, |number| format!("#{number}"));
    plain_words(&spaced).into_iter().map(word).collect()
}
