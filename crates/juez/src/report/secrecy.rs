//! What a student's page may tell of the secret cases. It may reach a classmate who has yet to hand
//! in, so it has the examples and one failing case of each problem, and of the rest only verdicts.

use board_check::Verdict;
use examiners::{CaseResult, Examination};

use crate::results::{Grade, Student, Terms, Work};

/// `student` with nothing that is for the teacher alone. A case that is kept secret has no reason.
pub fn for_their_page(terms: &Terms, grade: &Grade, student: &Student) -> Student {
    let mut theirs = student.clone();
    for program in &mut theirs.programs {
        let Work::Examined(examination) = &mut program.work else { continue };
        let shown = one_failing_case(terms, grade, student, &program.problem);
        let is_secret = |index| terms.is_secret(&program.problem, index) && Some(index) != shown;
        if diagnosed_case(examination).is_some_and(is_secret)
            && let Some(diagnosis) = &mut examination.diagnosis
        {
            diagnosis.text = "falla aquí en un caso secreto".into();
        }
        for (index, case) in examination.cases.iter_mut().enumerate() {
            case.for_the_teacher.clear();
            if is_secret(index) {
                (case.reason, case.failure) = (String::new(), None);
            }
        }
    }
    theirs
}

/// The secret case of `problem` that tells the student most, in the best program that fails one.
fn one_failing_case(
    terms: &Terms,
    grade: &Grade,
    student: &Student,
    problem: &str,
) -> Option<usize> {
    let mut programs = Vec::from_iter(student.programs.iter().zip(&grade.programs));
    programs.retain(|(program, _)| program.problem == problem);
    programs.sort_by(|a, b| b.1.points.unwrap_or(100.0).total_cmp(&a.1.points.unwrap_or(100.0)));
    for (program, _) in programs {
        let Work::Examined(examination) = &program.work else { continue };
        let mut failing = Vec::from_iter(examination.cases.iter().enumerate());
        failing.retain(|(index, case)| case.failure.is_some() && terms.is_secret(problem, *index));
        // A doubt is named in the rubric, and a crash has its line.
        let rank = |case: &CaseResult| {
            (case.verdict != Verdict::NotGraded, case.verdict != Verdict::Crash)
        };
        if let Some((index, _)) = failing.into_iter().min_by_key(|(_, case)| rank(case)) {
            return Some(index);
        }
    }
    None
}

/// The first case that crashes, or else the first that fails. A diagnosis may quote its values.
fn diagnosed_case(examination: &Examination) -> Option<usize> {
    let verdicts = || examination.cases.iter().map(|case| case.verdict);
    let crash = verdicts().position(|verdict| verdict == Verdict::Crash);
    crash
        .or(verdicts()
            .position(|verdict| ![Verdict::Optimal, Verdict::NotGraded].contains(&verdict)))
}
