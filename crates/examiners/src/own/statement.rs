//! What students are told of an own exercise.

use super::exercise::Exercise;
use super::judge::ROUNDING_ERROR;
use super::reply::Reading;
use super::settings::{Form, Judging, Settings, Tolerance, Words};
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

impl Exercise {
    /// How it is compared, in a few words for its teacher.
    pub fn comparison(&self) -> String {
        let name = |form| match form {
            Form::Numbers => "números",
            Form::Choice => "una opción",
            Form::Text => "texto",
            Form::Drawing => "un dibujo",
        };
        match (&self.settings.judging, &self.reading) {
            (_, Some(reading)) => {
                let forms = Vec::from_iter(reading.forms().into_iter().map(name)).join(" y ");
                match reading.labels.written().join("», «") {
                    none if none.is_empty() => format!("se lee como {forms}"),
                    labels => format!("se lee como {forms}, tras «{labels}»"),
                }
            }
            (Judging::Exact, _) => "se compara exacto".into(),
            (Judging::Checker { .. }, _) => "lo juzga su verificador".into(),
            _ => "se compara por palabras".into(),
        }
    }
}

/// How an output is judged, in a sentence or two.
pub fn rule(exercise: &Exercise) -> String {
    let settings = &exercise.settings;
    let how = match (&exercise.reading, exercise.word_rules()) {
        (Some(reading), Some(words)) => of_reading(reading, words.tolerance, exercise.cases.len()),
        (_, Some(words)) => of_words(words),
        _ if exercise.checker_code().is_some() => "un programa revisa cada respuesta".into(),
        _ => "la salida debe ser idéntica a la esperada".into(),
    };
    let ending = match settings.is_strict {
        true => "El programa no debe hacer preguntas, y debe terminar con estado 0.",
        false => "Cuenta lo que el programa escribe después de leer su último dato.",
    };
    format!("En {}, {how}. {ending}", settings.name)
}

fn of_reading(reading: &Reading, tolerance: Tolerance, cases: usize) -> String {
    let mut parts = Vec::new();
    for form in reading.forms() {
        parts.push(match form {
            Form::Numbers => format!("los números del resultado, en orden{}", margin(tolerance)),
            // Answers that do not recur are those of the secret cases.
            Form::Choice if reading.options().len() >= cases => "la opción que dice".into(),
            Form::Choice => {
                format!("la opción que dice, entre «{}»", reading.options().join("», «"))
            }
            Form::Text if reading.is_literal() => {
                "el texto del resultado, con sus mayúsculas y acentos".into()
            }
            Form::Text => {
                "el texto del resultado, sin importar mayúsculas, acentos ni puntuación".into()
            }
            Form::Drawing => "el dibujo, fila por fila, sin los espacios del final".into(),
        });
    }
    let others = match reading.labels.written().join("», «") {
        none if none.is_empty() => "pero no otros resultados".into(),
        labels => format!("y entre varios resultados cuenta la línea que dice «{labels}»"),
    };
    format!("se lee la respuesta por {}; puede llevar rótulos, {others}", parts.join(", y "))
}

fn of_words(words: Words) -> String {
    const CASE: &str = "las mayúsculas de la A a la Z, pero Á no vale por á, ni Ñ por ñ";
    let ignored = match (words.is_case_sensitive, words.is_space_sensitive) {
        (false, false) => format!("; no importan los espacios ni {CASE}"),
        (false, true) => format!("; no importan {CASE}"),
        (true, false) => "; no importan los espacios".into(),
        (true, true) => String::new(),
    };
    format!("la salida debe llevar solo las palabras esperadas{}{ignored}", margin(words.tolerance))
}

fn margin(tolerance: Tolerance) -> String {
    match (tolerance.absolute, tolerance.relative) {
        (None, None | Some(ROUNDING_ERROR)) => String::new(),
        (Some(most), None) => format!(", con un error de hasta {most}"),
        (None, Some(most)) => format!(", con un error relativo de hasta {most}"),
        (Some(most), Some(share)) => {
            format!(", con un error de hasta {most}, o relativo de hasta {share}")
        }
    }
}
