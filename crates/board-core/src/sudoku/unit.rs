//! The 27 units: boxes, rows and columns.

use std::fmt;

use crate::Square;

/// Nine cells that must hold each digit once. It prints as `sección 1`, `fila 1` or `columna 1`.
///
/// ```
/// use board_core::sudoku::Unit;
///
/// let names: Vec<String> = Unit::all().map(|unit| unit.to_string()).collect();
/// assert_eq!([&names[0], &names[9], &names[26]], ["sección 1", "fila 1", "columna 9"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(u8);

/// The box, the row and the column of each cell.
static AROUND: [[Unit; 3]; 81] = {
    let mut around = [[Unit(0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        around[cell] =
            [Unit::nth_box(row / 3 * 3 + column / 3), Unit::row(row), Unit::column(column)];
        cell += 1;
    }
    around
};

/// The cells of each unit, in reading order.
static CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        cells[row / 3 * 3 + column / 3][row % 3 * 3 + column % 3] = cell as u8;
        cells[9 + row][column] = cell as u8;
        cells[18 + column][row] = cell as u8;
        cell += 1;
    }
    cells
};

impl Unit {
    /// The nine boxes in reading order, then the nine rows, then the nine columns.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    /// Box `index`, from 0.
    pub(super) const fn nth_box(index: usize) -> Self {
        Self(index as u8)
    }

    /// Row `index`, from 0.
    pub(super) const fn row(index: usize) -> Self {
        Self(9 + index as u8)
    }

    /// Column `index`, from 0.
    pub(super) const fn column(index: usize) -> Self {
        Self(18 + index as u8)
    }

    /// The box, the row and the column of `cell`.
    #[inline(always)]
    pub(super) fn around(cell: usize) -> [Self; 3] {
        AROUND[cell]
    }

    pub(super) fn is_box(self) -> bool {
        self.0 < 9
    }

    /// Its place in [`Self::all`].
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The cells, in reading order.
    #[inline(always)]
    pub(super) fn cells(self) -> [usize; 9] {
        CELLS[usize::from(self.0)].map(usize::from)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = ["sección", "fila", "columna"][usize::from(self.0 / 9)];
        write!(f, "{kind} {}", self.0 % 9 + 1)
    }
}

/// The row and the column of `cell`.
pub(super) fn square(cell: usize) -> Square {
    Square::new(cell as u8 / 9 + 1, cell as u8 % 9 + 1)
}
