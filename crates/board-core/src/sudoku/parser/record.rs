//! A line that holds a whole puzzle, perhaps beside an id, a rating, a comment or its solution.
//!
//! A *grid* is a run of equally wide groups that makes exactly 81 cells. The run is never trimmed
//! to fit, so 82 cells are not a grid and a rating. What is left of the line must be too little to
//! be another grid, or a damaged puzzle would be passed over for the solution beside it.

use super::error::Cause;
use super::word::{self, DELIMITERS};
use crate::sudoku::Board;

/// This many cell symbols are more than any id, date and comment hold.
pub const NEARLY_A_PUZZLE: usize = 60;

/// A word of more cells than this, where no puzzle is, is taken for a piece of one.
pub const LONGEST_ID: usize = 10;

/// A word this long that is nearly all cells is not a number or a name.
const LONG_WORD: usize = 21;

/// The columns of a table that has a puzzle on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub delimiter: char,
    pub columns: usize,
}

impl Shape {
    pub fn of(text: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter))?;
        Some(Self {
            delimiter,
            columns: text.bytes().filter(|&byte| byte == delimiter as u8).count() + 1,
        })
    }

    /// Whether `text` is one more record of the table: it has its columns, and one is a number.
    pub fn fits(self, text: &str) -> bool {
        let is_number = |field: &str| word::width(field.trim_matches([' ', '"'])) > Some(0);
        Self::of(text) == Some(self) && text.split(self.delimiter).any(is_number)
    }
}

pub fn cell_symbols(text: &str) -> usize {
    text.chars().filter_map(word::cell).count()
}

/// The puzzle of `text`, whose words are `words`, if it has a grid.
pub fn read(text: &str, words: &[&str]) -> Result<Option<Board>, Cause> {
    let symbols = cell_symbols(text);
    if symbols < 81 && words.len() < 81 {
        return Ok(None);
    }
    // In `7: 2 5 . .` only the punctuation tells the id from the cells, so try each column first.
    let columns = text.split([',', ';', ':', '\t', '|', '"', ')', '=']);
    let long: Vec<&str> =
        columns.filter(|column| cell_symbols(column) >= NEARLY_A_PUZZLE).collect();
    let mut grids: Vec<Board> =
        long.iter().flat_map(|column| grids(&word::split(column))).collect();
    if long.is_empty() || !grids.is_empty() && symbols >= grids.len() * 81 + NEARLY_A_PUZZLE {
        grids = self::grids(words);
    }
    let Some(&first) = grids.first() else { return Ok(None) };
    let mut puzzles = grids.iter().filter(|grid| !grid.is_full());
    let puzzle = puzzles.next().copied();
    if puzzles.next().is_some() || puzzle.is_none() && grids.iter().any(|&grid| grid != first) {
        return Err(Cause::TwoPuzzles);
    }
    let left_over = symbols.saturating_sub(grids.len() * 81);
    if let Some(puzzle) = puzzle {
        let damage = damaged_word(words).filter(|_| left_over >= NEARLY_A_PUZZLE);
        return damage.map_or(Ok(Some(puzzle)), Err);
    }
    // A full grid is the puzzle only if nothing beside it can be what remains of another.
    if has_empty_field(text) {
        return Err(Cause::NoPuzzleInRecord);
    }
    let is_no_id = |word: &str, width| {
        width > LONGEST_ID && !matches!(width, 27 | 81) || width < 27 && word.contains("..")
    };
    let remains =
        words.iter().find_map(|word| word::width(word).filter(|&width| is_no_id(word, width)));
    let remains = remains.or((left_over >= NEARLY_A_PUZZLE).then_some(left_over));
    damaged_word(words).or(remains.map(Cause::CellCount)).map_or(Ok(Some(first)), Err)
}

/// Whether a column of `text` is empty, not counting a delimiter at its end.
fn has_empty_field(text: &str) -> bool {
    let is_empty = |field: &str| field.trim_matches([' ', '"']).is_empty();
    Shape::of(text).is_some_and(|shape| text.trim().split_terminator(shape.delimiter).any(is_empty))
}

fn grids(words: &[&str]) -> Vec<Board> {
    let mut grids = Vec::new();
    for run in words.chunk_by(|a, b| word::width(a) == word::width(b)) {
        let Some(width @ (1 | 3 | 9 | 27 | 81)) = word::width(run[0]) else { continue };
        if (width * run.len()).is_multiple_of(81) {
            let digits: Vec<u8> = word::digits(run).collect();
            grids.extend(digits.as_chunks().0.iter().copied().map(Board));
        }
    }
    grids
}

/// What is wrong with the first of `words` that seems meant as a whole puzzle, and is none.
pub fn damaged_word(words: &[&str]) -> Option<Cause> {
    words.iter().filter(|word| word.len() >= LONG_WORD).find_map(|word| {
        let (length, cells) = (word.chars().count(), cell_symbols(word));
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let mostly_cells = cells * 10 >= length * 9 && (digits > 0 || length > 70);
        let puzzle_sized = length > 70 && digits > 16;
        match word.chars().find(|&symbol| word::cell(symbol).is_none()) {
            _ if !mostly_cells && !puzzle_sized => None,
            Some(odd) => Some(Cause::NotACell(odd.into())),
            None => (length != 81).then_some(Cause::CellCount(length)),
        }
    })
}
