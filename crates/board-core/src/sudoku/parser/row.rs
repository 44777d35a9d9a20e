//! A line that holds one row: nine fields of a table, or nine cells in even groups.

use super::error::Cause;
use super::line::Line;
use super::word::{self, DELIMITERS};
use crate::sudoku::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub cells: [u8; 9],
    pub empty_fields: EmptyFields,
}

/// What was made of a row's empty fields. The rows of a puzzle must agree on it: after
/// `1,2,3,4,5,6,7,8,9,` the line `1,2,3,4,5,6,7,8,` is a short row, not one that ends in a blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EmptyFields {
    #[default]
    None,
    Blanks,
    Padding,
}

impl Row {
    pub fn plain(cells: [u8; 9]) -> Self {
        Self { cells, empty_fields: EmptyFields::None }
    }

    /// Whether this is `;;;;;;;;`, which is also how a spreadsheet saves a margin.
    pub fn is_void(&self) -> bool {
        self.empty_fields == EmptyFields::Blanks && self.cells == [0; 9]
    }
}

fn is_empty(field: &str) -> bool {
    field.chars().all(|c| word::is_space(c) || word::is_quote(c))
}

/// The fields of `text` under its commonest delimiter, and whether a frame was taken off them.
fn fields(text: &str) -> (Vec<&str>, bool) {
    let count = |delimiter: &char| text.matches(*delimiter).count();
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(count).unwrap_or(',');
    if text.matches(word::is_bar).count() < 8 {
        return (text.split(delimiter).collect(), false);
    }
    let fields: Vec<&str> = text.split(word::is_bar).collect();
    match &fields[..] {
        [left, inner @ .., right] if inner.len() > 7 && is_empty(left) && is_empty(right) => {
            (inner.to_vec(), true)
        }
        _ => (fields, false),
    }
}

/// Reads a line of 9 or 81 fields that are each a cell or empty.
pub fn read_fields(text: &str) -> Result<Option<Line>, Cause> {
    let (fields, framed) = fields(text);
    if !matches!(fields.len(), 9 | 81) {
        return Ok(None);
    }
    let Some(cells) = fields.iter().map(|field| word::field(field)).collect::<Option<Vec<u8>>>()
    else {
        return Ok(None);
    };
    let empty = fields.iter().filter(|field| is_empty(field)).count();
    let at_an_end = is_empty(fields[0]) || is_empty(fields[fields.len() - 1]);
    // Where the other blanks are written out, one empty end is likelier a cell that was lost.
    if empty == 1 && at_an_end && !framed && cells.iter().filter(|&&cell| cell == 0).count() > 1 {
        return Err(Cause::DoubtfulEnd);
    }
    let empty_fields = match (framed, empty) {
        (true, _) => EmptyFields::Padding,
        (false, 0) => EmptyFields::None,
        (false, _) => EmptyFields::Blanks,
    };
    let row = cells[..].try_into().map(|cells| Line::Row(Row { cells, empty_fields }));
    Ok(row.or(cells[..].try_into().map(|cells| Line::Puzzle(Board(cells), None))).ok())
}

/// Reads nine cells that are written one by one, in threes or all together.
pub fn read_words(text: &str, words: &[&str]) -> Option<Row> {
    let even = matches!(words.len(), 1 | 3 | 9)
        && words.iter().all(|word| word::width(word) == Some(9 / words.len()));
    if !even {
        return None;
    }
    let cells = word::digits(words).collect::<Vec<u8>>().try_into().ok()?;
    let (fields, _) = fields(text);
    let inner = fields.get(1..fields.len() - 1).unwrap_or_default();
    // `2;;5` and `2.0⇥⇥5.0` have a blank in the middle; more tabs than one may only align cells.
    let is_table = text.contains([',', ';']) || words.len() == 3 && fields.len() > 7;
    if words.len() > 1 && is_table && inner.iter().any(|field| is_empty(field)) {
        return None;
    }
    let padded = fields.len() > 9 && fields.iter().any(|field| is_empty(field));
    Some(Row { cells, empty_fields: if padded { EmptyFields::Padding } else { EmptyFields::None } })
}

/// What is wrong with `text`, if it is a table's row with several cells or one in front.
pub fn damaged_fields(text: &str) -> Option<Cause> {
    let (fields, _) = fields(text);
    let filled = || fields.iter().filter(|field| !is_empty(field));
    let cells = filled().filter(|field| word::field(field).is_some()).count();
    let starts_with_number = |field: &&str| field.trim().parse::<f64>().is_ok();
    let has_cells = filled().next().is_none_or(starts_with_number) || cells > 1;
    if fields.len() < 7 || !has_cells || text.contains('\t') && text.contains(word::is_bar) {
        return None;
    }
    Some(match fields.iter().find(|field| word::field(field).is_none()) {
        Some(odd) => Cause::not_a_cell(odd.trim()),
        None => Cause::CellCount(fields.len()),
    })
}
