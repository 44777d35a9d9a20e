//! Telling the text that holds no cells from damaged data.
//!
//! A title that is taken for data costs its author a message and a `#`. Data that is taken for a
//! title costs a puzzle, in silence. So every doubt is settled in favour of data.

use super::cell::{self, DELIMITERS, tally};
use super::error::{NO_PUZZLE, ParseError, fail};

/// This many cells are more than any id, date and remark hold.
pub const NEARLY_A_PUZZLE: usize = 60;

/// A number of more digits than this, where no puzzle is, is taken for a piece of one.
const LONGEST_ID: usize = 10;

const ROW_IN_TITLE: &str =
    "hay texto junto a las 9 casillas de una fila; bórrelo o, si es un título, empiécelo con #";

/// Whether `text` is empty, or only draws a line.
pub fn is_border(text: &str) -> bool {
    if text.contains(|symbol: char| symbol.is_alphanumeric() || is_junk(symbol)) {
        return false;
    }
    // Dots and stars also make corners, as in `*-----*`, and banners.
    match tally(text, |symbol| cell::symbol(symbol).is_some()) {
        0 => true,
        1..5 => ["---", "===", "──", "══"].iter().any(|stroke| text.contains(stroke)),
        blanks => (13..NEARLY_A_PUZZLE).contains(&blanks) && !text.contains(['.', '?']),
    }
}

/// The value of a line such as `12`, `12.`, `(12)` or `--- 12 ---`. The size `9 9` or `9x9` is 9.
pub fn number(text: &str) -> Option<u64> {
    let bare = text.trim_matches([' ', '\t', '-', '=', ':', '(', ')', '[', ']']);
    let digits = match bare {
        "9 9" | "9x9" | "9X9" | "9×9" | "9 x 9" | "9 × 9" | "9,9" => "9",
        _ => bare.strip_suffix('.').unwrap_or(bare),
    };
    digits.parse().ok().filter(|_| digits.len() < 8 && text.matches('\t').count() < 2)
}

/// Whether `text` is words, a date or the names of columns, with no data among them.
pub fn is_title(text: &str, words: &[&str]) -> bool {
    let is_name =
        |word: &&str| word.len() < 7 && word.starts_with(is_letter) && cell::digit(word).is_none();
    let is_short = words.len() < 3 && text.len() < 8 && text.trim_start().starts_with(is_letter);
    let has_words =
        is_short || words.iter().all(is_name) || words.iter().any(|word| is_prose(word));
    (has_words && !has_data(words) || is_date(text)) && !text.contains(is_junk)
}

/// Whether `words` have more cells than a title has: side by side, in all, or in one number.
pub fn has_data(words: &[&str]) -> bool {
    let (mut side_by_side, mut in_all) = (0, 0);
    for &word in words.iter().filter(|&&word| word != "-") {
        side_by_side = if cell::digit(word).is_some() { side_by_side + 1 } else { 0 };
        let width = if word.contains('-') { 0 } else { cell::width(word) };
        in_all += width;
        let is_long_number = width > LONGEST_ID && word.contains(char::is_numeric);
        if side_by_side > 5 || is_long_number || is_piece(word) {
            return true;
        }
    }
    in_all > 40 && words.concat().contains(char::is_numeric)
}

/// Whether `word` is a puzzle that was damaged or cut, and not even a long id.
pub fn is_piece(word: &str) -> bool {
    let digits = tally(word, |symbol| symbol.is_ascii_digit());
    let is_mostly_cells =
        cell::count(word) * 10 >= word.len() * 9 && (digits > 0 || word.len() > 70);
    let is_long = is_mostly_cells && word.trim_matches('-').len() > 20;
    let is_puzzle_sized = word.len() > 70 && digits > 16;
    // An id has its zeros at one end, if it has many, and a puzzle has its blanks all along.
    let inside = word.trim_matches(|symbol| u8::try_from(symbol).is_ok_and(cell::is_blank));
    let is_sparse = inside.len() > 3 && tally(inside, cell::is_blank) * 2 >= inside.len();
    is_long || is_puzzle_sized || is_sparse && cell::width(word) > LONGEST_ID
}

/// Whether `word` is a few cells such as `25...`, which only a title may have.
pub fn has_dots(word: &str) -> bool {
    cell::width(word) > 0 && word.contains("..")
}

fn is_junk(symbol: char) -> bool {
    symbol.is_control() && symbol != '\t'
}

