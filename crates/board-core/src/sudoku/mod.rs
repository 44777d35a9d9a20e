//! Sudoku: solving, counting, explaining and generating.
//!
//! A *cell* is one of the 81 squares, numbered 0 to 80 in reading order. A *unit* is a row, a
//! column or a 3×3 *box* (a «sección» to the user). A *band* is three boxes side by side, and a
//! *stack* three boxes one above the other. A *clue* is a digit that the puzzle gives, and a
//! *candidate* a digit that a cell may still take.

mod board;
mod check;
mod generator;
mod solver;

pub use board::Board;
pub use check::{Fault, check_solution};
pub use generator::{Symmetry, generate};
pub use solver::{Solutions, solve, solve_all};
