//! What a teacher says of an exercise.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::written::Written;

/// Paths are as they were typed, from the assignment's folder.
#[derive(Clone, Debug)]
pub struct Settings {
    pub name: String,
    pub title: String,
    pub statement: Option<PathBuf>,
    pub written: Written,
    pub judging: Judging,
    /// In place of the assignment's.
    pub time: Option<Duration>,
    /// In megabytes, in place of the assignment's.
    pub memory: Option<u64>,
    /// The most megabytes that a program may print. Without it, that grows with the case.
    pub output: Option<u64>,
    /// A run must end as a contest's judge wants it: by itself, with status 0 and no pause.
    pub is_strict: bool,
}

/// How an output is held against the answer.
#[derive(Clone, Debug)]
pub enum Judging {
    Reply(Reply),
    Words(Words),
    Exact,
    Checker(Checking),
}

/// What a teacher says of a checker.
#[derive(Clone, Debug)]
pub struct Checking {
    /// Its file or folder.
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// What its `score.txt` is out of, in each folder of cases. The name `""` stands for any.
    pub most_scores: Vec<(String, f64)>,
    /// Without it, it follows from the time that a program has.
    pub time: Option<Duration>,
}

impl Checking {
    /// What a score is out of in the cases that lie in `folder`, if that is said. With 0, an answer
    /// that is accepted earns the whole case.
    pub fn most_score(&self, folder: &Path) -> Option<f64> {
        let is_it = |(name, _): &&(String, f64)| folder.ends_with(name);
        let innermost = self.most_scores.iter().filter(is_it).max_by_key(|(it, _)| it.len());
        innermost.map(|(_, most)| *most)
    }
}

/// What a teacher says of how a reply is read.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// Without it, the answers choose.
    pub form: Option<Form>,
    pub tolerance: Tolerance,
    pub synonyms: Synonyms,
}

/// Answers, each with other phrases that mean it.
pub type Synonyms = Vec<(String, Vec<String>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Numbers,
    Choice,
    Text,
    Drawing,
}

/// The flags of the Kattis format's default validator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Words {
    pub is_case_sensitive: bool,
    pub is_space_sensitive: bool,
    pub tolerance: Tolerance,
}

/// How far a number may be from the expected one. Either bound is enough.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    pub fn is_set(self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    /// The greatest distance from `expected` that it allows.
    pub fn around(self, expected: f64) -> f64 {
        self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * expected.abs())
    }
}