/// A letter that is no cell. A file in an old encoding has U+FFFD for its accented letters.
fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X') || symbol == char::REPLACEMENT_CHARACTER
}

/// Whether `word` has two different letters in a row, as `Grid` has and `25OOOOOO7` has not.
fn is_prose(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    cell::digit(word).is_none()
        && pairs.any(|(a, b)| is_letter(a) && is_letter(b) && !a.eq_ignore_ascii_case(&b))
}

/// Whether `text` is a date such as `20/03/24`, or one with its century and perhaps a time.
fn is_date(text: &str) -> bool {
    let text = text.replace(['-', 'T', 'Z'], " ");
    let parts = cell::words(&text);
    let is_year = |part: &&str| matches!(part.parse(), Ok(1900..2100_u16));
    let lengths: Vec<usize> = parts.iter().map(|part| part.len()).collect();
    let is_long_form =
        matches!(lengths[..], [4, 2, 2, ..] | [1 | 2, 1 | 2, 4, ..]) && lengths.len() < 8;
    parts.iter().all(|part| part.parse::<u8>().is_ok() || is_year(part))
        && (lengths == [2, 2, 2] || is_long_form)
}

/// What tells a title from damage when the line alone cannot. `25` may be a title, or all that is
/// left of a row. It passes only where it can be checked: as the position of the next puzzle or, at
/// the start, as their number or their size.
#[derive(Debug, Default)]
pub struct Context {
    /// The number that says how many puzzles there are, and its line.
    total: Option<(u64, u64)>,
    /// The last number that announced a puzzle, its line, and how many puzzles came before it.
    announcement: Option<(u64, u64, u64)>,
    starts_with_size: bool,
    /// How many delimiters the line of the last puzzle had.
    pub delimiters: usize,
    /// Whether the last line that said anything was a title with nine cells in it.
    pub after_row_in_title: bool,
}

pub fn delimiters(text: &str) -> usize {
    tally(text, |byte| matches!(byte, b';' | b',' | b'\t'))
}

impl Context {
    /// Whether `text` is the next of the numbers, although `--- 123 ---` could also be a row.
    pub fn is_next_number(&self, text: &str) -> bool {
        let Some((last, ..)) = self.announcement else { return false };
        last >= 100 && text.starts_with("---") && number(text) == Some(last + 1)
    }

    /// Checks the title `text`, which stands on `line` after so many `puzzles`.
    pub fn check(&mut self, text: &str, line: u64, puzzles: u64) -> Result<(), ParseError> {
        if let Some(number) = number(text) {
            self.starts_with_size |= number == 9 && puzzles == 0;
            if number == puzzles + 1 || number == 9 && self.starts_with_size {
                self.announcement = Some((number, line, puzzles));
            } else if puzzles > 0 || self.total.replace((number, line)).is_some() {
                return stray(number, line);
            }
        }
        // A line with the columns of the last record, and a number in one, is a record too.
        let has_number = || text.split(DELIMITERS).any(|field| cell::width(cell::bare(field)) > 0);
        if self.delimiters > 0 && self.delimiters == delimiters(text) && has_number() {
            return fail(line, NO_PUZZLE);
        }
        // One title may carry an id of nine digits. Two together are rows with remarks.
        let has_row = cell::count(text) >= 9 && has_row(&cell::words(text));
        if std::mem::replace(&mut self.after_row_in_title, has_row) && has_row {
            return fail(line, ROW_IN_TITLE);
        }
        Ok(())
    }

    /// Checks the numbers against how many `puzzles` there were in the end.
    pub fn finish(&self, puzzles: u64) -> Result<(), ParseError> {
        match (self.total, self.announcement) {
            (Some((total, line)), _) if total != puzzles => stray(total, line),
            (_, Some((number, line, before))) if before == puzzles => stray(number, line),
            _ => Ok(()),
        }
    }
}

fn has_row(words: &[&str]) -> bool {
    let is_row = |groups: &[&str]| {
        groups.iter().all(|group| cell::width(group) * groups.len() == 9)
            && groups.concat().contains(|symbol| matches!(symbol, '1'..='9'))
    };
    words.windows(1).chain(words.windows(3)).any(is_row)
}

fn stray(value: u64, line: u64) -> Result<(), ParseError> {
    let cause = "no es una fila de 9 casillas, ni numera ni cuenta los sudokus";
    fail(line, format!("el número {value} {cause}; si es un título, empiécelo con #"))
}
