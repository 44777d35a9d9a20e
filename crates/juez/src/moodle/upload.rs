//! `moodle.csv`: the teacher's worksheet, filled in so that Moodle changes what we changed, and
//! nothing else. Its importer (`mod/assign/feedback/offline`) decides how:
//!
//! - It skips a row whose record is newer than the row's date, which it reads with PHP's `strtotime`
//!   in the site's zone. That fails on Spanish, so the date goes back in figures, by the site's
//!   clock. Whatever was done in Moodle since the download is then newer, and survives.
//! - It skips an empty grade. But it takes every comment, even an empty one, as HTML, though it
//!   exported it with no tags. So a comment that we did not write can never go back. Its row is left
//!   out, or, if that row has a grade to change, the whole column is.

use std::collections::{BTreeMap, HashMap, HashSet};

use askama::Template;
use board_check::text::counted;
use board_cli::quote;
use csv::QuoteStyle;
use jiff::SignedDuration;

use super::worksheet::{COMMENTS, Worksheet};
use crate::record::clock::Clock;
use crate::report::tables;
use crate::results::paths::{BY_HAND, WORKSHEET};
use crate::results::{Class, Participant, Sent};

#[derive(Template)]
#[template(ext = "html", source = "{% for line in text.lines() %}<p>{{ line }}</p>{% endfor %}")]
struct Comment<'a> {
    text: &'a str,
}

/// What is to happen to one row.
#[derive(Default)]
struct Plan {
    /// Empty to leave the one that Moodle has.
    grade: String,
    changes_the_grade: bool,
    /// Moodle's comment is not ours to change.
    keeps_the_comment: bool,
    changes_the_comment: bool,
    notices: Vec<String>,
}

/// `worksheet`, whose dates are by this `clock`, with the grades of `class`. What it has is added
/// to what was `sent`, and what it cannot take, to the notices or the `warnings`.
pub fn fill(
    worksheet: &Worksheet,
    clock: Clock,
    class: &mut Class,
    sent: &mut BTreeMap<String, Vec<Sent>>,
    warnings: &mut Vec<String>,
) -> Vec<u8> {
    let mut places = HashMap::new();
    for (place, grade) in class.grades.iter().enumerate() {
        places.extend(grade.participants.iter().map(|id| (id.clone(), place)));
    }
    let over = worksheet.participants.iter().filter_map(|it| it.graded).max();
    let (mut plans, mut placed, mut resent) = (Vec::new(), HashSet::new(), 0);
    for (at, participant) in worksheet.participants.iter().enumerate() {
        let Some(&place) = places.get(&participant.id) else {
            plans.push((Plan { keeps_the_comment: true, ..Plan::default() }, String::new()));
            continue;
        };
        let (most, maximum, grade) =
            (class.terms.maximum(), worksheet.maxima[at], &mut class.grades[place]);
        placed.extend([grade.page.clone(), grade.hand_in.clone()]);
        // Moodle skips a grade that is over its maximum.
        let scaled =
            grade.total.map(|total| format!("{:.2}", (total / most * maximum).min(maximum)));
        let ours = Sent { grade: scaled.unwrap_or_default(), comment: grade.comment.clone(), over };
        let earlier = sent.entry(participant.id.clone()).or_default();
        let mut plan = plan(worksheet, at, &ours, earlier);
        let whose = if grade.participants.len() > 1 {
            format!("{}: ", participant.name)
        } else {
            String::new()
        };
        grade.notices.extend(plan.notices.drain(..).map(|notice| format!("{whose}{notice}")));
        let differs = |it: &Sent| it.over == ours.over && *it != ours;
        resent += usize::from(earlier.iter().any(differs));
        let is_blank = ours.grade.is_empty() && ours.comment.is_empty();
        if !is_blank && !earlier.contains(&ours) {
            earlier.push(ours);
        }
        plans.push((plan, grade.comment.clone()));
    }

    let cell = |at: usize| worksheet.comments.map_or("", |column| &worksheet.rows[at][column]);
    let endangers = |at: usize| {
        plans[at].0.changes_the_grade && plans[at].0.keeps_the_comment && !cell(at).is_empty()
    };
    let comments = worksheet.comments.filter(|_| !(0..plans.len()).any(endangers));
    let (mut rows, mut undelivered) = (vec![worksheet.header.clone()], Vec::new());
    for (at, (plan, comment)) in plans.iter().enumerate() {
        let is_delivered = plain(cell(at)).contains(&plain(comment))
            || (comments.is_some() && plan.changes_the_comment);
        if !is_delivered {
            undelivered.push(class.grades[places[&worksheet.participants[at].id]].label());
        }
        let changes = plan.changes_the_grade || plan.changes_the_comment;
        if comments.is_some() && !cell(at).is_empty() && !changes {
            continue;
        }
        let mut cells = Vec::from_iter(worksheet.rows[at].iter().map(|cell| harmless(cell)));
        cells[worksheet.grade] = plan.grade.clone();
        if let (Some(column), Some(date)) = (worksheet.graded, worksheet.participants[at].graded) {
            cells[column] =
                (date - SignedDuration::from_mins(clock.ahead)).strftime("%F %R").to_string();
        }
        if let Some(column) = comments {
            cells[column] = Comment { text: comment }.to_string();
        }
        rows.push(cells);
    }
    if let (Some(column), None) = (worksheet.comments, comments) {
        rows.iter_mut().for_each(|cells| drop(cells.remove(column)));
    }

    if !undelivered.is_empty() {
        undelivered.dedup();
        let cause = match worksheet.comments {
            Some(_) => "dañaría lo escrito en Moodle".into(),
            None => format!("la hoja no tiene la columna «{}»", COMMENTS[0]),
        };
        let names = undelivered.join(", ");
        warnings.push(format!(
            "el comentario para {names} va solo en su página: en {WORKSHEET}, {cause}"
        ));
    }
    if let Some(date) = &worksheet.unread_date {
        warnings.push(format!(
            "no se entiende la fecha {} de la hoja, y no se comprobó que sea la de este zip; use la \
             hoja tal como la descarga Moodle",
            quote(date)
        ));
    }
    if over.is_some() && !clock.is_known {
        warnings.push(format!(
            "no se pudo saber la zona horaria del sitio de Moodle; si no es la de su perfil, \
             iguálelas y descargue la hoja otra vez antes de subir {WORKSHEET}"
        ));
    }
    if resent > 0 {
        let rows = counted(resent, "fila cambió", "filas cambiaron");
        warnings.push(format!(
            "{rows} desde el último {WORKSHEET} hecho con esta hoja; si ya lo subió, descárguela \
             otra vez y repita la orden, o Moodle no tomará el cambio"
        ));
    }
    for grade in class.grades.iter().filter(|grade| !placed.contains(&grade.page)) {
        let (id, name) = (&grade.id, &grade.name);
        warnings.push(format!(
            "{name} ({id}) no tiene una fila propia en la hoja de Moodle, y su nota no se pasó"
        ));
    }
    tables::file(&rows, worksheet.separator, QuoteStyle::Necessary)
}

