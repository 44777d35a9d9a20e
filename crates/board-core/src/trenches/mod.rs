//! The trenches war game, as a state machine.
//!
//! The invader hides [`SOLDIERS`] soldiers in the lower half of the board, and the defender has
//! [`SHELLS`] shells. [`Game::fire`] is the only transition: it plays one whole turn. The outcome is
//! not stored but read off the state, so the two cannot disagree.
//!
//! ```
//! use board_core::Square;
//! use board_core::trenches::{Game, Outcome};
//!
//! // A defender who sees the soldiers never misses.
//! let mut game = Game::new(7);
//! while game.outcome().is_none() {
//!     let nearest: Square = *game.soldiers().iter().min().unwrap();
//!     assert!(game.fire(nearest)?.hit);
//! }
//! assert_eq!((game.outcome(), game.shells()), (Some(Outcome::Defended), 10));
//! # Ok::<(), board_core::trenches::RuleError>(())
//! ```

mod error;
mod game;
#[cfg(test)]
mod tests;

pub use error::RuleError;
pub use game::{Game, Outcome, Shot};

/// The number of rows, and of columns.
pub const SIZE: u8 = 8;

/// How many soldiers the invader starts with.
pub const SOLDIERS: usize = 5;

/// How many shells the defender starts with.
pub const SHELLS: usize = 15;

/// The soldiers start in this row or below it.
const FIRST_HIDING_ROW: u8 = 5;
