//! `juez preparar`: an assignment's rubric, statement and secret cases.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use board_cli::{
    Arguments, Command, Failure, Parameter, choose, fresh_seed, names, print, printable,
};
use examiners::ASSIGNMENTS;
use runner::{Toolchains, kinds};

use super::operands;
use crate::assignment::{FILE_NAME, Plan, SOLUTIONS};
use crate::check;
use crate::import::{self, Timing};
use crate::prepare::{EXAMPLE, EXAMPLE_NAME, Folder};
use crate::report::handout::{self, FILE_NAME as STATEMENT, Section};
use crate::{machine, replace};

const ASSIGNMENT: Parameter = Parameter::operand("TAREA").choices(|| names(&offered())).file();
const FOLDER: Parameter = Parameter::operand("CARPETA").folder();
const SEED: Parameter =
    Parameter::option("--semilla", "S", "La misma S repite los casos; si se omite, son nuevos");

pub const COMMAND: Command = Command::new("preparar")
    .summary("Escribe la rúbrica, el enunciado y los casos secretos de una tarea")
    .help(include_str!("preparar.txt"))
    .parameters(&[ASSIGNMENT, FOLDER, SEED]);

/// Each name, with its `tarea.toml`.
fn offered() -> Vec<(&'static str, &'static str)> {
    ASSIGNMENTS.into_iter().chain([(EXAMPLE_NAME, EXAMPLE)]).collect()
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let given_seed = arguments.number(&SEED, 0..=u64::MAX)?;
    let seed = given_seed.map_or_else(fresh_seed, Ok)?;
    let (name, target) = (arguments.required(&ASSIGNMENT), Path::new(arguments.required(&FOLDER)));
    let (path, mut warnings, mut timing) = (Path::new(name), Vec::new(), None);
    let copy_of =
        |file: &Path| Folder::of(&Plan::open(file)?, file.parent(), seed, given_seed.is_some());
    let folder = match choose(ASSIGNMENT.name, name, &offered()) {
        Ok(text) => Folder::of(&Plan::parse(text.into())?, None, seed, true)?,
        Err(_) if path.join(FILE_NAME).is_file() => copy_of(&path.join(FILE_NAME))?,
        Err(_) if path.is_dir() || (path.is_file() && is_zip(path)) => {
            let imported = import::read(path)?;
            (warnings, timing) = (imported.notes, imported.timing);
            Folder::with(imported.files)
        }
        Err(_) if path.is_file() => copy_of(path)?,
        Err(unknown) => return Err(unknown),
    };

    let (has_drawn, mut files) = (folder.has_drawn, folder.into_files());
    for (path, _) in &mut files {
        *path = target.join(&*path);
    }
    let first = [FILE_NAME, STATEMENT].map(|name| target.join(name));
    let mut paths = first.iter().chain(files.iter().map(|(path, _)| path));
    if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(Failure::BadInput(format!(
            "«{path}» ya existe y no se escribió nada; elija otra carpeta"
        )));
    }
    let written = replace::replace_and_then(&files, &[], false, || {
        warnings.extend(timing.map(|timing| set_time(target, &timing)).transpose()?);
        write_handout(target, &mut warnings)
    });
    if written.is_err()
        && let Some(status) = operands::interrupted("interrumpido; no se escribió nada")
    {
        return Ok(status);
    }
    let (handed_out, holds_secrets) = written?;

    let path = |name: &Path| printable(&target.join(name).to_string_lossy());
    let (rubric, cases) = (path(FILE_NAME.as_ref()), path("casos".as_ref()));
    let handed_out: Vec<String> = handed_out.iter().map(|name| path(name)).collect();
    let mut said = format!("Reparta {}. La rúbrica está en {rubric}.\n", handed_out.join(" y "));
    if holds_secrets {
        said += &format!("No reparta {rubric}: tiene casos secretos o soluciones.\n");
    }
    if target.join(SOLUTIONS).exists() {
        said += &format!("No reparta {cases} ni {}.\n", path(SOLUTIONS.as_ref()));
    } else if target.join("casos").exists() && !has_drawn {
        said += &format!("No reparta {cases}: son los casos secretos.\n");
    }
    if has_drawn {
        said += &format!("No reparta {cases}: son los casos secretos (semilla {seed}).\n");
    }
    if holds_secrets || target.join(SOLUTIONS).exists() {
        said += &format!("Para comprobarla: juez comprobar {rubric}\n");
    }
    let printed = print(said + &format!("Para calificar: juez calificar {rubric} ENTREGAS\n"));
    operands::warn_of(&warnings);
    printed.map(|()| ExitCode::SUCCESS)
}

/// DOMjudge's packages end in `.zip`, and Kattis's in `.kpp` too.
fn is_zip(path: &Path) -> bool {
    ["zip", "kpp"].contains(&&*kinds::extension(&path.to_string_lossy()))
}

/// Times the right solutions of the package that was imported into `home`, and gives the assignment
/// the limit that follows from them. The answer is a note that says so.
fn set_time(home: &Path, timing: &Timing) -> Result<String, Failure> {
    let file = home.join(FILE_NAME);
    let plan = Plan::open(&file)?;
    let text = plan.text.clone();
    let assignment = plan.with_cases_in(home)?;
    let slowest = match machine::begin().and_then(|()| Toolchains::new(assignment.secrets())) {
        Ok(toolchains) => check::slowest_right(&assignment, &toolchains)?,
        Err(_) => None,
    };
    if sandbox::interruption().is_some() {
        return Err(Failure::System("interrumpido".into()));
    }
    let (text, note) = timing.settle(&text, slowest);
    replace::write_all(&[(file, text.into())], true)?;
    Ok(note)
}

/// Writes the page of the assignment in `home`, and gives the files that students need, and
/// whether `tarea.toml` holds what they must not see.
fn write_handout(home: &Path, warnings: &mut Vec<String>) -> Result<(Vec<PathBuf>, bool), Failure> {
    let assignment = Plan::open(&home.join(FILE_NAME))?.with_unanswered_cases_in(home)?;
    warnings.extend_from_slice(&assignment.warnings);
    let (mut sections, mut handed_out) = (Vec::new(), vec![PathBuf::from(STATEMENT)]);
    for part in &assignment.parts {
        let section = Section::of(&*part.problem, home, warnings)?;
        handed_out.extend(section.linked.clone());
        handed_out.extend(part.problem.starter().map(|starter| starter.path.into()));
        sections.push(section);
    }
    let page = handout::render(&assignment.terms(), &sections);
    replace::write_all(&[(home.join(STATEMENT), page.into())], false)?;
    let mut exercises = assignment.parts.iter().filter_map(|part| part.problem.exercise());
    Ok((handed_out, exercises.any(|it| it.settings.written.holds_secrets())))
}
