//! `juez buscar`: the smallest input on which a program fails.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use board_cli::{Arguments, Command, Failure, Parameter, printable};
use examiners::{CaseResult, Exam, diagnosis};
use runner::{Code, LineNote, Strictness, Toolchains, machine_fault};

use super::operands::{self, PROBLEM, TIME, WithReference, conclude};
use crate::report::console;
use crate::search::{self, Found};
use crate::{assignment, grade, handin, machine};

const FILE: Parameter = Parameter::operand("ARCHIVO").file();
const UP_TO: Parameter = Parameter::option(
    "--hasta",
    "N",
    "El tablero más grande (20 si se omite); en sudoku, cuántos huecos como mucho",
);

pub const COMMAND: Command = Command::new("buscar")
    .summary("Busca la entrada más pequeña con la que falla un programa")
    .help(include_str!("buscar.txt"))
    .parameters(&[PROBLEM, FILE, TIME, UP_TO]);

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (problem, cases) = operands::problem(arguments)?;
    let limits =
        assignment::limits(operands::time(arguments)?.unwrap_or(Duration::from_secs(2)), 512);
    let inputs = cases.sweep(arguments.number(&UP_TO, 1..=u64::from(u16::MAX))?)?;
    if inputs.is_empty() {
        return Err(arguments.misuse("con ese --hasta no hay ninguna entrada legal"));
    }
    let path = Path::new(arguments.required(&FILE));

    machine::begin()?;
    let toolchains = Toolchains::new(vec![path.into()])?;
    let code = handin::one_program(path, problem.name(), toolchains.scratch())?;
    let exam = Exam { cases: &[], limits, strictness: Strictness::Lenient, with_aspects: false };
    let searched = try_all(&toolchains, code, (problem, cases), &exam, &inputs);
    if let Some(status) = operands::interrupted("interrumpido") {
        return Ok(status);
    }
    let (text, status) = searched.map_err(|error| Failure::System(machine_fault(&error)))?;
    if let Some(limit) = sandbox::inherited_limit(limits).filter(|_| status != 0) {
        board_cli::warn(
            crate::PROGRAM,
            format!("aviso: la falla puede deberse a un límite de esta terminal ({limit})"),
        );
    }
    conclude(&text, status)
}

/// What to say of `code` after trying it on `inputs`, and the exit status.
fn try_all(
    toolchains: &Toolchains,
    code: Code,
    (problem, cases): WithReference,
    exam: &Exam,
    inputs: &[String],
) -> io::Result<(String, u8)> {
    let mut program = match toolchains.build(code, exam.strictness)? {
        Ok(program) => program,
        Err(refusal) => return Ok((format!("NO_COMPILA\n{}", lines(&refusal.messages)), 1)),
    };
    grade::choose_entry(&mut program, problem, exam)?;
    let harness = match cases.harness(&program, exam.limits)? {
        Ok(harness) => harness,
        Err(seen) => {
            let mut reason = seen.undecided.unwrap_or_default();
            if let Some(note) = seen.diagnosis {
                reason += &format!(". {}", located(&note));
            }
            return Err(io::Error::other(reason));
        }
    };
    let bar = machine::progress_bar("Buscando", inputs.len());
    let found = search::first_failure(cases, &program, &harness, inputs, || bar.inc(1));
    bar.finish_and_clear();
    let Found { failure, tried, any_penalised } = found?;

    let mut text = String::new();
    for note in program.code.remarks.iter().chain(&program.remarks).chain(&harness.remarks) {
        text += &format!("Nota: {}.\n", printable(note));
    }
    if any_penalised {
        text +=
            "Nota: su salida o su forma de leer no es la pedida; un juez estricto la rechazaría.\n";
    }
    let tally = if tried == 1 {
        "se probó 1 entrada".into()
    } else {
        format!("se probaron {tried} entradas")
    };
    Ok(match failure {
        Some((case, result)) => {
            let mut diagnosis = None;
            if diagnosis::may_have_a_line(&program, result.verdict) {
                diagnosis = program.diagnose(|copy| (harness.test)(copy, &*case));
            }
            (text + &describe(&result, diagnosis, tried), 1)
        }
        None => (text + &format!("Ninguna falla: {tally}.\n"), 0),
    })
}

/// The input that failed after `passed` others, the fault, and both boards.
fn describe(result: &CaseResult, diagnosis: Option<LineNote>, passed: usize) -> String {
    let failure = result.failure.as_ref().expect("a case that is not optimal keeps its details");
    let theirs = match &failure.theirs {
        Some(figure) => console::board(figure),
        None if failure.stdout.trim().is_empty() => "(no escribió nada)\n".into(),
        None => lines(&failure.stdout),
    };
    let mut text = format!(
        "Falla con esta entrada, después de acertar {passed}:\n{}{} {}\n{}\nTu respuesta:\n{theirs}\n\
         Una respuesta óptima:\n{}",
        failure.input,
        result.verdict.name(),
        printable(&result.reason),
        diagnosis.map(|note| located(&note) + "\n").unwrap_or_default(),
        failure.optimal.as_ref().map(console::board).unwrap_or_default(),
    );
    if !failure.stderr.is_empty() {
        text += &format!("\nMensajes de error:\n{}", lines(&failure.stderr));
    }
    text
}

fn located(note: &LineNote) -> String {
    printable(&format!("{}, línea {}: {}", note.file, note.line, note.text))
}

/// A program's `text`, harmless to a terminal.
fn lines(text: &str) -> String {
    text.lines().map(|line| printable(&line.replace('\t', "    ")) + "\n").collect()
}
