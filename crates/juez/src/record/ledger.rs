//! What each mark by hand was given for.
//!
//! The sheet is the teacher's and is never written, so it cannot say. But a cell that has changed
//! since the last run was filled in for what that run showed: that hand-in, and those points. It
//! keeps them until it changes again, or the teacher confirms it.

use std::collections::BTreeMap;

use board_check::text::{plain_words, points};

use super::timing::Timing;
use crate::assignment::manual::{Cell, Column, Row};
use crate::results::{Given, Heading, Ledger};

/// The hand-in that counts for a student in this run.
#[derive(Clone, Default)]
pub struct Current {
    /// Empty for none.
    pub digest: String,
    pub number: usize,
    /// The digest of the one that the teacher last saw: this one, unless it came in this run.
    pub shown: String,
    pub timing: Timing,
    /// What became of the hand-in that was given now, if that is worth saying.
    pub arrival: Option<String>,
}

/// The `ID=NUMBER` and `CRITERION=POINTS` of `--confirmar`.
pub type Confirmations = [(String, f64)];

/// The cells of the `row` of the student `id`, each with whether it still holds, and how to confirm
/// those that do not.
pub fn review(
    ledger: &mut Ledger,
    id: &str,
    row: Option<&Row>,
    current: &Current,
    rubric: &[Heading],
    confirmations: &Confirmations,
) -> (BTreeMap<Column, Cell>, Vec<String>) {
    // Without a row the cells are remembered, so that it does not come back as new.
    let Some(row) = row else { return Default::default() };
    let (earlier, mut remembered) = (ledger.cells.remove(id).unwrap_or_default(), BTreeMap::new());
    let is_confirmed =
        |name: &str, value: f64| confirmations.iter().any(|it| it.0 == name && it.1 == value);
    let (mut cells, mut for_another_hand_in, mut notices) =
        (BTreeMap::new(), Vec::new(), Vec::new());
    for (&column, text) in &row.cells {
        let header = column.header(rubric);
        let heading = if let Column::Mark(index) = column { Some(&rubric[index]) } else { None };
        let mut given = match earlier.get(&key(&header)) {
            Some(given) if given.text == *text => given.clone(),
            _ => Given {
                text: text.clone(),
                hand_in: current.shown.clone(),
                maximum: heading.map(|heading| maximum_shown(ledger, heading, text)),
            },
        };
        if is_confirmed(id, current.number as f64) {
            given.hand_in = current.digest.clone();
        }
        let mut doubt = None;
        if let (Some(Heading { name, points: now, .. }), Some(then)) = (heading, given.maximum) {
            if then == *now || text == "0" || is_confirmed(name, *now) {
                given.maximum = Some(*now);
            } else {
                let (then, now) = (points(then), points(*now));
                doubt = Some(format!("se calificó a mano sobre {then}, y ahora vale {now}"));
                notices.push(format!(
                    "{name} tiene {text} de {then}, y ahora vale {now}: cambie la celda, o agregue \
                     --confirmar {} para dejar así todas",
                    argument(name, &now)
                ));
            }
        }
        if given.hand_in != current.digest {
            doubt = Some("se calificó a mano para otra entrega".into());
            for_another_hand_in.push(header.clone());
        }
        cells.insert(column, Cell { text: text.clone(), doubt });
        remembered.insert(key(&header), given);
    }
    if !for_another_hand_in.is_empty() {
        notices.push(format!(
            "lo escrito a mano en {} era para otra entrega, y no se usó: cámbielo, o agregue \
             --confirmar {}",
            for_another_hand_in.join(", "),
            argument(id, &current.number.to_string())
        ));
    }
    if !remembered.is_empty() {
        ledger.cells.insert(id.into(), remembered);
    }
    (cells, notices)
}

/// What stays of a name when only its capitals, accents or signs are changed.
fn key(name: &str) -> String {
    plain_words(name).join(" ")
}

/// The points that `heading` had when the mark in `text` was typed.
fn maximum_shown(ledger: &Ledger, heading: &Heading, text: &str) -> f64 {
    let earlier = ledger.maxima.get(&key(&heading.name)).copied();
    let fits = |&most: &f64| text.parse().is_ok_and(|mark: f64| mark <= most);
    earlier.filter(fits).unwrap_or(heading.points)
}

/// Notes the points that this run shows.
pub fn note_maxima(ledger: &mut Ledger, rubric: &[Heading]) {
    ledger.maxima = rubric.iter().map(|heading| (key(&heading.name), heading.points)).collect();
}

/// `NAME=VALUE` as it is typed in a shell.
fn argument(name: &str, value: &str) -> String {
    match name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => format!("{name}={value}"),
        false => format!("'{}={value}'", name.replace('\'', r"'\''")),
    }
}

/// The option that makes the hand-in with this `number` count for the student `id`.
pub fn way_back(id: &str, number: usize) -> String {
    format!("--volver {}", argument(id, &number.to_string()))
}
