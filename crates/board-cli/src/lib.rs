//! What every executable shares: decoded input, arguments, Spanish errors and exit statuses.
//!
//! This crate is internal to the workspace, and its items may change in any release.

#![forbid(unsafe_code)]

mod command_line;
mod failure;
pub mod files;
pub mod knight;
mod lines;
mod output;
pub mod sudoku;
pub mod trenches;

#[cfg(not(target_family = "wasm"))]
pub use command_line::fresh_seed;
pub use command_line::{Arguments, Command, Parameter, choose, names, whole_number};
pub use failure::{Failure, io_cause, quit, run};
pub use lines::{Line, Lines};
pub use output::{print, printable, quote, shell_word, use_colour, warn};
