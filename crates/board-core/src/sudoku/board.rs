//! The 81 cells of a puzzle or a solution.

use std::fmt;

use super::digits::{ALL, digits, only};
use super::unit::{Unit, square};
use crate::Square;

/// A 9×9 grid of digits, with 0 for a blank. Its clues may clash.
///
/// It is read with [`str::parse`] from any notation that [`Parser`](super::Parser) knows, and
/// written in a [`Format`](super::Format).
///
/// ```
/// use board_core::sudoku::{Board, Unit};
///
/// let board: Board = format!("12.4..7.9{}", ".".repeat(72)).parse()?;
/// let first_row = Unit::all().nth(9).unwrap();
/// assert!(board.missing(first_row).eq([3, 5, 6, 8]));
/// assert_eq!(board.clash(), None);
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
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

    /// The digits that `unit` lacks, in increasing order.
    pub fn missing(&self, unit: Unit) -> impl Iterator<Item = u8> + use<> {
        let mut missing = ALL;
        for cell in unit.cells() {
            missing &= !only(self.0[cell]);
        }
        digits(missing)
    }

    /// Two equal clues in one unit, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        for unit in Unit::all() {
            let mut cell_with = [None; 10];
            for cell in unit.cells() {
                let digit = self.0[cell];
                // Blanks never clash. Forgetting them is quicker than asking which cells are blank.
                cell_with[0] = None;
                if let Some(earlier) = cell_with[usize::from(digit)].replace(cell) {
                    return Some(Clash { digit, squares: [square(earlier), square(cell)], unit });
                }
            }
        }
        None
    }

    /// Whether no cell is blank.
    pub(super) fn is_full(&self) -> bool {
        self.0.iter().fold(true, |full, &digit| full & (digit != 0))
    }
}

/// Two clues that cannot both stand. It prints as a Spanish sentence.
///
/// ```
/// use board_core::{Square, sudoku::Board};
///
/// let board: Board = format!("5.......5{}", ".".repeat(72)).parse()?;
/// assert_eq!(board.clash().unwrap().squares, [Square::new(1, 1), Square::new(1, 9)]);
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The digit of both clues.
    pub digit: u8,
    /// Where they are, in reading order.
    pub squares: [Square; 2],
    /// A unit that holds both.
    pub unit: Unit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, squares: [a, b], unit } = self;
        write!(f, "el {digit} se repite en la {unit}: está en fila {}, ", a.row)?;
        write!(f, "columna {} y en fila {}, columna {}", a.column, b.row, b.column)
    }
}
