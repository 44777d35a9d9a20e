//! Sudoku: solving, counting, explaining and generating.
//!
//! A *cell* is one of the 81 squares, numbered 0 to 80 in reading order. A *unit* is a row, a
//! column or a 3×3 *box* (a «sección» to the user). A *band* is three boxes side by side, and a
//! *stack* three boxes one above the other. A *clue* is a digit that the puzzle gives, and a
//! *candidate* a digit that a cell may still take.

mod board;
mod check;
mod deduce;
mod format;
mod generator;
mod parser;
mod solver;
mod unit;

pub use board::{Board, Clash};
pub use check::{Fault, check_solution};
pub use deduce::{Explanation, Level, NotUnique, Step, explain, hint, level};
pub use format::Format;
pub use generator::{Symmetry, generate};
pub use parser::{Entry, ParseError, Parser};
pub use solver::{Solutions, solve, solve_all};
pub use unit::Unit;
