//! Sudoku: solving, counting, explaining and generating.
//!
//! A *cell* is one of the 81 squares, numbered 0 to 80 in reading order. A *unit* is a row, a
//! column or a 3×3 *box* (a «sección» to the user). A *band* is three boxes side by side, and a
//! *stack* three boxes one above the other. A *clue* is a digit that the puzzle gives, and a
//! *candidate* a digit that a cell may still take. A cell's *peers* share a unit with it.
//!
//! To learn how the search works, read [`solve_plainly`] first.

mod board;
mod cells;
mod check;
mod deduce;
mod digits;
mod format;
mod generator;
mod parser;
mod solver;
mod unit;

pub use board::{Board, Clash};
pub use check::{Fault, check_solution};
pub use deduce::{Explanation, Level, NotUnique, Step, explain, hint, level, levels};
pub use format::Format;
pub use generator::{Symmetry, generate};
pub use parser::{Entry, ParseError, Parser};
pub use solver::{Counter, Solutions, count_each, solve, solve_all, solve_each, solve_plainly};
pub use unit::Unit;
