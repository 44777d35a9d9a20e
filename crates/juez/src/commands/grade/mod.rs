//! `juez calificar`: from hand-ins to grades.

mod request;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use board_check::text::counted;
use board_cli::{Arguments, Command, Failure, Parameter, files, print, printable, quote, warn};
use runner::Toolchains;

use super::operands;
use crate::assignment::manual::ByHand;
use crate::grade::{self, Graded, Kept, Orders};
use crate::handin::by_name;
use crate::record::{marks, migration};
use crate::report::{self, Folder, console};
use crate::results::paths::{self, BY_HAND, WORKSHEET};
use crate::results::{Class, Grade, Heading, Ledger, Listed, name, store};
use crate::{PROGRAM, check, machine, moodle, replace};
use request::{BACK, CONFIRM, PARAMETERS, Request, STUDENT, TOGETHER};

pub const COMMAND: Command = Command::new("calificar")
    .summary("Compila y ejecuta las entregas, y escribe las calificaciones")
    .help(include_str!("../calificar.txt"))
    .parameters(&PARAMETERS);

const INTERRUPTED: &str = "interrumpido; los resultados anteriores quedan como estaban";

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let request = Request::read(arguments)?;
    if request.is_bare { loose_files(&request) } else { class(arguments, &request) }
}

/// Grades each file by itself. Nothing is kept for a later run.
fn loose_files(request: &Request) -> Result<ExitCode, Failure> {
    let Request { assignment, hand_ins, output, .. } = request;
    let (part, mut terms) = (&assignment.parts[0], assignment.terms());
    let name = part.problem.name();
    let listing = by_name::list(hand_ins, name, &|path| request.is_ours(path))?;
    let sought = format!("se buscan archivos como {name}07.c, .cpp, .java, .py o .rs");
    let listing = request.require_some(listing, &sought)?;
    machine::begin()?;
    let folder = Folder::take(output)?;
    let toolchains = Toolchains::new(request.secrets())?;
    let grades = grade::loose_files(assignment, &listing, &toolchains);
    if let Some(status) = operands::interrupted(INTERRUPTED) {
        return Ok(status);
    }

    let only =
        if part.groups[0].only_optimal { " · solo cuentan las respuestas óptimas" } else { "" };
    terms.limits =
        format!("{} · {}{only}", counted(part.cases().len(), "caso", "casos"), terms.limits);
    terms.rules.clear();
    let class =
        Class { terms, grades: grades?, passed_over: listing.passed_over, ..Class::default() };
    report::write(&class, toolchains.scratch(), &folder)?;
    let warnings = edited_tables(&folder);
    conclude(&class, output, folder.publish(BTreeSet::new())?, &warnings, "")
}

fn class(arguments: &Arguments, request: &Request) -> Result<ExitCode, Failure> {
    let Request { assignment, output, worksheet, .. } = request;
    let (back, confirmed) = (numbered(arguments, &BACK)?, numbered(arguments, &CONFIRM)?);
    let listing = request.list_people()?;
    operands::warn_of(&assignment.warnings);
    machine::begin()?;
    let folder = Folder::take(output)?;
    let kept = Kept::open(output)?;
    let (sheet, rubric) = (output.join(BY_HAND), assignment.terms().rubric);
    let by_hand = if sheet.exists() {
        ByHand::open(&sheet, &rubric)?
    } else {
        recover(&kept.ledger, &rubric, output)?;
        ByHand::default()
    };
    let pattern = arguments.values(&STUDENT).last().map(|it| it.to_string_lossy());
    let orders = Orders {
        by_hand: &by_hand,
        worksheet: request.participants(),
        is_one_download: arguments.has(&TOGETHER),
        pattern: pattern.as_deref(),
        back: &back,
        confirmed: &confirmed,
    };
    let (mut outdated, opened) = (files_of(&kept), store::ledger_to_bytes(&kept.ledger));
    let is_the_first_run = kept.ledger.shown.is_empty();

    let toolchains = Toolchains::new(request.secrets())?;
    let staging = folder.staging();
    let graded = check::require_sound_cases(assignment, &toolchains, output, staging)
        .and_then(|()| grade::class(assignment, listing, kept, &orders, &toolchains, staging));
    if let Some(status) = operands::interrupted(INTERRUPTED) {
        return Ok(status);
    }
    let Graded { mut class, mut ledger, clock, changes, mut warnings } = graded?;
    warnings.extend(check::cases_that_nobody_passes(assignment, &class));
    if let Some(worksheet) = worksheet {
        let filled = moodle::fill(worksheet, clock, &mut class, &mut ledger.sent, &mut warnings);
        files::write(&staging.join(WORKSHEET), &filled)?;
    }
    report::write(&class, staging, &folder)?;
    moodle::write_feedback(&class, staging)?;
    files::write(&staging.join(store::LEDGER), &store::ledger_to_bytes(&ledger))?;
    // If a run is killed while it replaces the files that were migrated, the log has them.
    if !is_the_first_run && !output.join(store::LEDGER).exists() {
        replace::write_all(&[(output.join(store::LEDGER), opened)], false)?;
    }
    outdated.insert(migration::OLD_LEDGER.into());
    warnings.extend(edited_tables(&folder));
    let replaced = folder.publish(outdated)?;
    if by_hand.is_missing() {
        let book = report::by_hand(&rubric, &class.roll, &|_, _| None)?;
        replace::write_all(&[(sheet, book)], false)?;
    }
    warnings.extend(left_out(&by_hand, &class, &folder));
    let changes = if is_the_first_run { String::new() } else { console::changes(changes) };
    conclude(&class, output, replaced, &warnings, &changes)
}

