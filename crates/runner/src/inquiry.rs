//! The question of what went wrong in a program's run, while it is open.
//!
//! C and C++ are built once more to answer it, with the compiler's sanitizers. Only a problem knows
//! how a case reaches a program, which may even be in a changed copy of its source. So the problem
//! is asked to try the case again, and meanwhile the checked copy stands in for whichever build it
//! runs.

use std::sync::{Arc, Mutex, MutexGuard};

use sandbox::Limits;

use crate::code::{Code, LineNote};
use crate::run::Run;
use crate::source::Source;

/// What is being asked about a program's runs. It shares this with its rebuilt copies.
#[derive(Clone, Default)]
pub(crate) struct Inquiry(Arc<Mutex<State>>);

#[derive(Default)]
pub(crate) struct State {
    /// Whether the next run is to be diagnosed.
    pub is_open: bool,
    pub answer: Option<LineNote>,
    pub first_crash: Option<Crash>,
}

/// A run that died of a signal, kept so that it can be made again.
pub struct Crash {
    pub(crate) code: Code,
    input: String,
    most_output: usize,
    at_terminal: bool,
    arguments: Vec<String>,
    files: Vec<Source>,
    pub(crate) limits: Limits,
}

impl Inquiry {
    pub fn state(&self) -> MutexGuard<'_, State> {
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
            most_output: run.most_output,
            at_terminal: run.at_terminal,
            arguments: run.arguments.iter().map(|&word| word.into()).collect(),
            files: run.files.into(),
            limits: run.limits,
        });
    }
}

impl Crash {
    /// Makes its run again through `start`, within `limits`.
    pub(crate) fn again<T>(&self, limits: Limits, start: impl FnOnce(&Run) -> T) -> T {
        let Self { most_output, at_terminal, .. } = *self;
        let arguments = &Vec::from_iter(self.arguments.iter().map(String::as_str));
        let (input, files) = (&self.input, &self.files);
        start(&Run { input, most_output, at_terminal, arguments, files, limits })
    }
}
