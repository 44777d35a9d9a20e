//! The input of a knight problem, checked once.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Square;
use crate::bitset::SquareSet;

/// A legal board: its size, the knight's start, and the squares that are blocked.
///
/// ```
/// use board_core::{Square, knight::Board};
///
/// let board = Board::new(4, 1, 3)?.with_unlucky(3)?;
/// assert!(board.is_blocked(Square::new(2, 4)));
/// assert!(Board::new(4, 1, 2)?.with_unlucky(3).is_err());
/// # Ok::<(), board_core::knight::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    start: Square,
    open: SquareSet,
}

impl Board {
    /// The largest N that the assignments allow.
    const MAX_SIZE: u8 = 20;

    /// The board of the input `N R C`, with no square blocked.
    pub fn new(size: i64, row: i64, column: i64) -> Result<Self, BoardError> {
        let size = within("N", size, 1..=Self::MAX_SIZE)?;
        let start = Square::new(within("R", row, 1..=size)?, within("C", column, 1..=size)?);
        Ok(Self { size, start, open: Square::all(size).collect() })
    }

    /// Blocks the unlucky squares: those whose row plus column is a multiple of `modulus` (M).
    pub fn with_unlucky(mut self, modulus: i64) -> Result<Self, BoardError> {
        let modulus = within("M", modulus, 2..=2 * self.size())?;
        let is_unlucky = |square: &Square| (square.row + square.column).is_multiple_of(modulus);
        if is_unlucky(&self.start) {
            return Err(BoardError::UnluckyStart { start: self.start, modulus });
        }
        for square in Square::all(self.size()).filter(is_unlucky) {
            self.open.remove(square);
        }
        Ok(self)
    }

    /// Blocks any set of squares but the start, so that tests reach shapes that no M gives.
    #[cfg(test)]
    pub(super) fn with_blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().for_each(|square| self.open.remove(square));
        self.open.insert(self.start);
        self
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The square on which every walk begins.
    pub fn start(&self) -> Square {
        self.start
    }

    /// Whether the knight must avoid `square`, as it must any square off the board.
    pub fn is_blocked(&self, square: Square) -> bool {
        !square.is_within(self.size) || !self.open.contains(square)
    }

    /// The squares one jump from `from` that are not blocked, in reading order.
    ///
    /// ```
    /// use board_core::{Square, knight::Board};
    ///
    /// let board = Board::new(4, 1, 3)?.with_unlucky(3)?;
    /// assert!(board.jumps(board.start()).eq([Square::new(3, 2), Square::new(3, 4)]));
    /// # Ok::<(), board_core::knight::BoardError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `from` is off the board.
    pub fn jumps(&self, from: Square) -> impl Iterator<Item = Square> + use<> {
        assert!(from.is_within(self.size), "{from} is off the board");
        super::jumps::jumps(from, &self.open)
    }

    /// The squares that are not blocked.
    pub(super) fn open_squares(&self) -> &SquareSet {
        &self.open
    }
}

fn within(name: &'static str, value: i64, range: RangeInclusive<u8>) -> Result<u8, BoardError> {
    let legal = u8::try_from(value).ok().filter(|value| range.contains(value));
    legal.ok_or(BoardError::OutOfRange { name, value, range })
}

/// Why some numbers do not describe a [`Board`]. It prints as one Spanish line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// A number lies outside its legal range.
    OutOfRange {
        /// The letter that the assignment gives the number.
        name: &'static str,
        /// The number given.
        value: i64,
        /// The numbers that would do.
        range: RangeInclusive<u8>,
    },
    /// The knight would start on an unlucky square.
    UnluckyStart {
        /// The start given.
        start: Square,
        /// The M that makes it unlucky.
        modulus: u8,
    },
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, range } => {
                let (least, most) = (range.start(), range.end());
                write!(f, "{name} = {value} está fuera de rango: debe estar entre {least} y {most}")
            }
            Self::UnluckyStart { start, modulus } => write!(
                f,
                "la casilla inicial {start} es de mala suerte: R + C = {} no debe ser múltiplo de \
                 M = {modulus}",
                start.row + start.column
            ),
        }
    }
}

impl std::error::Error for BoardError {}
