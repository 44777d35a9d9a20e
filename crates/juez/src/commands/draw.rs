//! `juez dibujar`: one answer as a picture.

use std::process::ExitCode;

use board_check::drawing;
use board_cli::{Arguments, Command, Failure, print, printable};

use super::operands::{INPUT, OUTPUT, PROBLEM, cannot_judge, judged};

pub const COMMAND: Command = Command::new("dibujar")
    .summary("Dibuja una respuesta en SVG, con su falla marcada")
    .help(include_str!("dibujar.txt"))
    .parameters(&[PROBLEM, INPUT, OUTPUT])
    .on_misuse(cannot_judge);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (case, judgement) = judged(arguments).map_err(cannot_judge)?;
    let caption = printable(&judgement.to_string());
    print(drawing::captioned(&judgement.figure.unwrap_or_else(|| case.figure()), &caption))?;
    Ok(ExitCode::SUCCESS)
}
