//! The grader: checks an answer, draws it, writes cases, grades a class and exports a problem.
//!
//! A [`problem::Case`] is a legal input with an optimal answer. [`answer::judge`] turns a case and
//! any bytes into a verdict and a score, and every command is built on that.

// Without `calificar`, some of what it shares with the other commands goes unused.
#![cfg_attr(not(unix), allow(dead_code))]

mod answer;
mod cases;
mod command;
mod drawing;
mod export;
mod files;
#[cfg(unix)]
mod grade;
mod markup;
mod problem;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod report;
mod verdict;
mod verify;

use std::process::ExitCode;

use board_cli::{Arg, Args, Failure, quote};

const PROGRAM: &str = "juez";

fn main() -> ExitCode {
    board_cli::run(PROGRAM, || {
        let mut args = Args::new(PROGRAM, include_str!("help/juez.txt"));
        let commands = "debe ser verificar, dibujar, casos, calificar o exportar";
        let command = match args.next_arg()? {
            Some(Arg::Value(command)) => command,
            Some(option) => return Err(args.unexpected(&option)),
            None => return Err(args.misuse(&format!("falta la orden: {commands}"))),
        };
        match &*command.to_string_lossy() {
            "verificar" => verify::verify(args).map_err(cannot_judge),
            "dibujar" => verify::draw(args).map_err(cannot_judge),
            "casos" => cases::run(args),
            #[cfg(unix)]
            "calificar" => grade::run(args),
            #[cfg(not(unix))]
            "calificar" => Err(Failure::System("calificar necesita Linux; en Windows, WSL".into())),
            "exportar" => export::run(args),
            other => Err(args.misuse(&format!("orden desconocida {}: {commands}", quote(other)))),
        }
    })
}

/// To testlib, exit status 2 blames the student's presentation. A checker's own trouble is 3.
fn cannot_judge(failure: Failure) -> Failure {
    match failure {
        Failure::BadInput(message) => Failure::System(message),
        other => other,
    }
}
