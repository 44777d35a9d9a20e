//! The way in which one program is given any case of a built-in problem, and a real judge's way.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use board_check::{Case, Verdict};
use rayon::prelude::*;
use runner::{Program, Run};
use sandbox::{Ending, Limit, Limits, Outcome};

use crate::case_run::{CaseRun, without_score};
use crate::{CaseResult, Examination};

/// What a program is offered after its input, to see whether it was waiting for more.
const MORE_INPUT: &str = "1\n0\n1\n0\n1\n0\n1\n0\nn\nq\n";

/// Runs a program, or a checked copy of it, on a case.
pub type Test = Box<dyn Fn(&Program, &dyn Case) -> io::Result<CaseResult> + Sync>;

/// A way to try one program on any case.
pub struct Harness {
    pub test: Test,
    /// How the program is being run, if not in the usual way.
    pub remarks: Vec<String>,
}

impl Harness {
    /// Tries `program` on all `cases`, on every core.
    pub fn test_all(&self, program: &Program, cases: &[Box<dyn Case>]) -> io::Result<Examination> {
        let results = cases.par_iter().with_max_len(1).map(|case| (self.test)(program, &**case));
        let cases = results.map(|result| result.map(without_score)).collect::<io::Result<_>>()?;
        Ok(Examination { cases, remarks: self.remarks.clone(), ..Examination::default() })
    }
}

/// A real judge's: the case on stdin, which then ends, and only the answer on stdout.
pub fn strict(limits: Limits) -> Harness {
    let fails_for_another_reason = AtomicBool::new(false);
    let test = move |program: &Program, case: &dyn Case| {
        let outcome = &program.run(&Run::new(case.input(), limits))?;
        let run = CaseRun { program, case, limits, outcome };
        let mut result = run.result(case.judge(&outcome.stdout));
        // A program that is merely slow is run again only once.
        if may_want_input(&result, outcome) && !fails_for_another_reason.load(Relaxed) {
            if wants_input(&run, result.verdict)? {
                result.verdict = Verdict::WantsInput;
                result.reason.insert_str(0, "intenta leer más datos de los que hay; ");
            } else if result.verdict == Verdict::OutOfTime {
                fails_for_another_reason.store(true, Relaxed);
            }
        }
        Ok(result)
    };
    Harness { test: Box::new(test), remarks: Vec::new() }
}

/// Whether it ended as programs do that read past the end of their input: spinning, flooding the
/// screen with prompts, crashing, or giving up in silence.
fn may_want_input(result: &CaseResult, outcome: &Outcome) -> bool {
    let gave_up = result.verdict == Verdict::Invalid && outcome.stdout.is_empty();
    gave_up || matches!(result.verdict, Verdict::OutOfTime | Verdict::Flood | Verdict::Crash)
}

/// Whether the program waits when stdin stays open, and stops failing when it is given more. Many
/// right programs read to the end of their input, so waiting alone shows nothing. Both runs have
/// the whole time limit, and change a verdict's name, never a score.
fn wants_input(run: &CaseRun, verdict: Verdict) -> io::Result<bool> {
    let at_a_keyboard = |input: &str| run.program.run(&Run::typed(input, run.limits));
    let waits = |ending| matches!(ending, Ending::Waiting | Ending::Exceeded(Limit::Idle));
    if !waits(at_a_keyboard(run.case.input())?.ending) {
        return Ok(false);
    }
    let retry = at_a_keyboard(&format!("{}{MORE_INPUT}", run.case.input()))?;
    Ok(match retry.ending {
        Ending::Exit(0) if verdict != Verdict::Invalid => true,
        Ending::Exit(_) => !retry.stdout.is_empty() && retry.stderr.is_empty(),
        ending => waits(ending) && verdict == Verdict::Flood,
    })
}
