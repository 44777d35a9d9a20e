//! What one run of a program is given.

use std::ffi::OsString;
use std::path::Path;

use sandbox::{Job, Limits, MOST_OUTPUT};

use crate::source::Source;

/// One run of a program, in a new folder of its own.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub input: &'a str,
    /// The most bytes that it may print.
    pub most_output: usize,
    /// Whether it runs at a terminal, where each line of `input` is typed when it waits for one.
    pub at_terminal: bool,
    pub arguments: &'a [&'a str],
    /// Files to put in its folder. Their paths must be relative, and free of `..`.
    pub files: &'a [Source],
    pub limits: Limits,
}

impl<'a> Run<'a> {
    /// A run whose stdin ends after `input`.
    pub fn new(input: &'a str, limits: Limits) -> Self {
        Self {
            input,
            most_output: MOST_OUTPUT,
            at_terminal: false,
            arguments: &[],
            files: &[],
            limits,
        }
    }

    /// A run at a terminal, which ends as `Waiting` if it asks for more than `input`.
    pub fn typed(input: &'a str, limits: Limits) -> Self {
        Self { at_terminal: true, ..Self::new(input, limits) }
    }

    pub(crate) fn job(
        self,
        command: &'a [OsString],
        environment: &'a [(OsString, OsString)],
        folder: &'a Path,
        build: &'a Path,
    ) -> Job<'a> {
        let Self { input, most_output, at_terminal, limits, .. } = self;
        Job { command, environment, folder, build, input, most_output, at_terminal, limits }
    }
}
