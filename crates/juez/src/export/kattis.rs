//! A folder in the legacy Kattis format, which DOMjudge imports too.
//!
//! DOMjudge knows `validation: custom` but not `custom score`. So the package that both take
//! accepts only optimal answers, and partial scores are an option for Kattis.

use std::path::{Path, PathBuf};

use board_cli::{Failure, quote};

use super::{file, output_validator, scoring, specialised, statement};
use crate::cases;
use crate::problem::Problem;

pub const SECRET_CASES: &str = "data/secret";
pub const ADVICE: &str = "Kattis toma la carpeta tal cual; DOMjudge, un zip con su contenido.";

/// The files of the package, under `target`.
pub fn folder(
    problem: Problem,
    cases: &cases::Set,
    partial: bool,
    target: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    check_name(target)?;
    let (name, title) = (problem.name(), problem.title());
    let validation = match partial {
        true => "type: scoring\nvalidation: custom score\nvalidator_flags: parcial",
        false => "validation: custom",
    };
    let input_validator = specialised(include_str!("../../assets/input_validator.cpp"), problem);
    let mut files = vec![
        file("problem.yaml", format!("name: {title}\n{validation}\nlimits:\n  memory: 512\n")),
        file(".timelimit", "2\n"),
        file("problem_statement/problem.es.tex", latex(problem, partial)),
        file("input_validators/entrada/entrada.cpp", input_validator),
        file("output_validators/validator/validator.cpp", output_validator(problem)),
        file(&format!("submissions/accepted/{name}.c"), accepted(problem)),
    ];
    if partial {
        // Each case is worth a point, and a failed one does not stop the rest.
        let rules = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
        let range = format!("range: 0 {}", cases.len());
        files.extend([
            file("data/testdata.yaml", format!("{rules} ignore_sample\n{range}\n")),
            file("data/sample/testdata.yaml", format!("{rules}\nrange: 0 1\n")),
            file("data/secret/testdata.yaml", format!("{rules}\n{range}\n")),
        ]);
    }
    let example = &cases::numbered(cases::fixed(problem))[..1];
    files.extend(cases::as_files(example, Path::new("data/sample"), "ans"));
    files.extend(cases::as_files(cases, Path::new(SECRET_CASES), "ans"));
    Ok(files.into_iter().map(|(path, bytes)| (target.join(path), bytes)).collect())
}

fn check_name(target: &Path) -> Result<(), Failure> {
    let absolute = std::path::absolute(target).unwrap_or_default();
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    if !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return Ok(());
    }
    Err(Failure::BadInput(format!(
        "Kattis no admite una carpeta llamada {}: use solo minúsculas sin acento y dígitos",
        quote(&name)
    )))
}

fn latex(problem: Problem, partial: bool) -> String {
    let mut latex = format!("\\problemname{{{}}}\n", problem.title());
    // The description needs no heading of its own.
    for line in statement(problem).lines().skip(1) {
        latex += &match line.strip_prefix("# ") {
            Some(heading) => format!("\\section*{{{heading}}}\n"),
            None => format!("{line}\n"),
        };
    }
    latex + &format!("\n{}\n", scoring(problem, partial))
}

fn accepted(problem: Problem) -> &'static str {
    match problem {
        Problem::Lazy => include_str!("../../../../samples/clase/optima/flojo01.c"),
        Problem::Superstitious => include_str!("../../../../samples/clase/optima/malas01.c"),
        Problem::Sudoku => include_str!("../../../../samples/laboratorio/sudoku.c"),
    }
}
