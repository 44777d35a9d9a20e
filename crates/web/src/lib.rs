//! What the web page asks of the programs, as a WebAssembly module.
//!
//! The script in `page/` only draws and handles events. Every rule, and every message that an
//! executable also gives, comes from the crates that the executables use. Bad input is the error
//! of a `Result<_, String>`, which the script catches as a string and shows beside its field.
//!
//! The script knows a square as a *cell*: its place in reading order, from 0.
//!
//! On any other target this crate is empty, so the workspace builds without `wasm-bindgen`.

#![cfg(target_family = "wasm")]
#![forbid(unsafe_code)]

mod check;
mod knight;
mod lesson;
mod sudoku;
mod trenches;

use board_check::knight::Goal;
use board_cli::choose;
use board_core::Square;

/// The goal of the `problem` called `flojo` or `malas`.
fn goal(problem: &str) -> Result<Goal, String> {
    let goals = [("flojo", Goal::ShortestTrap), ("malas", Goal::LongestWalk)];
    choose("el problema", problem.as_ref(), &goals).map_err(message)
}

fn cell(square: Square, size: u8) -> u16 {
    u16::from(square.row - 1) * u16::from(size) + u16::from(square.column - 1)
}

fn cells(squares: impl IntoIterator<Item = Square>, size: u8) -> Vec<u16> {
    squares.into_iter().map(|square| cell(square, size)).collect()
}

/// The square of a `cell` that may come from the page's address, and so be anything.
fn square(cell: u16, size: u8) -> Result<Square, String> {
    let square = Square::all(size).nth(cell.into());
    square.ok_or_else(|| "esa casilla no está en el tablero".into())
}

/// The message of `error`, as the script catches it. A field, unlike a stream, does not end.
fn message(error: impl ToString) -> String {
    error.to_string().replace("la entrada termina sin", "aquí no hay")
}
