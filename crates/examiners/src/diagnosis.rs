//! Which run of a program to diagnose, for any problem. A right program is not run again.

use board_check::Verdict;
use runner::{LineNote, Program};

use crate::{Exam, Examination, Problem};

/// What goes wrong in the first case that crashes, or else in the first that fails or is pending.
pub fn of_examination(
    program: &Program,
    problem: &dyn Problem,
    exam: &Exam,
    examination: &Examination,
) -> Option<LineNote> {
    let verdicts = || examination.cases.iter().map(|case| case.verdict);
    let crash = verdicts().position(|verdict| verdict == Verdict::Crash);
    let wrong = verdicts().position(|verdict| may_have_a_line(program, verdict));
    // An answer that is followed by a crash is pending.
    let may_hide_a_crash = program.has_checks() && !examination.is_provisional;
    let pending = verdicts().position(|verdict| may_hide_a_crash && verdict == Verdict::NotGraded);
    let failed = crash.or(wrong).or(pending)?;
    let exam = Exam { cases: exam.cases.get(failed..=failed)?, with_aspects: false, ..*exam };
    match problem.reference() {
        // The runs that look for a way to give it a case are not to be diagnosed.
        Some(reference) if exam.strictness.is_lenient() => {
            let case = reference.solve_all(&exam).ok()?.pop()?;
            let harness = reference.harness(program, exam.limits).ok()?.ok()?;
            program.diagnose(|copy| (harness.test)(copy, &*case))
        }
        _ => program.diagnose(|copy| problem.examine(copy, &exam)),
    }
}

/// The `note` on a crash of a program that could be given no case. Our own tries may have led to it.
pub(crate) fn of_a_try(note: LineNote) -> LineNote {
    LineNote { text: format!("al intentar darle un caso, {}", note.text), ..note }
}

/// Whether a run with this `verdict` is worth diagnosing. Only C and C++ go on after a fault, and
/// their optimiser may turn an endless recursion into a loop.
pub fn may_have_a_line(program: &Program, verdict: Verdict) -> bool {
    use Verdict::{Crash, Flood, Invalid, NotText, OutOfMemory, OutOfTime, Valid};
    match verdict {
        Crash | OutOfMemory => true,
        Valid | Invalid | NotText | OutOfTime | Flood => program.has_checks(),
        _ => false,
    }
}
