//! `juez calificar`: from hand-ins to grades.

mod request;

use std::process::ExitCode;

use board_check::text::counted;
use board_cli::{Arguments, Command, Failure, print, printable, warn};
use runner::Toolchains;

use super::operands;
use crate::assignment::manual::{ByHand, same_id};
use crate::report::{self, BY_HAND, Folder, console};
use crate::results::{Class, Naming};
use crate::{PROGRAM, grade, machine, replace};
use request::{PARAMETERS, Request};

pub const COMMAND: Command = Command::new("calificar")
    .summary("Compila y ejecuta las entregas, y escribe las calificaciones")
    .help(include_str!("../calificar.txt"))
    .parameters(&PARAMETERS);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let request = Request::read(arguments)?;
    let Request { assignment, output, worksheet, .. } = &request;
    let listing = request.list()?;
    let names_people = assignment.naming == Naming::People;
    let by_hand = match output.join(BY_HAND) {
        path if names_people && path.exists() => {
            Some(ByHand::open(&path, &assignment.terms().rubric)?)
        }
        _ => None,
    };

    machine::begin()?;
    let folder = Folder::stage(output)?;
    let toolchains = Toolchains::new(request.secrets())?;
    // A bare problem keeps nothing for a later run.
    let (earlier, stored) = match names_people {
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
        None if names_people => create_by_hand(&request, &class)?,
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

/// Writes `a-mano.xlsx`, with a row also for those of the worksheet who may hand in late.
fn create_by_hand(request: &Request, class: &Class) -> Result<(), Failure> {
    let mut people: Vec<_> =
        class.grades.iter().map(|it| (it.id.clone(), it.name.clone())).collect();
    for (id, name) in request.worksheet.iter().flat_map(|worksheet| worksheet.absent(class)) {
        if people.iter().all(|(taken, _)| *taken != id) {
            people.push((id, name));
        }
    }
    let workbook = report::by_hand(&class.terms.rubric, &people)?;
    replace::write_all(&[(request.output.join(BY_HAND), workbook)], false)
}

/// Warnings about marks that are for nobody, and about students who have no row to be marked in.
fn unmatched_rows(by_hand: &ByHand, class: &Class) -> Vec<String> {
    let mut warnings = Vec::new();
    for row in by_hand.rows.iter().filter(|row| !row.is_blank()) {
        if !class.grades.iter().any(|grade| same_id(&row.id, &grade.id)) {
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
