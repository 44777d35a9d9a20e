//! `juez calificar`: from hand-ins to grades.

mod request;

use std::process::ExitCode;

use board_check::text::counted;
use board_cli::{Arguments, Command, Failure, Parameter, files, print, printable, quote, warn};
use runner::Toolchains;

use super::operands;
use crate::assignment::manual::ByHand;
use crate::grade::{self, Orders};
use crate::report::{self, BY_HAND, Folder, console};
use crate::results::{Class, Grade, Naming};
use crate::{PROGRAM, machine, replace};
use request::{PARAMETERS, Request};

const BACK: Parameter =
    Parameter::option("--volver", "ID=N", "Hace valer otra vez la entrega N de ese alumno");
const CONFIRM: Parameter = Parameter::option(
    "--confirmar",
    "ID=N",
    "Lo calificado a mano vale para su entrega N; con CRITERIO=N, sobre N puntos",
);

pub const COMMAND: Command = Command::new("calificar")
    .summary("Compila y ejecuta las entregas, y escribe las calificaciones")
    .help(include_str!("../calificar.txt"))
    .parameters(&PARAMETERS);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let request = Request::read(arguments)?;
    let Request { assignment, output, worksheet, .. } = &request;
    let (back, confirmed) = (numbered(arguments, &BACK)?, numbered(arguments, &CONFIRM)?);
    let listing = request.list()?;

    for warning in &assignment.warnings {
        warn(PROGRAM, format!("aviso: {warning}"));
    }
    machine::begin()?;
    let folder = Folder::take(output)?;
    // Only people are kept for a later run.
    let earlier = Some(&**output).filter(|_| assignment.naming == Naming::People);
    let sheet = earlier.map(|results| results.join(BY_HAND));
    let by_hand = match sheet.as_ref().filter(|sheet| sheet.exists()) {
        Some(sheet) => ByHand::open(sheet, &assignment.terms().rubric)?,
        None => ByHand::default(),
    };
    let participants = request.participants();
    let orders = Orders { by_hand: &by_hand, participants, back: &back, confirmed: &confirmed };

    let toolchains = Toolchains::new(request.secrets())?;
    let stored = if earlier.is_some() { folder.staging() } else { toolchains.scratch() };
    let graded = grade::class(assignment, listing, earlier, &orders, &toolchains, stored);
    if let Some(status) =
        operands::interrupted("interrumpido; los resultados anteriores quedan como estaban")
    {
        return Ok(status);
    }
    let (mut class, mut warnings) = graded?;
    let new_sheet = sheet.filter(|sheet| !sheet.exists());
    for grade in class.grades.iter_mut().filter(|_| new_sheet.is_some()) {
        grade.row = class.roll.iter().position(|it| it.id == grade.id).map(|at| at as u32 + 2);
    }
    warnings.extend(report::write(&class, stored, worksheet.as_ref(), &folder)?);
    for name in folder.edited_tables() {
        warnings
            .push(format!("lo que cambió en {name} no se usó; las notas a mano van en {BY_HAND}"));
    }
    let kept = folder.publish()?;
    if let Some(sheet) = new_sheet {
        replace::write_all(&[(sheet, report::by_hand(&class.terms.rubric, &class.roll)?)], false)?;
    }
    if earlier.is_some() {
        warnings.extend(left_out(&by_hand, &class, &folder));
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
