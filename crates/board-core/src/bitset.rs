//! Sets kept as one bit for each member.

use std::fmt;

use crate::Square;

/// Empty rows and columns around the board, so that a window never falls off it.
const MARGIN: u8 = 2;

/// A set of squares of a board of up to 28×28, as one word per row.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct SquareSet([u32; 32]);

impl SquareSet {
    pub fn contains(&self, square: Square) -> bool {
        let (row, bit) = locate(square);
        self.0[row] & bit != 0
    }

    pub fn insert(&mut self, square: Square) {
        let (row, bit) = locate(square);
        self.0[row] |= bit;
    }

    pub fn remove(&mut self, square: Square) {
        let (row, bit) = locate(square);
        self.0[row] &= !bit;
    }

    /// The 5×5 squares around `centre`, as 25 bits in reading order from the lowest.
    pub fn window(&self, centre: Square) -> u32 {
        let rows = &self.0[usize::from(centre.row - 1)..][..5];
        let mut bits = 0;
        for row in rows.iter().rev() {
            let five_columns = row >> (centre.column - 1) & 0b11111;
            bits = bits << 5 | five_columns;
        }
        bits
    }
}

fn locate(square: Square) -> (usize, u32) {
    (usize::from(square.row - 1 + MARGIN), 1 << (square.column - 1 + MARGIN))
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        for square in squares {
            set.insert(square);
        }
        set
    }
}

/// A picture of the smallest board that holds the set, with `#` for its squares.
impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = Square::all(32 - 2 * MARGIN).filter(|&square| self.contains(square));
        let size = members.map(|square| square.row.max(square.column)).max().unwrap_or(0);
        for square in Square::all(size) {
            f.write_str(if square.column == 1 { "\n" } else { " " })?;
            f.write_str(if self.contains(square) { "#" } else { "." })?;
        }
        Ok(())
    }
}

/// The indices of the bits of `set`, from the lowest.
#[inline(always)]
pub(crate) fn members(set: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_empty_where_it_leaves_the_board() {
        let set: SquareSet = [Square::new(1, 1), Square::new(2, 3)].into_iter().collect();
        assert_eq!(format!("{set:?}"), "\n# . .\n. . #\n. . .");
        assert_eq!(set.window(Square::new(1, 1)), 1 << 12 | 1 << 19);
        assert_eq!(set.window(Square::new(4, 5)), 1);
    }
}
