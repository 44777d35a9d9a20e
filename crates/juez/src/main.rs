//! The grader: takes an assignment from the handout to the gradebook, checks single answers, and
//! exports problems to other judges.
//!
//! Data flows one way: [`handin`] → [`build`] → [`problem`] → [`results`] → [`report`], driven by
//! [`grade`] under the terms of an [`assignment`]. `docs/architecture.md` has the whole picture.

mod assignment;
mod build;
mod commands;
mod export;
mod files;
mod grade;
mod handin;
mod problem;
mod report;
mod results;
mod search;
mod similar;
mod source;
mod text;

use std::process::ExitCode;

const PROGRAM: &str = "juez";

fn main() -> ExitCode {
    board_cli::run(PROGRAM, commands::run)
}
