//! An exercise among the other problems.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use board_check::Verdict;
use runner::Program;

use super::exercise::Exercise;
use super::settings::Settings;
use super::{cases, naming, statement};
use crate::{Exam, Examination, NamedCase, Problem, Statement};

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
        Some(statement::rule(self))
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
        // A number with decimals has no hash, but its text has.
        let rules = format!("{judging:?} {:?} {output:?} {is_strict}", self.reading);
        (rules, self.checker_code(), &self.supplied).hash(&mut hasher);
        hasher.finish()
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        let mut examination = self.examine_by(self.reading.as_ref(), program, exam)?;
        // A variable that was never set, or a missing `return`, may have worked for its author.
        let has_failed = examination.cases.iter().any(|case| case.score < 1.0);
        if has_failed
            && !self.settings.is_strict
            && let Some(copy) = program.unoptimised()?
        {
            let others = self.examine_by(self.reading.as_ref(), &copy, exam)?.cases;
            for (case, other) in examination.cases.iter_mut().zip(others) {
                if other.score > case.score {
                    (case.verdict, case.score, case.failure) = (Verdict::NotGraded, 0.0, None);
                    case.reason =
                        "solo acierta sin optimizar: usa un valor que no asignó o no devolvió"
                            .into();
                }
            }
        }
        Ok(examination)
    }
}
