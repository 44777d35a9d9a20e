//! Whether a numbered board is a legal walk.
//!
//! The rules are written out again here, and nothing is borrowed from the searches: a mistake in
//! one is not hidden by the same mistake in the other.

use std::fmt;

use super::{Board, Walk};
use crate::{Grid, Square};

/// The walk that `steps` numbers from 1, with 0 on the other squares, or its first fault.
///
/// ```
/// use board_core::knight::{Board, check_walk};
/// use board_core::{Grid, Square};
///
/// let mut steps = Grid::filled(3, 0);
/// steps[Square::new(1, 1)] = 1;
/// steps[Square::new(2, 2)] = 2;
/// let fault = check_walk(&Board::new(3, 1, 1)?, &steps).unwrap_err();
/// assert_eq!(fault.to_string(), "paso 2: de (1, 1) a (2, 2) no hay un salto de caballo");
/// # Ok::<(), board_core::knight::BoardError>(())
/// ```
///
/// # Panics
///
/// If `steps` and `board` differ in size.
pub fn check_walk(board: &Board, steps: &Grid<i64>) -> Result<Walk, Fault> {
    assert_eq!(steps.size(), board.size(), "the answer and the board differ in size");
    let numbered = Square::all(board.size()).map(|square| (steps[square], square));
    let mut numbered: Vec<_> = numbered.filter(|&(number, _)| number != 0).collect();
    // Negative numbers go last, so that a fault in the walk itself is the one reported.
    numbered.sort_by_key(|&(number, square)| (number < 0, number, square));

    let mut walk: Vec<Square> = Vec::new();
    for (index, &(number, square)) in numbered.iter().enumerate() {
        let twin = numbered.get(index + 1).filter(|next| next.0 == number);
        let (cause, square) = match (walk.last(), twin) {
            _ if number < 0 => (Cause::Negative(number), square),
            _ if number != index as i64 + 1 => (Cause::Missing { next: number }, square),
            (_, Some(&(_, twin))) => (Cause::Repeated { first: square }, twin),
            (None, _) if square != board.start() => (Cause::WrongStart(board.start()), square),
            (Some(&from), _) if !is_jump(from, square) => (Cause::NotAJump { from }, square),
            _ if board.is_blocked(square) => (Cause::Unlucky, square),
            _ => {
                walk.push(square);
                continue;
            }
        };
        return Err(Fault { walk, square, cause });
    }
    if walk.is_empty() {
        return Err(Fault { walk, square: board.start(), cause: Cause::Empty });
    }
    Ok(Walk::new(board.size(), walk))
}

/// As [`check_walk`], for the lazy knight: the walk must also end with no jump left.
pub fn check_trap(board: &Board, steps: &Grid<i64>) -> Result<Walk, Fault> {
    let walk = check_walk(board, steps)?;
    let last = walk.squares()[walk.squares().len() - 1];
    let is_free = |square: Square| steps[square] == 0 && !board.is_blocked(square);
    match Square::all(board.size()).find(|&square| is_jump(last, square) && is_free(square)) {
        None => Ok(walk),
        Some(square) => {
            Err(Fault { walk: walk.squares().to_vec(), square, cause: Cause::CanJump { last } })
        }
    }
}

fn is_jump(from: Square, to: Square) -> bool {
    matches!((from.row.abs_diff(to.row), from.column.abs_diff(to.column)), (1, 2) | (2, 1))
}

/// The first thing wrong with an answer. It prints as one Spanish line, with the step and square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    walk: Vec<Square>,
    square: Square,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Empty,
    Negative(i64),
    Missing { next: i64 },
    Repeated { first: Square },
    WrongStart(Square),
    NotAJump { from: Square },
    Unlucky,
    CanJump { last: Square },
}

impl Fault {
    /// The squares of the steps before the fault, which are all legal.
    pub fn legal_steps(&self) -> &[Square] {
        &self.walk
    }

    /// Where the fault is: the square of the wrong number, or one that should have had a number.
    pub fn square(&self) -> Square {
        self.square
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (step, square) = (self.walk.len() + 1, self.square);
        match self.cause {
            Cause::Empty => write!(f, "paso 1: falta el número 1, que debe estar en {square}"),
            Cause::Negative(number) => {
                write!(f, "hay un {number} en {square}: las casillas sin visitar llevan 0")
            }
            Cause::Missing { next } => write!(
                f,
                "paso {step}: falta el número {step}; el siguiente que hay es {next}, en {square}"
            ),
            Cause::Repeated { first } => {
                write!(f, "paso {step}: el número {step} se repite, en {first} y en {square}")
            }
            Cause::WrongStart(start) => {
                write!(f, "paso 1: el recorrido empieza en {square} y debe empezar en {start}")
            }
            Cause::NotAJump { from } => {
                write!(f, "paso {step}: de {from} a {square} no hay un salto de caballo")
            }
            Cause::Unlucky => write!(f, "paso {step}: {square} es una casilla de mala suerte"),
            Cause::CanJump { last } => write!(
                f,
                "paso {}: el caballo se detiene en {last}, pero aún puede saltar a {square}",
                self.walk.len()
            ),
        }
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(rows: &str) -> Grid<i64> {
        let mut steps = Grid::filled(4, 0);
        for (square, word) in Square::all(4).zip(rows.split([' ', '/'])) {
            steps[square] = word.parse().unwrap();
        }
        steps
    }

    #[test]
    fn the_examples_of_the_assignments_are_legal() {
        let lazy = Board::new(4, 2, 2).unwrap();
        let walk = check_trap(&lazy, &steps("7 4 0 2/0 1 6 0/5 8 3 0/0 0 0 9")).unwrap();
        assert_eq!(walk.squares().len(), 9);
        let superstitious = Board::new(4, 1, 3).unwrap().with_unlucky(3).unwrap();
        let walk = check_walk(&superstitious, &steps("0 0 1 0/0 7 4 0/5 2 0 0/8 0 6 3")).unwrap();
        assert_eq!(walk.squares().len(), 8);
    }

    #[test]
    fn each_fault_is_named_with_its_step_and_square() {
        let board = Board::new(4, 1, 3).unwrap().with_unlucky(3).unwrap();
        for (rows, message) in [
            ("0", "paso 1: falta el número 1, que debe estar en (1, 3)"),
            ("1", "paso 1: el recorrido empieza en (1, 1) y debe empezar en (1, 3)"),
            ("0 0 1 2", "paso 2: de (1, 3) a (1, 4) no hay un salto de caballo"),
            ("0 0 1 0/2", "paso 2: (2, 1) es una casilla de mala suerte"),
            ("0 0 1 0/0 0 0 0/0 2 0 2", "paso 2: el número 2 se repite, en (3, 2) y en (3, 4)"),
            ("0 0 1 3", "paso 2: falta el número 2; el siguiente que hay es 3, en (1, 4)"),
            ("0 -1 1", "hay un -1 en (1, 2): las casillas sin visitar llevan 0"),
            ("0 0 1", "paso 1: el caballo se detiene en (1, 3), pero aún puede saltar a (3, 2)"),
        ] {
            assert_eq!(check_trap(&board, &steps(rows)).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn the_earliest_step_is_blamed() {
        let rows = "9 9 1 0/0 0 3 0/0 2 0 0/0 0 0 -5";
        let fault = check_walk(&Board::new(4, 1, 3).unwrap(), &steps(rows)).unwrap_err();
        assert_eq!(fault.legal_steps(), [Square::new(1, 3), Square::new(3, 2)]);
        assert_eq!(fault.square(), Square::new(2, 3));
    }
}
