//! What one student handed in, and what running it showed.

use std::collections::BTreeMap;
use std::time::Duration;

use examiners::Examination;
use runner::Source;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Student {
    /// Moodle's or Canvas's number, a folder's name or a key. A bare problem's may be empty.
    pub id: String,
    pub name: String,
    /// The name of the student's page and stored file, without extension. No other has it.
    pub page: String,
    pub is_from_moodle: bool,
    /// What is said of the hand-in as a whole.
    pub remarks: Vec<String>,
    /// The text files of the hand-in, which is all that is needed to grade it again.
    pub files: Vec<Source>,
    /// The files that were not read, and may hold the student's work.
    pub unread: Vec<SetAside>,
    /// For a problem that has no program, why it may have been handed in all the same.
    pub doubts: BTreeMap<String, String>,
    /// The score of each try of a program on a problem's example, by fingerprint. It is negative
    /// for one that does not compile.
    pub tries: BTreeMap<String, f64>,
    pub programs: Vec<ProgramResult>,
}

/// A file that is not graded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SetAside {
    pub name: String,
    pub reason: String,
    /// It is an archive or a source, which may hold a better program than any that was found.
    pub may_hold_code: bool,
    /// The path, from the results, of a copy that is named after its bytes. Empty if there is none.
    #[serde(default)]
    pub copy: String,
    #[serde(default)]
    pub size: u64,
}

/// One program, as an answer to one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProgramResult {
    pub problem: String,
    pub language: String,
    /// The paths of its sources among the student's files. The first has its `main`.
    pub files: Vec<String>,
    /// Its lines that are neither blank nor comments.
    pub lines: usize,
    /// A hash of all that `work` depends on.
    pub fingerprint: String,
    /// The processor time that an empty program in its language takes.
    pub start_up: Duration,
    pub work: Work,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "nearly every program is examined")]
pub enum Work {
    Examined(Examination),
    /// With the compiler's messages.
    DidNotCompile(String),
    /// With the machine's fault.
    NotGraded(String),
}

impl SetAside {
    /// The extensions that a copy keeps. A browser or a desktop might run a file with another.
    pub const HARMLESS: &str = "png jpg jpeg gif bmp webp svg heic tif tiff pdf doc docx odt rtf \
        ppt pptx odp xls xlsx ods mp4 mov rar 7z zip gz tgz tar xz bz2";

    pub fn new(name: &str, reason: &str, may_hold_code: bool) -> Self {
        Self { name: name.into(), reason: reason.into(), may_hold_code, ..Self::default() }
    }
}

impl Student {
    /// The files that are part of no program that was examined.
    pub fn unused_files(&self) -> impl Iterator<Item = &Source> {
        let is_used = |file: &Source| self.programs.iter().any(|it| it.files.contains(&file.path));
        self.files.iter().filter(move |file| !is_used(file))
    }

    /// The sources of `program`, the main one first.
    pub fn sources_of<'a>(
        &'a self,
        program: &'a ProgramResult,
    ) -> impl Iterator<Item = &'a Source> {
        program.files.iter().filter_map(|path| self.files.iter().find(|file| file.path == *path))
    }
}
