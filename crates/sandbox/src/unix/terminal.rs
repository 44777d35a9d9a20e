//! A keyboard and a screen: a pseudo-terminal at which each line is typed when the program waits.
//!
//! A program *waits* when it has taken all that was typed, none of its threads wants the processor,
//! and one of them is blocked on the terminal. The three are checked in that order. A line reaches
//! the program a moment after it is typed, and asking whether any is left delivers it, so a reader
//! that has yet to wake is never taken for one that wants more.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes};

use crate::END_OF_INPUT;

pub struct Terminal<'a> {
    keyboard: File,
    /// The program's stdin and stdout.
    pub theirs: File,
    /// What is still to be typed.
    rest: &'a str,
    /// How long the screen was when its last question was answered.
    answered: usize,
}

impl<'a> Terminal<'a> {
    /// A terminal at which to type `input`, and its screen.
    pub fn open(input: &'a str) -> io::Result<(Self, PipeReader)> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
        pass_text_unchanged(&theirs)?;
        let screen = ours.try_clone()?.into();
        Ok((
            Self { keyboard: ours.into(), theirs: theirs.into(), rest: input, answered: 0 },
            screen,
        ))
    }

    /// Whether the program has taken all that was typed.
    pub fn is_drained(&self) -> io::Result<bool> {
        let at_once = Timespec::default();
        Ok(poll(&mut [PollFd::new(&self.theirs, PollFlags::IN)], Some(&at_once))? == 0)
    }

    /// Types the next line, and gives it. It is empty if none is left.
    pub fn type_a_line(&mut self) -> io::Result<&'a str> {
        let line = self.rest.split_inclusive(['\n', END_OF_INPUT]).next().unwrap_or_default();
        self.rest = &self.rest[line.len()..];
        // Enter sends a carriage return, which is what a program that reads key by key expects.
        let enter = if line.is_empty() || line.ends_with(END_OF_INPUT) { "" } else { "\r" };
        self.keyboard.write_all([line.trim_end_matches('\n'), enter].concat().as_bytes())?;
        Ok(line)
    }

    /// Says where the cursor is, if the `screen` ends in that question and it is still unanswered.
    /// Pascal's `crt` asks it as it starts.
    pub fn answers_a_question(&mut self, screen: &[u8]) -> io::Result<bool> {
        let is_asked = screen.ends_with(b"\x1b[6n") && self.answered < screen.len();
        if is_asked {
            self.answered = screen.len();
            self.keyboard.write_all(b"\x1b[1;1R")?;
        }
        Ok(is_asked)
    }
}

/// Leaves the terminal reading by lines, with no echo or signals, and its output as it is printed.
fn pass_text_unchanged(terminal: &OwnedFd) -> io::Result<()> {
    let mut settings = termios::tcgetattr(terminal)?;
    settings.local_modes = LocalModes::ICANON;
    settings.input_modes = InputModes::ICRNL;
    settings.output_modes = OutputModes::empty();
    Ok(termios::tcsetattr(terminal, OptionalActions::Now, &settings)?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::Duration;

    use crate::{Ending, Job, Limits, Outcome, Sandbox};

    fn typed(script: &str, input: &str) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        let time = Duration::from_secs(20);
        let job = Job {
            command: &["sh", "-c", script].map(Into::into),
            environment: &[],
            folder: folder.path(),
            build: folder.path(),
            input,
            most_output: crate::MOST_OUTPUT,
            at_terminal: true,
            limits: Limits { cpu: time, idle: time, memory: 1 << 30, file_size: 1 << 20 },
        };
        Sandbox::new(&[], &[]).unwrap().run(&job).unwrap()
    }

    #[test]
    fn each_line_is_typed_only_when_the_program_waits_for_it() {
        let input: String = (0..200).map(|number| format!("{number}\n")).collect();
        let outcome = typed("test -t 0 -a -t 1 && while printf ? && read a; do :; done", &input);
        assert_eq!(outcome.ending, Ending::Waiting);
        let prompts_before = Vec::from_iter(outcome.turns.iter().map(|turn| turn.printed));
        assert_eq!(prompts_before, Vec::from_iter(1..=201));
        assert_eq!(String::from_iter(outcome.turns.iter().map(|turn| &*turn.typed)), input);
    }

    #[test]
    fn a_sleep_is_no_wait_and_a_prompt_may_be_on_stderr() {
        let outcome = typed("sleep 0.05; echo a; printf b >&2; read x; echo $x; echo c >&2", "7\n");
        assert_eq!((outcome.turns[0].printed, &outcome.turns[0].asked[..]), (2, &b"b"[..]));
        assert_eq!((&outcome.stdout[..], &outcome.stderr[..]), (&b"a\n7\n"[..], &b"c\n"[..]));
    }

    #[test]
    fn the_input_can_be_ended_and_opened_again() {
        let outcome = typed("wc -l /dev/stdin", "1\n2\n\x04");
        assert_eq!(
            (outcome.ending, &outcome.stdout[..]),
            (Ending::Exit(0), &b"2 /dev/stdin\n"[..])
        );
    }
}
