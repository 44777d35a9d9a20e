//! Whether a board solves a puzzle. Nothing here is shared with the solver.

use std::fmt;

use super::Board;
use super::unit::square;
use crate::Square;

/// Checks that `answer` keeps the clues of `puzzle`, is full, and repeats no digit in any unit.
/// Any solution of a puzzle that has several passes.
///
/// ```
/// use board_core::sudoku::{Board, check_solution, solve};
///
/// let solution = solve(&Board::EMPTY, 1).first.unwrap();
/// assert!(check_solution(&Board::EMPTY, &solution).is_ok());
/// let fault = check_solution(&Board::EMPTY, &Board::EMPTY).unwrap_err();
/// assert_eq!(fault.to_string(), "la casilla (1, 1) quedó vacía");
/// ```
pub fn check_solution(puzzle: &Board, answer: &Board) -> Result<(), Fault> {
    let (clues, digits) = (puzzle.cells(), answer.cells());
    let fault =
        |cell: usize, cause| Err(Fault { square: square(cell), digit: digits[cell], cause });
    for cell in 0..81 {
        if clues[cell] != 0 && digits[cell] != clues[cell] {
            return fault(cell, Cause::ChangedClue(clues[cell]));
        }
        if digits[cell] == 0 {
            return fault(cell, Cause::Blank);
        }
        for earlier in (0..cell).filter(|&earlier| digits[earlier] == digits[cell]) {
            if let Some(unit) = shared_unit(earlier, cell) {
                // A clue is never the one to blame.
                let (wrong, other) =
                    if clues[cell] == 0 { (cell, earlier) } else { (earlier, cell) };
                return fault(wrong, Cause::Repeated { unit, other: square(other) });
            }
        }
    }
    Ok(())
}

/// The name and number of a unit that holds both cells.
fn shared_unit(a: usize, b: usize) -> Option<(&'static str, usize)> {
    let units = |cell: usize| {
        let (row, column) = (cell / 9, cell % 9);
        [("fila", row + 1), ("columna", column + 1), ("sección", row / 3 * 3 + column / 3 + 1)]
    };
    let units_of_b = units(b);
    units(a).into_iter().find(|unit| units_of_b.contains(unit))
}

/// The first thing wrong with an answer. It prints as one Spanish line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    square: Square,
    digit: u8,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Blank,
    ChangedClue(u8),
    Repeated { unit: (&'static str, usize), other: Square },
}

impl Fault {
    /// The square that is wrong.
    pub fn square(&self) -> Square {
        self.square
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { square, digit, cause } = self;
        match cause {
            Cause::Blank => write!(f, "la casilla {square} quedó vacía"),
            Cause::ChangedClue(clue) => {
                write!(f, "la casilla {square} tiene un {digit}, pero su pista es {clue}")
            }
            Cause::Repeated { unit: (unit, number), other } => {
                write!(f, "el {digit} de {square} se repite en la {unit} {number}, en {other}")
            }
        }
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    /// A full grid in which each row is the first one shifted, with some cells changed.
    fn shifted(shift: fn(usize) -> usize, changes: &[(usize, u8)]) -> Board {
        let mut cells = std::array::from_fn(|cell| ((cell + shift(cell / 9)) % 9) as u8 + 1);
        changes.iter().for_each(|&(cell, digit)| cells[cell] = digit);
        Board::new(cells).unwrap()
    }

    #[test]
    fn each_fault_is_named_with_its_square() {
        let legal = |changes| shifted(|row| row * 3 + row / 3, changes);
        let fault = |puzzle, answer| check_solution(&puzzle, &answer).unwrap_err().to_string();
        assert_eq!(check_solution(&legal(&[(5, 0)]), &legal(&[])), Ok(()));
        for (answer, message) in [
            (legal(&[(10, 0)]), "la casilla (2, 2) quedó vacía"),
            (legal(&[(8, 1)]), "el 1 de (1, 9) se repite en la fila 1, en (1, 1)"),
            (shifted(|_| 0, &[]), "el 1 de (2, 1) se repite en la columna 1, en (1, 1)"),
            (shifted(|row| row, &[]), "el 2 de (2, 1) se repite en la sección 1, en (1, 2)"),
        ] {
            assert_eq!(fault(Board::EMPTY, answer), message);
        }
        let changed = fault(legal(&[]), legal(&[(0, 9)]));
        assert_eq!(changed, "la casilla (1, 1) tiene un 9, pero su pista es 1");
        let clash = fault(legal(&[(0, 0)]), legal(&[(0, 9)]));
        assert_eq!(clash, "el 9 de (1, 1) se repite en la fila 1, en (1, 9)");
    }
}
