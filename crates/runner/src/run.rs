//! What one run of a program is given.

use sandbox::Limits;

use crate::source::Source;

/// One run of a program, in a new folder of its own.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub input: &'a str,
    /// Whether stdin stays open, so that the run ends as `Waiting` if it asks for more.
    pub keeps_input_open: bool,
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
            keeps_input_open: false,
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
}
