//! A reply read as text: the table of [`place`], with words for items and whole lines for data.

use std::cell::LazyCell;
use std::collections::HashSet;

use board_check::text::excerpt;

use super::items::{Item, Spelling, folded};
use super::place::{self, Data, Likeness, Sheet};
use crate::own::ruling::{Ruling, Transcript};

/// A ruling on each of one program's `transcripts`. The `labels` of an answer are not asked for.
pub fn read(transcripts: &[Transcript], spelling: Spelling, labels: &[String]) -> Vec<Ruling> {
    let sheets = Vec::from_iter(transcripts.iter().map(|it| sheet(it, spelling, labels)));
    let is_same: Likeness = &|expected, said| expected.0.key() == said.0.key();
    let place = place::choose(&sheets, is_same);

    // Words that do not come from the input are the program's own, as `Error` may be for `no existe`.
    let spare = |sheet: &Sheet| sheet.said.len().wrapping_sub(sheet.expected.len());
    let right = Vec::from_iter(sheets.iter().filter(|it| it.holds(place, is_same)).map(spare));
    let are_its_own =
        !transcripts.iter().any(|it| it.input.excerpt(200).contains(char::is_alphabetic));
    let is_told_otherwise = |sheet: &Sheet| {
        let says = |word: &Item| sheet.said.iter().any(|it| it.key() == word.key());
        let is_its_one_slip = sheets
            .iter()
            .filter(|it| it.answer != sheet.answer)
            .all(|other| other.holds(place, is_same) && !other.expected.iter().all(says));
        let has_another_form = !right.contains(&spare(sheet));
        are_its_own
            && !sheet.said.is_empty()
            && !right.is_empty()
            && (has_another_form || is_its_one_slip)
    };

    let mut rulings = Vec::new();
    for (sheet, strays) in sheets.iter().zip(place::strays(&sheets, place, is_same)) {
        let stretch = sheet.stretch(place).unwrap_or(0..sheet.said.len());
        let held = sheet.span(stretch.clone());
        // A number apart from the result cannot be taken for it, as a word cannot among numbers.
        let is_a_number_apart = |stray: usize| {
            let is_apart = stray + 1 < stretch.start || stray > stretch.end;
            is_apart && sheet.said(stray).text().starts_with(|c: char| c.is_ascii_digit())
        };
        // One case cannot show a label to be constant, but it can show where the label ends.
        let is_labelled = |stray| sheets.len() == 1 && follows_a_label(sheet, stray, held.start);
        let stray = strays.into_iter().find(|&it| !is_labelled(it) && !is_a_number_apart(it));
        rulings.push(match (sheet.first_miss(place, is_same), stray, sheet.among(is_same)) {
            (None, None, _) => Ruling::right().marking(held),
            (None, Some(stray), _) => {
                let word = excerpt(sheet.said(stray).text(), 30);
                Ruling::pending(format!("además de la respuesta escribe «{word}»")).marking(held)
            }
            (Some(_), Some(_), Some(among)) => {
                Ruling::pending("la respuesta está entre otras palabras").marking(sheet.span(among))
            }
            (Some(_), _, None) if is_written_otherwise(sheet, spelling) => {
                let reason =
                    "las letras de la respuesta están, pero con otros espacios o con acentos ilegibles";
                Ruling::pending(reason).marking(0..sheet.reply.len())
            }
            (Some(_), _, None) if is_told_otherwise(sheet) => {
                Ruling::unknown_words("en un caso responde con otras palabras").marking(0..sheet.reply.len())
            }
            (Some((wanted, found)), ..) => {
                Ruling::wrong(reason(sheet, wanted, found)).marking(held)
            }
        });
    }
    rulings
}

pub fn sheet<'a>(transcript: &Transcript<'a>, spelling: Spelling, labels: &[String]) -> Sheet<'a> {
    let Transcript { input, answer, reply } = *transcript;
    let data = move || -> Data {
        let mut data = Vec::new();
        for (number, line) in input.text().lines().enumerate() {
            data.extend(spelling.words(line).into_iter().map(|word| (number, word.key())));
        }
        data
    };
    let labels = HashSet::<&String>::from_iter(labels);
    let mut expected = spelling.words(answer);
    expected.retain(|word| labels.is_empty() || !labels.contains(&folded(&answer[word.span()])));
    let said = spelling.words(reply);
    Sheet { reply, said, answer, expected, data: LazyCell::new(Box::new(data)) }
}

/// Whether the `stray` word comes before a colon that comes before the result, at this `offset`.
fn follows_a_label(sheet: &Sheet, stray: usize, offset: usize) -> bool {
    let ends_in_a_colon = sheet.reply[..offset].trim_end().ends_with([':', '=']);
    ends_in_a_colon && sheet.said[stray].span().start < offset
}

/// Whether the reply ends in the letters of the answer, as `esanul`, `a n u l` and `Mi?rcoles` may.
fn is_written_otherwise(sheet: &Sheet, spelling: Spelling) -> bool {
    let spelt = |word: &str| if spelling.is_literal { word.to_owned() } else { folded(word) };
    let said: String = (0..sheet.said.len()).map(|at| spelt(sheet.said(at).text())).collect();
    let wanted = (0..sheet.expected.len()).map(|at| spelt(sheet.expected(at).text()));
    let unaccented =
        |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
    let has_lost_its_accents = !spelling.is_literal
        && sheet.answer.contains(|c: char| c.is_alphabetic() && !c.is_ascii())
        && unaccented(sheet.reply).ends_with(&unaccented(sheet.answer));
    said.ends_with(&String::from_iter(wanted)) || has_lost_its_accents
}

fn reason(sheet: &Sheet, wanted: usize, found: Option<usize>) -> String {
    let expected = excerpt(sheet.expected(wanted).text(), 30);
    match found {
        Some(at) => {
            format!("se esperaba «{expected}» y hay «{}»", excerpt(sheet.said(at).text(), 30))
        }
        None if sheet.said.is_empty() => "no escribió nada".into(),
        None => format!("faltan palabras: se esperaban {}", sheet.expected.len()),
    }
}
