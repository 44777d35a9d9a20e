//! A program's cases as a page tells them: those that fail in the same way are told once.

use board_check::Verdict;
use examiners::{CaseResult, Examination};

use crate::results::{ProgramGrade, Terms};

/// One case, or several that fail alike.
pub struct Told<'a> {
    pub names: Vec<&'a str>,
    /// These are the first one's.
    pub brief: &'a str,
    pub result: &'a CaseResult,
    /// From 0 to 1, after the rubric's rules.
    pub score: f64,
}

pub fn told<'a>(
    terms: &'a Terms,
    graded: &ProgramGrade,
    examination: &'a Examination,
) -> Vec<Told<'a>> {
    let mut told: Vec<Told> = Vec::new();
    let cases = terms.cases_of(&graded.problem).iter().zip(&examination.cases);
    for (((name, brief), result), mark) in cases.zip(&graded.cases) {
        match told.iter_mut().find(|earlier| fail_alike(earlier.result, result)) {
            Some(earlier) => earlier.names.push(name),
            None => told.push(Told { names: vec![name], brief, result, score: mark.score }),
        }
    }
    told
}

/// Whether to show the `later` case would add nothing. What a program printed before it was
/// stopped differs with the input, and is not the failure. A wrong answer is.
fn fail_alike(first: &CaseResult, later: &CaseResult) -> bool {
    if first.verdict.is_legal() || (first.verdict, &first.reason) != (later.verdict, &later.reason)
    {
        return false;
    }
    let (Some(ours), Some(theirs)) = (&first.failure, &later.failure) else { return true };
    ours.stderr == theirs.stderr
        && (first.verdict != Verdict::Invalid || ours.stdout == theirs.stdout)
}
