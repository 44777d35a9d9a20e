//! Trying a program on a problem's example, to see whether it answers that problem at all.

use std::io;

use super::matching::MOST_EXAMINED;
use crate::build;
use crate::problem::{Case, Exam, Problem, sets};

/// Of several classes with a `main`, keeps the first that answers the example of `problem`.
pub fn choose_entry(
    program: &mut build::Program,
    problem: &dyn Problem,
    exam: &Exam,
) -> io::Result<()> {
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

pub fn score_on_example(
    program: &build::Program,
    problem: &dyn Problem,
    exam: &Exam,
) -> io::Result<f64> {
    let example = problem.cases().map(sets::example);
    let cases: Vec<&dyn Case> = example.iter().map(|case| &**case).collect();
    let exam = Exam { cases: &cases, with_aspects: cases.is_empty(), ..*exam };
    let examination = problem.examine(program, &exam)?;
    let aspects = examination.findings.iter().filter_map(|finding| finding.score);
    Ok(examination.cases.iter().map(|case| case.score).chain(aspects).fold(0.0, f64::max))
}
