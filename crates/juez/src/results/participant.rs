//! A person as Moodle's grading worksheet lists them.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// Its dates are by the clock of whoever downloaded the worksheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub id: String,
    /// Empty under anonymous marking.
    pub name: String,
    /// Empty unless the assignment is handed in by teams.
    pub group: String,
    pub state: State,
    pub delay: Delay,
    /// When the submission last changed.
    pub submitted: Option<DateTime>,
    /// When Moodle's record of their grade last changed.
    pub graded: Option<DateTime>,
    /// Moodle will not take a grade for them.
    pub is_locked: bool,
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

/// How late a submission is said to be, after any extension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Delay {
    /// 0 is on time.
    Seconds(u64),
    /// It is not said by how much.
    Late,
    #[default]
    Unknown,
}

impl State {
    /// Whether the row's date and lateness are those of something that was handed in.
    pub fn is_a_submission(self) -> bool {
        !matches!(self, Self::Nothing | Self::Reopened)
    }
}
