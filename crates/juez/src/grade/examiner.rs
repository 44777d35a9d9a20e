//! Examining one student's programs, but for those that were examined before.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::matching::{self, MOST_EXAMINED};
use super::trial::{DOES_NOT_COMPILE, Trial};
use crate::assignment::Assignment;
use crate::build::Toolchains;
use crate::handin::{self, Candidate};
use crate::problem::{Case, Problem};
use crate::results::{Program, Student, Work};
use crate::{files, source};

pub struct Examiner<'a> {
    assignment: &'a Assignment,
    toolchains: &'a Toolchains,
    /// A hash of what every result depends on: the limits, the rules and this executable.
    conditions: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(assignment: &'a Assignment, toolchains: &'a Toolchains) -> Self {
        let myself = std::env::current_exe().ok().and_then(|path| files::stamp(&path));
        let conditions = hash((assignment.limits, assignment.rules, myself));
        Self { assignment, toolchains, conditions }
    }

    /// Fills in the results of `student`. Those of `stored` are taken where they still hold.
    pub fn examine(&self, student: &mut Student, stored: Option<&Student>) {
        let parts = &self.assignment.parts;
        let mut candidates = handin::programs(&student.files, self.assignment.rules);
        if !self.assignment.is_by_person() {
            // The one file is known to be a submission, and is taken as it is.
            (candidates[0].problem, candidates[0].remarks) = (None, Vec::new());
        }
        let new_trial = |candidate| Trial::new(candidate, self.assignment, self.toolchains);
        let mut trials: Vec<Trial> = candidates.iter().map(new_trial).collect();

        let names: Vec<&str> = parts.iter().map(|part| part.problem.name()).collect();
        let chosen = matching::choose(&candidates, &names, |index, part| {
            let fingerprint = self.fingerprint(&candidates[index], parts[part].problem, &[]);
            let earlier = stored.and_then(|stored| stored.tries.get(&fingerprint));
            let known = earlier.or(student.tries.get(&fingerprint)).copied();
            let score = known.or_else(|| trials[index].try_example(parts[part].problem))?;
            student.tries.insert(fingerprint, score);
            (score != DOES_NOT_COMPILE).then_some(score)
        });

        for (part, indices) in parts.iter().zip(&chosen) {
            let (problem, cases) = (part.problem, part.cases());
            for &index in indices.iter().take(MOST_EXAMINED) {
                let program = self.result(&mut trials[index], problem, &cases, student, stored);
                student.programs.push(program);
            }
            if let Some(doubt) = matching::doubt(&candidates, &chosen, problem) {
                student.doubts.insert(problem.name().into(), doubt);
            }
            let (count, name) = (indices.len(), problem.name());
            let remark = format!("hay {count} programas para {name}; se probaron {MOST_EXAMINED}");
            if count > MOST_EXAMINED && !student.remarks.contains(&remark) {
                student.remarks.push(remark);
            }
        }
    }

    fn result(
        &self,
        trial: &mut Trial,
        problem: &dyn Problem,
        cases: &[&dyn Case],
        student: &Student,
        stored: Option<&Student>,
    ) -> Program {
        let fingerprint = self.fingerprint(trial.candidate, problem, cases);
        let still_holds = |program: &&Program| {
            program.fingerprint == fingerprint && !matches!(program.work, Work::NotGraded(_))
        };
        let known = stored.and_then(|stored| stored.programs.iter().find(still_holds));
        // A bare problem's one file may have been too long, or unreadable.
        let unread = student.unread.first().filter(|_| !self.assignment.is_by_person());
        let (work, start_up) = match (known, unread) {
            (Some(known), _) => (known.work.clone(), known.start_up),
            (_, Some(file)) if file.may_hold_code => {
                (Work::NotGraded(file.reason.clone()), Duration::ZERO)
            }
            (_, Some(file)) => {
                (Work::DidNotCompile(format!("El archivo {}.", file.reason)), Duration::ZERO)
            }
            (None, None) => (trial.work(problem, cases), trial.start_up()),
        };
        let Candidate { code, files, .. } = trial.candidate;
        let language = code.language.name;
        let lines = code.sources.iter().map(|file| source::lines_of_code(language, &file.text));
        Program {
            problem: problem.name().into(),
            language: language.into(),
            files: files.clone(),
            lines: lines.sum(),
            fingerprint,
            start_up,
            work,
        }
    }

    /// A hash of all that examining `candidate` on `cases` depends on.
    fn fingerprint(
        &self,
        candidate: &Candidate,
        problem: &dyn Problem,
        cases: &[&dyn Case],
    ) -> String {
        let Candidate { code, remarks, .. } = candidate;
        let tools = self.toolchains.of(code.language).map(|tools| tools.identity);
        let inputs: Vec<&str> = cases.iter().map(|case| case.input()).collect();
        format!("{:016x}", hash((self.conditions, tools, problem.name(), inputs, code, remarks)))
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
