//! What a folder of results remembers from run to run, besides each student's results.
//!
//! Names and clocks cannot say which of two hand-ins is the newer, or what a mark was given for.
//! The order in which things were first seen can, so that is what is kept. All of it is stored:
//! see [`super::store`].

use std::collections::BTreeMap;

use runner::Source;
use serde::{Deserialize, Serialize};

use super::{Participant, SetAside, Status};

/// Every hand-in of one student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// In the order in which they first came. They are numbered from 1.
    pub versions: Vec<Version>,
    /// The index of the one that counts.
    pub current: usize,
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
    pub is_late: bool,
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
    /// By the participant's id, each status that a worksheet gave, with the digest of the hand-in
    /// that counted when it was first seen.
    pub statuses: BTreeMap<String, Vec<(Status, String)>>,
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
