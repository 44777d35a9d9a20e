//! What a row of Moodle's worksheet says of a submission: its state, its lateness and its date.
//!
//! The words are those of the language packs `en`, `es` and `es_mx`.

use board_check::text::plain_words;
use jiff::civil::DateTime;

use crate::assignment::lateness::MONTHS;
use crate::results::{Delay, State};

/// How a status begins, in plain words.
const STATES: [(State, &[&str]); 4] = [
    (State::Submitted, &["enviado para", "submitted for"]),
    (State::Draft, &["borrador", "draft"]),
    (State::Reopened, &["reabierto", "reopened"]),
    (
        State::Nothing,
        &["sin entrega", "sin envio", "no entregado", "nueva entrega", "no submission"],
    ),
];

/// How the words that speak of lateness begin.
const LATE: [&str; 8] =
    ["retras", "atras", "tardi", "tarde", "vencid", "despues", "late", "overdue"];

/// How the words for units of time begin, with their seconds.
const UNITS: [(&[&str], u64); 5] = [
    (&["ano", "year"], 365 * DAY),
    (&["dia", "day"], DAY),
    (&["hora", "hour"], 3_600),
    (&["min"], 60),
    (&["seg", "sec"], 1),
];
const DAY: u64 = 86_400;

/// A status is its state and other parts, joined by ` - `. Only the one that says how late the
/// submission was begins with a number: `3 días 2 horas después`.
pub fn read(text: &str) -> (State, Delay) {
    let words = plain_words(text).join(" ");
    let state =
        STATES.iter().find(|(_, starts)| starts.iter().any(|start| words.starts_with(start)));
    let state = state.map_or(State::Unknown, |&(state, _)| state);
    let length = text.split(" - ").find(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    let delay = match length.map(|part| seconds_late(&plain_words(part))) {
        Some(Some(seconds)) => Delay::Seconds(seconds),
        _ if speaks_of_lateness(text) => Delay::Late,
        None if state != State::Unknown => Delay::Seconds(0),
        _ => Delay::Unknown,
    };
    (state, delay)
}

fn speaks_of_lateness(text: &str) -> bool {
    for part in text.split(" - ") {
        // What follows a colon is a date or a length of time.
        let label = part.split(':').next().unwrap_or(part);
        for word in plain_words(label) {
            if LATE.iter().any(|start| word.starts_with(start)) {
                return true;
            }
        }
    }
    false
}

/// Moodle gives only the two largest units, so the first hour of a day does not show, and is free.
fn seconds_late(mut words: &[String]) -> Option<u64> {
    let mut seconds: u64 = 0;
    while let [count, unit, rest @ ..] = words
        && let Ok(count) = count.parse::<u32>()
    {
        let (_, length) =
            UNITS.iter().find(|(starts, _)| starts.iter().any(|it| unit.starts_with(it)))?;
        seconds = seconds.saturating_add(u64::from(count) * length);
        words = rest;
    }
    match &*words.join(" ") {
        "despues" | "de retraso" | "tarde" | "late" => Some(seconds),
        "antes" | "early" => Some(0),
        _ => None,
    }
}

/// `viernes, 20 de noviembre de 2026, 22:05` or `Friday, November 20, 2026, 10:05 PM`. The day of
/// the week says nothing more, and is left out.
pub fn date(text: &str) -> Option<DateTime> {
    let text = text.split_once(", ").map_or(text, |(_, after_the_weekday)| after_the_weekday);
    if text.contains(['/', '-']) {
        // A date in figures does not say which of them is the day.
        return None;
    }
    let mut words = plain_words(&text.replace("setiembre", "septiembre"));
    words.retain(|word| word != "de");
    for word in &mut words {
        if let Some(index) = MONTHS.iter().position(|month| month == word) {
            *word = (index + 1).to_string();
        }
    }
    let text = words.join(" ").replace(" a m", " am").replace(" p m", " pm");
    for day in ["%d %m %Y", "%d %B %Y", "%B %d %Y"] {
        for time in ["%H %M", "%I %M %p"] {
            if let Ok(date) = DateTime::strptime(format!("{day} {time}"), &text) {
                return Some(date).filter(|date| (2000..3000).contains(&date.year()));
            }
        }
    }
    None
}

#[test]
fn lateness_is_read_in_seconds() {
    use Delay::{Late, Seconds, Unknown};
    for (text, state, delay) in [
        ("Enviado para calificar", State::Submitted, Seconds(0)),
        (
            "Enviado para calificar - 3 días 2 horas después - Calificado",
            State::Submitted,
            Seconds(3 * DAY + 7_200),
        ),
        ("Enviado para calificar - 2 días después", State::Submitted, Seconds(2 * DAY)),
        (
            "Enviado para calificar - Plazo ampliado hasta: 3 de la tarde",
            State::Submitted,
            Seconds(0),
        ),
        ("Submitted for grading - 5 mins 1 sec late", State::Submitted, Seconds(301)),
        ("Submitted for grading - 1 year 2 days late", State::Submitted, Seconds(367 * DAY)),
        ("Submitted for grading - Late", State::Submitted, Late),
        ("Draft (not submitted) - 23 hours 59 mins late", State::Draft, Seconds(DAY - 60)),
        ("Borrador (no enviado) - La Tarea está retrasada por: 3 días", State::Draft, Late),
        ("Sin entrega - La Tarea está retrasada por: 3 días 2 horas", State::Nothing, Late),
        ("Reabierto", State::Reopened, Seconds(0)),
        ("Enviado para calificar - 2 lunas después", State::Submitted, Late),
        ("Enviado para calificar - 2 lunas", State::Submitted, Unknown),
        ("Zur Bewertung abgegeben", State::Unknown, Unknown),
    ] {
        assert_eq!(read(text), (state, delay), "{text}");
    }
}

#[test]
fn a_date_is_the_same_in_every_language() {
    for (text, expected) in [
        ("viernes, 20 de noviembre de 2026, 22:05", Some("2026-11-20T22:05")),
        ("viernes, 20 de noviembre de 2026, 10:05 p. m.", Some("2026-11-20T22:05")),
        ("Friday, 20 November 2026, 10:05 PM", Some("2026-11-20T22:05")),
        ("Sunday, May 3, 2026, 12:05 AM", Some("2026-05-03T00:05")),
        ("20/11/26 22:05", None),
        ("-", None),
    ] {
        assert_eq!(date(text), expected.map(|it| it.parse().unwrap()), "{text}");
    }
}
