//! What a program earns that reads nothing and always prints the commonest answer.
//!
//! Such a program is written and graded, so the figure holds for any comparison or checker.

use std::collections::BTreeMap;
use std::io::Read;

use board_check::text::{excerpt, points};
use board_cli::quote;
use runner::{Language, Source, Toolchains};

use super::Findings;
use super::solutions::Graded;
use crate::assignment::{Assignment, Part};
use crate::results::Student;

/// Nobody guesses a longer answer.
const LONGEST: usize = 16 << 10;

/// Besides the commonest answer, any other is tried that is that of this share of the points.
const WORTH_TRYING: f64 = 0.25;

/// Warns if a constant earns over half of the points of the one problem of `assignment`.
pub fn try_it(assignment: &Assignment, toolchains: &Toolchains, findings: &mut Findings) {
    let part = &assignment.parts[0];
    let has_c = Language::of("c").is_some_and(|c| toolchains.of(c).is_ok());
    for answer in commonest(part) {
        let student = Student { files: vec![printing(&answer, has_c)], ..Student::default() };
        let graded = Graded::new(assignment, toolchains, student);
        if let Some(earned) = graded.earned().filter(|earned| *earned > graded.most() / 2.0) {
            let answer = quote(&excerpt(String::from_utf8_lossy(&answer).trim(), 40));
            let (name, earned, most) = (part.problem.name(), points(earned), points(graded.most()));
            findings.warnings.push(format!(
                "en {name}, un programa que siempre escribe {answer} gana {earned} de {most}"
            ));
            return;
        }
    }
}

fn commonest(part: &Part) -> Vec<Vec<u8>> {
    let mut shares: BTreeMap<Vec<u8>, (f64, Vec<u8>)> = BTreeMap::new();
    for (case, (_, share)) in part.cases().into_iter().zip(part.shares()) {
        let mut answer = Vec::new();
        let read =
            case.answer.reader().and_then(|it| it.take(LONGEST as u64).read_to_end(&mut answer));
        if read.is_ok_and(|length| length < LONGEST) {
            shares.entry(answer.trim_ascii().to_ascii_lowercase()).or_insert((0.0, answer)).0 +=
                share;
        }
    }
    let mut answers: Vec<(f64, Vec<u8>)> = shares.into_values().collect();
    answers.sort_by(|a, b| b.0.total_cmp(&a.0));
    let common = answers.iter().filter(|(share, _)| *share > WORTH_TRYING).count();
    answers.into_iter().take(common.max(1)).map(|(_, answer)| answer).collect()
}

/// A program that prints `answer`, in C or else in Python.
fn printing(answer: &[u8], in_c: bool) -> Source {
    let literal: String = answer.iter().map(|byte| format!("\\{byte:03o}")).collect();
    let (extension, text) = match in_c {
        true => (
            "c",
            format!("#include <stdio.h>\nint main(void) {{ fputs(\"{literal}\", stdout); }}\n"),
        ),
        false => ("py", format!("import sys\nsys.stdout.buffer.write(b\"{literal}\")\n")),
    };
    Source::new(format!("constante.{extension}"), text)
}
