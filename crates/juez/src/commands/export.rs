//! `juez exportar`: a problem as a package for another judge.

use std::path::Path;
use std::process::ExitCode;

use board_cli::{Arguments, Command, Failure, Parameter, names, print, printable};
use examiners::sets;

use super::operands::{self, CASES, OVERWRITE, PROBLEM};
use crate::export::{Exported, JUDGES, Order};

const JUDGE: Parameter = Parameter::operand("JUEZ").choices(|| names(&JUDGES));
const TARGET: Parameter = Parameter::operand("DESTINO").file();
const PARTIAL: Parameter = Parameter::flag(
    "--parcial",
    "En Kattis, da puntaje parcial (omegaUp siempre lo da). No sirve para DOMjudge 9",
);

pub const COMMAND: Command = Command::new("exportar")
    .summary("Prepara el problema para omegaUp, Kattis o DOMjudge")
    .help(include_str!("exportar.txt"))
    .parameters(&[JUDGE, PROBLEM, TARGET, CASES, PARTIAL, OVERWRITE]);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let judge = board_cli::choose("el juez", arguments.required(&JUDGE), &JUDGES)?;
    let (problem, cases) = operands::problem(arguments)?;
    let target = Path::new(arguments.required(&TARGET));
    // Judges give meanings to the names of cases, so any others are replaced by numbers.
    let set = sets::renumbered(sets::load(cases, arguments.path(&CASES).as_deref())?);
    let order = Order { problem, cases, set, is_partial: arguments.has(&PARTIAL), target };
    let Exported { files, earlier, advice } = judge(&order)?;
    operands::replace(arguments, &files, &earlier)?;
    print(format!("Paquete escrito en {}\n{advice}\n", printable(&target.to_string_lossy())))?;
    Ok(ExitCode::SUCCESS)
}
