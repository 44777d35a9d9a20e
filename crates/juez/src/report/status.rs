//! What a row of Moodle's worksheet says of a submission: its state, its lateness and its date.
//!
//! The words are those of the language packs `en`, `es` and `es_mx`.

use board_check::text::plain_words;

use crate::results::{Delay, State, Status};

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

const MONTHS: [&[&str]; 12] = [
    &["enero", "january"],
    &["febrero", "february"],
    &["marzo", "march"],
    &["abril", "april"],
    &["mayo", "may"],
    &["junio", "june"],
    &["julio", "july"],
    &["agosto", "august"],
    &["septiembre", "setiembre", "september"],
    &["octubre", "october"],
    &["noviembre", "november"],
    &["diciembre", "december"],
];

/// A status is its state and other parts, joined by ` - `. Only the one that says how late the
/// submission was begins with a number: `3 días 2 horas después`.
pub fn read(text: &str, modified: &str) -> Status {
    let words = plain_words(text).join(" ");
    let state =
        STATES.iter().find(|(_, starts)| starts.iter().any(|start| words.starts_with(start)));
    let state = state.map_or(State::Unknown, |&(state, _)| state);
    let length = text.split(" - ").find(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    let delay = match length.map(|part| days_begun(&plain_words(part))) {
        Some(Some(days)) => Delay::Days(days),
        _ if speaks_of_lateness(text) => Delay::Late,
        None if state != State::Unknown => Delay::Days(0),
        _ => Delay::Unknown,
    };
    let modified = if modified == "-" { "" } else { modified };
    Status { state, delay, modified: modified.into(), minute: minute(modified) }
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
fn days_begun(mut words: &[String]) -> Option<u32> {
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
        "despues" | "de retraso" | "tarde" | "late" => seconds.div_ceil(DAY).try_into().ok(),
        "antes" | "early" => Some(0),
        _ => None,
    }
}

/// `viernes, 20 de noviembre de 2026, 22:05` or `Friday, November 20, 2026, 10:05 PM`, as the number
/// 202611202205.
fn minute(date: &str) -> Option<u64> {
    let words = plain_words(date);
    let month = MONTHS.iter().position(|names| words.iter().any(|it| names.contains(&&**it)))?;
    let mut numbers = Vec::new();
    for word in &words {
        numbers.extend(word.parse::<u16>().map(u64::from));
    }
    let [day @ 1..=31, year, mut hour @ 0..24, minute @ 0..60] = numbers[..] else { return None };
    let after_the_time = words.rsplit(|word| word.parse::<u16>().is_ok()).next()?.concat();
    match &*after_the_time {
        "" => {}
        "am" => hour %= 12,
        "pm" => hour = hour % 12 + 12,
        _ => return None,
    }
    Some((((year * 100 + month as u64 + 1) * 100 + day) * 100 + hour) * 100 + minute)
}

#[test]
fn lateness_is_read_in_days_begun() {
    use Delay::{Days, Late, Unknown};
    for (text, state, delay) in [
        ("Enviado para calificar", State::Submitted, Days(0)),
        ("Enviado para calificar - 3 días 2 horas después - Calificado", State::Submitted, Days(4)),
        ("Enviado para calificar - 2 días después", State::Submitted, Days(2)),
        ("Enviado para calificar - Plazo ampliado hasta: 3 de la tarde", State::Submitted, Days(0)),
        ("Submitted for grading - 5 mins 1 sec late", State::Submitted, Days(1)),
        ("Submitted for grading - 1 year 2 days late", State::Submitted, Days(367)),
        ("Submitted for grading - Late", State::Submitted, Late),
        ("Draft (not submitted) - 23 hours 59 mins late", State::Draft, Days(1)),
        ("Borrador (no enviado) - La Tarea está retrasada por: 3 días", State::Draft, Late),
        ("Sin entrega - La Tarea está retrasada por: 3 días 2 horas", State::Nothing, Late),
        ("Reabierto", State::Reopened, Days(0)),
        ("Enviado para calificar - 2 lunas después", State::Submitted, Late),
        ("Enviado para calificar - 2 lunas", State::Submitted, Unknown),
        ("Zur Bewertung abgegeben", State::Unknown, Unknown),
    ] {
        let status = read(text, "-");
        assert_eq!((status.state, status.delay), (state, delay), "{text}");
    }
}

#[test]
fn a_date_is_the_same_in_every_language() {
    for (date, expected) in [
        ("viernes, 20 de noviembre de 2026, 22:05", Some(202611202205)),
        ("viernes, 20 de noviembre de 2026, 10:05 p. m.", Some(202611202205)),
        ("Friday, 20 November 2026, 10:05 PM", Some(202611202205)),
        ("Sunday, May 3, 2026, 12:05 AM", Some(202605030005)),
        ("20/11/26 22:05", None),
        ("", None),
    ] {
        assert_eq!(minute(date), expected, "{date}");
    }
}
