//! What the parser finds.

use crate::sudoku::Board;

/// A puzzle, and where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub board: Board,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Whether its first or its last row is written as a margin is, as in `;;;;;;;;`. If the puzzle
    /// makes no sense, that line may be a margin indeed, and a row is missing.
    pub has_empty_edge: bool,
}

impl Entry {
    pub(super) fn new(board: Board, line: u64) -> Self {
        Self { board, line, has_empty_edge: false }
    }
}
