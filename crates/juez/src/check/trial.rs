//! Running a teacher's program only for as long as it takes to learn one thing about it.

use board_check::Verdict;
use board_cli::Failure;
use examiners::{CaseResult, Exam, Problem};
use runner::{Code, Toolchains, machine_fault};

/// The results of the one program in `codes` on the first cases of `exam`: as many at a time as
/// there are threads, until those so far are enough. It has none if it cannot be built here.
pub fn run(
    problem: &dyn Problem,
    exam: Exam,
    codes: Vec<Code>,
    toolchains: &Toolchains,
    are_enough: impl Fn(&[CaseResult]) -> bool,
) -> Result<Vec<CaseResult>, Failure> {
    let mut results = Vec::new();
    let Ok([code]) = <[_; 1]>::try_from(codes) else { return Ok(results) };
    if toolchains.of(code.language).is_err() {
        return Ok(results);
    }
    let fault = |error| Failure::System(machine_fault(&error));
    let Ok(program) = toolchains.build(code, exam.strictness).map_err(fault)? else {
        return Ok(results);
    };
    for cases in exam.cases.chunks(rayon::current_num_threads()) {
        let exam = Exam { cases, with_aspects: false, ..exam };
        results.extend(problem.examine(&program, &exam).map_err(fault)?.cases);
        if are_enough(&results) {
            break;
        }
    }
    Ok(results)
}

pub fn is_lost(result: &CaseResult) -> bool {
    result.verdict != Verdict::NotGraded && result.score < 1.0
}

pub fn has_a_loss(results: &[CaseResult]) -> bool {
    results.iter().any(is_lost)
}
