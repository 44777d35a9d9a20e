//! The command line of `juez calificar`, and the files that it names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Arguments, Failure, Parameter, choose, names, print, warn};
use examiners::{ASSIGNMENTS, sets};
use walkdir::WalkDir;

use crate::PROGRAM;
use crate::assignment::{Assignment, FILE_NAME, Plan};
use crate::commands::operands::{self, CASES, TIME};
use crate::handin::{Listing, Pattern, by_person};
use crate::moodle::Worksheet;
use crate::report::{self, console, handout};
use crate::results::{Ledger, Participant, store};

const ASSIGNMENT: Parameter =
    Parameter::operand("TAREA").choices(|| names(&operands::with_reference())).file();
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
pub const TOGETHER: Parameter =
    Parameter::flag("--juntos", "Confirma que las entregas y la hoja se descargaron a la vez");
pub const STUDENT: Parameter = Parameter::option(
    "--alumno",
    "PATRÓN",
    "Dónde dicen los nombres de quién es cada archivo o carpeta",
);
pub const BACK: Parameter =
    Parameter::option("--volver", "ID=N", "Hace valer otra vez la entrega N de ese alumno");
pub const CONFIRM: Parameter = Parameter::option(
    "--confirmar",
    "ID=N",
    "Lo calificado a mano vale para su entrega N; con CRITERIO=N, sobre N puntos",
);
const MEMORY: Parameter =
    Parameter::option("--memoria", "MB", "Memoria por caso, de 16 a 65536 (512 si se omite)");
const ALL_OR_NOTHING: Parameter =
    Parameter::flag("--todo-o-nada", "Un caso vale solo si su respuesta es óptima");

pub const PARAMETERS: [Parameter; 12] = [
    ASSIGNMENT,
    HAND_INS,
    MOODLE,
    TOGETHER,
    STUDENT,
    OUTPUT,
    CASES,
    TIME,
    MEMORY,
    ALL_OR_NOTHING,
    BACK,
    CONFIRM,
];

/// The teacher's folders beside `tarea.toml`.
const PREPARED_FOLDERS: [&str; 5] = ["casos", "soluciones", "incluir", "enunciado", "verificador"];

/// All that the command line asks for, read and checked before anything is run or written.
pub struct Request {
    pub assignment: Assignment,
    /// It names a problem, and not an assignment.
    pub is_bare: bool,
    pub hand_ins: PathBuf,
    pattern: Option<Pattern>,
    pub output: PathBuf,
    pub worksheet: Option<Worksheet>,
    /// The cases, solutions and checkers, and the worksheet.
    other_secrets: Vec<PathBuf>,
}

impl Request {
    pub fn read(arguments: &Arguments) -> Result<Self, Failure> {
        let (time, megabytes) =
            (operands::time(arguments)?, arguments.number(&MEMORY, 16..=65_536)?);
        let (mut assignment, is_bare) = assignment(arguments)?;
        assignment.override_limits(time, megabytes);
        for group in assignment.parts.iter_mut().flat_map(|part| &mut part.groups) {
            group.only_optimal |= arguments.has(&ALL_OR_NOTHING);
        }
        if let Some(option) = [MOODLE, STUDENT].iter().find(|it| is_bare && arguments.has(it)) {
            let cause = format!("{} necesita el tarea.toml de juez preparar", option.name);
            return Err(arguments.misuse(&cause));
        }
        if arguments.has(&TOGETHER) && !arguments.has(&MOODLE) {
            return Err(arguments.misuse("--juntos necesita la hoja de --moodle"));
        }
        let pattern = arguments.read(&STUDENT, |text| {
            Pattern::parse(text, &assignment.catalogue).map_err(|cause| arguments.misuse(&cause))
        })?;
        if arguments.has(&CASES) && !is_bare {
            return Err(
                arguments.misuse("--casos no va con una tarea, que tiene los suyos en casos/")
            );
        }
        let beside = assignment.home().join("resultados");
        let options = [&CASES, &MOODLE].into_iter().filter_map(|option| arguments.path(option));
        Ok(Self {
            other_secrets: options.chain(assignment.secrets()).collect(),
            hand_ins: arguments.required(&HAND_INS).into(),
            output: arguments.path(&OUTPUT).unwrap_or(beside),
            worksheet: arguments.path(&MOODLE).as_deref().map(Worksheet::open).transpose()?,
            assignment,
            pattern,
            is_bare,
        })
    }

    /// Those of the worksheet, if one is given.
    pub fn participants(&self) -> &[Participant] {
        self.worksheet.as_ref().map_or(&[], |worksheet| &worksheet.participants)
    }

    /// `listing`, unless it has none of the hand-ins that are `sought`.
    pub fn require_some(&self, listing: Listing, sought: &str) -> Result<Listing, Failure> {
        if listing.hand_ins.is_empty() {
            print(console::passed_over(&listing.passed_over))?;
            let folder = self.hand_ins.display();
            return Err(Failure::BadInput(format!("no hay entregas en «{folder}»: {sought}")));
        }
        Ok(listing)
    }

