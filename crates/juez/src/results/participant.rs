//! A person as Moodle's grading worksheet lists them.

use serde::{Deserialize, Serialize};

use super::Stamp;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Participant {
    pub id: String,
    /// Empty under anonymous marking.
    pub name: String,
    /// Empty unless the assignment is handed in by teams.
    pub group: String,
    pub status: Status,
    /// The one that Moodle has, with a decimal point. Empty if none.
    pub grade: String,
    pub maximum: f64,
    /// Moodle will not take a grade for them.
    pub is_locked: bool,
}

/// What the worksheet says of a hand-in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub state: State,
    pub delay: Delay,
    /// When it was last changed, in Moodle's words. Empty if it is not said.
    pub modified: String,
    /// The same as a number that grows with time, if the words are known.
    pub minute: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum State {
    Submitted,
    Draft,
    Reopened,
    Nothing,
    #[default]
    Unknown,
}

/// How late a submission is said to be, after any extension. The least late sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Delay {
    /// The days begun. 0 is on time.
    Days(u32),
    /// It is not said by how much.
    Late,
    #[default]
    Unknown,
}

impl Participant {
    /// A `total` out of `most` as a grade for Moodle, which skips one that is over its maximum.
    pub fn scaled(&self, total: f64, most: f64) -> String {
        format!("{:.2}", (total / most * self.maximum).min(self.maximum))
    }

    /// Whether the grade that Moodle has is this one, to the decimals that it shows.
    pub fn has_grade(&self, grade: &str) -> bool {
        let decimals = self.grade.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let rounding = 0.5001 / 10f64.powi(decimals as i32);
        match (self.grade.parse::<f64>(), grade.parse::<f64>()) {
            (Ok(shown), Ok(grade)) => (shown - grade).abs() <= rounding,
            _ => false,
        }
    }
}

impl Status {
    pub fn stamp(&self) -> Stamp {
        match self.minute {
            Some(minute) => Stamp::Minute(minute),
            None if self.modified.is_empty() => Stamp::Bare(self.delay),
            None => Stamp::Words(self.modified.clone()),
        }
    }
}

impl State {
    /// Whether the row's date and lateness are those of something that was handed in.
    pub fn is_a_submission(self) -> bool {
        !matches!(self, Self::Nothing | Self::Reopened)
    }
}
