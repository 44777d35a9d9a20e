//! An exercise with its files read: its cases, what is supplied, and how its replies are judged.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use board_cli::Failure;
use runner::{Code, Program, Supplied};
use sandbox::Limits;

use super::attempt::SHORT;
use super::checker::Checker;
use super::examiner::Examiner;
use super::judge::{self, Judge};
use super::reply::Reading;
use super::ruling::Transcript;
use super::settings::{Form, Judging, Settings, Words};
use super::{cases, model, supply};
use crate::{Data, Exam, Examination, NamedCase};

pub struct Exercise {
    pub settings: Settings,
    /// Every case, named by its path from the exercise's folder of cases.
    pub cases: Vec<NamedCase>,
    /// Those that the statement shows.
    pub examples: Vec<NamedCase>,
    pub supplied: Arc<Supplied>,
    pub(super) reading: Option<Reading>,
    checker: Option<Checker>,
    pub(super) lower_case_name: String,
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
            reading: None,
            checker: None,
            lower_case_name,
        }
    }

    /// The exercise of the assignment in the folder `home`. A case may lack its answer.
    pub fn open(settings: Settings, home: &Path) -> Result<Self, Failure> {
        let cases = cases::load(&settings, home)?;
        let supplied = Arc::new(supply::load(&settings, home, &cases)?);
        let checker = match &settings.judging {
            Judging::Checker(checking) => Some(Checker::open(&home.join(&checking.path))?),
            _ => None,
        };
        let examples = cases.iter().filter(|case| cases::is_example(case)).cloned().collect();
        let mut exercise = Self { cases, examples, supplied, checker, ..Self::planned(settings) };
        let lacks_answers = exercise.cases.iter().any(|it| matches!(it.answer, Data::Missing(_)));
        exercise.reading = match exercise.reading_with(&[]) {
            // Those that are still to be written may mend it.
            Err(_) if lacks_answers => None,
            reading => reading.map_err(Failure::BadInput)?,
        };
        Ok(exercise)
    }

    /// How replies are read, given its answers and those of `more` cases.
    fn reading_with(&self, more: &[&NamedCase]) -> Result<Option<Reading>, String> {
        let Judging::Reply(declared) = &self.settings.judging else { return Ok(None) };
        // The teacher's own code prints what a function returns, so nothing else should be there.
        let is_declared = declared.form.is_some() || !declared.synonyms.is_empty();
        if self.supplied.has_principal() && !is_declared {
            return Ok(None);
        }
        let mut cases = Vec::from_iter(self.cases.iter().chain(more.iter().copied()));
        cases.retain(|case| !matches!(case.answer, Data::Missing(_)));
        let answers = Vec::from_iter(cases.iter().map(|case| case.answer.excerpt(SHORT)));
        let mut transcripts = Vec::new();
        for (case, answer) in cases.iter().zip(&answers) {
            // A long answer is cut, perhaps inside a word.
            let cut = answer
                .strip_suffix('…')
                .map(|it| it.trim_end_matches(|c: char| !c.is_whitespace()));
            transcripts.push(Transcript {
                input: &case.input,
                answer: cut.unwrap_or(answer),
                reply: "",
            });
        }
        Reading::of(declared, &transcripts)
            .map_err(|cause| format!("en {}, {cause}", self.settings.name))
    }

    /// The rules of `palabras` that an output with no prompts or labels is held to, unless it is
    /// compared exactly or by a checker. A real judge can take these.
    pub fn word_rules(&self) -> Option<Words> {
        judge::words(&self.settings.judging, self.reading.as_ref())
    }

    /// Whether each answer has words, and a datum or a constant beside its result, which a program need not print.
    pub fn repeats_a_datum(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.repeats_a_datum)
    }

    /// Examines `program` on cases whose answers are drafts. The inner error says why they are of no use.
    pub fn try_drafts(
        &self,
        program: &Program,
        exam: &Exam,
    ) -> io::Result<Result<Examination, String>> {
        // Beside answers that are bare numbers, a sentence with several may hold any of them.
        let is_a_sentence = |case: &&NamedCase| {
            let answer = case.answer.excerpt(SHORT);
            let numbers = answer.split_whitespace().filter(|it| it.contains(char::is_numeric));
            numbers.count() > 1 && answer.contains(char::is_alphabetic)
        };
        let are_bare = self.reading.as_ref().is_some_and(|it| it.forms() == [Form::Numbers]);
        let is_unlike = |reading: &Reading| {
            are_bare && reading.forms().len() > 1 && exam.cases.iter().any(is_a_sentence)
        };
        match self.reading_with(exam.cases) {
            Ok(Some(reading)) if is_unlike(&reading) => Ok(Err(
                "escribe texto y varios números, y no se sabe cuáles son la respuesta; agregue una \
                 solución que escriba solo esos".into(),
            )),
            Ok(reading) => self.examine_by(reading.as_ref(), program, exam).map(Ok),
            Err(cause) => Ok(Err(format!("da respuestas que no sirven: {cause}"))),
        }
    }

    pub(super) fn examine_by(
        &self,
        reading: Option<&Reading>,
        program: &Program,
        exam: &Exam,
    ) -> io::Result<Examination> {
        let checker = self.checker.as_ref().map(Checker::program);
        let (settings, time) = (&self.settings, exam.limits.cpu);
        let judge = Judge { settings, reading, checker, time, checker_hang: OnceLock::new() };
        Examiner { judge, program, exam }.examine()
    }

    /// Its checker's sources, with the data files that go beside it.
    pub fn checker_code(&self) -> Option<&Code> {
        self.checker.as_ref().map(|checker| &checker.code)
    }

    /// Writes the reply of `program` to `case` into the new file `to`. The inner error says how the
    /// run failed, and then nothing is written.
    pub fn answer(
        &self,
        program: &Program,
        case: &NamedCase,
        limits: Limits,
        to: &Path,
    ) -> io::Result<Result<(), String>> {
        match model::answer(&self.settings, program, case, limits)? {
            Ok(answer) => io::copy(&mut answer.reader()?, &mut File::create_new(to)?)?,
            Err(cause) => return Ok(Err(cause)),
        };
        Ok(Ok(()))
    }
}
