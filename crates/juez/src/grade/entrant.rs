//! One of a student's programs: built once, when it is first needed, and examined for any problem.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use board_check::Verdict;
use board_check::text::excerpt;
use examiners::{CaseResult, Exam, Examination, Exhibit, NamedCase, Problem};
use runner::{COMPILING, Code, Program, Refusal, Supplied, Toolchains, machine_fault};
use sandbox::Limits;

use super::matching::MOST_EXAMINED;
use super::uncalled;
use crate::assignment::Assignment;
use crate::results::Work;

/// What stands for the score on an example, for a program that does not compile.
pub const DOES_NOT_COMPILE: f64 = -1.0;

pub struct Entrant<'a> {
    code: &'a Code,
    assignment: &'a Assignment,
    toolchains: &'a Toolchains,
    built: Option<Result<Program<'a>, Refusal>>,
    built_with: Arc<Supplied>,
    /// All the classes at which it may start.
    entries: Vec<String>,
}

impl<'a> Entrant<'a> {
    pub fn new(code: &'a Code, assignment: &'a Assignment, toolchains: &'a Toolchains) -> Self {
        Self {
            code,
            assignment,
            toolchains,
            built: None,
            built_with: Arc::default(),
            entries: Vec::new(),
        }
    }

    /// The score on the example of `problem`, unless the machine fails.
    pub fn try_example(&mut self, problem: &dyn Problem) -> Option<f64> {
        let exam = self.assignment.exam(problem, &[]);
        match self.program(problem).ok()? {
            Ok(program) => score_on_example(program, problem, &exam).ok(),
            Err(_) => Some(DOES_NOT_COMPILE),
        }
    }

    /// What becomes of the program as an answer to `problem`.
    pub fn work(&mut self, problem: &dyn Problem, cases: &[&NamedCase]) -> Work {
        if let Some(reason) = self.code.lacks_principal() {
            return Work::Examined(Examination {
                undecided: Some(reason),
                ..Examination::default()
            });
        }
        let work = self.examine(problem, cases);
        let mut work = work.unwrap_or_else(|error| Work::NotGraded(machine_fault(&error)));
        uncalled::explain(self.code, problem, &mut work);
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
        let toolchain = self.toolchains.of(self.code.language).ok();
        toolchain.and_then(|tools| tools.start_up().ok()).unwrap_or_default()
    }

    /// The program, set to start at the class that answers `problem`.
    fn program(&mut self, problem: &dyn Problem) -> io::Result<&Result<Program<'a>, Refusal>> {
        let supplied = problem.supplied();
        let built = match self.built.take() {
            Some(built) if self.built_with == supplied => built,
            _ => {
                self.built_with = supplied.clone();
                let toolchain = self.toolchains.of(self.code.language).map_err(io::Error::other)?;
                let built =
                    toolchain.build(self.code.with(supplied), self.assignment.strictness)?;
                self.entries = built.as_ref().map(|it| it.entries.clone()).unwrap_or_default();
                built
            }
        };
        let built = self.built.insert(built);
        if let Ok(program) = built {
            program.entries = self.entries.clone();
            choose_entry(program, problem, &self.assignment.exam(problem, &[]))?;
        }
        Ok(built)
    }

    fn examine(&mut self, problem: &dyn Problem, cases: &[&NamedCase]) -> io::Result<Work> {
        let (assignment, remarks) = (self.assignment, self.code.remarks.clone());
        let program = match self.program(problem)? {
            Ok(program) => program,
            Err(refusal) => return Ok(refused(refusal)),
        };
        let exam = assignment.exam(problem, cases);
        // It may have crashed on the example of another problem.
        program.take_crash();
        let mut examination = problem.examine(program, &exam)?;
        examination.warnings = program.warnings.clone();
        if examination.diagnosis.is_none() {
            examination.diagnosis =
                examiners::diagnosis::of_examination(program, problem, &exam, &examination);
        }
        examination.remarks = [remarks, program.remarks.clone(), examination.remarks].concat();
        let mut drawn = Vec::from_iter(&mut examination.cases);
        drawn.retain(|case| case.failure.is_some());
        // What a person has to decide is shown before anything else.
        drawn.sort_by_key(|case| case.verdict != Verdict::NotGraded);
        for case in drawn.into_iter().skip(assignment.most_drawn) {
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

fn refused(refusal: &Refusal) -> Work {
    let Some(missing) = &refusal.missing else {
        return Work::DidNotCompile(refusal.messages.clone());
    };
    let reason = format!("no compila aquí, donde falta {missing}");
    let (title, text) = ("Mensajes del compilador".into(), excerpt(&refusal.messages, 4_000));
    Work::Examined(Examination {
        undecided: Some(reason),
        exhibits: vec![Exhibit { title, text, figures: Vec::new() }],
        ..Examination::default()
    })
}

/// Of several classes with a `main`, keeps the first that answers the example of `problem`.
pub fn choose_entry(program: &mut Program, problem: &dyn Problem, exam: &Exam) -> io::Result<()> {
    if program.entries.len() > 1 {
        let all = program.entries.clone();
        for entry in all.iter().take(MOST_EXAMINED) {
            program.entries = vec![entry.clone()];
            if score_on_example(program, problem, exam)? > 0.0 {
                return Ok(());
            }
        }
        program.entries = all;
    }
    Ok(())
}

fn score_on_example(program: &Program, problem: &dyn Problem, exam: &Exam) -> io::Result<f64> {
    let trials = problem.trial_cases();
    let cases: Vec<&NamedCase> = trials.iter().collect();
    let exam = Exam { cases: &cases, with_aspects: cases.is_empty(), ..*exam };
    let examination = problem.examine(program, &exam)?;
    if let Some(case) = examination.cases.iter().find(|case| case.verdict == Verdict::NotGraded)
        && examination.is_provisional
    {
        return Err(io::Error::other(case.reason.clone()));
    }
    let aspects = examination.findings.iter().filter_map(|finding| finding.score);
    Ok(aspects.fold(beyond_chance(&examination.cases), f64::max))
}

/// The mean score on `trials`, unless most of them earn nothing. One that is pending earns half.
fn beyond_chance(trials: &[CaseResult]) -> f64 {
    let score = |it: &CaseResult| if it.verdict == Verdict::NotGraded { 0.5 } else { it.score };
    let earned = Vec::from_iter(trials.iter().map(score).filter(|&score| score > 0.0));
    match 2 * earned.len() > trials.len() {
        true => earned.iter().sum::<f64>() / trials.len() as f64,
        false => 0.0,
    }
}
