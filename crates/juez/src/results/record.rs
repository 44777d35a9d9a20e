//! What a folder of results remembers from run to run, besides each student's results.
//!
//! The log says what was given and what the teacher decided, and never what follows from it: that
//! is worked out on every run, by [`crate::record`]. All of it is stored: see [`super::store`].

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use runner::{Source, kinds};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{Participant, SetAside};

/// All that a student gave at one time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HandIn {
    /// A hash of its files' names and contents.
    pub digest: String,
    pub files: Vec<Source>,
    pub unread: Vec<SetAside>,
    pub remarks: Vec<String>,
}

/// Every hand-in of one student.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// In the order in which they first came. The teacher numbers them from 1.
    pub hand_ins: Vec<HandIn>,
    /// The index of the one whose results are stored.
    pub current: usize,
}

/// What is remembered of the class as a whole.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// It only grows.
    pub log: Vec<Event>,
    /// By id, what the last run showed of everybody on the roll.
    pub shown: BTreeMap<String, Shown>,
    /// Each criterion's points, as the last run showed them.
    pub maxima: BTreeMap<String, f64>,
    /// By id, the hand-in that was shown when `a-mano.xlsx` was last saved, if another has come
    /// while it was open.
    pub unsaved: BTreeMap<String, Whose>,
    /// Likewise, the points that a criterion had then.
    pub unsaved_maxima: BTreeMap<String, f64>,
    /// By the participant's id, each thing that `moodle.csv` has had.
    pub sent: BTreeMap<String, Vec<Sent>>,
}

/// A student's id and the index of one of their hand-ins, or nothing for one who has none.
pub type Whose = Option<(String, usize)>;

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Download(Download),
    /// `--volver`.
    Choice {
        id: String,
        hand_in: usize,
    },
    /// A row of `a-mano.xlsx` changed: its cells by header, or nothing if the row is gone.
    Marks {
        id: String,
        cells: Option<BTreeMap<String, Marked>>,
    },
    /// The student's stored file was taken away.
    Removal {
        id: String,
    },
}

/// What one run was given.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Download {
    pub deliveries: Vec<Delivery>,
    /// The date of the zip's newest entry.
    pub newest: Option<DateTime>,
    /// The rows of the worksheet, if one was given.
    pub worksheet: Vec<Participant>,
    /// The teacher's word that the two were downloaded together.
    pub is_one_download: bool,
    /// `--alumno`, as it was typed.
    pub pattern: Option<String>,
}

/// One student's part of a download.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub id: String,
    /// Its index in their [`History`].
    pub hand_in: usize,
    pub via: Via,
    /// It has an archive that could not be read.
    pub is_packed: bool,
    /// Where its first file lay, if no platform named it.
    pub origin: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Via {
    /// Moodle's zip, with the date of the student's newest file. Online text has none.
    Zip(Option<DateTime>),
    /// Moodle's files, without their dates.
    Folder,
    /// Canvas numbers files as they are uploaded. A typed answer has no number.
    Canvas { newest_file: Option<u64>, is_late: bool },
    /// Mail, a folder of the teacher's, or a file on its own.
    #[default]
    Other,
}

/// A cell of `a-mano.xlsx`, and what it was filled in for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    pub text: String,
    pub hand_in: Whose,
    /// The points of its criterion, if it is a mark.
    pub maximum: Option<f64>,
}

/// A person's grade and its parts, as a run showed them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shown {
    pub name: String,
    pub page: String,
    pub total: Option<f64>,
    /// The points of each criterion that had any, and those of `retraso` and `ajuste`.
    pub parts: BTreeMap<String, f64>,
}

/// A row of `moodle.csv`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Sent {
    /// Empty if it was pending.
    pub grade: String,
    pub comment: String,
    /// When any grade had last changed in the worksheet that was filled in. An upload moves it.
    pub over: Option<DateTime>,
}

impl HandIn {
    /// The name and the content of each file, in order. A copy is named after its bytes.
    pub fn contents(&self) -> Vec<(&str, &str, u64)> {
        let mut contents = Vec::new();
        for file in &self.files {
            contents.push((kinds::name(&file.path), &*file.text, 0));
        }
        for file in &self.unread {
            let hash = file.copy.split(['/', '.']).find(|part| part.len() == 32);
            contents.push((kinds::name(&file.name), hash.unwrap_or_default(), file.size));
        }
        contents.sort_unstable();
        contents
    }

    /// The same, with its digest.
    pub fn sealed(self) -> Self {
        let bytes = serde_json::to_vec(&self.contents()).expect("plain data can be written");
        Self { digest: format!("{:032x}", xxh3_128(&bytes)), ..self }
    }
}

impl Ledger {
    pub fn downloads(&self) -> impl DoubleEndedIterator<Item = &Download> {
        self.log.iter().filter_map(|event| match event {
            Event::Download(download) => Some(download),
            _ => None,
        })
    }
}
