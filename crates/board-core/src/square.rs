//! A position on a board.

use std::fmt;

/// A row and a column, both counted from 1 as the assignments count them.
///
/// Squares compare in reading order: by row, then by column.
///
/// ```
/// use board_core::Square;
///
/// assert!(Square::new(1, 8) < Square::new(2, 1));
/// assert_eq!(Square::new(2, 3).to_string(), "(2, 3)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 1 at the top.
    pub row: u8,
    /// The column, from 1 at the left.
    pub column: u8,
}

impl Square {
    /// The square at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Every square of a `size`×`size` board, in reading order.
    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (1..=size).flat_map(move |row| (1..=size).map(move |column| Self::new(row, column)))
    }

    /// Whether the square lies on a `size`×`size` board.
    pub(crate) fn is_within(self, size: u8) -> bool {
        (1..=size).contains(&self.row) && (1..=size).contains(&self.column)
    }

    /// The square `rows` down and `columns` to the right, if a `size`×`size` board has it.
    pub(crate) fn offset(self, (rows, columns): (i8, i8), size: u8) -> Option<Self> {
        let row = self.row.checked_add_signed(rows)?;
        let column = self.column.checked_add_signed(columns)?;
        Some(Self::new(row, column)).filter(|square| square.is_within(size))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}
