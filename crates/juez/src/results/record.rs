//! What a folder of results remembers from run to run, besides each student's results.
//!
//! Neither a download nor `a-mano.xlsx` says what a date or a mark was given for. What came together,
//! and in which order, does, so that is what is kept. All of it is stored: see [`super::store`].

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use runner::Source;
use serde::{Deserialize, Serialize};

use super::{Delay, Participant, SetAside};

const HOUR: Duration = Duration::from_secs(3600);

/// Every hand-in of one student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// In the order in which they first came. They are numbered from 1.
    pub versions: Vec<Version>,
    /// The index of the one that counts.
    pub current: usize,
    /// Those that Moodle or Canvas has told of, the oldest first.
    #[serde(default)]
    pub submissions: Vec<Submission>,
}

impl History {
    /// The index of the last submission that is the hand-in with this `index`.
    pub fn submission_of(&self, index: usize) -> Option<usize> {
        self.submissions.iter().rposition(|it| it.hand_ins.contains(&index))
    }

    /// The index of the hand-in that the open `submission` may be.
    pub fn candidate(&self, submission: &Submission) -> Option<usize> {
        submission.seen_with.filter(|&index| !self.versions[index].predates(&submission.stamp))
    }

    /// The last submission, if it is open and came after the hand-in that counts.
    pub fn later_submission(&self) -> Option<&Submission> {
        let last = self.submissions.last()?;
        let own = &self.versions[self.current];
        let is_placed = self.submission_of(self.current).is_some()
            || own.is_outside
            || own.predates(&last.stamp);
        (is_placed && last.is_open() && !last.is_dismissed).then_some(last)
    }
}

/// One time that a student handed in, as Moodle or Canvas tells it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    pub stamp: Stamp,
    /// The index of the hand-in that it is, and of any that is the same unpacked.
    pub hand_ins: Vec<usize>,
    /// While it has none, the index of one that it may be.
    pub seen_with: Option<usize>,
    /// The teacher chose a hand-in while it had none.
    pub is_dismissed: bool,
    /// By the id of a row of the worksheet, each thing that it has said, in the order first seen.
    pub delays: BTreeMap<String, Vec<Delay>>,
}

impl Submission {
    pub fn new(stamp: Stamp) -> Self {
        let (hand_ins, delays) = Default::default();
        Self { stamp, hand_ins, seen_with: None, is_dismissed: false, delays }
    }

    /// Whether it is not known which hand-in it is.
    pub fn is_open(&self) -> bool {
        self.hand_ins.is_empty()
    }
}

/// What tells one submission of a student from the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stamp {
    /// Nothing but its lateness.
    Bare(Delay),
    /// A date that could not be read.
    Words(String),
    /// A date, as the digits of its year, month, day, hour and minute.
    Minute(u64),
    /// The number that Canvas gave its newest file.
    File(u64),
}

impl Stamp {
    /// The latest date that Moodle may have shown at `time`. It does not name its time zone, and none
    /// where Spanish is spoken is three hours ahead of UTC.
    fn latest_at(time: SystemTime) -> Self {
        let text = humantime::format_rfc3339(time + 3 * HOUR).to_string();
        let digits: String = text.chars().filter(char::is_ascii_digit).take(12).collect();
        Self::Minute(digits.parse().expect("they are digits"))
    }

    /// Whether it is known to be earlier than `other`.
    pub fn is_before(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Minute(own), Self::Minute(other)) | (Self::File(own), Self::File(other)) => {
                own < other
            }
            _ => false,
        }
    }

    pub fn date(&self) -> Option<String> {
        match self {
            Self::Words(words) => Some(words.clone()),
            Self::Minute(digits) => {
                let [month, day, hour, minute] =
                    [6, 4, 2, 0].map(|at| digits / 10u64.pow(at) % 100);
                Some(format!("{}-{month:02}-{day:02} {hour:02}:{minute:02}", digits / 100_000_000))
            }
            Self::Bare(_) | Self::File(_) => None,
        }
    }
}

/// One hand-in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Version {
    /// A hash of it as it first came, by which marks refer to it.
    pub digest: String,
    /// It was stored before there were histories, without some accents and some files.
    pub is_rough: bool,
    pub files: Vec<Source>,
    pub unread: Vec<SetAside>,
    pub remarks: Vec<String>,
    /// It came with only a name, beside a worksheet that did not have it, so it takes no date.
    #[serde(default)]
    pub is_outside: bool,
    /// It came under the names that Moodle gives.
    #[serde(default)]
    pub is_from_moodle: bool,
    /// When the newest zip that had it was saved, if it last came in one of Moodle's.
    #[serde(default)]
    pub downloaded: Option<SystemTime>,
}

impl Version {
    /// Whether it was downloaded before the submission with this `stamp` was made. A date that is
    /// still to come shows only that some clock is wrong.
    pub fn predates(&self, stamp: &Stamp) -> bool {
        let is_to_come = Stamp::latest_at(SystemTime::now()).is_before(stamp);
        self.downloaded.is_some_and(|it| Stamp::latest_at(it).is_before(stamp)) && !is_to_come
    }

    /// Whether it was downloaded before `other`, by more than copying both zips could explain.
    pub fn is_older_than(&self, other: &Self) -> bool {
        self.downloaded.zip(other.downloaded).is_some_and(|(own, other)| own + HOUR < other)
    }
}

/// What is remembered of the class as a whole.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// Each criterion's points, as the last run reported them.
    pub maxima: BTreeMap<String, f64>,
    /// By the student's id, the digest of the hand-in that the last run reported.
    pub shown: BTreeMap<String, String>,
    /// The cells of `a-mano.xlsx` as the last run saw them, by the id of the grade and the header.
    pub cells: BTreeMap<String, BTreeMap<String, Given>>,
    /// Those of the latest worksheets, so that a run without one gives the same grades.
    pub participants: Vec<Participant>,
    /// By the participant's id, each grade that `moodle.csv` has had.
    pub exported: BTreeMap<String, BTreeSet<String>>,
}

/// A cell, and what it was filled in for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Given {
    pub text: String,
    /// A digest.
    pub hand_in: String,
    /// The points of its criterion, if it is a mark.
    pub maximum: Option<f64>,
}