fn edited_tables(folder: &Folder) -> Vec<String> {
    let warning =
        |name| format!("lo que cambió en {name} no se usó; las notas a mano van en {BY_HAND}");
    folder.edited_tables().into_iter().map(warning).collect()
}

/// Tells of the `class` that was written to `output`, and where the files that it `replaced` are.
fn conclude(
    class: &Class,
    output: &Path,
    replaced: Option<PathBuf>,
    warnings: &[String],
    changes: &str,
) -> Result<ExitCode, Failure> {
    let mut summary = console::summary(class, output);
    if let Some(replaced) = replaced {
        let replaced = printable(&replaced.to_string_lossy());
        summary += &format!(
            "Los archivos anteriores, que estos reemplazan, se guardaron en {replaced}.\n"
        );
    }
    let printed = print(summary);
    operands::warn_of(warnings);
    let printed = printed.and_then(|()| print(changes));
    blame_the_machine(class)?;
    printed.map(|()| ExitCode::SUCCESS)
}

/// The files that the last run wrote for each person. Those of one who is gone must go too.
fn files_of(kept: &Kept) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::from_iter(kept.members.iter().map(|it| store::path(&it.page)));
    for shown in kept.ledger.shown.values() {
        files.extend([paths::page(&shown.page), paths::review(&shown.page)].map(PathBuf::from));
    }
    files
}

/// With the sheet of marks by hand gone from `results`, stops if the log has any of its marks, and
/// writes them in another.
fn recover(ledger: &Ledger, rubric: &[Heading], results: &Path) -> Result<(), Failure> {
    let mut rows = marks::fold(&ledger.log);
    rows.retain(|_, past| past.is_there && past.versions.last().is_some_and(|it| !it.is_empty()));
    if rows.is_empty() {
        return Ok(());
    }
    let mut roll = Vec::new();
    for id in BTreeSet::from_iter(ledger.shown.keys().chain(rows.keys())) {
        let shown = ledger.shown.get(id).cloned().unwrap_or_default();
        roll.push(Listed { id: id.clone(), name: shown.name, page: shown.page });
    }
    roll.sort_by_cached_key(|listed| name::order(&listed.id, &listed.name));
    let cell = |id: &str, header: &str| {
        Some(rows.get(id)?.versions.last()?.get(&marks::key(header))?.text.clone())
    };
    let book = report::by_hand(rubric, &roll, &cell)?;
    // One that is there already may be older, or have been written in.
    let mut copy = results.join("a-mano-recuperado.xlsx");
    for number in 2.. {
        if std::fs::read(&copy).ok().is_none_or(|bytes| bytes == book) {
            break;
        }
        copy = results.join(format!("a-mano-recuperado-{number}.xlsx"));
    }
    files::write(&copy, &book)?;
    Err(Failure::BadInput(format!(
        "falta {BY_HAND}, que tenía lo calificado a mano de {}. Devuélvalo a su carpeta, o póngale \
         ese nombre a «{}», que tiene lo último que se leyó de él; no se calificó nada",
        counted(rows.len(), "alumno", "alumnos"),
        copy.display()
    )))
}

/// The name and the number of each `NAME=NUMBER` that `option` is given.
fn numbered(arguments: &Arguments, option: &Parameter) -> Result<Vec<(String, f64)>, Failure> {
    let mut pairs = Vec::new();
    for value in arguments.values(option) {
        let value = value.to_string_lossy();
        let (name, number) = value.rsplit_once('=').unwrap_or_default();
        let Ok(number) = number.replace(',', ".").parse() else {
            let cause = format!("{} espera algo como 101=2, y no {}", option.name, quote(&value));
            return Err(arguments.misuse(&cause));
        };
        pairs.push((name.into(), number));
    }
    Ok(pairs)
}

/// Warnings about sheets that were not read, and about students who have no row to be marked in.
fn left_out(by_hand: &ByHand, class: &Class, folder: &Folder) -> Vec<String> {
    let mut warnings = Vec::new();
    for path in files::list(folder.path()).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.to_lowercase().contains("a-mano")
            && name != BY_HAND
            && !name.starts_with(['.', '~'])
        {
            warnings
                .push(format!("no se leyó {}; las notas a mano van en {BY_HAND}", quote(&name)));
        }
    }

    for name in &by_hand.unread {
        warnings.push(format!("de {BY_HAND} se lee una sola hoja, y no se leyó {}", quote(name)));
    }
    for Grade { id, name, total, row, .. } in &class.grades {
        if total.is_none() && row.is_none() {
            warnings
                .push(format!("{name} no está en {BY_HAND}: agréguele una fila con el id {id}"));
        }
    }
    warnings
}

/// Names what this machine lacks, and fails if a grade is missing because of it.
fn blame_the_machine(class: &Class) -> Result<(), Failure> {
    let (mut faults, mut ungraded) = (Vec::new(), 0);
    for grade in class.grades.iter().filter(|grade| grade.total.is_none()) {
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
        "{count} sin calificar por un fallo de esta máquina; corríjalo y repita, o califique a mano"
    )))
}
