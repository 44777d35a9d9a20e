//! From a run and the ruling on its reply to the result that is stored, with what a page shows of it.

use std::io;

use board_check::Verdict;
use board_check::text::excerpt;
use board_cli::files;
use runner::Program;
use sandbox::Ending;

use super::attempt::{Attempt, Output, SHORT};
use super::judge::Judge;
use super::ruling::Ruling;
use super::{comparison, difference};
use crate::dialogue::{self, legible};
use crate::{CaseResult, Difference, FailedCase, NamedCase};

/// How many characters of an input or an output are kept for a page.
const EXCERPT: usize = 2_000;

pub struct Judged<'a> {
    pub case: &'a NamedCase,
    pub attempt: &'a Attempt,
    /// What was judged, if the program ran at a terminal.
    pub reply: Option<Output>,
    pub ruling: Ruling,
    pub is_penalised: bool,
}

impl Judged<'_> {
    pub fn output(&self) -> &Output {
        self.reply.as_ref().unwrap_or(&self.attempt.output)
    }

    /// The start of what a person would have seen.
    pub fn screen(&self) -> String {
        let start = self.output().start();
        let text = match self.reply {
            Some(_) => dialogue::screen(&self.attempt.outcome),
            None => legible(&start[..start.len().min(4 * EXCERPT + 4)]),
        };
        excerpt(&text, EXCERPT)
    }

    pub fn result(&self, program: &Program, judge: &Judge) -> io::Result<CaseResult> {
        let (outcome, ruling) = (&self.attempt.outcome, &self.ruling);
        let mishap = self.attempt.mishap(program, ruling, judge.settings.is_strict);
        let odd_status = match outcome.ending {
            Ending::Exit(status @ 1..) if mishap.is_none() => Some(status),
            _ => None,
        };
        // A stray accent in an old encoding does not make an output binary.
        let is_binary = self.output().whole().is_some_and(|text| text.contains(&0));
        let (verdict, score, reason) = match mishap {
            Some((verdict, reason)) => (verdict, 0.0, reason),
            None if outcome.left_processes && ruling.verdict != Verdict::NotGraded => {
                let reason = format!("dejó procesos en marcha; {}", ruling.reason);
                (Verdict::LeftProcesses, ruling.score, reason)
            }
            None if ruling.verdict == Verdict::Invalid && is_binary => {
                (Verdict::NotText, 0.0, ruling.reason.clone())
            }
            None => (ruling.verdict, ruling.score, ruling.reason.clone()),
        };
        let failure = if verdict == Verdict::Optimal { None } else { Some(self.failure(judge)?) };
        let is_penalised = self.is_penalised && (score > 0.0 || verdict == Verdict::NotGraded);
        Ok(CaseResult {
            verdict,
            score,
            is_penalised,
            cpu: outcome.cpu,
            reason,
            for_the_teacher: ruling.for_the_teacher.clone(),
            odd_status,
            failure,
        })
    }

    fn failure(&self, judge: &Judge) -> io::Result<FailedCase> {
        let (Attempt { outcome, output, .. }, result) = (self.attempt, self.ruling.result.clone());
        let (answer, reply) = (self.case.answer.reader()?, legible(self.output().start()));
        let text = || comparison::text_of(judge.settings, self.output());
        let (expected, obtained) = match self.ruling.mismatch {
            Some(at) => {
                (difference::around(answer, at.answer)?, difference::around(text()?, at.output)?)
            }
            None if result.is_empty() => {
                (difference::opening(answer)?, difference::opening(text()?)?)
            }
            None if reply.len() >= SHORT => {
                (difference::opening(answer)?, difference::around(text()?, result.start as u64)?)
            }
            None => (difference::opening(answer)?, difference::marking(&reply, result.clone())?),
        };
        // A reply that was gathered between reads is no one stretch of the screen.
        let result = match self.output().start() == output.start() {
            true if judge.reading.is_none() => 0..reply.trim_end().len(),
            true => result,
            false => 0..0,
        };
        Ok(FailedCase {
            input: self.case.input.excerpt(EXCERPT),
            stdout: excerpt(&reply, EXCERPT),
            stderr: excerpt(&files::decode(&outcome.stderr), EXCERPT),
            theirs: None,
            optimal: None,
            dialogue: dialogue::of(outcome, result),
            difference: Some(Difference {
                expected,
                obtained,
                has_other_answers: judge.checker.is_some(),
            }),
        })
    }
}