/// The plan for the row `at` that index, which is to have `ours`, and has had the `earlier`.
fn plan(worksheet: &Worksheet, at: usize, ours: &Sent, earlier: &[Sent]) -> Plan {
    let Participant { is_locked, .. } = worksheet.participants[at];
    let cells = &worksheet.rows[at];
    let theirs = cells[worksheet.grade].trim().replace(',', ".");
    let mut plan = Plan { grade: ours.grade.clone(), ..Plan::default() };
    plan.changes_the_grade = !ours.grade.is_empty() && !shows(&theirs, &ours.grade) && !is_locked;

    let is_by_hand =
        theirs.parse::<f64>().is_ok() && !earlier.iter().any(|it| shows(&theirs, &it.grade));
    if plan.changes_the_grade && is_by_hand {
        let new = &ours.grade;
        // The teacher gave it after ours, which has not changed since.
        if earlier.iter().any(|it| it.grade == *new && it.over != ours.over) {
            plan.notices.push(format!(
                "Moodle tiene un {theirs} en lugar del {new} de juez, y se respeta; para volver al \
                 {new}, borre esa nota en Moodle"
            ));
            (plan.grade, plan.changes_the_grade) = (String::new(), false);
        } else {
            plan.notices.push(format!(
                "Moodle ya tiene un {theirs}, que no consta que diera juez, y {WORKSHEET} lo cambia \
                 a {new}; para conservarlo, corrija la nota en {BY_HAND}"
            ));
        }
    }

    let cell = worksheet.comments.map_or("", |column| &cells[column]);
    // A comment that is only a picture is exported as spaces.
    let is_there = |sent: &Sent| !sent.comment.is_empty() && plain(&sent.comment) == plain(cell);
    let is_ours = cell.is_empty() || is_there(ours) || earlier.iter().any(is_there);
    let is_pending = ours.grade.is_empty() && ours.comment.is_empty();
    plan.keeps_the_comment = !is_ours || is_pending;
    plan.changes_the_comment = !plan.keeps_the_comment && plain(cell) != plain(&ours.comment);
    plan
}

/// Whether Moodle, which has the grade `shown`, has this `grade`, to the decimals that it shows.
fn shows(shown: &str, grade: &str) -> bool {
    let decimals = shown.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let rounding = 0.5001 / 10f64.powi(decimals as i32);
    match (shown.parse::<f64>(), grade.parse::<f64>()) {
        (Ok(shown), Ok(grade)) => (shown - grade).abs() <= rounding,
        _ => false,
    }
}

/// What a comment and its export have in common. Moodle turns paragraphs into spaces, and decodes
/// every entity but the apostrophe's.
fn plain(comment: &str) -> String {
    comment.replace("&#39;", "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A `cell` that Moodle ignores, made safe for a spreadsheet, and for PHP's reader of CSV, which
/// takes a backslash before a quote for an escape. `-` is no date, and stays.
fn harmless(cell: &str) -> String {
    if cell == "-" { cell.into() } else { tables::defused(cell).replace('\\', "/") }
}
