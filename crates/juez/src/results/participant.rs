//! A person as Moodle's grading worksheet lists them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub id: String,
    /// Empty under anonymous marking.
    pub name: String,
    /// Empty unless the assignment is handed in by teams.
    pub group: String,
    pub status: Status,
    /// Moodle will not take a grade for them.
    pub is_locked: bool,
}

/// What the worksheet says of a hand-in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub state: State,
    /// The days begun since it was due, after any extension. `None` if the words are not known.
    pub days_late: Option<u32>,
    /// When it was last changed, in Moodle's words. It only tells one hand-in from the next.
    pub modified: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum State {
    Submitted,
    Draft,
    Nothing,
    #[default]
    Unknown,
}
