//! The algorithms behind four programming assignments played on a board.
//!
//! The library is pure: it touches no file, clock or thread, so the same call always gives the same
//! result. [`Square`], [`Grid`] and [`Random`] are the vocabulary. Each puzzle module builds on
//! them, and never on another puzzle. Text meant for a program's user is Spanish.
//!
//! ```
//! use board_core::knight::{Board, shortest_trap};
//!
//! let walk = shortest_trap(&Board::new(4, 2, 2)?);
//! assert_eq!(walk.to_string(), "0 0 0 2\n0 1 0 0\n0 0 3 0\n4 0 0 0\n");
//! # Ok::<(), board_core::knight::BoardError>(())
//! ```

// Only the files that name vector instructions allow it.
#![deny(unsafe_code)]

mod bitset;
mod grid;
mod random;
mod square;

pub mod knight;
pub mod sudoku;
pub mod trenches;

pub use grid::Grid;
pub use random::Random;
pub use square::Square;
