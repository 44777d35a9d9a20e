//! A value for each square of a board.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Square;

/// A square board that holds one value per square. Indexing it off the board panics.
///
/// It prints as the assignments' matrices: a line per row, with single spaces.
///
/// ```
/// use board_core::{Grid, Square};
///
/// let mut grid = Grid::filled(2, 0);
/// grid[Square::new(2, 1)] = 7;
/// assert_eq!(grid.to_string(), "0 0\n7 0\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: u8,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A `size`×`size` grid with `value` on every square.
    pub fn filled(size: u8, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; usize::from(size).pow(2)] }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> u8 {
        self.size
    }

    fn position(&self, square: Square) -> usize {
        assert!(square.is_within(self.size), "{square} is off the board");
        usize::from(square.row - 1) * usize::from(self.size) + usize::from(square.column - 1)
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.cells[self.position(square)]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let position = self.position(square);
        &mut self.cells[position]
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (square, value) in Square::all(self.size).zip(&self.cells) {
            value.fmt(f)?;
            f.write_str(if square.column == self.size { "\n" } else { " " })?;
        }
        Ok(())
    }
}
