//! Times the executables in `bin/` as whole processes, and prints a Markdown table of the targets.
//!
//! ```text
//! bench knights EMPTY BASELINE
//! bench sudoku EMPTY BASELINE PUZZLES [NAME=PEER...]
//! ```
//!
//! `EMPTY` is the program of `bin/empty.rs`. `BASELINE` is a folder with the executables of
//! an earlier release. `PUZZLES` is a folder of sets, or the empty string to generate two.
//!
//! A peer reads a puzzle of 81 characters from each line of stdin. `PEER 1` prints a solution of
//! each, and `PEER 2` their number up to two, which must agree with ours.
//!
//! Programs that are compared take turns, run by run, which `hyperfine` cannot do: on a shared
//! machine, the speed drifts by more than the differences that are measured.

#![forbid(unsafe_code)]

mod knights;
mod measure;
mod puzzles;
mod sudoku;
mod table;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let done = match args[..] {
        ["knights", empty, baseline] => knights::run(empty, baseline),
        ["sudoku", empty, baseline, folder, ref peers @ ..] => {
            sudoku::run(empty, baseline, folder, peers)
        }
        _ => Err("run it with make bench-knights or make bench-sudoku".into()),
    };
    if let Err(error) = &done {
        eprintln!("bench: {error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}
