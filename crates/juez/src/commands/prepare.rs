//! `juez preparar`: an assignment's rubric, statement and secret cases.

use std::path::Path;
use std::process::ExitCode;

use board_cli::{
    Arguments, Command, Failure, Parameter, choose, fresh_seed, names, print, printable,
};
use examiners::{ASSIGNMENTS, Wording};

use crate::assignment::{FILE_NAME, Plan};
use crate::replace;
use crate::report::handout::{self, Section};

pub const STATEMENT: &str = handout::FILE_NAME;

const ASSIGNMENT: Parameter = Parameter::operand("TAREA").choices(|| names(&ASSIGNMENTS)).file();
const FOLDER: Parameter = Parameter::operand("CARPETA").folder();
const SEED: Parameter =
    Parameter::option("--semilla", "S", "La misma S repite los casos; si se omite, son nuevos");

pub const COMMAND: Command = Command::new("preparar")
    .summary("Escribe la rúbrica, el enunciado y los casos secretos de una tarea")
    .help(include_str!("preparar.txt"))
    .parameters(&[ASSIGNMENT, FOLDER, SEED]);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let seed = arguments.number(&SEED, 0..=u64::MAX)?.map_or_else(fresh_seed, Ok)?;
    let (name, folder) = (arguments.required(&ASSIGNMENT), Path::new(arguments.required(&FOLDER)));
    let plan = match choose(ASSIGNMENT.name, name, &ASSIGNMENTS) {
        Ok(text) => Plan::parse(text.into())?,
        Err(_) if Path::new(name).is_file() => Plan::open(name.as_ref())?,
        Err(unknown) => return Err(unknown),
    };
    let text = plan.text.clone();
    let (assignment, mut written) = plan.with_cases_from(seed)?;
    let has_cases = !written.is_empty();
    let mut sections = Vec::new();
    for part in &assignment.parts {
        sections.push(Section::of(&*part.problem, None, &mut Vec::new())?);
        if let Wording::BuiltIn(text) = part.problem.statement().wording {
            written.push((handout::editable(&*part.problem), text.into()));
        }
        written.extend(part.problem.starter().map(|it| (it.path.into(), it.text.into())));
    }
    written.push((STATEMENT.into(), handout::render(&assignment.terms(), &sections).into()));
    written.push((FILE_NAME.into(), text.into()));

    for (path, _) in written.iter_mut().rev() {
        *path = folder.join(&*path);
        if path.symlink_metadata().is_ok() {
            let path = path.display();
            return Err(Failure::BadInput(format!(
                "«{path}» ya existe y no se escribió nada; elija otra carpeta"
            )));
        }
    }
    replace::write_all(&written, false)?;

    let path = |name: &str| printable(&folder.join(name).to_string_lossy());
    let mut said =
        format!("Reparta {}. La rúbrica está en {}.\n", path(STATEMENT), path(FILE_NAME));
    if has_cases {
        said +=
            &format!("No reparta {}: son los casos secretos (semilla {seed}).\n", path("casos"));
    }
    print(said + &format!("Para calificar: juez calificar {} ENTREGAS\n", path(FILE_NAME)))?;
    Ok(ExitCode::SUCCESS)
}
