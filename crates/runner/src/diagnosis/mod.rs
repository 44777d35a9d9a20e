//! What went wrong in a program, and at which of its own lines. It never changes a mark.
//!
//! Python, Java and Rust say so themselves. C and C++ are built once more, with the compiler's
//! sanitizers. Only a problem knows how a case reaches a program, which may even be in a changed
//! copy of its source. So the problem is asked to try the case again, and meanwhile the checked
//! copy stands in for whichever build it runs.

mod sanitizers;
#[cfg(test)]
mod tests;
mod traces;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sandbox::{Ending, Limits, Outcome};

use crate::project::{OURS, file_name};
use crate::{Code, LineNote, Program, Run, Source};

/// No more of a compiler's or a program's own words than this many characters go in a note.
const LONGEST_QUOTE: usize = 200;

/// How the faults of a language's programs are found.
pub(crate) struct Debugging {
    /// The flags that make its compiler warn. They take the place of `-w`.
    pub warnings: &'static [&'static str],
    /// Sets of flags that build checks into a program, tried in order.
    checks: &'static [&'static [&'static str]],
    /// Reads what a run that failed left on stderr.
    explain: fn(&Code, &str) -> Option<LineNote>,
}

const SANITIZERS: &str = "-fsanitize=address,bounds,null,integer-divide-by-zero,vla-bound";

pub(crate) const C: Debugging = Debugging {
    warnings: &[
        "-Wall",
        "-Wreturn-type",
        "-Wimplicit-function-declaration",
        "-Wint-conversion",
        "-Wincompatible-pointer-types",
        "-Wno-unused-result",
        "-Wno-unknown-pragmas",
    ],
    // A global that two files may both define has no guards around it.
    checks: &[
        &["-O0", "-g", SANITIZERS, "-fno-sanitize-recover=all", "-no-pie", "-fno-common"],
        &["-O0", "-g", SANITIZERS, "-fno-sanitize-recover=all"],
    ],
    explain: sanitizers::explain,
};

pub(crate) const CPP: Debugging = Debugging {
    warnings: &["-Wall", "-Wno-sign-compare", "-Wno-unused-result", "-Wno-unknown-pragmas"],
    checks: &[&[
        "-O0",
        "-g",
        SANITIZERS,
        "-fno-sanitize-recover=all",
        "-no-pie",
        "-D_GLIBCXX_ASSERTIONS",
    ]],
    ..C
};

pub(crate) const PYTHON: Debugging =
    Debugging { warnings: &[], checks: &[], explain: traces::python };
pub(crate) const JAVA: Debugging = Debugging {
    warnings: &["-Xlint:divzero,empty,fallthrough,finally,overrides"],
    explain: traces::java,
    ..PYTHON
};
pub(crate) const RUST: Debugging = Debugging { explain: traces::rust, ..PYTHON };

/// What is being asked about a program's runs. It shares this with its rebuilt copies.
#[derive(Clone, Default)]
pub(crate) struct Inquiry(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Whether the next run is to be diagnosed.
    is_open: bool,
    answer: Option<LineNote>,
    first_crash: Option<Crash>,
}

/// A run that died of a signal, kept so that it can be made again.
pub struct Crash {
    code: Code,
    input: String,
    keeps_input_open: bool,
    at_terminal: bool,
    arguments: Vec<String>,
    files: Vec<Source>,
    limits: Limits,
}

impl Inquiry {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics with it")
    }

    /// Whether it was open. If so, it is now the caller's to answer.
    pub fn claim(&self) -> bool {
        std::mem::take(&mut self.state().is_open)
    }

    pub fn note_crash(&self, code: &Code, run: &Run) {
        self.state().first_crash.get_or_insert_with(|| Crash {
            code: code.clone(),
            input: run.input.into(),
            keeps_input_open: run.keeps_input_open,
            at_terminal: run.at_terminal,
            arguments: run.arguments.iter().map(|&word| word.into()).collect(),
            files: run.files.into(),
            limits: run.limits,
        });
    }
}

impl<'a> Program<'a> {
    /// What goes wrong in the first run that `try_again` makes, of this program or of a copy. The
    /// result of that try means nothing. No other thread may be running the program.
    pub fn diagnose<T>(&self, try_again: impl FnOnce() -> T) -> Option<LineNote> {
        self.inquiry.state().is_open = true;
        try_again();
        std::mem::take(&mut *self.inquiry.state()).answer
    }

    /// The first run of it, or of a copy, that died of a signal since this was last asked.
    pub fn take_crash(&self) -> Option<Crash> {
        self.inquiry.state().first_crash.take()
    }

