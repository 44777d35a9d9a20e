//! A knight's walk, and the matrix that the assignments print for it.

use std::fmt;

use crate::{Grid, Square};

/// The squares that a knight visits, in order. It prints as the assignments' matrix, with the
/// visited squares numbered from 1 and 0 elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    size: u8,
    squares: Vec<Square>,
}

impl Walk {
    pub(super) fn new(size: u8, squares: Vec<Square>) -> Self {
        Self { size, squares }
    }

    /// The visited squares, from the start to the last.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = Grid::filled(self.size, 0_u16);
        for (step, &square) in (1..).zip(&self.squares) {
            steps[square] = step;
        }
        steps.fmt(f)
    }
}
