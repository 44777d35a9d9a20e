//! The words of an answer that are part of it, such as `aprobado` in `7.5 aprobado`.
//!
//! A word that every answer has is a label. One that only some have tells them apart, so right
//! numbers with the wrong word are not right.

use std::collections::HashSet;

use board_check::text::plain_words;

use super::Transcript;
use crate::own::Ruling;

pub struct Keywords {
    telling: HashSet<String>,
    /// How many words every output begins with, which are prompts.
    opening: usize,
}

fn words(text: &str) -> Vec<String> {
    let mut words = plain_words(text);
    words.retain(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    words
}

impl Keywords {
    pub fn of(transcripts: &[Transcript]) -> Self {
        let answers: Vec<HashSet<String>> =
            transcripts.iter().map(|it| HashSet::from_iter(words(&it.answer))).collect();
        let mut telling: HashSet<String> = answers.iter().flatten().cloned().collect();
        telling.retain(|word| !answers.iter().all(|answer| answer.contains(word)));
        if telling.is_empty() {
            return Self { telling, opening: 0 };
        }
        // `no aprobado` is not `aprobado`.
        telling.insert("no".into());
        let outputs = Vec::from_iter(transcripts.iter().map(|it| words(&it.output)));
        let shared = |other: &Vec<String>| {
            outputs[0].iter().zip(other).take_while(|(one, other)| one == other).count()
        };
        Self { telling, opening: outputs.iter().map(shared).min().unwrap_or(0) }
    }

    /// What stands against the words of `transcript`, whose answer may have no numbers.
    pub fn objection(&self, transcript: &Transcript, has_numbers: bool) -> Option<Ruling> {
        if self.telling.is_empty() && has_numbers {
            return None;
        }
        let (answer, output) = (words(&transcript.answer), words(&transcript.output));
        let among = |words: &[String]| -> Vec<String> {
            words.iter().filter(|word| self.telling.contains(*word)).cloned().collect()
        };
        let (expected, obtained) = (among(&answer), among(&output[self.opening..]));
        let has_them_all = has_numbers || answer.iter().all(|word| output.contains(word));
        if has_them_all && (obtained == expected || among(&output) == expected) {
            return None;
        }
        // A program that always says the same has its result among what looks like prompts.
        let obtained = if obtained.is_empty() { among(&output) } else { obtained };
        let is_negated = obtained.iter().chain(&expected).any(|word| word == "no");
        let mut pairs = expected.iter().zip(&obtained);
        Some(match pairs.find(|(one, other)| one != other) {
            _ if output.is_empty() && !has_numbers && transcript.output.trim().is_empty() => {
                Ruling::wrong("no escribió nada")
            }
            Some((one, other)) if obtained.len() == expected.len() && !is_negated => {
                Ruling::wrong(format!("se esperaba «{one}» y escribió «{other}»"))
            }
            _ => {
                Ruling::pending("la respuesta lleva palabras, y no se sabe si las suyas dicen eso")
            }
        })
    }
}
