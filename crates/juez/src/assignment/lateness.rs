//! The due date, and what late work loses.
//!
//! The date is only told to students. How late a hand-in is comes from Moodle's worksheet, which
//! knows the hour, the time zone and each student's extension.

use board_check::text::points;
use toml_datetime::Datetime;

use super::fields::{Fields, Mistake};

pub const MONTHS: [&str; 12] = [
    "enero",
    "febrero",
    "marzo",
    "abril",
    "mayo",
    "junio",
    "julio",
    "agosto",
    "septiembre",
    "octubre",
    "noviembre",
    "diciembre",
];

#[derive(Default)]
pub struct Deadline {
    due: Option<Datetime>,
    pub penalty: Option<LatePenalty>,
}

/// In per cent of the grade earned.
#[derive(Clone, Copy)]
pub struct LatePenalty {
    /// For each day begun.
    pub daily: f64,
    pub most: f64,
    /// The minutes after the due date from which the days are counted.
    pub grace: f64,
}

/// How late a hand-in is.
#[derive(Clone, Debug, PartialEq)]
pub enum Lateness {
    /// The days begun. 0 is on time.
    Days(u32),
    /// With the reason, and the way to settle it.
    Unknown(String),
}

impl Deadline {
    pub(super) fn read(fields: &Fields) -> Result<Self, Mistake> {
        let mut penalty = None;
        if let Some(late) = fields.table("retraso", &["por_dia", "tope", "gracia"])? {
            let daily = late.number("por_dia", None, 0.0..=100.0)?;
            let most = late.number("tope", Some(100.0), 0.0..=100.0)?;
            let grace = late.number("gracia", Some(0.0), 0.0..=10_080.0)?;
            penalty = Some(LatePenalty { daily, most, grace });
        }
        Ok(Self { due: fields.date("entrega")?, penalty })
    }

    /// The days begun by work that is so many `seconds` late.
    pub fn days_late(&self, seconds: u64) -> u32 {
        let grace = self.penalty.map_or(0.0, |penalty| 60.0 * penalty.grace);
        ((seconds as f64 - grace) / 86_400.0).ceil() as u32
    }

    /// The date for a statement, or nothing.
    pub fn in_words(&self) -> String {
        let Some(Datetime { date: Some(date), time, .. }) = self.due else { return String::new() };
        let day =
            format!("{} de {} de {}", date.day, MONTHS[usize::from(date.month - 1)], date.year);
        match time {
            Some(time) => format!("{day}, {:02}:{:02}", time.hour, time.minute),
            None => day,
        }
    }

    /// The penalty, in words for a student.
    pub fn rule(&self) -> Option<String> {
        let LatePenalty { daily, most, grace } = self.penalty?;
        let (daily, most) = (points(daily), points(most));
        let rule = format!(
            "Cada día de retraso empezado resta el {daily} % de la nota, hasta el {most} %."
        );
        if grace == 0.0 {
            return Some(rule);
        }
        Some(format!("{rule} El retraso se cuenta tras {} min de gracia.", points(grace)))
    }
}
