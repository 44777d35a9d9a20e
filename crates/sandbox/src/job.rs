//! What to run, and how it ended.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

/// The usual [`Job::most_output`].
pub const MOST_OUTPUT: usize = 1 << 20;

/// The most processes that a program may have at once.
pub const MOST_PROCESSES: usize = 64;

/// Ctrl-D. At a terminal it is typed as a line of its own, and the program reads the end of its input.
pub const END_OF_INPUT: char = '\x04';

/// What one run may use.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Limits {
    /// Processor time, over all threads and processes.
    pub cpu: Duration,
    /// Time during which no thread wants the processor. A busy machine does not add to it.
    pub idle: Duration,
    /// Resident bytes, over all processes. The stack may take all of them.
    pub memory: u64,
    /// The bytes of the largest file that it may write.
    pub file_size: u64,
}

/// One run of a program.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// Its environment, besides `PATH`, `LANG`, `HOME` and `TMPDIR`.
    pub environment: &'a [(OsString, OsString)],
    /// The working folder: the only place where it may write.
    pub folder: &'a Path,
    /// A folder that it may also read, where its executable lies.
    pub build: &'a Path,
    /// Its stdin. It must fit in a pipe, which holds at least 4,096 bytes.
    pub input: &'a str,
    /// The most bytes that it may print on stdout.
    pub most_output: usize,
    /// Whether stdin and stdout are a terminal, at which each line of `input` is typed when the
    /// program waits for one. See [`Outcome::turns`] and [`Ending::Waiting`].
    pub at_terminal: bool,
    /// What it may use.
    pub limits: Limits,
}

/// Files in place of a job's pipes, for what is too large for them. The program may open them
/// again as `/dev/stdin` and `/dev/stdout`.
#[derive(Clone, Copy, Default)]
pub struct Redirection<'a> {
    /// In place of [`Job::input`].
    pub stdin: Option<&'a File>,
    /// In place of [`Outcome::stdout`]. To fill [`Limits::file_size`] is to print too much.
    pub stdout: Option<&'a File>,
}

/// What became of a [`Job`].
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// What it printed: at most one byte more than [`Job::most_output`].
    pub stdout: Vec<u8>,
    /// The first few kilobytes of its stderr.
    pub stderr: Vec<u8>,
    /// Each time that it waited at a terminal.
    pub turns: Vec<Turn>,
    /// The processor time of all its processes.
    pub cpu: Duration,
    /// Whether other processes were still running when the program ended.
    pub left_processes: bool,
}

/// One time that a program waited at a terminal.
#[derive(Clone, Debug)]
pub struct Turn {
    /// How many bytes of [`Outcome::stdout`] it had printed.
    pub printed: usize,
    /// What it wrote to stderr since the last turn, where Python and the shell put their prompts.
    /// It is not in [`Outcome::stderr`].
    pub asked: Vec<u8>,
    /// The line that it was given. It is empty if none was left.
    pub typed: String,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exit(i32),
    /// By the signal with this number.
    Signal(i32, Crash),
    /// It was stopped at a limit.
    Exceeded(Limit),
    /// It was stopped while it waited for more input, at a terminal or on a stdin kept open.
    Waiting,
}

/// What a fatal signal means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// An access to memory that is not its own.
    BadAccess,
    /// An integer division by zero.
    Arithmetic,
    /// A call of `abort`.
    Abort,
    /// An illegal instruction, which compilers put where behaviour is undefined.
    Trap,
    /// Any other signal.
    Other,
}

/// A limit that a run went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`Limits::cpu`].
    Time,
    /// [`Limits::idle`].
    Idle,
    /// [`Limits::memory`].
    Memory,
    /// [`Job::most_output`] or [`Limits::file_size`].
    Output,
    /// [`MOST_PROCESSES`].
    Processes,
}

/// Something that this machine cannot keep a program from doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Reading and writing all the user's files.
    Files,
    /// Emptying the user's files.
    Truncation,
    /// Opening sockets.
    Network,
    /// Leaving its process group, and so staying alive.
    Escape,
    /// Sending signals to the user's other processes.
    Signals,
}
