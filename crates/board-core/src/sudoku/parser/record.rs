//! A line that holds a whole puzzle, perhaps beside an id, a rating, a remark or its solution.
//!
//! A *grid* is a run of equally wide groups that makes exactly 81 cells. The run is never trimmed
//! to fit, so 82 cells are not a grid and a rating.

use super::cell::{self, DELIMITERS};
use super::error::Cause;
use super::row;
use crate::sudoku::Board;

/// This many cells are more than any id, date and remark hold.
pub const NEARLY_A_PUZZLE: usize = 60;

/// A number of more digits than this, where no puzzle is, is taken for a piece of one.
pub const LONGEST_ID: usize = 10;

/// The length of `0,1,…,80`. Most records are shorter, and need no closer look.
const SHORTEST_HEADING: usize = 232;

/// The columns of a table that has a puzzle on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    delimiter: char,
    count: usize,
}

impl Columns {
    pub fn of(text: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter))?;
        Some(Self { delimiter, count: cell::times(delimiter, text) + 1 })
    }

    /// Whether `text` is one more record of the table: it has its columns, and one is a number.
    pub fn fit(self, text: &str) -> bool {
        let is_number = |field| cell::width(cell::bare(field)) > 0;
        Self::of(text) == Some(self) && text.split(self.delimiter).any(is_number)
    }
}

/// The heading of a table that has a column for each cell, such as `id,c1,c2,…,c81,nivel`. Only it
/// can tell an id of one digit from a cell.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    columns: Columns,
    first_cell: usize,
}

impl Heading {
    /// The heading that `text` is, if 81 of its columns have one name with rising numbers.
    pub fn of(text: &str) -> Option<Self> {
        if text.len() < SHORTEST_HEADING {
            return None;
        }
        let columns = Columns::of(text).filter(|columns| columns.count >= 81)?;
        // `r2c7` is the name `rc` with the number 27.
        let mut names = Vec::new();
        for name in text.split(columns.delimiter) {
            let (digits, stem): (String, String) =
                name.trim().chars().partition(char::is_ascii_digit);
            names.push((stem, digits.parse::<u64>().ok()));
        }
        let mut first_cell = 0;
        for run in names.chunk_by(|a, b| a.0 == b.0 && a.1.is_some() && a.1 < b.1) {
            if run.len() == 81 {
                return Some(Self { columns, first_cell });
            }
            first_cell += run.len();
        }
        None
    }

    /// The part of `text` that has the cells if it is a record of this table, or else all of it.
    pub fn cells(self, text: &str) -> Result<&str, Cause> {
        let Columns { delimiter, count } = self.columns;
        let found = cell::times(delimiter, text) + 1;
        if found < NEARLY_A_PUZZLE || cell::words(text).is_empty() || Self::of(text).is_some() {
            return Ok(text);
        }
        if found != count {
            return Err(Cause::new(format!("hay {found} columnas, y el encabezado tiene {count}")));
        }
        let from_first = text.splitn(self.first_cell + 1, delimiter).last().unwrap_or(text);
        let cells =
            from_first.rsplitn(count - self.first_cell - 80, delimiter).last().unwrap_or(text);
        if cell::words(cells).is_empty() { Err(Cause::no_puzzle_in_record()) } else { Ok(cells) }
    }
}

