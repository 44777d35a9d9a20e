//! The command line, declared once.
//!
//! A program describes itself in constants: a [`Command`] with its [`Parameter`]s, and perhaps with
//! commands of its own. The parsing, the lists in `--help` and the completions for three shells all
//! come from that description, so they cannot disagree. None of it costs anything until it is used.
//!
//! ```no_run
//! use board_cli::{Command, Parameter};
//!
//! const TIMES: Parameter = Parameter::option("--veces", "N", "Cuántas veces");
//! const FILE: Parameter = Parameter::operand("ARCHIVO").file();
//! const REPEAT: Command =
//!     Command::new("repetir").help("Uso: {uso}\n\n{opciones}\n").parameters(&[FILE, TIMES]);
//!
//! let arguments = REPEAT.parse()?;
//! let times = arguments.number(&TIMES, 1..=9)?.unwrap_or(2);
//! let file = arguments.required(&FILE);
//! # Ok::<(), board_cli::Failure>(())
//! ```

mod arguments;
mod completion;
mod declaration;
mod help;
mod parse;
#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use arguments::fresh_seed;
pub use arguments::{Arguments, choose, whole_number};
pub use declaration::{Command, Parameter, names};
