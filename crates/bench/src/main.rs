//! Times the executables in `bin/` as whole processes, and prints Markdown tables.
//!
//! ```text
//! bench knights
//! bench sudoku [FOLDER [PEER...]]
//! ```
//!
//! `docs/measurements.md` gives the method, and what a peer must answer to.

mod knights;
mod measure;
mod puzzles;
mod sudoku;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let done = match args[..] {
        ["knights"] => knights::run(),
        ["sudoku"] => sudoku::run("", &[]),
        ["sudoku", folder, ref peer @ ..] => sudoku::run(folder, peer),
        [measure::PEAK, ref command @ ..] => measure::report_peak(command),
        _ => Err("usage: bench knights | bench sudoku [FOLDER [PEER...]]".into()),
    };
    if let Err(error) = &done {
        eprintln!("bench: {error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}
