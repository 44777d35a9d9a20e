//! Titles that only the lines around them can tell from damage.
//!
//! `25` may be a title, or all that is left of a row. It passes only where it can be checked: as
//! the position of the next puzzle or, at the start, as their number or their size.

use super::cell::{self, DELIMITERS};
use super::error::{NO_PUZZLE, ParseError, fail};
use super::title;

const ROW_IN_TITLE: &str =
    "hay texto junto a las 9 casillas de una fila; bórrelo o, si es un título, empiécelo con #";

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
    cell::tally(text, |byte| matches!(byte, b';' | b',' | b'\t'))
}

impl Context {
    /// Whether `text` is the next of the numbers, although `--- 123 ---` could also be a row.
    pub fn is_next_number(&self, text: &str) -> bool {
        let Some((last, ..)) = self.announcement else { return false };
        last >= 100 && text.starts_with("---") && title::number(text) == Some(last + 1)
    }

    /// Checks the title `text`, which stands on `line` after so many `puzzles`.
    pub fn check(&mut self, text: &str, line: u64, puzzles: u64) -> Result<(), ParseError> {
        if let Some(number) = title::number(text) {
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

fn stray(number: u64, line: u64) -> Result<(), ParseError> {
    let cause = "no es una fila de 9 casillas, ni numera ni cuenta los sudokus";
    fail(line, format!("el número {number} {cause}; si es un título, empiécelo con #"))
}
