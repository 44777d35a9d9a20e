//! `juez calificar`: from hand-ins to grades.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use board_cli::{Arguments, Command, Failure, Parameter, choose, names, print, printable, warn};
use walkdir::WalkDir;

use super::operands::{self, CASES, TIME};
use super::prepare::STATEMENT;
use crate::assignment::manual::ByHand;
use crate::assignment::{self, Assignment, FILE_NAME, Plan};
use crate::build::Toolchains;
use crate::handin::{Listing, by_name, by_person};
use crate::problem::{ASSIGNMENTS, sets};
use crate::report::{self, BY_HAND, Folder, Worksheet, console};
use crate::results::Class;
use crate::text::{counted, same_id};
use crate::{PROGRAM, files, grade};

const ASSIGNMENT: Parameter =
    Parameter::operand("TAREA").choices(|| names(&operands::with_cases())).file();
const HAND_INS: Parameter = Parameter::operand("ENTREGAS").file();
const OUTPUT: Parameter = Parameter::option(
    "--salida",
    "CARPETA",
    "Dónde escribir; si se omite, resultados, junto a tarea.toml o aquí",
)
.folder();
const MOODLE: Parameter = Parameter::option(
    "--moodle",
    "HOJA",
    "Llena esta hoja de calificaciones de Moodle, como moodle.csv",
)
.file();
const MEMORY: Parameter =
    Parameter::option("--memoria", "MB", "Memoria por caso, de 16 a 65536 (512 si se omite)");
const ALL_OR_NOTHING: Parameter =
    Parameter::flag("--todo-o-nada", "Un caso vale solo si su respuesta es óptima");

pub const COMMAND: Command = Command::new("calificar")
    .summary("Compila y ejecuta las entregas, y escribe las calificaciones")
    .help(include_str!("calificar.txt"))
    .parameters(&[ASSIGNMENT, HAND_INS, MOODLE, OUTPUT, CASES, TIME, MEMORY, ALL_OR_NOTHING]);

/// All that the command line asks for, read and checked before anything is run or written.
struct Request {
    assignment: Assignment,
    /// The folder of `tarea.toml`.
    home: Option<PathBuf>,
    hand_ins: PathBuf,
    output: PathBuf,
    worksheet: Option<Worksheet>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let request = Request::read(arguments)?;
    let Request { assignment, output, worksheet, .. } = &request;
    let listing = request.list()?;
    let is_by_person = assignment.is_by_person();
    let by_hand = match output.join(BY_HAND) {
        path if is_by_person && path.exists() => {
            Some(ByHand::open(&path, &assignment.terms().rubric)?)
        }
        _ => None,
    };

    grade::begin()?;
    let folder = Folder::stage(output)?;
    let mut secrets = vec![request.hand_ins.clone(), output.clone()];
    secrets.extend(request.home.iter().map(|home| home.join("casos")));
    secrets.extend([&CASES, &MOODLE].into_iter().filter_map(|option| arguments.path(option)));
    let toolchains = Toolchains::new(secrets)?;
    // A bare problem keeps nothing for a later run.
    let (earlier, stored) = match is_by_person {
        true => (Some(&**output), folder.staging()),
        false => (None, toolchains.scratch()),
    };
    let blank = ByHand::default();
    let marks = by_hand.as_ref().unwrap_or(&blank);
    let class = grade::class(assignment, listing, earlier, marks, &toolchains, stored);
    if let Some(status) =
        operands::interrupted("interrumpido; los resultados anteriores quedan como estaban")
    {
        return Ok(status);
    }
    let class = class?;
    let mut warnings = report::write(&class, stored, worksheet.as_ref(), folder.staging())?;
    let kept = folder.publish()?;
    match &by_hand {
        Some(by_hand) => warnings.extend(unmatched_rows(by_hand, &class)),
        None if is_by_person => request.create_by_hand(&class)?,
        None => {}
    }

