//! Solves, counts, explains, rates and generates sudoku puzzles.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod answer;
mod booklet;
mod count;
mod generate;
mod input;
mod options;
mod page;
mod pipeline;
mod printer;
mod progress;

use std::process::ExitCode;

use options::{Options, Task};

const PROGRAM: &str = "sudoku";

board_cli::quick_main!(run);

fn run() -> ExitCode {
    board_cli::run(PROGRAM, || {
        let options = Options::parse()?;
        match &options.task {
            Task::Answer(question, files) => answer::run(*question, files, &options),
            Task::Generate(order) => generate::run(order, &options),
        }
    })
}
