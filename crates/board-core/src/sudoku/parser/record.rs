//! A line that holds a whole puzzle, perhaps beside an id, a rating, a remark or its solution.
//!
//! A *grid* is a run of equally wide words that makes exactly 81 cells. The run is never trimmed
//! to fit, so 82 cells are not a grid and a rating.

use super::error::{NO_PUZZLE, not_a_cell};
use super::title::{self, NEARLY_A_PUZZLE};
use super::{cell, fault, row};
use crate::sudoku::Board;

/// The puzzle of `text`, if it has a grid.
pub fn read(text: &str, fields: &[&str], is_framed: bool) -> Result<Option<Board>, String> {
    if text.len() < 81 {
        return Ok(None);
    }
    // Cells that have the line to themselves may also be `NA` or `5.0`. But `1.` numbers the line.
    let is_numbered = matches!(text.trim_start().as_bytes(), [b'0'..=b'9', b'.', b' ', ..]);
    let spaced = Vec::from_iter(text.split_ascii_whitespace().skip(is_numbered.into()));
    if let Some((cells, _)) = row::digits(fields, is_framed).or(row::digits(&spaced, false)) {
        return Ok(Some(Board(cells)));
    }

    let (words, mut grids, mut others) = (words_by_column(text), Vec::new(), Vec::new());
    for run in words.chunk_by(|a, b| cell::width(a) > 0 && cell::width(a) == cell::width(b)) {
        let width = cell::width(run[0]);
        if 81_usize.is_multiple_of(width) && (width * run.len()).is_multiple_of(81) {
            for cells in cell::apart(run).chunks(81) {
                grids.push(Board(row::digits(cells, false).ok_or_else(|| not_a_cell("-"))?.0));
            }
        } else {
            others.push(run);
        }
    }
    let Some(&puzzle) = grids.iter().min_by_key(|grid| grid.is_full()) else { return Ok(None) };
    let unsolved = grids.iter().filter(|grid| !grid.is_full()).count();
    if unsolved > 1 || unsolved == 0 && grids.iter().any(|&grid| grid != puzzle) {
        return Err("hay más de un sudoku; escriba uno por línea".into());
    }
    // A full grid is the puzzle only if nothing beside it can be what is left of another.
    for run in others {
        let is_large = run.iter().map(|word| cell::count(word)).sum::<usize>() >= NEARLY_A_PUZZLE;
        if is_large || puzzle.is_full() && (title::has_data(run) || title::has_dots(run[0])) {
            return Err(fault::of(run));
        }
    }
    let mut columns = text.trim().split_terminator(cell::delimiter(text));
    if puzzle.is_full() && columns.any(|column| cell::bare(column).is_empty()) {
        return Err(NO_PUZZLE.into());
    }
    Ok(Some(puzzle))
}

/// The words of `text`, with an empty one at each end of any column that has room for a grid. In
/// `7: 2 5 . .` only the punctuation tells the id from the cells.
fn words_by_column(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for column in text.split([',', ';', ':', '\t', '|', '"', ')', '=']) {
        let end = (column.len() >= 81).then_some("");
        words.extend(end.into_iter().chain(cell::words(column)).chain(end));
    }
    words
}
