//! `juez comprobar`: whether an assignment is sound.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use board_check::text::counted;
use board_cli::{Arguments, Command, Failure, Parameter, files, printable};
use runner::Toolchains;

use super::operands;
use crate::assignment::{Assignment, FILE_NAME, Plan};
use crate::check::{self, Findings};
use crate::report::handout::{self, Section};
use crate::{machine, replace};

const ASSIGNMENT: Parameter = Parameter::operand("TAREA").file();

pub const COMMAND: Command = Command::new("comprobar")
    .summary("Prueba una tarea con sus soluciones, y pone al día su enunciado")
    .help(include_str!("comprobar.txt"))
    .parameters(&[ASSIGNMENT]);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let given = Path::new(arguments.required(&ASSIGNMENT));
    let file = if given.is_dir() { given.join(FILE_NAME) } else { given.into() };
    let home = file.parent().unwrap_or(Path::new(""));
    let open = || Plan::open(&file)?.with_unanswered_cases_in(home);
    let mut assignment = open()?;

    machine::begin()?;
    let toolchains = Toolchains::new(assignment.secrets())?;
    let mut findings = Findings::default();
    let checked = check::write_missing(&assignment, &toolchains, &mut findings).and_then(|()| {
        let has_new_answers = !findings.lines.is_empty();
        if has_new_answers {
            assignment = open()?;
        }
        findings.show();
        findings.warnings.append(&mut assignment.warnings);
        write_handout(&assignment, &mut findings)?;
        check::try_all(assignment, &toolchains, &mut findings)
    });
    if let Some(status) = operands::interrupted("interrumpido; la tarea queda sin comprobar") {
        return Ok(status);
    }
    checked?;

    let Findings { mut lines, faults, warnings, unchecked } = findings;
    for (label, found) in [("Aviso", &warnings), ("Error", &faults), ("Sin probar", &unchecked)] {
        lines.extend(found.iter().map(|text| format!("{label}: {text}")));
    }
    let (conclusion, status) = match (faults.len(), unchecked.len(), warnings.len()) {
        (0, 0, 0) => ("Todo está bien.".into(), 0),
        (0, 0, count) => {
            (format!("No hay errores; revise {}.", counted(count, "aviso", "avisos")), 0)
        }
        (0, _, _) => ("No se pudo probar todo, por un fallo de esta máquina.".into(), 3),
        (count, _, _) => (format!("La tarea tiene {}.", counted(count, "error", "errores")), 1),
    };
    lines.push(conclusion);
    let text: String = lines.iter().map(|line| printable(line) + "\n").collect();
    operands::conclude(&text, status)
}

/// Writes `enunciado.html` again, unless that would lose what somebody wrote in it.
fn write_handout(assignment: &Assignment, findings: &mut Findings) -> Result<(), Failure> {
    let (home, mut sections) = (assignment.home(), Vec::new());
    for part in &assignment.parts {
        match Section::of(&*part.problem, home, &mut findings.warnings) {
            Ok(section) => sections.push(section),
            Err(failure) => findings.faults.push(failure.to_string()),
        }
    }
    let path = home.join(handout::FILE_NAME);
    let shown = path.display();
    if !findings.faults.is_empty() || !findings.unchecked.is_empty() {
        findings.lines.push(format!("{shown} no se puso al día."));
        return Ok(());
    }
    let page = handout::render(&assignment.terms(), &sections);
    if path.exists() {
        let old =
            files::decode(&fs::read(&path).map_err(|error| files::cannot_read(&path, &error))?);
        if old == page {
            findings.lines.push(format!("{shown} está al día."));
            return Ok(());
        }
        if !handout::is_untouched(&old) {
            findings.warnings.push(format!(
                "{shown} se conserva, y quizá no esté al día: se editó a mano, o es de un juez \
                 anterior. Bórrelo para que se escriba de nuevo"
            ));
            return Ok(());
        }
    }
    findings.lines.push(format!("Se escribió {shown}."));
    replace::write_all(&[(path, page.into())], true)
}
