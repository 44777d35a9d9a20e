//! What every executable shares: decoded input, arguments, Spanish errors and exit statuses.
//!
//! This crate is internal to the workspace, and its items may change in any release.

mod command_line;
pub mod entry;
mod failure;
pub mod files;
pub mod knight;
mod lines;
mod output;
pub mod sudoku;

#[cfg(not(target_family = "wasm"))]
pub use command_line::fresh_seed;
pub use command_line::{Arguments, Command, Parameter, choose, names};
pub use failure::{Failure, io_cause, quit, run};
pub use lines::{Line, Lines};
pub use output::{print, printable, quote, use_colour, warn};
