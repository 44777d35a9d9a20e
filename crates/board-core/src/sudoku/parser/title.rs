//! Lines that hold no cells: borders, numbers and titles.
//!
//! A title that is taken for data costs its author a message and a `#`. Data that is taken for a
//! title costs a puzzle, in silence. So every doubt is settled in favour of data.

use super::cell;
use super::record::{LONGEST_ID, NEARLY_A_PUZZLE};

/// Whether `text` is empty, or only draws a line.
pub fn is_border(text: &str) -> bool {
    if text.contains(|c: char| c.is_alphanumeric() || is_control(c)) {
        return false;
    }
    // Dots and stars also make corners, as in `*-----*`, and banners.
    match text.chars().filter_map(cell::digit).count() {
        0 => true,
        1..5 => ["---", "===", "──", "══"].iter().any(|stroke| text.contains(stroke)),
        blanks => (13..NEARLY_A_PUZZLE).contains(&blanks) && !text.contains(['.', '?']),
    }
}

fn is_control(c: char) -> bool {
    c.is_control() && !cell::is_space(c)
}

/// The value of a line such as `12`, `12.`, `(12)` or `--- 12 ---`. The size `9 9` or `9x9` is 9.
pub fn number(text: &str, words: &[&str]) -> Option<u64> {
    if matches!(words, ["9", "9"] | ["9x9" | "9X9" | "9×9"] | ["9", "x" | "X" | "×", "9"]) {
        return Some(9);
    }
    let bare = text
        .trim_matches(|c| cell::is_space(c) || ['-', '=', ':', '(', ')', '[', ']'].contains(&c));
    let digits = bare.strip_suffix('.').unwrap_or(bare);
    if digits.len() > 7 || text.matches('\t').count() > 1 { None } else { digits.parse().ok() }
}

/// Whether `text` is words, a date or the names of columns, with few cells among them.
pub fn is_title(text: &str, words: &[&str]) -> bool {
    let has_digit = |word: &&str| word.contains(char::is_numeric);
    let is_short_label =
        words.len() < 3 && text.len() < 8 && text.trim_start().starts_with(is_letter);
    let has_words = is_short_label || words.iter().any(|word| is_prose(word));

    let undashed = || words.iter().filter(|word| !word.contains('-'));
    let has_spaced_cells = words.split(|word| cell::field(word).is_none()).any(is_part_of_a_row);
    let has_many_cells =
        undashed().map(|word| cell::width(word)).sum::<usize>() > 40 && words.iter().any(has_digit);
    let has_long_number = undashed().any(|word| has_digit(word) && cell::width(word) > LONGEST_ID);
    let has_data = has_spaced_cells || has_many_cells || has_long_number;

    !text.contains(is_control) && (has_words && !has_data || is_date(words) || names_columns(words))
}

/// Whether `singles`, which are one cell each, are more than a title has together.
fn is_part_of_a_row(singles: &[&str]) -> bool {
    let written = singles.iter().filter(|&&word| word != "-").count();
    written > 5 || written > 0 && singles.len() >= 9
}

/// Whether a title has in it what may be a row, as `Reto 202612251` and `fila 25. ... ..7` have.
pub fn holds_a_row(text: &str) -> bool {
    if cell::count(text) < 9 {
        return false;
    }
    let words = cell::words(text);
    let is_row = |groups: &[&str]| cell::are_nine(groups) && cell::digits(groups) != [0; 9];
    words.windows(1).chain(words.windows(3)).any(is_row)
}

/// A letter that is no cell. A file in an old encoding has U+FFFD for its accented letters.
fn is_letter(c: char) -> bool {
    (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER) && cell::digit(c).is_none()
}

/// Whether `word` has two different letters in a row, as `Grid` has and `25OOOOOO7` has not.
pub fn is_prose(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    cell::field(word).is_none()
        && pairs.any(|(a, b)| is_letter(a) && is_letter(b) && !a.eq_ignore_ascii_case(&b))
}

/// Whether `words` are like `A,B,C` or `V1,V2,V3`.
fn names_columns(words: &[&str]) -> bool {
    let is_name = |word: &&str| {
        word.len() < 7 && word.starts_with(char::is_alphabetic) && cell::field(word).is_none()
    };
    words.len() > 1 && words.iter().all(is_name)
}

/// Whether `words` are a date such as `20/03/24`, or one with its century and perhaps a time.
fn is_date(words: &[&str]) -> bool {
    let parts: Vec<&str> = words.iter().flat_map(|word| word.split(['-', 'T', 'Z'])).collect();
    let lengths: Vec<usize> = parts.iter().map(|part| part.len()).collect();
    let is_numbers = parts.concat().bytes().all(|byte| byte.is_ascii_digit());
    let has_year = parts.iter().any(|part| matches!(part.parse(), Ok(1900..2100_u16)));
    let is_long_form = match &lengths[..] {
        [4, 2, 2, time @ ..] | [1 | 2, 1 | 2, 4, time @ ..] => {
            time.len() < 5 && time.iter().all(|&length| length < 3)
        }
        _ => false,
    };
    is_numbers && (lengths == [2, 2, 2] || is_long_form && has_year)
}
