//! One program on trial: built once, when it is first needed, and examined for any problem.

use std::io;
use std::time::Duration;

use sandbox::Limits;

use super::example::{choose_entry, score_on_example};
use crate::assignment::Assignment;
use crate::build::{COMPILING, Program, Refusal, Toolchains, machine_fault};
use crate::handin::Candidate;
use crate::problem::{Case, Exam, Problem};
use crate::results::{Examination, Exhibit, Work};
use crate::text::excerpt;

/// The most failing cases that are drawn for a program by itself, and for one of a person's.
const MOST_DRAWN: usize = 50;
const MOST_DRAWN_BY_PERSON: usize = 6;

/// What stands for the score on an example, for a program that does not compile.
pub const DOES_NOT_COMPILE: f64 = -1.0;

pub struct Trial<'a> {
    pub candidate: &'a Candidate,
    assignment: &'a Assignment,
    toolchains: &'a Toolchains,
    built: Option<Result<Program<'a>, Refusal>>,
    /// All the classes at which it may start.
    entries: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn new(
        candidate: &'a Candidate,
        assignment: &'a Assignment,
        toolchains: &'a Toolchains,
    ) -> Self {
        Self { candidate, assignment, toolchains, built: None, entries: Vec::new() }
    }

    /// The score on the example of `problem`, unless the machine fails.
    pub fn try_example(&mut self, problem: &dyn Problem) -> Option<f64> {
        let exam = self.exam(&[]);
        match self.program(problem).ok()? {
            Ok(program) => score_on_example(program, problem, &exam).ok(),
            Err(_) => Some(DOES_NOT_COMPILE),
        }
    }

    /// What becomes of the program as an answer to `problem`.
    pub fn work(&mut self, problem: &dyn Problem, cases: &[&dyn Case]) -> Work {
        let work = self.examine(problem, cases);
        let work = work.unwrap_or_else(|error| Work::NotGraded(machine_fault(&error)));
        match self.limit_to_blame(&work) {
            None => work,
            Some(limit) => Work::NotGraded(format!(
                "falló bajo un límite heredado que juez no puede quitar ({limit}); califique \
                 desde una terminal sin ese límite"
            )),
        }
    }

    /// The start-up time of its language.
    pub fn start_up(&self) -> Duration {
        let toolchain = self.toolchains.of(self.candidate.code.language).ok();
        toolchain.and_then(|tools| tools.start_up().ok()).unwrap_or_default()
    }

    fn exam<'b>(&self, cases: &'b [&'b dyn Case]) -> Exam<'b> {
        let Assignment { limits, rules, .. } = *self.assignment;
        Exam { cases, limits, rules, with_aspects: self.assignment.is_by_person() }
    }

    /// The program, set to start at the class that answers `problem`.
    fn program(&mut self, problem: &dyn Problem) -> io::Result<&Result<Program<'a>, Refusal>> {
        let exam = self.exam(&[]);
        let built = match self.built.take() {
            Some(built) => built,
            None => {
                let code = self.candidate.code.clone();
                let toolchain = self.toolchains.of(code.language).map_err(io::Error::other)?;
                let built = toolchain.build(code, exam.rules)?;
                self.entries = built.as_ref().map(|it| it.entries.clone()).unwrap_or_default();
                built
            }
        };
        let built = self.built.insert(built);
        if let Ok(program) = built {
            program.entries = self.entries.clone();
            choose_entry(program, problem, &exam)?;
        }
        Ok(built)
    }

    fn examine(&mut self, problem: &dyn Problem, cases: &[&dyn Case]) -> io::Result<Work> {
        let (exam, is_by_person) = (self.exam(cases), self.assignment.is_by_person());
        let remarks = self.candidate.remarks.clone();
        let program = match self.program(problem)? {
            Ok(program) => program,
            Err(refusal) if refusal.is_doubtful && is_by_person => return Ok(doubtful(refusal)),
            Err(refusal) => return Ok(Work::DidNotCompile(refusal.messages.clone())),
        };
        let mut examination = problem.examine(program, &exam)?;
        examination.remarks = [remarks, program.remarks.clone(), examination.remarks].concat();
        let drawn = examination.cases.iter_mut().filter(|case| case.failure.is_some());
        for case in drawn.skip(if is_by_person { MOST_DRAWN_BY_PERSON } else { MOST_DRAWN }) {
            case.failure = None;
        }
        Ok(Work::Examined(examination))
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
}

fn doubtful(refusal: &Refusal) -> Work {
    let reason = "no compila aquí, quizá por algo que solo hay en Windows o con otras herramientas";
    let (title, text) = ("Mensajes del compilador".into(), excerpt(&refusal.messages, 4_000));
    Work::Examined(Examination {
        undecided: Some(reason.into()),
        exhibits: vec![Exhibit { title, text, figures: Vec::new() }],
        ..Examination::default()
    })
}
