//! A picture of a board, as a list of what is on it.

use board_core::Square;
use serde::{Deserialize, Serialize};

/// A row and a column, from 1.
pub type Cell = (u8, u8);

pub fn cell(square: Square) -> Cell {
    (square.row, square.column)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Figure {
    pub size: u8,
    pub ruling: Ruling,
    /// Dark squares with a cross.
    pub blocked: Vec<Cell>,
    /// A green square.
    pub start: Option<Cell>,
    /// Squares joined by a line.
    pub path: Vec<Cell>,
    /// A move that breaks the rules, drawn dashed and red.
    pub bad_move: Option<[Cell; 2]>,
    pub labels: Vec<Label>,
    /// A square framed in red.
    pub fault: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// Light and dark squares.
    #[default]
    Chess,
    /// Thin lines, and thick ones around each box of 3×3.
    Boxes,
}

/// Up to three characters on a square.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label(pub Cell, pub String, pub Style);

/// How a label is drawn. All but the last two are discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// Green.
    First,
    /// White, with a blue rim.
    Step,
    /// Blue.
    Last,
    /// Grey.
    Faded,
    /// Red.
    Fault,
    /// Bold text.
    Given,
    /// Blue text.
    Added,
}
