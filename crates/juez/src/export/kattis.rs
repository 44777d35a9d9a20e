//! A folder in the legacy Kattis format, which DOMjudge imports too.
//!
//! DOMjudge knows `validation: custom` but not `custom score`. So the package that both take
//! accepts only optimal answers, and partial scores are an option for Kattis.

use std::path::Path;

use board_cli::{Failure, quote};

use super::order::{Order, file};
use crate::files;
use crate::problem::sets;

const SECRET_CASES: &str = "data/secret";
const ADVICE: &str = "Kattis toma la carpeta tal cual; DOMjudge, un zip con su contenido.";

pub fn package(order: &Order) -> Result<(Vec<files::New>, &'static str), Failure> {
    let Order { problem, set: cases, is_partial: partial, target, .. } = order;
    let partial = *partial;
    check_name(target)?;
    let (name, title) = (problem.name(), problem.title());
    let validation = match partial {
        true => "type: scoring\nvalidation: custom score\nvalidator_flags: parcial",
        false => "validation: custom",
    };
    let input_validator = order.specialised(include_str!("../../assets/input_validator.cpp"));
    let mut files = vec![
        file("problem.yaml", format!("name: {title}\n{validation}\nlimits:\n  memory: 512\n")),
        file(".timelimit", "2\n"),
        file("problem_statement/problem.es.tex", latex(order)),
        file("input_validators/entrada/entrada.cpp", input_validator),
        file("output_validators/validator/validator.cpp", order.output_validator()),
        file(&format!("submissions/accepted/{name}.c"), order.cases.package().accepted),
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
    let example = &sets::numbered(vec![sets::example(order.cases)]);
    files.extend(sets::as_files(example, Path::new("data/sample"), "ans"));
    files.extend(sets::as_files(cases, Path::new(SECRET_CASES), "ans"));
    Ok((files.into_iter().map(|(path, bytes)| (target.join(path), bytes)).collect(), ADVICE))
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

fn latex(order: &Order) -> String {
    let (problem, package) = (order.problem, order.cases.package());
    let scoring = if order.is_partial { package.partial } else { package.all_or_nothing };
    let mut latex = format!("\\problemname{{{}}}\n", problem.title());
    // The description needs no heading of its own.
    for line in package.statement.lines().skip(1) {
        latex += &match line.strip_prefix("# ") {
            Some(heading) => format!("\\section*{{{heading}}}\n"),
            None => format!("{line}\n"),
        };
    }
    latex + &format!("\n{scoring}\n")
}
