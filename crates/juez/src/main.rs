//! The grader: takes an assignment from the handout to the gradebook, checks single answers, and
//! exports problems to other judges.
//!
//! Data flows one way: [`handin`] → [`roster`] and [`record`] → [`grade`] → [`results`] →
//! [`report`], under the terms of an [`assignment`]. `docs/architecture.md` has the whole picture.

#![forbid(unsafe_code)]

mod assignment;
mod check;
mod commands;
mod export;
mod grade;
mod handin;
mod import;
mod machine;
mod moodle;
mod prepare;
mod record;
mod replace;
mod report;
mod results;
mod roster;
mod search;
mod similar;

use std::process::ExitCode;

const PROGRAM: &str = "juez";

fn main() -> ExitCode {
    board_cli::run(PROGRAM, commands::run)
}
