//! The operands and options that several commands share.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use board_check::text::counted;
use board_check::{Case, Judgement};
use board_cli::{Arguments, Failure, Parameter, files, names, quote, warn};
use examiners::{Catalogue, Problem, Reference, sets};

use crate::{PROGRAM, assignment, replace};

pub const PROBLEM: Parameter = Parameter::operand("PROBLEMA").choices(|| names(&with_reference()));
pub const INPUT: Parameter = Parameter::operand("ENTRADA").file();
pub const OUTPUT: Parameter = Parameter::operand("SALIDA").file();
pub const CASES: Parameter = Parameter::option(
    "--casos",
    "CARPETA",
    "Usa los archivos .in de CARPETA en vez de los 20 casos fijos",
)
.folder();
pub const OVERWRITE: Parameter =
    Parameter::flag("--sobrescribir", "Reemplaza lo que se escribió antes ahí, todo o nada");
pub const TIME: Parameter = Parameter::option(
    "--tiempo",
    "SEGUNDOS",
    "Tiempo de procesador por caso, de 0.05 a 600 (2 si se omite)",
);

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);

pub type WithReference = (&'static dyn Problem, &'static dyn Reference);

/// The built-in problems whose answers we can work out, by name.
pub fn with_reference() -> Vec<(&'static str, WithReference)> {
    let mut problems = Vec::new();
    for problem in &BUILT_IN.problems {
        if let Some(reference) = problem.reference() {
            problems.push((problem.name(), (&**problem, reference)));
        }
    }
    problems
}

/// The problem that PROBLEMA names, and its reference.
pub fn problem(arguments: &Arguments) -> Result<WithReference, Failure> {
    board_cli::choose(PROBLEM.name, arguments.required(&PROBLEM), &with_reference())
}

/// A time with a decimal point or a decimal comma. No legal time has a thousands separator.
pub fn time(arguments: &Arguments) -> Result<Option<Duration>, Failure> {
    arguments.read(&TIME, |text| {
        text.replace(',', ".").parse().ok().and_then(assignment::seconds).ok_or_else(|| {
            let legal = "debe estar entre 0.05 y 600 segundos";
            Failure::BadInput(format!("--tiempo no admite {}: {legal}", quote(text)))
        })
    })
}

/// The case in ENTRADA, and the judgement of the answer in SALIDA.
pub fn judged(arguments: &Arguments) -> Result<(Box<dyn Case>, Judgement), Failure> {
    let case = sets::open(problem(arguments)?.1, Path::new(arguments.required(&INPUT)))?;
    let path = Path::new(arguments.required(&OUTPUT));
    let bytes = if path == Path::new("-") {
        files::read_bounded(io::stdin()).map_err(|error| files::cannot_read(path, &error))?
    } else {
        files::read(path)?
    };
    let judgement = case.judge(&bytes);
    Ok((case, judgement))
}

/// To testlib, exit status 2 blames the student's presentation. A checker's own trouble is 3.
pub fn cannot_judge(failure: Failure) -> Failure {
    match failure {
        Failure::BadInput(message) => Failure::System(message),
        other => other,
    }
}

/// If a signal has asked to stop, says `message` and gives the status to end with.
pub fn interrupted(message: &str) -> Option<ExitCode> {
    let signal = sandbox::interruption()?;
    warn(PROGRAM, message);
    Some(ExitCode::from(128 + signal as u8))
}

pub fn warn_of(warnings: &[String]) {
    for warning in warnings {
        warn(PROGRAM, format!("aviso: {warning}"));
    }
}

/// Prints `text`, and ends with `status` even if nobody reads it.
pub fn conclude(text: &str, status: u8) -> Result<ExitCode, Failure> {
    match board_cli::print(text) {
        Ok(()) | Err(Failure::Done) => Ok(status.into()),
        Err(failure) => Err(failure),
    }
}

/// Writes the `new` files. With `--sobrescribir` they take the place of all the `earlier` ones.
pub fn replace(
    arguments: &Arguments,
    new: &[(PathBuf, impl replace::Contents)],
    earlier: &[PathBuf],
) -> Result<(), Failure> {
    let may_overwrite = arguments.has(&OVERWRITE);
    let mut obsolete = earlier.to_vec();
    obsolete.retain(|path| may_overwrite && new.iter().all(|(kept, _)| kept != path));
    replace::replace_all(new, &obsolete, may_overwrite)?;
    if !obsolete.is_empty() {
        let removed = counted(obsolete.len(), "archivo", "archivos");
        warn(PROGRAM, format!("de lo escrito antes se quitó lo que sobraba: {removed}"));
    }
    Ok(())
}
