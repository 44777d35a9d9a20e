//! A teacher's own exercise: a problem that is all data.
//!
//! A program is run on each case (`attempt`), and what it printed is held against the answer by
//! `words`, by `numbers` or by the teacher's `checker`. Each gives a [`Ruling`], which may be that
//! it cannot tell. Cases and outputs are files of any size, so all of them are read as streams,
//! and only what is short is looked at whole.

mod attempt;
mod cases;
mod checker;
mod comparison;
mod difference;
mod examiner;
mod naming;
mod near_miss;
mod numbers;
mod settings;
mod statement;
mod supply;
#[cfg(test)]
mod tests;
mod words;
mod written;

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::Arc;

use board_check::Verdict;
use board_cli::Failure;
use runner::{Program, Source, Supplied};
use sandbox::Limits;

use crate::{Exam, Examination, NamedCase, Problem, Statement};
pub use cases::EXAMPLES;
use checker::Checker;
use examiner::Examiner;
pub use settings::{Judging, Settings, Tolerance, Words};
pub use supply::FOLDER as SUPPLIED;
pub use written::{Written, WrittenCase};

/// The most bytes of a text that is held in memory and looked at whole.
const SHORT: usize = 64 << 10;

pub struct Exercise {
    pub settings: Settings,
    /// Every case, named by its path from the exercise's folder of cases.
    pub cases: Vec<NamedCase>,
    /// Those that the statement shows.
    pub examples: Vec<NamedCase>,
    pub supplied: Arc<Supplied>,
    checker: Option<Checker>,
    lower_case_name: String,
}

/// What an output is worth.
#[derive(Clone, Debug)]
struct Ruling {
    /// `Optimal`, `Valid`, `Invalid` or `NotGraded`.
    verdict: Verdict,
    score: f64,
    reason: String,
    /// Where the output first differs from the answer, if that means anything.
    mismatch: Option<Mismatch>,
}

/// An offset in the answer, and one in the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mismatch {
    answer: u64,
    output: u64,
}

impl Ruling {
    fn right() -> Self {
        let reason = "respuesta correcta".into();
        Self { verdict: Verdict::Optimal, score: 1.0, reason, mismatch: None }
    }

    fn wrong(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::Invalid, score: 0.0, reason: reason.into(), mismatch: None }
    }

    fn pending(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::NotGraded, ..Self::wrong(reason) }
    }

    fn at(self, mismatch: Mismatch) -> Self {
        Self { mismatch: Some(mismatch), ..self }
    }
}

impl Exercise {
    /// The exercise before any of its files is read.
    pub fn planned(settings: Settings) -> Self {
        let lower_case_name = settings.name.to_lowercase();
        Self {
            settings,
            cases: Vec::new(),
            examples: Vec::new(),
            supplied: Arc::default(),
            checker: None,
            lower_case_name,
        }
    }

    /// The exercise of the assignment in the folder `home`. A case may lack its answer.
    pub fn open(settings: Settings, home: &Path) -> Result<Self, Failure> {
        let cases = cases::load(&settings, home)?;
        let supplied = Arc::new(supply::load(&settings, home, &cases)?);
        let checker = match &settings.judging {
            Judging::Checker { path, .. } => Some(Checker::open(&home.join(path))?),
            Judging::Numbers(_) => numbers::check_answers(&cases).map(|()| None)?,
            Judging::Words(_) | Judging::Exact => None,
        };
        let examples = cases.iter().filter(|case| cases::is_example(case)).cloned().collect();
        Ok(Self { cases, examples, supplied, checker, ..Self::planned(settings) })
    }

    /// The checker's files, the main one first.
    pub fn checker_files(&self) -> &[Source] {
        self.checker.as_ref().map_or(&[], Checker::files)
    }

    /// Writes what `program` prints on `case` into the new file `to`. The inner error says how the
    /// run failed, and then nothing is written.
    pub fn answer(
        &self,
        program: &Program,
        case: &NamedCase,
        limits: Limits,
        to: &Path,
    ) -> io::Result<Result<(), String>> {
        // With no answer to go by, any size may be right.
        let most_output = self.settings.output.unwrap_or(1024) << 20;
        let limits = Limits { file_size: most_output + 1, ..limits };
        let attempt = attempt::run(program, &case.input, limits)?;
        let unjudged = Ruling::wrong("su salida no sirve de respuesta");
        if let Some((_, reason)) = attempt.mishap(program, &unjudged, self.settings.is_strict) {
            return Ok(Err(reason));
        }
        io::copy(&mut attempt.output.reader()?, &mut File::create_new(to)?)?;
        Ok(Ok(()))
    }
}

impl Problem for Exercise {
    fn name(&self) -> &str {
        &self.settings.name
    }

    fn title(&self) -> &str {
        &self.settings.title
    }

    fn words(&self) -> Vec<&str> {
        vec![&self.lower_case_name]
    }

    fn mention_in(&self, name: &str) -> Option<String> {
        naming::mention(self.name(), name)
    }

    fn statement(&self) -> Statement {
        statement::of(self)
    }

    fn rule(&self) -> Option<String> {
        Some(statement::rule(&self.settings))
    }

    fn exercise(&self) -> Option<&Exercise> {
        Some(self)
    }

    fn has_cases(&self) -> bool {
        true
    }

    fn trial_cases(&self) -> Vec<NamedCase> {
        cases::telling(&self.cases)
    }

    fn stamp(&self) -> u64 {
        let Settings { judging, output, is_strict, .. } = &self.settings;
        let mut hasher = DefaultHasher::new();
        (judging, output, is_strict, self.checker_files(), &self.supplied).hash(&mut hasher);
        hasher.finish()
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        Examiner::new(self, program, exam).examine()
    }
}