    let mut summary = console::summary(&class, output);
    if let Some(kept) = kept {
        let kept = printable(&kept.to_string_lossy());
        summary +=
            &format!("Los archivos anteriores, que estos reemplazan, se guardaron en {kept}.\n");
    }
    let printed = print(summary);
    for warning in warnings {
        warn(PROGRAM, format!("aviso: {warning}"));
    }
    blame_the_machine(&class)?;
    printed.map(|()| ExitCode::SUCCESS)
}

impl Request {
    fn read(arguments: &Arguments) -> Result<Self, Failure> {
        let (time, megabytes) =
            (operands::time(arguments)?, arguments.number(&MEMORY, 16..=65_536)?);
        let (mut assignment, home) = assignment(arguments)?;
        let usual = assignment.limits;
        assignment.limits =
            assignment::limits(time.unwrap_or(usual.cpu), megabytes.unwrap_or(usual.memory >> 20));
        for group in assignment.parts.iter_mut().flat_map(|part| &mut part.groups) {
            group.only_optimal |= arguments.has(&ALL_OR_NOTHING);
        }
        if arguments.has(&MOODLE) && !assignment.is_by_person() {
            return Err(arguments.misuse("--moodle necesita el tarea.toml de juez preparar"));
        }
        if arguments.has(&CASES) && assignment.is_by_person() {
            return Err(
                arguments.misuse("--casos no va con una tarea, que tiene los suyos en casos/")
            );
        }
        let beside = home.as_deref().unwrap_or(Path::new("")).join("resultados");
        Ok(Self {
            hand_ins: arguments.required(&HAND_INS).into(),
            output: arguments.path(&OUTPUT).unwrap_or(beside),
            worksheet: arguments.path(&MOODLE).as_deref().map(Worksheet::open).transpose()?,
            assignment,
            home,
        })
    }

    fn list(&self) -> Result<Listing, Failure> {
        let is_ours = |path: &Path| self.is_ours(path);
        let name = self.assignment.parts.first().map_or("", |part| part.problem.name());
        let (listing, sought) = match self.assignment.is_by_person() {
            true => (
                by_person::list(&self.hand_ins, &is_ours)?,
                "se busca una descarga de Moodle o de Canvas, o una carpeta por alumno".into(),
            ),
            false => (
                by_name::list(&self.hand_ins, name, &is_ours)?,
                format!("se buscan archivos como {name}07.c, .cpp, .java, .py o .rs"),
            ),
        };
        if listing.hand_ins.is_empty() {
            print(console::passed_over(&listing.passed_over))?;
            let folder = self.hand_ins.display();
            return Err(Failure::BadInput(format!("no hay entregas en «{folder}»: {sought}")));
        }
        Ok(listing)
    }

    /// Whether `path` is a file that `juez` writes, or a folder with nothing else. The results and
    /// the assignment may lie among the hand-ins, and hand-ins among them.
    fn is_ours(&self, path: &Path) -> bool {
        let within = |folder: &Path, path: &Path| {
            let folder = fs::canonicalize(Path::new(".").join(folder)).ok()?;
            Some(fs::canonicalize(path).ok()?.strip_prefix(folder).ok()?.to_owned())
        };
        let in_home = |path: &Path| within(self.home.as_deref()?, path);
        let is_our_file = |path: &Path| {
            let is_prepared = |name: PathBuf| {
                name.starts_with("casos")
                    || name == Path::new(STATEMENT)
                    || name == Path::new(FILE_NAME)
            };
            within(&self.output, path).is_some_and(|name| report::is_a_result(&name))
                || in_home(path).is_some_and(is_prepared)
        };
        if !path.is_dir() {
            return is_our_file(path);
        }
        let may_be_ours = within(&self.output, path).is_some()
            || in_home(path).is_some_and(|name| name == Path::new("") || name.starts_with("casos"));
        let mut inside = WalkDir::new(path).into_iter().flatten();
        may_be_ours && inside.all(|entry| entry.file_type().is_dir() || is_our_file(entry.path()))
    }

