//! `juez verificar`: what one answer to one input is worth.

use std::process::ExitCode;

use board_check::Verdict;
use board_cli::{Arguments, Command, Failure, Parameter};

use super::operands::{INPUT, OUTPUT, PROBLEM, cannot_judge, conclude, judged};

pub const COMMAND: Command = Command::new("verificar")
    .summary("Dice si una respuesta es OPTIMA, VALIDA o INVALIDA, y por qué")
    .help(include_str!("verificar.txt"))
    .parameters(&[PROBLEM, INPUT, OUTPUT, Parameter::operand("RESPUESTA").file().optional()])
    .on_misuse(cannot_judge);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (_, judgement) = judged(arguments).map_err(cannot_judge)?;
    conclude(&format!("{judgement}\n"), u8::from(judgement.verdict != Verdict::Optimal))
}
