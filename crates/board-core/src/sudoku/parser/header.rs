//! The header of a table that has a column for each cell, such as `id,c1,c2,…,c81,nivel`.
//!
//! In its records, an id of one digit looks like one more cell. Only the header tells them apart.

use super::error::Cause;
use super::record::{NEARLY_A_PUZZLE, Shape};

/// The length of `0,1,…,80`. Most records are shorter, and need no closer look.
const SHORTEST: usize = 232;

#[derive(Debug)]
pub struct Header {
    shape: Shape,
    /// The column of the first cell.
    first: usize,
}

impl Header {
    /// The header that `text` is, if 81 of its columns in a row have one name with rising numbers.
    pub fn of(text: &str) -> Option<Self> {
        let shape =
            Shape::of(text).filter(|shape| shape.columns >= 81 && text.len() >= SHORTEST)?;
        let names: Vec<(String, Option<u64>)> =
            text.split(shape.delimiter).map(stem_and_number).collect();
        let follows = |a: &(String, Option<u64>), b: &(String, Option<u64>)| {
            a.0 == b.0 && a.1.is_some() && a.1 < b.1
        };
        let mut first = 0;
        for run in names.chunk_by(follows) {
            if run.len() == 81 {
                return Some(Self { shape, first });
            }
            first += run.len();
        }
        None
    }

    /// The part of `text` that has the cells if it is a record of this table, and otherwise all of it.
    pub fn cells<'a>(&self, text: &'a str) -> Result<&'a str, Cause> {
        let Shape { delimiter, columns } = self.shape;
        let found = text.split(delimiter).count();
        if found < NEARLY_A_PUZZLE || Self::of(text).is_some() {
            return Ok(text);
        }
        if found != columns {
            return Err(Cause::ColumnCount { found, columns });
        }
        let from_first = text.splitn(self.first + 1, delimiter).last().unwrap_or(text);
        Ok(from_first.rsplitn(columns - self.first - 80, delimiter).last().unwrap_or(text))
    }
}

/// `r2c7` as `rc` and 27.
fn stem_and_number(name: &str) -> (String, Option<u64>) {
    let (digits, stem): (String, String) = name.trim().chars().partition(char::is_ascii_digit);
    (stem, digits.parse().ok())
}