/// The puzzle of `text`, if it has a grid.
#[allow(clippy::manual_pattern_char_comparison, reason = "the closure is faster")]
pub fn read(text: &str) -> Result<Option<Board>, Cause> {
    if text.len() < 81 {
        return Ok(None);
    }
    // Just 81 cells with spaces may be `NA` or `5.0` too. A `1.` in front numbers them, and is none.
    let is_numbered = matches!(text.trim_start().as_bytes(), [b'0'..=b'9', b'.', b' ', ..]);
    if text.len() > 2 * 80
        && !is_numbered
        && let Some((cells, _)) = row::cells(&text.split_whitespace().collect::<Vec<_>>(), false)?
    {
        return Ok(Some(Board(cells)));
    }
    let words = &cell::words(text);
    let cells: usize = words.iter().map(|word| cell::count(word)).sum();
    // In `7: 2 5 . .` only the punctuation tells the id from the cells, so try each column first.
    let (mut grids, mut has_long_column) = (Vec::new(), false);
    for column in text.split(|c| matches!(c, ',' | ';' | ':' | '\t' | '|' | '"' | ')' | '=')) {
        if cell::count(column) >= NEARLY_A_PUZZLE {
            has_long_column = true;
            grids.extend(grids_in(&cell::words(column)));
        }
    }
    let misses_a_grid = !grids.is_empty() && cells >= grids.len() * 81 + NEARLY_A_PUZZLE;
    if !has_long_column || misses_a_grid {
        grids = grids_in(words);
    }
    let Some(&first) = grids.first() else { return Ok(None) };
    let mut unsolved = grids.iter().copied().filter(|grid| !grid.is_full());
    let puzzle = unsolved.next();
    if unsolved.next().is_some() || puzzle.is_none() && grids.iter().any(|&grid| grid != first) {
        return Err(Cause::new("hay más de un sudoku; escriba uno por línea"));
    }
    let left_over = cells.saturating_sub(grids.len() * 81);
    if puzzle.is_none() {
        check_beside_full_grid(text, words, left_over)?;
    } else if left_over >= NEARLY_A_PUZZLE {
        let others = words.iter().filter(|word| !matches!(cell::width(word), 3 | 9 | 27 | 81));
        others.copied().try_for_each(check_word)?;
        let mut sizes = runs(words).map(|run| run.len() * cell::width(run[0]));
        if let Some(size) = sizes.find(|&size| size >= NEARLY_A_PUZZLE && size % 81 != 0) {
            return Err(Cause::cell_count(size));
        }
    }
    Ok(Some(puzzle.unwrap_or(first)))
}

/// A full grid is the puzzle only if nothing beside it can be what is left of another.
fn check_beside_full_grid(text: &str, words: &[&str], left_over: usize) -> Result<(), Cause> {
    let delimiter = Columns::of(text).map_or(',', |columns| columns.delimiter);
    if text.trim().split_terminator(delimiter).any(cell::is_empty) {
        return Err(Cause::no_puzzle_in_record());
    }
    for word in words.iter().filter(|word| !matches!(cell::width(word), 27 | 81)) {
        check_word(word)?;
        let width = cell::width(word);
        if width > LONGEST_ID && !word.contains('-') || width > 0 && word.contains("..") {
            return Err(Cause::cell_count(width));
        }
    }
    if left_over < NEARLY_A_PUZZLE { Ok(()) } else { Err(Cause::cell_count(left_over)) }
}

/// The runs of equally wide words.
fn runs<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    words.chunk_by(|a, b| cell::width(a) == cell::width(b))
}

fn grids_in(words: &[&str]) -> Vec<Board> {
    let mut grids = Vec::new();
    for run in runs(words) {
        let width = cell::width(run[0]);
        if matches!(width, 1 | 3 | 9 | 27 | 81) && (width * run.len()).is_multiple_of(81) {
            grids.extend(cell::digits(run).as_chunks().0.iter().copied().map(Board));
        }
    }
    grids
}

/// Refuses a `word` that looks like a puzzle that was damaged or cut, and not like an id.
pub fn check_word(word: &str) -> Result<(), Cause> {
    let is_blank = |symbol| symbol == '-' || cell::digit(symbol) == Some(0);
    let (length, cells) = (word.chars().count(), cell::count(word));
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let inside = word.trim_matches(is_blank);

    let is_mostly_cells = cells * 10 >= length * 9 && (digits > 0 || length > 70);
    let is_long = word.trim_matches('-').chars().count() > 20 && is_mostly_cells;
    let is_puzzle_sized = length > 70 && digits > 16;
    // An id has its zeros at one end, if it has many, and a puzzle has its blanks all along.
    let is_sparse = length > LONGEST_ID
        && inside.len() > 3
        && inside.matches(is_blank).count() * 2 >= inside.len();
    let is_piece = cells == length && (is_sparse || digits > 0 && word.contains(".."));
    if !is_long && !is_puzzle_sized && !is_piece {
        return Ok(());
    }
    let stray = cell::strays(word).next();
    Err(stray.map_or(Cause::cell_count(length), |stray| Cause::not_a_cell(&stray.to_string())))
}
