//! The 81 cells of a puzzle or a solution.

/// A 9×9 grid of digits, with 0 for a blank. Its clues may clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(super) [u8; 81]);

impl Board {
    /// The board with no clue.
    pub const EMPTY: Self = Self([0; 81]);

    /// The board with these `cells` in reading order, unless one of them is above 9.
    #[inline]
    pub fn new(cells: [u8; 81]) -> Option<Self> {
        (cells.iter().fold(0, |most, &digit| digit.max(most)) <= 9).then_some(Self(cells))
    }

    /// The digits in reading order, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8; 81] {
        &self.0
    }
}
