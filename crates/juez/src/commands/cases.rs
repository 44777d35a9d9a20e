//! `juez casos`: a set of cases, as files.

use std::path::Path;
use std::process::ExitCode;

use board_check::text::counted;
use board_cli::{Arguments, Command, Failure, Parameter, print, printable, warn};
use examiners::Catalogue;
use examiners::sets::{self, MOST_CASES};

use super::operands::{self, OVERWRITE, PROBLEM};
use crate::PROGRAM;

const FOLDER: Parameter = Parameter::operand("CARPETA").folder();
const COUNT: Parameter =
    Parameter::option("--cantidad", "N", "Cuántos casos, de 1 a 999 (20 si se omite)");
const SEED: Parameter =
    Parameter::option("--semilla", "S", "El ejemplo y casos al azar; la misma S los repite");

pub const COMMAND: Command = Command::new("casos")
    .summary("Escribe casos de prueba, de fácil a difícil")
    .help(include_str!("casos.txt"))
    .parameters(&[PROBLEM, FOLDER, COUNT, SEED, OVERWRITE]);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let count = arguments.number(&COUNT, 1..=MOST_CASES as u64)?.unwrap_or(20) as usize;
    let seed = arguments.number(&SEED, 0..=u64::MAX)?;
    let (problem, cases) = operands::problem(arguments)?;
    let folder = Path::new(arguments.required(&FOLDER));

    let set = sets::numbered(sets::choose(cases, count, seed));
    let (new, earlier) =
        (sets::as_files(&set, folder, "out")?, Catalogue::built_in().earlier_cases(folder, "out"));
    operands::replace(arguments, &new, &earlier)?;
    // Any other cases in the folder would be graded too.
    let others = sets::inputs_in(folder).map_or(0, |paths| paths.len().saturating_sub(count));
    let folder = printable(&folder.to_string_lossy());
    if others > 0 {
        let others = counted(others, "caso", "casos");
        warn(PROGRAM, format!("aviso: «{folder}» conserva además {others} de antes"));
    }
    print(format!("{} de {} en {folder}\n", counted(count, "caso", "casos"), problem.name()))?;
    Ok(ExitCode::SUCCESS)
}
