//! The two knight problems: the walk that gets stuck soonest, and the longest one.
//!
//! A *walk* begins on the start square of a [`Board`] and makes knight's jumps, never to a square
//! that is blocked or that it has visited. Its *length* is the number of its squares.

mod board;
mod check;
mod jumps;
mod longest;
#[cfg(test)]
mod tests;
mod trap;
mod walk;

pub use board::{Board, BoardError};
pub use check::{Fault, check_trap, check_walk};
pub use longest::longest_walk;
pub use trap::shortest_trap;
pub use walk::Walk;
