//! Lines that hold only a number.
//!
//! `25` may be a title, or all that is left of a row. It passes only where it can be checked: as
//! the position of the next puzzle or, at the start, as their number or their size.

use super::error::{Cause, ParseError};

#[derive(Debug, Default)]
pub struct Numbering {
    /// The number that says how many puzzles there are, and its line.
    total: Option<(u64, u64)>,
    /// The last number that announced a puzzle, its line, and how many puzzles came before it.
    announcement: Option<(u64, u64, u64)>,
    starts_with_size: bool,
}

impl Numbering {
    /// Takes the `number` on `line`, which comes after so many `puzzles`.
    pub fn take(&mut self, number: u64, line: u64, puzzles: u64) -> Result<(), ParseError> {
        self.starts_with_size |= number == 9 && puzzles == 0;
        if number == puzzles + 1 || number == 9 && self.starts_with_size {
            self.announcement = Some((number, line, puzzles));
        } else if puzzles == 0 && self.total.is_none() {
            self.total = Some((number, line));
        } else {
            return Err(stray(number, line));
        }
        Ok(())
    }

    /// Checks the numbers against how many `puzzles` there were in the end.
    pub fn finish(&self, puzzles: u64) -> Result<(), ParseError> {
        match (self.total, self.announcement) {
            (Some((total, line)), _) if total != puzzles => Err(stray(total, line)),
            (_, Some((number, line, before))) if before == puzzles => Err(stray(number, line)),
            _ => Ok(()),
        }
    }
}

fn stray(number: u64, line: u64) -> ParseError {
    let message = format!(
        "el número {number} no es una fila de 9 casillas, ni numera ni cuenta los sudokus; si es \
         un título, empiécelo con #"
    );
    Cause::new(message).at(line)
}
