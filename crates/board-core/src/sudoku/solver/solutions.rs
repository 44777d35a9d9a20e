//! The result of a search.

use crate::sudoku::Board;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// How many solutions there are, up to the limit of the search.
    pub count: u64,
    /// One of them, if there is any. It depends on the puzzle alone.
    pub first: Option<Board>,
}

impl Solutions {
    pub(in crate::sudoku) const NONE: Self = Self { count: 0, first: None };
}