    /// What went wrong in that run. It serves where no case could be given to the program.
    pub fn diagnose_crash(&self, crash: Crash) -> Option<LineNote> {
        let Crash { code, input, keeps_input_open, at_terminal, arguments, files, limits } = crash;
        let (copy, limits) = self.checked_from(&code, limits).ok()??;
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let run = Run {
            input: &input,
            keeps_input_open,
            at_terminal,
            arguments: &arguments,
            files: &files,
            limits,
        };
        copy.explain(&String::from_utf8_lossy(&copy.run(&run).ok()?.stderr))
    }

    /// What the stderr of a run that failed says of this program's own lines.
    pub fn explain(&self, stderr: &str) -> Option<LineNote> {
        (self.code.language.debugging.explain)(&self.code, stderr)
    }

    /// Whether its language has checks that [`Self::checked`] can add.
    pub fn has_checks(&self) -> bool {
        !self.code.language.debugging.checks.is_empty()
    }

    /// A copy that stops at its first fault and says where, and the limits that it needs instead of
    /// `limits`. `None` if the compiler lacks the checks.
    pub fn checked(&self, limits: Limits) -> io::Result<Option<(Program<'a>, Limits)>> {
        self.checked_from(&self.code, limits)
    }

    fn checked_from(
        &self,
        code: &Code,
        limits: Limits,
    ) -> io::Result<Option<(Program<'a>, Limits)>> {
        for checks in code.language.debugging.checks {
            let built = self.toolchain.build_unproven(code.clone(), self.strictness, checks)?;
            if let Ok(copy) = built {
                let cpu = 2 * limits.cpu + Duration::from_secs(2);
                let memory = 2 * limits.memory.max(128 << 20);
                return Ok(Some((copy, Limits { cpu, memory, ..limits })));
            }
        }
        Ok(None)
    }

    /// Answers the inquiry with `run`, which `start` makes.
    pub(crate) fn run_diagnosed(
        &self,
        run: &Run,
        start: impl FnOnce(&Program, &Run) -> io::Result<Outcome>,
    ) -> io::Result<Outcome> {
        let outcome = match self.checked(run.limits)? {
            Some((copy, limits)) => start(&copy, &Run { limits, ..*run })?,
            None => start(self, run)?,
        };
        if outcome.ending == Ending::Waiting {
            // The case may be given again, with answers to the program's pauses.
            self.inquiry.state().is_open = true;
        } else if outcome.ending != Ending::Exit(0) {
            self.inquiry.state().answer = self.explain(&String::from_utf8_lossy(&outcome.stderr));
        }
        Ok(outcome)
    }
}

/// The warnings in a compiler's `messages` that are about the student's own lines.
pub(crate) fn warnings(code: &Code, messages: &str) -> Vec<LineNote> {
    let mut notes = Vec::new();
    // A last line without its end was cut short.
    for line in messages.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let split = line.split_once(": warning: ").or(line.split_once(": SyntaxWarning: "));
        if let Some((position, message)) = split
            && let Some(place) = Place::find(code, position)
        {
            let note = place.note(quote(message));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

/// A line of one of the student's files.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place<'a> {
    file: &'a str,
    /// From 1, as `column` is where it is known.
    line: usize,
    column: Option<usize>,
    text: &'a str,
}

impl<'a> Place<'a> {
    /// The place that `message` names as `PATH:LINE` or `PATH:LINE:COLUMN`, if it is in `code`.
    fn find(code: &'a Code, message: &str) -> Option<Self> {
        for (source, file) in code.sources.iter().zip(&code.files) {
            // Java names a file without its folder, and a header may be compiled from our copy.
            let name = file_name(&source.path);
            let spellings = [source.path.clone(), format!("({name}"), format!("{OURS}/{name}")];
            for spelling in spellings {
                let Some((before, after)) = message.split_once(&format!("{spelling}:")) else {
                    continue;
                };
                let before = before.trim_end_matches("./");
                if !(before.is_empty() || before.ends_with(' ') || spelling.starts_with('(')) {
                    continue;
                }
                let mut numbers = after.split([':', ')', ' ', '\n']).map(str::parse::<usize>);
                let line = numbers.next()?.ok()?;
                let text = source.text.lines().nth(line.checked_sub(1)?)?;
                return Some(Self {
                    file,
                    line,
                    column: numbers.next().and_then(Result::ok),
                    text,
                });
            }
        }
        None
    }

    fn note(self, text: impl Into<String>) -> LineNote {
        LineNote { file: self.file.into(), line: self.line, text: text.into() }
    }
}

fn quote(message: &str) -> String {
    message.trim().chars().take(LONGEST_QUOTE).collect()
}
