//! From how a run ended, and what it printed, to its verdict on one case.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use board_check::text::{excerpt, is_binary};
use board_check::{Case, Judgement, Verdict};
use board_cli::files;
use runner::{Program, Run, decode_output};
use sandbox::{Crash, Ending, Limit, Limits, MOST_PROCESSES, Outcome};

use crate::{CaseResult, Exhibit, FailedCase, Harness, dialogue};

/// How many characters of what a program printed are kept for its page.
const EXCERPT: usize = 2_500;

/// What a program is offered after its input, to see whether it was waiting for more.
const MORE_INPUT: &str = "1\n0\n1\n0\n1\n0\n1\n0\nn\nq\n";

/// A finished run on a case.
pub struct CaseRun<'a> {
    pub program: &'a Program<'a>,
    pub case: &'a dyn Case,
    pub limits: Limits,
    pub outcome: &'a Outcome,
}

impl CaseRun<'_> {
    /// The result, given the `judgement` of what the program printed.
    pub fn result(&self, judgement: Judgement) -> CaseResult {
        let outcome = self.outcome;
        let (stdout, stderr) = (files::decode(&outcome.stdout), files::decode(&outcome.stderr));
        let mishap = mishap(self.program, outcome, self.limits, &judgement, &stdout, &stderr);
        let odd_status = match outcome.ending {
            Ending::Exit(status) if status != 0 && mishap.is_none() => Some(status),
            _ => None,
        };
        let score = if mishap.is_none() { judgement.score } else { 0.0 };
        let (verdict, reason) = match mishap {
            Some(mishap) => mishap,
            None if outcome.left_processes => {
                (Verdict::LeftProcesses, format!("dejó procesos en marcha; respuesta {judgement}"))
            }
            None if judgement.figure.is_none() && is_binary(&stdout) => {
                (Verdict::NotText, judgement.reason)
            }
            None => (judgement.verdict, judgement.reason),
        };
        let failure = (verdict != Verdict::Optimal).then(|| FailedCase {
            input: self.case.input().into(),
            stdout: excerpt(&decode_output(&outcome.stdout), EXCERPT),
            stderr: excerpt(&stderr, EXCERPT),
            theirs: judgement.figure,
            optimal: Some(self.case.solved()),
            difference: None,
            dialogue: dialogue::of(outcome, 0..0),
        });
        let cpu = outcome.cpu;
        CaseResult {
            verdict,
            score,
            is_penalised: false,
            cpu,
            reason,
            for_the_teacher: String::new(),
            odd_status,
            failure,
        }
    }
}

/// What went wrong with the run itself, whatever its answer.
pub fn mishap(
    program: &Program,
    outcome: &Outcome,
    limits: Limits,
    answer: &Judgement,
    stdout: &str,
    stderr: &str,
) -> Option<(Verdict, String)> {
    let sign = program.code.language.out_of_memory;
    let ran_out_of_memory = sign.is_some_and(|sign| stderr.contains(sign));
    let printed_nothing = stdout.trim().is_empty();
    Some(match outcome.ending {
        Ending::Exceeded(limit) => excess(limit, limits),
        Ending::Exit(0) => return None,
        Ending::Exit(_) if answer.verdict.is_legal() => return None,
        Ending::Waiting if answer.figure.is_some() => return None,
        Ending::Waiting => (Verdict::WantsInput, "intenta leer más datos de los que hay".into()),
        _ if ran_out_of_memory => excess(Limit::Memory, limits),
        Ending::Signal(signal, crash) => (Verdict::Crash, cause(signal, crash)),
        Ending::Exit(status) if printed_nothing => {
            (Verdict::Crash, format!("terminó con estado {status} sin dar una respuesta"))
        }
        // With an answer and no complaint, the status is only that of a `void main`.
        Ending::Exit(_) if stderr.is_empty() => return None,
        Ending::Exit(status) => {
            (Verdict::Crash, format!("terminó con estado {status}; {}", answer.reason))
        }
    })
}

/// `result` without the score that `juez verificar` gives in its reason. A page has a column for it.
pub fn without_score(mut result: CaseResult) -> CaseResult {
    if let Some((before, score)) = result.reason.split_once(", puntaje ") {
        let after = score.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        result.reason = format!("{before}{after}");
    }
    result
}

/// What a run printed, for a person to look at. Of a long output the end is kept, where the answer is.
pub fn sample(title: String, outcome: &Outcome) -> Exhibit {
    let mut text = dialogue::screen(outcome).trim_end().to_owned();
    if let Some((start, _)) = text.char_indices().nth_back(2 * EXCERPT) {
        text.replace_range(..start, "…");
    }
    Exhibit { title, text, figures: Vec::new() }
}

fn excess(limit: Limit, limits: Limits) -> (Verdict, String) {
    let (seconds, megabytes) = (limits.cpu.as_secs_f64(), limits.memory >> 20);
    match limit {
        Limit::Time => (Verdict::OutOfTime, format!("no terminó en {seconds} s de procesador")),
        Limit::Idle => (Verdict::Asleep, format!("pasó más de {seconds} s sin usar el procesador")),
        Limit::Memory => (
            Verdict::OutOfMemory,
            format!("pidió más de {megabytes} MB de memoria, o tiene una recursión sin fin"),
        ),
        Limit::Output => {
            (Verdict::Flood, "escribió más de 1 MiB, o un archivo de más de 64 MiB".into())
        }
        Limit::Processes => {
            (Verdict::LeftProcesses, format!("creó más de {MOST_PROCESSES} procesos"))
        }
    }
}

fn cause(signal: i32, crash: Crash) -> String {
    let cause = match crash {
        Crash::BadAccess => ": acceso inválido a la memoria",
        Crash::Arithmetic => ": división entre cero",
        Crash::Abort => ": el programa abortó",
        Crash::Trap => ": comportamiento indefinido, como una función sin return",
        Crash::Other => "",
    };
    format!("terminó por la señal {signal}{cause}")
}

/// Tries `program` as a real judge does: the case on stdin, which then ends, and only the answer
/// on stdout.
pub fn strict<'a>(program: &'a Program, limits: Limits) -> Harness<'a> {
    let fails_for_another_reason = AtomicBool::new(false);
    let test = move |case: &dyn Case| {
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
