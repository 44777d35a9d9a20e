//! The patterns that clues may form.

/// The pattern that the clues of a new puzzle form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn.
    Central,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// The cell that is a clue exactly when `cell` is.
    pub(super) fn partner(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        match self {
            Self::None => cell,
            Self::Central => 80 - cell,
            Self::Mirror => row * 9 + 8 - column,
            Self::Diagonal => column * 9 + row,
        }
    }
}
