//! `juez exportar`: a problem as a package for another judge.

use std::path::Path;
use std::process::ExitCode;

use board_cli::{Arguments, Command, Failure, Parameter, names, print, printable};
use examiners::sets;
use runner::Toolchains;

use super::operands::{self, CASES, OVERWRITE};
use crate::assignment::Plan;
use crate::export::built_in::BuiltIn;
use crate::export::{Export, exercise};
use crate::machine;

#[derive(Clone, Copy, PartialEq)]
enum Judge {
    OmegaUp,
    Kattis,
}

const JUDGES: [(&str, Judge); 2] = [("omegaup", Judge::OmegaUp), ("kattis", Judge::Kattis)];
const JUDGE: Parameter = Parameter::operand("JUEZ").choices(|| names(&JUDGES));
const PROBLEM: Parameter = operands::PROBLEM.file();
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
    let file = Path::new(arguments.required(&PROBLEM));
    let (target, is_partial) = (Path::new(arguments.required(&TARGET)), arguments.has(&PARTIAL));
    let export = match operands::problem(arguments) {
        Ok((problem, reference)) => {
            // Judges give meanings to the names of cases, so any others are replaced by numbers.
            let cases = sets::renumbered(sets::load(reference, arguments.path(&CASES).as_deref())?);
            match judge {
                Judge::OmegaUp => BuiltIn { problem, reference, cases }.for_omegaup(target),
                Judge::Kattis => {
                    BuiltIn { problem, reference, cases }.for_kattis(target, is_partial)
                }
            }
        }
        Err(unknown) if !file.is_file() => Err(unknown),
        Err(_) if judge != Judge::Kattis => {
            Err(arguments.misuse("los ejercicios de un tarea.toml solo se exportan a kattis"))
        }
        Err(_) if arguments.has(&CASES) => {
            Err(arguments.misuse("--casos no va con una tarea, que tiene los suyos en casos/"))
        }
        Err(_) => {
            let home = file.parent().unwrap_or(file);
            let assignment = Plan::open(file)?.with_cases_in(home)?;
            let toolchains = machine::begin().and_then(|()| Toolchains::new(assignment.secrets()));
            exercise::for_kattis(&assignment, home, toolchains.as_ref().ok(), target, is_partial)
        }
    };
    if let Some(status) = operands::interrupted("interrumpido; no se escribió nada") {
        return Ok(status);
    }
    let Export { places, files, earlier, advice, notes } = export?;
    operands::replace(arguments, &files, &earlier)?;
    let mut said = String::new();
    for place in places {
        said += &format!("Paquete escrito en {}\n", printable(&place.to_string_lossy()));
    }
    let printed = print(format!("{said}{advice}\n"));
    operands::warn_of(&notes);
    printed.map(|()| ExitCode::SUCCESS)
}