    /// The students, whose layout is the first thing that is said.
    pub fn list_people(&self) -> Result<Listing, Failure> {
        // A stored file that cannot be read is reported later, once the folder is taken.
        let paths = store::list(&self.output).unwrap_or_default();
        let stored = paths.iter().filter_map(|(_, path)| store::load(path).ok());
        let mut stored: Vec<_> = stored.map(by_person::Known::from).collect();
        let ledger = store::load_ledger::<Ledger>(&self.output.join(store::LEDGER));
        let ledger = ledger.ok().flatten().unwrap_or_default();
        let listed = ledger.downloads().flat_map(|it| &it.worksheet).chain(self.participants());
        let mut seen = HashSet::new();
        for participant in listed.filter(|it| !it.name.is_empty() && seen.insert(&it.name)) {
            let (id, name) = (participant.id.clone(), participant.name.clone());
            stored.push(by_person::Known { id, name, paths: Vec::new() });
        }
        let (catalogue, pattern) = (&self.assignment.catalogue, self.pattern.as_ref());
        let is_ours = |path: &Path| self.is_ours(path);
        // `.` says whose one hand-in is, and a latecomer's pattern may: neither replaces the class's.
        let patterned =
            ledger.downloads().filter(|it| it.pattern.as_ref().is_some_and(|it| it != "."));
        let typed =
            patterned.max_by_key(|it| it.deliveries.len() > 1).and_then(|it| it.pattern.as_deref());
        let remembered = typed.and_then(|text| Pattern::parse(text, catalogue).ok());
        let listed = by_person::list(
            &self.hand_ins,
            catalogue,
            pattern,
            remembered.as_ref(),
            &stored,
            &is_ours,
        );
        let (listing, layout) = listed.map_err(line_by_line)?;
        let sought = "se busca una descarga de Moodle o de Canvas, o una carpeta por alumno";
        let listing = self.require_some(listing, sought)?;
        // An output that is closed must not keep the grades from being written.
        let _ = print(format!("{layout}\n"));
        Ok(listing)
    }

    /// Whether `path` is a file that `juez` writes, or a folder with nothing else. The results and
    /// the assignment may lie among the hand-ins, and hand-ins among them.
    pub fn is_ours(&self, path: &Path) -> bool {
        let within = |folder: &Path, path: &Path| {
            let folder = fs::canonicalize(Path::new(".").join(folder)).ok()?;
            Some(fs::canonicalize(path).ok()?.strip_prefix(folder).ok()?.to_owned())
        };
        let in_home = |path: &Path| within(self.assignment.folder.as_deref()?, path);
        let mut prepared = vec![PathBuf::from(handout::FILE_NAME), FILE_NAME.into()];
        prepared.extend(PREPARED_FOLDERS.map(PathBuf::from));
        for part in &self.assignment.parts {
            prepared.push(handout::editable(&*part.problem));
            prepared.extend(part.problem.starter().map(|starter| starter.path.into()));
            prepared.extend(part.problem.exercise().and_then(|it| it.settings.statement.clone()));
        }
        prepared.extend(self.assignment.secrets().iter().filter_map(|secret| in_home(secret)));
        let is_prepared = |name: &Path| prepared.iter().any(|it| name.starts_with(it));
        let is_our_file = |path: &Path| {
            within(&self.output, path).is_some_and(|name| report::is_a_result(&name))
                || in_home(path).is_some_and(|name| is_prepared(&name))
        };
        if !path.is_dir() {
            return is_our_file(path);
        }
        let may_be_ours = within(&self.output, path).is_some()
            || in_home(path).is_some_and(|name| name == Path::new("") || is_prepared(&name));
        let mut inside = WalkDir::new(path).into_iter().flatten();
        may_be_ours && inside.all(|entry| entry.file_type().is_dir() || is_our_file(entry.path()))
    }

    /// What no program may read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        [vec![self.hand_ins.clone(), self.output.clone()], self.other_secrets.clone()].concat()
    }
}

/// Says all the lines of `failure` but the last, which is left as the failure.
fn line_by_line(failure: Failure) -> Failure {
    let Failure::BadInput(text) = &failure else { return failure };
    let Some((lines, last)) = text.rsplit_once('\n') else { return failure };
    lines.lines().for_each(|line| warn(PROGRAM, line));
    Failure::BadInput(last.into())
}

/// The assignment that TAREA names, and whether it is a bare problem.
fn assignment(arguments: &Arguments) -> Result<(Assignment, bool), Failure> {
    let name = arguments.required(&ASSIGNMENT);
    let unknown = match choose("PROBLEMA", name, &operands::with_reference()) {
        Ok((problem, reference)) => {
            let set = sets::load(reference, arguments.path(&CASES).as_deref())?;
            return Ok((Assignment::bare(problem.name(), set), true));
        }
        Err(unknown) => unknown,
    };
    let path = Path::new(name);
    let file = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    if file.is_file() || path.extension().is_some() {
        let home = file.parent().unwrap_or(Path::new(""));
        return Ok((Plan::open(&file)?.with_cases_in(home)?, false));
    }
    // An assignment that has no cases needs no folder.
    let Ok(text) = choose("TAREA", name, &ASSIGNMENTS) else {
        return Err(Failure::BadInput(format!("{unknown}, o un {FILE_NAME}")));
    };
    match Plan::parse(text.into())?.assignment {
        assignment if assignment.groups().next().is_none() => Ok((assignment, false)),
        _ => Err(arguments.misuse("esa tarea se prepara antes, con juez preparar")),
    }
}
