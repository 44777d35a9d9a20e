//! A folder in the legacy Kattis format, which DOMjudge imports too.
//!
//! DOMjudge 9 runs the validator of a `custom score` package, but reads no score from it, so it
//! would accept any legal answer. So the package that both take accepts only optimal answers, and
//! partial scores are an option for Kattis.

use std::fs;
use std::path::{Path, PathBuf};

use board_cli::{Failure, quote};
use examiners::Catalogue;
use examiners::sets::{self, earlier_cases};

use super::order::{Exported, Order, definition, file};
use crate::report::handout::markdown::Markdown;
use crate::report::handout::{self, Section};

const SECRET_CASES: &str = "data/secret";
const ADVICE: &str = "Kattis toma la carpeta tal cual; DOMjudge, un zip con su contenido.";
const PARTIAL_ADVICE: &str = "\
Kattis toma la carpeta tal cual. No use este paquete en DOMjudge 9: ignora el puntaje parcial, y
aceptaría cualquier respuesta válida como si fuera óptima.";

const VALIDATOR: &str = "output_validators/validator/validator.cpp";

/// Each case is worth a point, and a failed one does not stop the rest.
const SCORING: &str = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
const SCORING_FILES: [&str; 3] =
    ["data/testdata.yaml", "data/sample/testdata.yaml", "data/secret/testdata.yaml"];

/// The format has no time limit of its own. Kattis takes five times that of the slowest accepted
/// submission, rounded up to seconds, so one submission is made to take 0.35 s.
const PACE: &str = "
/* Kattis fija el límite de tiempo en cinco veces el de la solución aceptada más lenta, redondeado
   hacia arriba. Esta tarda 0.35 s en cualquier máquina, para que el límite sea de 2 s. */
#include <time.h>
__attribute__((destructor)) static void tardar(void) {
    while (clock() < CLOCKS_PER_SEC / 100 * 35) {}
}
";

pub fn package(order: &Order) -> Result<Exported, Failure> {
    let Order { problem, set: cases, is_partial: partial, target, .. } = order;
    let partial = *partial;
    check_name(target)?;
    let (name, title) = (problem.name(), problem.title());
    let validation = match partial {
        true => "type: scoring\nvalidation: custom score\nvalidator_flags: parcial",
        false => "validation: custom",
    };
    let input_validator = order.specialised(include_str!("../../assets/input_validator.cpp"));
    let accepted = order.cases.package().accepted;
    let mut files = vec![
        file(
            "problem.yaml",
            format!("name: {title}\n{validation}\nlimits:\n  memory: 512\n  time_multiplier: 5\n"),
        ),
        // These two are for DOMjudge, which compiles no LaTeX.
        file(".timelimit", "2\n"),
        file("problem.html", html(order)),
        file("problem_statement/problem.es.tex", latex(order)),
        file("input_validators/entrada/entrada.cpp", input_validator),
        file(VALIDATOR, order.output_validator()),
        file(&format!("submissions/accepted/{name}.c"), accepted),
        file("submissions/accepted/limite.c", format!("{accepted}{PACE}")),
    ];
    if partial {
        let range = format!("range: 0 {}", cases.len());
        let [all, sample, secret] = SCORING_FILES;
        files.extend([
            file(all, format!("{SCORING} ignore_sample\n{range}\n")),
            file(sample, format!("{SCORING}\nrange: 0 1\n")),
            file(secret, format!("{SCORING}\n{range}\n")),
        ]);
    }
    let example = &sets::numbered(vec![sets::example(order.cases)]);
    files.extend(sets::as_files(example, Path::new("data/sample"), "ans")?);
    files.extend(sets::as_files(cases, Path::new(SECRET_CASES), "ans")?);
    Ok(Exported {
        files: files.into_iter().map(|(path, bytes)| (target.join(path), bytes)).collect(),
        earlier: earlier_files(target),
        advice: advice(partial),
    })
}

/// How to use a package.
pub fn advice(is_partial: bool) -> &'static str {
    if is_partial { PARTIAL_ADVICE } else { ADVICE }
}

/// The files that a package in `target` has and another might not: its cases, its rules for partial
/// scores, and its accepted submission. What the user added is not among them.
fn earlier_files(target: &Path) -> Vec<PathBuf> {
    let begins_with = |path: &Path, beginning: &str| {
        fs::read(path).is_ok_and(|bytes| bytes.starts_with(beginning.as_bytes()))
    };
    let mut earlier = earlier_cases(&target.join(SECRET_CASES), "ans");
    let scoring = SCORING_FILES.iter().map(|path| target.join(path));
    earlier.extend(scoring.filter(|path| begins_with(path, SCORING)));
    for problem in Catalogue::built_in().problems {
        let name = problem.name();
        let accepted = target.join(format!("submissions/accepted/{name}.c"));
        if begins_with(&target.join(VALIDATOR), &definition(name)) && accepted.is_file() {
            earlier.push(accepted);
        }
    }
    earlier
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

fn scoring(order: &Order) -> &'static str {
    let package = order.cases.package();
    if order.is_partial { package.partial } else { package.all_or_nothing }
}

fn html(order: &Order) -> String {
    let text = format!("{}\n{}", order.cases.package().statement, scoring(order));
    let html = Markdown::built_in(&text).to_html(&mut Vec::new()).expect("it has no picture");
    let examples = vec![sets::shown_example(order.cases)];
    handout::render_alone(&Section::new(order.problem, &html, examples))
}

fn latex(order: &Order) -> String {
    let (problem, package, scoring) = (order.problem, order.cases.package(), scoring(order));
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
