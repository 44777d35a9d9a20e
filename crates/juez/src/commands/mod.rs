//! One file for each command: its options in, one call, and what it prints.

mod cases;
mod check;
mod draw;
mod export;
mod grade;
mod operands;
mod prepare;
mod search;
mod verify;

use std::process::ExitCode;

use board_cli::{Arguments, Command, Failure};

type Action = fn(&Arguments) -> Result<ExitCode, Failure>;

const COMMANDS: [Command; 8] = [
    verify::COMMAND,
    draw::COMMAND,
    cases::COMMAND,
    grade::COMMAND,
    export::COMMAND,
    prepare::COMMAND,
    check::COMMAND,
    search::COMMAND,
];

/// What each of the commands does, in their order.
const ACTIONS: [Action; COMMANDS.len()] = [
    verify::run,
    draw::run,
    cases::run,
    grade::run,
    export::run,
    prepare::run,
    check::run,
    search::run,
];

const JUEZ: Command =
    Command::new(crate::PROGRAM).help(include_str!("juez.txt")).commands(&COMMANDS);

pub fn run() -> Result<ExitCode, Failure> {
    let arguments = JUEZ.parse()?;
    let index = COMMANDS.iter().position(|command| command.name == arguments.command);
    ACTIONS[index.expect("only these commands are parsed")](&arguments)
}
