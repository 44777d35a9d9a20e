//! Holding a program's outputs against their answers, in the way that the exercise says.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use runner::Program;

use super::attempt::{Output, SHORT};
use super::checker::Question;
use super::comparison;
use super::reply::Reading;
use super::ruling::{Ruling, Transcript};
use super::settings::{Judging, Settings, Tolerance, Words};
use super::words::EXACT;
use crate::NamedCase;
use crate::dialogue::legible;

pub struct Judge<'a> {
    pub settings: &'a Settings,
    /// How replies are read, unless they are compared word by word or by a checker.
    pub reading: Option<&'a Reading>,
    pub checker: Option<Result<&'a Program, String>>,
    /// The time that a program has.
    pub time: Duration,
    /// A checker that hangs once is not waited for again: the mark is pending either way.
    pub checker_hang: OnceLock<String>,
}

/// With no tolerance declared, `5.0` is still `5`, and so is what rounding errors make of it.
pub const ROUNDING_ERROR: f64 = 1e-12;

/// The rules by which a whole output is the answer, unless it is compared exactly or by a checker.
pub fn words(judging: &Judging, reading: Option<&Reading>) -> Option<Words> {
    let declared = match judging {
        Judging::Words(rules) => return Some(*rules),
        Judging::Reply(declared) => declared.tolerance,
        Judging::Exact | Judging::Checker { .. } => return None,
    };
    let Some(reading) = reading else {
        let usual = Tolerance { absolute: None, relative: Some(ROUNDING_ERROR) };
        let tolerance = if declared.is_set() { declared } else { usual };
        return Some(Words { tolerance, ..Words::default() });
    };
    let (is_case_sensitive, is_space_sensitive) = (reading.is_literal(), reading.is_a_drawing());
    Some(Words { is_case_sensitive, is_space_sensitive, tolerance: declared })
}

/// Most outputs are legible as they are, and a long one is not copied.
fn into_legible(bytes: Vec<u8>) -> String {
    match memchr::memchr(b'\x1b', &bytes) {
        Some(_) => legible(&bytes),
        None => String::from_utf8(bytes).unwrap_or_else(|error| legible(error.as_bytes())),
    }
}

impl Judge<'_> {
    /// The ruling on `output` as a real judge gives it: all of it is taken for the answer.
    pub fn as_it_is(&self, case: &NamedCase, output: &Output) -> io::Result<Ruling> {
        if let Judging::Checker(checking) = &self.settings.judging {
            return self.ask_checker(&Question { case, output, checking, time: self.time });
        }
        let rules = words(&self.settings.judging, self.reading).unwrap_or(EXACT);
        if self.reading.is_none() {
            return comparison::rule(self.settings, rules, &case.answer, output);
        }
        Ok(match rules.compare(case.answer.reader()?, output.reader()?)? {
            None => Ruling::right(),
            Some(_) => Ruling::wrong("no es solo la respuesta"),
        })
    }

    /// A ruling on each of one program's `replies`. They are read together, if they are read.
    pub fn all(&self, replies: &[(&NamedCase, &Output)]) -> io::Result<Vec<Ruling>> {
        let Some(reading) = self.reading else {
            return replies.iter().map(|(case, output)| self.as_it_is(case, output)).collect();
        };
        let mut texts = Vec::new();
        for (case, output) in replies {
            let (answer, reply) = rayon::join(
                || case.answer.bytes().map(into_legible),
                || output.bytes().map(into_legible),
            );
            texts.push((answer?, reply?));
        }
        let mut transcripts = Vec::new();
        for ((case, _), (answer, reply)) in replies.iter().zip(&texts) {
            transcripts.push(Transcript { input: &case.input, answer, reply });
        }
        let mut rulings = reading.read(&transcripts);
        // The reading was chosen from the start of each answer.
        for (ruling, Transcript { answer, .. }) in rulings.iter_mut().zip(transcripts) {
            if ruling.score > 0.0 && answer.len() > SHORT && reading.would_overlook(answer) {
                *ruling =
                    Ruling::pending("la respuesta tiene palabras, y solo se leyeron sus números");
            }
        }
        Ok(rulings)
    }

    fn ask_checker(&self, question: &Question) -> io::Result<Ruling> {
        let checker = self.checker.as_ref().expect("an exercise is opened before it is used");
        let reason = match (checker, self.checker_hang.get()) {
            (Err(reason), _) | (_, Some(reason)) => reason.clone(),
            (Ok(checker), None) => match question.ask(checker)? {
                Ok(ruling) => return Ok(ruling),
                Err(fault) if fault.is_slow => {
                    self.checker_hang.get_or_init(|| fault.reason).clone()
                }
                Err(fault) => fault.reason,
            },
        };
        Ok(Ruling::pending(reason))
    }
}
