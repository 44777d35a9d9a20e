//! What the rules forbid.

use std::error::Error;
use std::fmt;

use super::{FIRST_HIDING_ROW, SIZE, SOLDIERS};
use crate::Square;

/// An illegal start or shot. It prints as one Spanish line.
///
/// ```
/// use board_core::trenches::{Game, RuleError};
///
/// assert_eq!(Game::with_soldiers(&[], 7).unwrap_err(), RuleError::SoldierCount(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// There are this many soldiers, and not [`SOLDIERS`].
    SoldierCount(usize),
    /// A soldier starts outside rows 5 to 8 of the board.
    BadStart(Square),
    /// Two soldiers start on one square.
    SharedStart(Square),
    /// A shot is aimed off the board.
    OffBoard(Square),
    /// A shot comes after the end of the game.
    GameOver,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SoldierCount(count) => write!(f, "debe haber {SOLDIERS} soldados, y hay {count}"),
            Self::BadStart(square) => write!(
                f,
                "un soldado no puede empezar en {square}: la fila debe estar entre \
                 {FIRST_HIDING_ROW} y {SIZE}, y la columna entre 1 y {SIZE}"
            ),
            Self::SharedStart(square) => {
                write!(f, "hay dos soldados en {square}: las casillas deben ser distintas")
            }
            Self::OffBoard(square) => {
                write!(f, "{square} no está en el tablero: fila y columna van de 1 a {SIZE}")
            }
            Self::GameOver => f.write_str("la partida ya terminó"),
        }
    }
}

impl Error for RuleError {}
