//! What students are told of an own exercise.

use super::{Exercise, Judging, Settings, Tolerance};
use crate::{Exhibit, Statement, Wording};

/// How many characters of an example's input, or of its answer, are shown.
const EXCERPT: usize = 4_000;

pub fn of(exercise: &Exercise) -> Statement {
    let mut examples = Vec::new();
    for (number, case) in (1..).zip(&exercise.examples) {
        let [input, answer] = [&case.input, &case.answer].map(|data| data.excerpt(EXCERPT));
        let text = format!("Entrada:\n{input}\nSalida:\n{answer}");
        examples.push(Exhibit { title: format!("Ejemplo {number}"), text, figures: Vec::new() });
    }
    let Settings { statement, written, .. } = &exercise.settings;
    let in_file = statement.clone().map_or(Wording::Missing, Wording::File);
    let wording = written.statement.clone().map_or(in_file, Wording::Written);
    Statement { wording, examples }
}

/// How an output is judged, in a sentence or two.
pub fn rule(settings: &Settings) -> String {
    let how = match &settings.judging {
        Judging::Exact => "la salida debe ser idéntica a la esperada".into(),
        Judging::Checker { .. } => "un programa revisa cada respuesta".into(),
        Judging::Numbers(tolerance) => format!(
            "cuentan los números del resultado, en orden{}; puede haber preguntas y rótulos",
            margin(*tolerance)
        ),
        Judging::Words(words) => {
            let ignored = match (words.is_case_sensitive, words.is_space_sensitive) {
                (false, false) => {
                    "; no importan los espacios ni las mayúsculas de la A a la Z, pero Á no vale por á, ni Ñ por ñ"
                }
                (false, true) => {
                    "; no importan las mayúsculas de la A a la Z, pero Á no vale por á, ni Ñ por ñ"
                }
                (true, false) => "; no importan los espacios",
                (true, true) => "",
            };
            let margin = margin(words.tolerance);
            format!("la salida debe llevar solo las palabras esperadas{margin}{ignored}")
        }
    };
    let ending = if settings.is_strict { " El programa debe terminar con estado 0." } else { "" };
    format!("En {}, {how}.{ending}", settings.name)
}

fn margin(tolerance: Tolerance) -> String {
    match (tolerance.absolute, tolerance.relative) {
        (None, None) => String::new(),
        (Some(most), None) => format!(", con un error de hasta {most}"),
        (None, Some(most)) => format!(", con un error relativo de hasta {most}"),
        (Some(most), Some(share)) => {
            format!(", con un error de hasta {most}, o relativo de hasta {share}")
        }
    }
}
