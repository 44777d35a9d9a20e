//! `juez exportar`: a problem as a package for another judge.

use std::path::Path;
use std::process::ExitCode;

use board_cli::{Arguments, Command, Failure, Parameter, names, print, printable, warn};
use examiners::sets;
use runner::Toolchains;

use super::operands::{self, CASES, OVERWRITE};
use crate::assignment::Plan;
use crate::export::exercise::{self, Shipment};
use crate::export::{Exported, JUDGES, Order};
use crate::{PROGRAM, machine};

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
    let (problem, cases) = match operands::problem(arguments) {
        Err(_) if file.is_file() => return export_exercises(arguments, file),
        chosen => chosen?,
    };
    let target = Path::new(arguments.required(&TARGET));
    // Judges give meanings to the names of cases, so any others are replaced by numbers.
    let set = sets::renumbered(sets::load(cases, arguments.path(&CASES).as_deref())?);
    let order = Order { problem, cases, set, is_partial: arguments.has(&PARTIAL), target };
    let Exported { files, earlier, advice } = judge(&order)?;
    operands::replace(arguments, &files, &earlier)?;
    print(format!("Paquete escrito en {}\n{advice}\n", printable(&target.to_string_lossy())))?;
    Ok(ExitCode::SUCCESS)
}

fn export_exercises(arguments: &Arguments, file: &Path) -> Result<ExitCode, Failure> {
    if arguments.required(&JUDGE) != "kattis" {
        return Err(arguments.misuse("los ejercicios de un tarea.toml solo se exportan a kattis"));
    }
    if arguments.has(&CASES) {
        return Err(arguments.misuse("--casos no va con una tarea, que tiene los suyos en casos/"));
    }
    let (home, target) = (file.parent().unwrap_or(file), Path::new(arguments.required(&TARGET)));
    let (assignment, is_partial) =
        (Plan::open(file)?.with_cases_in(home)?, arguments.has(&PARTIAL));
    let toolchains = machine::begin().and_then(|()| Toolchains::new(assignment.secrets())).ok();
    let toolchains = toolchains.as_ref();
    let (shipment, mut notes) =
        (Shipment { assignment: &assignment, home, is_partial, toolchains }, Vec::new());
    let packages = exercise::packages(shipment, target, &mut notes);
    if let Some(status) = operands::interrupted("interrumpido; no se escribió nada") {
        return Ok(status);
    }
    let (mut files, mut earlier, mut said, mut advice) =
        (Vec::new(), Vec::new(), String::new(), "");
    for (folder, package) in packages? {
        said += &format!("Paquete escrito en {}\n", printable(&folder.to_string_lossy()));
        files.extend(package.files);
        earlier.extend(package.earlier);
        advice = package.advice;
    }
    operands::replace(arguments, &files, &earlier)?;
    let printed = print(format!("{said}{advice}\n"));
    for note in assignment.warnings.iter().chain(&notes) {
        warn(PROGRAM, format!("aviso: {note}"));
    }
    printed.map(|()| ExitCode::SUCCESS)
}
