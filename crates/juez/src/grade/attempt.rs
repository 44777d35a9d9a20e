//! From how a run ended, and what it printed, to its verdict on one case.

use std::time::Duration;

use super::Settings;
use super::toolchain::Program;
use crate::answer::{self, Judgement};
use crate::files;
use crate::problem::Case;
use crate::process::{Ending, Limit, MOST_PROCESSES, Outcome};
use crate::verdict::Verdict;

/// How many characters of what a program printed are kept for its page.
const EXCERPT: usize = 2_500;

/// What is kept of a case for the whole class's report.
#[derive(Clone, Copy)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: f64,
    pub cpu: Duration,
}

/// One run on one case, with all that the student's page shows.
pub struct Attempt {
    pub mark: Mark,
    pub reason: String,
    pub judgement: Judgement,
    /// The exit status of a program that gave an answer and then did not return 0.
    pub odd_status: Option<i32>,
    pub is_optimised: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Attempt {
    pub fn new(settings: &Settings, case: &Case, program: &Program, outcome: &Outcome) -> Self {
        let judgement = answer::judge(case, &outcome.stdout);
        let stdout = files::decode(&outcome.stdout);
        let stderr = program.without_paths(&String::from_utf8_lossy(&outcome.stderr));
        let is_legal = judgement.verdict != Verdict::Invalid;
        let no_memory =
            program.language().out_of_memory().is_some_and(|sign| stderr.contains(sign));

        let failure = match outcome.ending {
            Ending::Exceeded(limit) => Some(excess(limit, settings)),
            Ending::Exit(0) => None,
            Ending::Exit(_) if is_legal => None,
            _ if no_memory => Some(excess(Limit::Memory, settings)),
            Ending::Signal(signal) => Some((Verdict::Crash, crash(signal))),
            // With an answer and no complaint, the status is only that of a `void main`.
            Ending::Exit(_) if stderr.is_empty() && !stdout.trim().is_empty() => None,
            Ending::Exit(status) if stdout.trim().is_empty() => {
                Some((Verdict::Crash, format!("terminó con estado {status} sin dar una respuesta")))
            }
            Ending::Exit(status) => {
                Some((Verdict::Crash, format!("terminó con estado {status}; {}", judgement.reason)))
            }
        };
        let odd_status = match outcome.ending {
            Ending::Exit(status) if status != 0 && failure.is_none() => Some(status),
            _ => None,
        };
        let counts = !settings.all_or_nothing || judgement.verdict == Verdict::Optimal;
        let score = if failure.is_none() && counts { judgement.score } else { 0.0 };
        let (verdict, reason) = failure.unwrap_or_else(|| {
            if outcome.left_processes {
                (Verdict::LeftProcesses, format!("dejó procesos en marcha; respuesta {judgement}"))
            } else if judgement.figure.is_none() && answer::is_binary(&stdout) {
                (Verdict::NotText, judgement.reason.clone())
            } else {
                (judgement.verdict, judgement.reason.clone())
            }
        });
        let mark = Mark { verdict, score, cpu: outcome.cpu };
        Self {
            mark,
            reason,
            judgement,
            odd_status,
            is_optimised: program.is_optimised,
            stdout: excerpt(&stdout),
            stderr: excerpt(&stderr),
        }
    }

    /// Whether it ended as programs do that read past the end of their input: spinning, flooding
    /// the screen with prompts, crashing, or giving up in silence.
    pub fn may_want_input(&self) -> bool {
        matches!(self.mark.verdict, Verdict::OutOfTime | Verdict::Flood | Verdict::Crash)
            || self.mark.verdict == Verdict::Invalid && self.stdout.is_empty()
    }

    /// Whether `retry`, a run on the same case with more input, shows that it lacked only that.
    pub fn is_cured_by(&self, retry: &Outcome) -> bool {
        match retry.ending {
            Ending::Exit(0) if self.mark.verdict != Verdict::Invalid => true,
            Ending::Exit(_) => !retry.stdout.is_empty() && retry.stderr.is_empty(),
            Ending::Exceeded(Limit::Idle) => self.mark.verdict == Verdict::Flood,
            _ => false,
        }
    }
}

fn excess(limit: Limit, settings: &Settings) -> (Verdict, String) {
    let (seconds, megabytes) = (settings.time.as_secs_f64(), settings.megabytes);
    match limit {
        Limit::Time => (Verdict::OutOfTime, format!("no terminó en {seconds} s de procesador")),
        Limit::Idle => (Verdict::Asleep, format!("pasó más de {seconds} s sin usar el procesador")),
        Limit::Memory => (Verdict::OutOfMemory, format!("pidió más de {megabytes} MB de memoria")),
        Limit::Output => {
            (Verdict::Flood, "escribió más de 1 MiB, o un archivo de más de 64 MiB".into())
        }
        Limit::Processes => {
            (Verdict::LeftProcesses, format!("creó más de {MOST_PROCESSES} procesos"))
        }
    }
}

fn crash(signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV | libc::SIGBUS => ": acceso inválido a la memoria, o recursión sin fin",
        libc::SIGFPE => ": división entre cero",
        libc::SIGABRT => ": el programa abortó",
        libc::SIGILL | libc::SIGTRAP => ": comportamiento indefinido, como una función sin return",
        _ => "",
    };
    format!("terminó por la señal {signal}{cause}")
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
