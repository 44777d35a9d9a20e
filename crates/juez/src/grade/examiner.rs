//! Building and examining one student's programs, but for those that were examined before.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::time::Duration;

use sandbox::Limits;

use super::example::{choose_entry, score_on_example};
use super::matching::{self, MOST_EXAMINED};
use crate::assignment::Assignment;
use crate::build::{self, COMPILING, Refusal, Toolchains, machine_fault};
use crate::handin::{self, Candidate};
use crate::problem::{Case, Exam, Problem};
use crate::results::{Examination, Exhibit, Program, Student, Work};
use crate::text::excerpt;
use crate::{files, source};

/// The most failing cases that are drawn for one program: alone, and among a person's several.
const MOST_DRAWN: [usize; 2] = [50, 6];

pub struct Examiner<'a> {
    assignment: &'a Assignment,
    toolchains: &'a Toolchains,
    /// A hash of what every result depends on: the limits, the rules and this executable.
    conditions: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(assignment: &'a Assignment, toolchains: &'a Toolchains) -> Self {
        let myself = std::env::current_exe().ok().and_then(|path| files::stamp(&path));
        Self {
            assignment,
            toolchains,
            conditions: hash((assignment.limits, assignment.rules, myself)),
        }
    }

    /// Fills in the results of `student`. Those of `stored` are taken where they still hold.
    pub fn examine(&self, student: &mut Student, stored: Option<&Student>) {
        let parts = &self.assignment.parts;
        let mut candidates = handin::programs(&student.files, self.assignment.rules);
        if !self.assignment.is_by_person() {
            // The one file is known to be a submission, and is taken as it is.
            (candidates[0].problem, candidates[0].remarks) = (None, Vec::new());
        }
        let names: Vec<&str> = parts.iter().map(|part| part.problem.name()).collect();
        let chosen = matching::choose(&candidates, &names, |index, part| {
            let (candidate, problem) = (&candidates[index], parts[part].problem);
            let fingerprint = self.fingerprint(candidate, problem, &[]);
            let known = stored.and_then(|stored| stored.tries.get(&fingerprint)).copied();
            let score = known.or_else(|| self.try_example(candidate, problem))?;
            student.tries.insert(fingerprint, score);
            (score >= 0.0).then_some(score)
        });

        for (part, indices) in parts.iter().zip(&chosen) {
            let cases = part.cases();
            for &index in indices.iter().take(MOST_EXAMINED) {
                let candidate = &candidates[index];
                let fingerprint = self.fingerprint(candidate, part.problem, &cases);
                let mut earlier = stored.iter().flat_map(|stored| &stored.programs);
                let known = earlier.find(|program| program.fingerprint == fingerprint);
                let (work, start_up) = match (known, student.unread.first()) {
                    (Some(known), _) if !matches!(known.work, Work::NotGraded(_)) => {
                        (known.work.clone(), known.start_up)
                    }
                    // A bare problem's one file was too long, or could not be read.
                    (_, Some(file)) if !self.assignment.is_by_person() => {
                        match file.may_hold_code {
                            true => (Work::NotGraded(file.reason.clone()), Duration::ZERO),
                            false => (
                                Work::DidNotCompile(format!("El archivo {}.", file.reason)),
                                Duration::ZERO,
                            ),
                        }
                    }
                    _ => self.work(candidate, part.problem, &cases),
                };
                let (code, language) = (&candidate.code, candidate.code.language.name);
                student.programs.push(Program {
                    problem: part.problem.name().into(),
                    language: language.into(),
                    files: candidate.files.clone(),
                    lines: code
                        .sources
                        .iter()
                        .map(|file| source::lines_of_code(language, &file.text))
                        .sum(),
                    fingerprint,
                    start_up,
                    work,
                });
            }
            if let Some(doubt) = doubt(&candidates, &chosen, part.problem) {
                student.doubts.insert(part.problem.name().into(), doubt);
            }
            if indices.len() > MOST_EXAMINED {
                let (count, name) = (indices.len(), part.problem.name());
                let remark =
                    format!("hay {count} programas para {name}; se probaron {MOST_EXAMINED}");
                if !student.remarks.contains(&remark) {
                    student.remarks.push(remark);
                }
            }
        }
    }

    /// A hash of all that examining `candidate` on `cases` depends on.
    fn fingerprint(
        &self,
        candidate: &Candidate,
        problem: &dyn Problem,
        cases: &[&dyn Case],
    ) -> String {
        let tools = self.toolchains.of(candidate.code.language).map(|tools| tools.identity);
        let inputs: Vec<&str> = cases.iter().map(|case| case.input()).collect();
        let all =
            (self.conditions, tools, problem.name(), inputs, &candidate.code, &candidate.remarks);
        format!("{:016x}", hash(all))
    }

    fn exam<'b>(&self, cases: &'b [&'b dyn Case]) -> Exam<'b> {
        let Assignment { limits, rules, .. } = *self.assignment;
        Exam { cases, limits, rules, with_aspects: self.assignment.is_by_person() }
    }

    fn build(
        &self,
        candidate: &Candidate,
        problem: &dyn Problem,
    ) -> io::Result<Result<build::Program<'a>, Refusal>> {
        let toolchain = self.toolchains.of(candidate.code.language).map_err(io::Error::other)?;
        let mut built = toolchain.build(candidate.code.clone(), self.assignment.rules)?;
        if let Ok(program) = &mut built {
            choose_entry(program, problem, &self.exam(&[]))?;
        }
        Ok(built)
    }

    /// The score on the example: negative if it does not compile, and `None` if the machine fails.
    fn try_example(&self, candidate: &Candidate, problem: &dyn Problem) -> Option<f64> {
        match self.build(candidate, problem).ok()? {
            Ok(program) => score_on_example(&program, problem, &self.exam(&[])).ok(),
            Err(_) => Some(-1.0),
        }
    }

    /// What becomes of `candidate`, and the start-up time of its language.
    fn work(
        &self,
        candidate: &Candidate,
        problem: &dyn Problem,
        cases: &[&dyn Case],
    ) -> (Work, Duration) {
        let work = self.run(candidate, problem, cases);
        let mut work = work.unwrap_or_else(|error| Work::NotGraded(machine_fault(&error)));
        let toolchain = self.toolchains.of(candidate.code.language).ok();
        if let Some(limit) = self.limit_to_blame(&work) {
            work = Work::NotGraded(format!(
                "falló bajo un límite heredado que juez no puede quitar ({limit}); califique \
                 desde una terminal sin ese límite"
            ));
        }
        (work, toolchain.and_then(|tools| tools.start_up().ok()).unwrap_or_default())
    }

    /// The limit of the teacher's shell that may be why `work` went wrong.
    fn limit_to_blame(&self, work: &Work) -> Option<&'static str> {
        match work {
            Work::NotGraded(_) => None,
            // No compiler needs a deep stack, and a shell often has a hard limit on it.
            Work::DidNotCompile(_) => {
                sandbox::inherited_limit(Limits { memory: 8 << 20, ..COMPILING })
            }
            Work::Examined(examination) => {
                let a_run_failed = examination.cases.iter().any(|case| !case.verdict.is_legal());
                let lost_points = examination.findings.iter().any(|found| found.score < Some(1.0));
                sandbox::inherited_limit(self.assignment.limits)
                    .filter(|_| a_run_failed || lost_points)
            }
        }
    }

    fn run(
        &self,
        candidate: &Candidate,
        problem: &dyn Problem,
        cases: &[&dyn Case],
    ) -> io::Result<Work> {
        let is_by_person = self.assignment.is_by_person();
        let program = match self.build(candidate, problem)? {
            Ok(program) => program,
            Err(Refusal { messages, is_doubtful }) if is_doubtful && is_by_person => {
                let (title, text) = ("Mensajes del compilador".into(), excerpt(&messages, 4_000));
                return Ok(Work::Examined(Examination {
                    undecided: Some("no compila aquí, quizá por algo que solo hay en Windows o con otras herramientas".into()),
                    exhibits: vec![Exhibit { title, text, figures: Vec::new() }],
                    ..Examination::default()
                }));
            }
            Err(refusal) => return Ok(Work::DidNotCompile(refusal.messages)),
        };
        let mut examination = problem.examine(&program, &self.exam(cases))?;
        examination.remarks.splice(0..0, candidate.remarks.iter().chain(&program.remarks).cloned());
        let drawn = examination.cases.iter_mut().filter(|case| case.failure.is_some());
        for case in drawn.skip(MOST_DRAWN[usize::from(is_by_person)]) {
            case.failure = None;
        }
        Ok(Work::Examined(examination))
    }
}

/// Why an answer to `problem` may have been handed in, should none have been found.
fn doubt(candidates: &[Candidate], chosen: &[Vec<usize>], problem: &dyn Problem) -> Option<String> {
    if candidates.is_empty() {
        return Some("la entrega no tiene ningún programa".into());
    }
    let (name, words) = (problem.name(), problem.words());
    for (index, candidate) in candidates.iter().enumerate() {
        let file = &candidate.files[0];
        if !chosen.iter().any(|indices| indices.contains(&index)) {
            return Some(format!(
                "no se encontró un programa de {name}, y no se sabe qué resuelve {file}"
            ));
        }
        let text = candidate.code.sources[0].text.to_lowercase();
        if candidate.problem.is_none() && words.iter().any(|word| text.contains(word)) {
            return Some(format!("no se encontró un programa de {name}, pero {file} lo menciona"));
        }
    }
    None
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
