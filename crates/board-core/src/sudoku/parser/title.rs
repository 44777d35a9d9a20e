//! Telling borders and titles from damaged data.
//!
//! A title that is taken for data costs its author a message and a `#`. Data that is taken for a
//! title costs a puzzle, in silence. So every doubt is settled in favour of data.

use super::record::{self, LONGEST_ID};
use super::{row, word};

/// Whether `text` is empty, or only draws a line.
pub fn is_border(text: &str) -> bool {
    if text.contains(char::is_alphanumeric) {
        return false;
    }
    // Dots and stars also make corners, as in `*-----*`, and banners.
    let is_drawn = ["---", "===", "──", "══"].iter().any(|stroke| text.contains(stroke));
    let blanks = record::cell_symbols(text);
    let is_banner = (13..record::NEARLY_A_PUZZLE).contains(&blanks) && !text.contains(['.', '?']);
    // A table's empty record is a gap, unless it has about as many fields as a row or a puzzle.
    let has_fields = matches!(text.matches([',', ';']).count(), 6..=10 | record::NEARLY_A_PUZZLE..);
    !text.contains(is_junk) && (blanks == 0 && !has_fields || is_drawn && blanks < 5 || is_banner)
}

fn is_junk(c: char) -> bool {
    c.is_control() && !word::is_space(c)
}

/// The value of a line such as `12`, `12.`, `(12)` or `--- 12 ---`.
pub fn number(text: &str) -> Option<u64> {
    let bare = text.trim_matches(|c| word::is_space(c) || "-=:()[]".contains(c));
    let digits = bare.strip_suffix('.').unwrap_or(bare);
    if digits.len() > 7 || text.matches('\t').count() > 1 { None } else { digits.parse().ok() }
}

/// Whether a line that is neither a row nor a puzzle seems meant as one.
pub fn resembles_data(text: &str, words: &[&str]) -> bool {
    if text.contains(is_junk) || record::damaged_word(words).is_some() {
        return true;
    }
    if is_date(words) || is_header(words) {
        return false;
    }
    let widths: Vec<Option<usize>> = words.iter().map(|word| word::width(word)).collect();
    let has_digit = |word: &&str| word.contains(char::is_numeric);
    let spaced_cells = widths.split(|&width| width != Some(1)).any(|run| run.len() > 5);
    let many_cells = widths.iter().flatten().sum::<usize>() > 40 && words.iter().any(has_digit);
    let starts_as_row = words.first().is_some_and(|first| {
        let cells = record::cell_symbols(first);
        has_digit(first) && cells > 5 && cells * 3 >= first.chars().count() * 2
    });
    let is_label = words.len() < 3 && text.trim_start().starts_with(is_letter) && text.len() < 8;
    let has_prose = is_label || words.iter().any(|word| is_prose(word));
    !has_prose
        || spaced_cells
        || many_cells
        || words.iter().any(|word| has_digit(word) && word::width(word) > Some(LONGEST_ID))
        || starts_as_row && !is_date(&words[..1])
        || row::damaged_fields(text).is_some()
}

/// Whether a title has nine cells in it, together or in threes, as `fila 1: 25......7` has.
pub fn holds_a_row(text: &str) -> bool {
    let words = word::split(text);
    let is_row = |group: &[&str]| {
        group.iter().all(|word| word::width(word) == Some(9 / group.len()))
            && word::digits(group).any(|digit| digit != 0)
    };
    words.windows(1).chain(words.windows(3)).any(is_row)
}

/// A letter that is no cell. A file in an old encoding has U+FFFD for its accented letters.
fn is_letter(c: char) -> bool {
    (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER) && word::cell(c).is_none()
}

/// Whether `word` has two different letters in a row, as `Grid` has and `25OOOOOO7` has not.
fn is_prose(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    word::single(word).is_none()
        && pairs.any(|(a, b)| is_letter(a) && is_letter(b) && !a.eq_ignore_ascii_case(&b))
}

/// Whether `words` name columns, as `A,B,C` and `c1,c2,c3` do.
fn is_header(words: &[&str]) -> bool {
    let is_name = |word: &&str| {
        word.len() < 7 && word.starts_with(char::is_alphabetic) && word::single(word).is_none()
    };
    words.len() > 1 && words.iter().all(is_name)
}

/// Whether `words` are a date such as `20/03/24`, or one with its century and perhaps a time.
fn is_date(words: &[&str]) -> bool {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = words.iter().flat_map(|word| word.split(['-', 'T', 'Z']));
    let lengths: Option<Vec<usize>> =
        parts.map(|part| is_number(part).then_some(part.len())).collect();
    lengths.is_some_and(|lengths| {
        lengths == [2, 2, 2]
            || matches!(lengths[..], [4, 2, 2, ..] | [1 | 2, 1 | 2, 4, ..])
                && lengths.len() < 8
                && lengths[3..].iter().all(|&length| length < 3)
                && words.iter().any(|word| word.split('-').any(is_year))
    })
}

fn is_year(part: &str) -> bool {
    part.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}
