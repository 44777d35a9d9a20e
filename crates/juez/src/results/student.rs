//! What one student handed in, and what running it showed.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Figure, Verdict};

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
    pub programs: Vec<Program>,
}

/// A text file. The parts of its path are joined by `/`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub text: String,
}

/// A file that is not graded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    pub name: String,
    pub reason: String,
    /// It is an archive or a source, which may hold a better program than any that was found.
    pub may_hold_code: bool,
}

/// One program, as an answer to one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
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
pub enum Work {
    Examined(Examination),
    /// With the compiler's messages.
    DidNotCompile(String),
    /// With the machine's fault.
    NotGraded(String),
}

/// What a problem found out about a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Examination {
    /// One for each case, in order; or none, if `undecided`.
    pub cases: Vec<CaseResult>,
    /// One for each aspect of the problem. One that is missing is left to a person.
    pub findings: Vec<Finding>,
    /// What was adapted or penalised, and anything else that student and teacher should know.
    pub remarks: Vec<String>,
    /// Why the cases are left to a person.
    pub undecided: Option<String>,
    /// What was seen, to help that person.
    pub exhibits: Vec<Exhibit>,
}

/// One run on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// From 0 to 1, before the rubric's rules.
    pub score: f64,
    /// The answer or its input was not in the form that the assignment asks for.
    pub is_penalised: bool,
    pub cpu: Duration,
    pub reason: String,
    /// The exit status of a program that gave an answer and then did not return 0.
    pub odd_status: Option<i32>,
    /// Kept only for the first few cases that fail.
    pub failure: Option<FailedCase>,
}

/// All that a page shows of a case that failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    pub input: String,
    pub stdout: String,
    pub stderr: String,
    /// The board that the answer holds, if one could be read.
    pub theirs: Option<Figure>,
    pub optimal: Figure,
}

/// How well a program does in one aspect of a problem that is not a set of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub aspect: String,
    /// From 0 to 1, or `None` to leave it to a person.
    pub score: Option<f64>,
    pub reason: String,
    pub exhibits: Vec<Exhibit>,
}

/// Something to look at: a text that keeps its lines, and boards with their captions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exhibit {
    pub title: String,
    pub text: String,
    pub figures: Vec<(String, Figure)>,
}

impl Student {
    /// The files that are part of no program that was examined.
    pub fn unused_files(&self) -> impl Iterator<Item = &Source> {
        let is_used = |file: &Source| self.programs.iter().any(|it| it.files.contains(&file.path));
        self.files.iter().filter(move |file| !is_used(file))
    }

    /// The sources of `program`, the main one first.
    pub fn sources_of<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Source> {
        program.files.iter().filter_map(|path| self.files.iter().find(|file| file.path == *path))
    }
}
