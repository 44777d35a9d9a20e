//! Solves, counts, explains, rates and generates sudoku puzzles.

#![forbid(unsafe_code)]

mod ask;
mod generate;
mod options;
mod printer;

use std::process::ExitCode;

use options::{Options, Task};

const PROGRAM: &str = "sudoku";

fn main() -> ExitCode {
    board_cli::run(PROGRAM, || {
        let options = Options::parse()?;
        match &options.task {
            Task::Answer(question, files) => ask::run(*question, files, &options),
            Task::Generate(order) => generate::run(order, &options),
        }
    })
}