    /// Writes `a-mano.xlsx`, with a row also for those of the worksheet who may hand in late.
    fn create_by_hand(&self, class: &Class) -> Result<(), Failure> {
        let mut people: Vec<_> =
            class.grades.iter().map(|it| (it.id.clone(), it.name.clone())).collect();
        for (id, name) in self.worksheet.iter().flat_map(|worksheet| worksheet.absent(class)) {
            if people.iter().all(|(taken, _)| *taken != id) {
                people.push((id, name));
            }
        }
        let workbook = report::by_hand(&class.terms.rubric, &people)?;
        files::write_all(&[(self.output.join(BY_HAND), workbook)], false)
    }
}

/// The assignment that TAREA names, and the folder of its file if it has one.
fn assignment(arguments: &Arguments) -> Result<(Assignment, Option<PathBuf>), Failure> {
    let name = arguments.required(&ASSIGNMENT);
    let unknown = match choose("PROBLEMA", name, &operands::with_cases()) {
        Ok((problem, cases)) => {
            let set = sets::load(cases, arguments.path(&CASES).as_deref())?;
            return Ok((Assignment::bare(problem, set), None));
        }
        Err(unknown) => unknown,
    };
    let path = Path::new(name);
    let file = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    if file.is_file() || path.extension().is_some() {
        let home = file.parent().unwrap_or(Path::new("")).to_owned();
        return Ok((Plan::open(&file)?.with_cases_in(&home)?, Some(home)));
    }
    // An assignment that has no cases needs no folder.
    let Ok(text) = choose("TAREA", name, &ASSIGNMENTS) else {
        return Err(Failure::BadInput(format!("{unknown}, o un {FILE_NAME}")));
    };
    match Plan::parse(text.into())?.with_cases_from(0)? {
        (assignment, cases) if cases.is_empty() => Ok((assignment, None)),
        _ => Err(arguments.misuse("esa tarea se prepara antes, con juez preparar")),
    }
}

/// Warnings about marks that are for nobody, and about students who have no row to be marked in.
fn unmatched_rows(by_hand: &ByHand, class: &Class) -> Vec<String> {
    let mut warnings = Vec::new();
    for row in by_hand.rows.iter().filter(|row| !row.is_blank()) {
        if !class.grades.iter().any(|grade| same_id(&grade.id, &row.id)) {
            let (number, id) = (row.number, &row.id);
            warnings.push(format!(
                "la fila {number} de {BY_HAND} no se usó: nadie con id {id} entregó"
            ));
        }
    }
    for grade in &class.grades {
        if grade.total().is_none() && by_hand.of(&grade.id).is_none() {
            let (name, id) = (&grade.name, &grade.id);
            warnings
                .push(format!("{name} no está en {BY_HAND}: agréguele una fila con el id {id}"));
        }
    }
    warnings
}

/// Names what this machine lacks, and fails if a grade is missing because of it.
fn blame_the_machine(class: &Class) -> Result<(), Failure> {
    let (mut faults, mut ungraded) = (Vec::new(), 0);
    for grade in class.grades.iter().filter(|grade| grade.total().is_none()) {
        let own: Vec<_> = grade
            .programs
            .iter()
            .filter_map(|it| Some((&it.language, it.machine_fault.as_ref()?)))
            .collect();
        ungraded += usize::from(!own.is_empty());
        faults.extend(own);
    }
    faults.sort();
    faults.dedup();
    for (language, fault) in faults {
        warn(PROGRAM, format!("aviso: hay entregas en {language} sin calificar: {fault}"));
    }
    if ungraded == 0 {
        return Ok(());
    }
    let count = counted(ungraded, "entrega quedó", "entregas quedaron");
    Err(Failure::System(format!(
        "{count} sin calificar por un fallo de esta máquina; corríjalo y repita"
    )))
}
