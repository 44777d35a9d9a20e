//! From how a run ended, and what it printed, to its verdict on one case.

use board_check::text::{excerpt, is_binary};
use board_check::{Case, Judgement, Verdict};
use board_cli::files;
use runner::{Program, decode_output};
use sandbox::{Crash, Ending, Limit, Limits, MOST_PROCESSES, Outcome};

use crate::{CaseResult, Exhibit, FailedCase, dialogue};

/// How many characters of what a program printed are kept for its page.
const EXCERPT: usize = 2_500;

/// A finished run on a case.
pub struct CaseRun<'a> {
    pub program: &'a Program,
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
