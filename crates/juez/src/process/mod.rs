//! Running a program that may do anything, within limits, and leaving nothing of it behind.
//!
//! The program leads a new process group, which the sandbox does not let it leave. The group is
//! looked at every few milliseconds, and killed and reaped after every run, however that ended.

mod group;
pub mod interrupt;
#[cfg(target_os = "linux")]
mod landlock;
mod sandbox;
#[cfg(target_os = "linux")]
mod seccomp;

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::files::SIZE_LIMIT;
use group::Group;
pub use sandbox::Sandbox;

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(10);
/// How much of stderr is kept. The rest is read and dropped, since debugging output is no fault.
const STDERR_KEPT: usize = 8 * 1024;
pub const MOST_PROCESSES: usize = 64;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time, over all threads and processes.
    pub cpu: Duration,
    /// Time during which no thread wants the processor. A busy machine does not add to it.
    pub idle: Duration,
    /// Resident bytes, over all processes.
    pub memory: u64,
}

pub struct Job<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// The working folder: the only place where it may write.
    pub folder: &'a Path,
    /// A folder that it may also read, where its executable lies.
    pub build: &'a Path,
    /// Its stdin. It must fit in a pipe, which holds at least 4,096 bytes.
    pub input: &'a str,
    /// Whether a read past `input` waits, as at a keyboard, instead of finding the end.
    pub endless_input: bool,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    Exceeded(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Idle,
    Memory,
    Output,
    Processes,
}

pub struct Outcome {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    /// Whether other processes were still running when the program ended.
    pub left_processes: bool,
}

/// Runs `job` to its end. An error is the machine's fault, or an interruption.
pub fn run(job: &Job, sandbox: &Sandbox) -> io::Result<Outcome> {
    interrupt::check()?;
    let (stdin, mut keyboard) = io::pipe()?;
    keyboard.write_all(job.input.as_bytes())?;
    let _keyboard = job.endless_input.then_some(keyboard);
    let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);

    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).stdin(stdin).stdout(stdout_end).stderr(stderr_end);
    command.current_dir(job.folder).env_clear().env("LANG", "C.UTF-8");
    command.env("HOME", job.folder).env("TMPDIR", job.folder);
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    let group = Group::spawn(command, job.limits.cpu, sandbox.entry(job.folder, job.build)?)?;

    let mut streams = [Stream::new(stdout, SIZE_LIMIT + 1), Stream::new(stderr, STDERR_KEPT)];
    let watched = watch(&group, &mut streams, job.limits);
    let remains = group.end();
    let stopped = watched?;
    while streams[0].bytes.len() <= SIZE_LIMIT && read_some(&mut streams, Duration::ZERO)? {}

    let [stdout, stderr] = streams.map(|stream| stream.bytes);
    let ending = match (stopped, remains.ending) {
        (Some(limit), _) => Ending::Exceeded(limit),
        (_, Ending::Signal(libc::SIGXFSZ)) => Ending::Exceeded(Limit::Output),
        _ if stdout.len() > SIZE_LIMIT => Ending::Exceeded(Limit::Output),
        _ if remains.peak_memory > job.limits.memory => Ending::Exceeded(Limit::Memory),
        _ if remains.cpu > job.limits.cpu => Ending::Exceeded(Limit::Time),
        (_, ending) => ending,
    };
    Ok(Outcome { ending, stdout, stderr, cpu: remains.cpu, left_processes: remains.left_processes })
}

/// Collects output until the program ends, or exceeds the limit that is returned.
fn watch(group: &Group, streams: &mut [Stream; 2], limits: Limits) -> io::Result<Option<Limit>> {
    let (mut measured, mut elapsed, mut idle) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    let mut nap = TICK / 256;
    while !group.leader_has_ended() {
        interrupt::check()?;
        if streams.iter().any(|stream| stream.pipe.is_some()) {
            read_some(streams, TICK)?;
        } else {
            // A program's pipes close a moment before it ends, so the first naps are short.
            std::thread::sleep(nap);
            nap = TICK.min(nap * 2);
        }
        if streams[0].bytes.len() > SIZE_LIMIT {
            return Ok(Some(Limit::Output));
        }
        if measured.elapsed() < TICK {
            continue;
        }
        // Time that the grader spent suspended is not held against the program.
        let interval = measured.elapsed().min(10 * TICK);
        let usage = group.usage();
        measured = Instant::now();
        elapsed += interval;
        idle += interval * u32::from(usage.is_idle);
        let exceeded = [
            (usage.memory > limits.memory, Limit::Memory),
            (usage.processes > MOST_PROCESSES, Limit::Processes),
            (usage.cpu > limits.cpu, Limit::Time),
            (idle > limits.idle, Limit::Idle),
            // The last resort, for a system on which the group cannot be measured.
            (elapsed > 20 * limits.cpu + 5 * limits.idle, Limit::Time),
        ];
        if let Some((_, limit)) = exceeded.into_iter().find(|&(is_over, _)| is_over) {
            return Ok(Some(limit));
        }
    }
    Ok(None)
}

/// One of the program's outputs, until it closes.
struct Stream {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    most: usize,
}

impl Stream {
    fn new(pipe: PipeReader, most: usize) -> Self {
        Self { pipe: Some(pipe), bytes: Vec::new(), most }
    }
}

/// Waits up to `patience` for either stream, and says whether any had something to read.
fn read_some(streams: &mut [Stream; 2], patience: Duration) -> io::Result<bool> {
    let mut polled = streams.each_ref().map(|stream| libc::pollfd {
        fd: stream.pipe.as_ref().map_or(-1, AsRawFd::as_raw_fd),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: `polled` has the two entries that the call is told of.
    if unsafe { libc::poll(polled.as_mut_ptr(), 2, patience.as_millis() as i32) } <= 0 {
        return Ok(false);
    }
    let mut buffer = [0; 16 * 1024];
    for (stream, _) in streams.iter_mut().zip(polled).filter(|(_, polled)| polled.revents != 0) {
        let count = stream.pipe.as_ref().map_or(Ok(0), |mut pipe| pipe.read(&mut buffer))?;
        stream.bytes.extend(&buffer[..count.min(stream.most - stream.bytes.len())]);
        stream.pipe.take_if(|_| count == 0);
    }
    Ok(true)
}

/// The `result` of a system call, with -1 turned into its error.
fn checked(result: impl Into<i64>) -> io::Result<i64> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}
