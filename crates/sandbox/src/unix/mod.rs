//! One run from start to end: start the group, watch it, kill it, and name its ending.

mod group;
mod interrupt;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
mod resources;
mod session;
mod streams;
mod usage;

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::{Ending, Job, Limit, MOST_PROCESSES, Outcome, Redirection};
use group::Group;
pub use interrupt::{check_interrupt, interruption};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use other as system;
pub use resources::inherited_limit;
pub use session::Session;
use streams::Streams;
pub use system::gaps;

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(10);

/// Readies this process to run others. It lifts the limits that it inherited, as far as it may,
/// and from now on a request to stop only makes runs fail, so that each can clean up.
pub fn set_up() -> io::Result<()> {
    resources::lift();
    system::set_up()?;
    interrupt::catch(system::is_ignored)
}

/// The bytes that may still be written to the disk that holds `folder`.
pub fn free_space(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The files that programs may read, and the rest of their confinement.
pub struct Sandbox(system::Confinement);

impl Sandbox {
    /// Lets programs read the system and `readable`, but not `secrets`, wherever those lie.
    pub fn new(readable: &[PathBuf], secrets: &[PathBuf]) -> io::Result<Self> {
        system::Confinement::new(readable, secrets).map(Self)
    }

    /// Runs `job` to its end. An error is the machine's fault, or an interruption.
    pub fn run(&self, job: &Job) -> io::Result<Outcome> {
        self.run_with(job, Redirection::default())
    }

    /// [`Self::run`], with files in place of some pipes.
    pub fn run_with(&self, job: &Job, redirection: Redirection) -> io::Result<Outcome> {
        check_interrupt()?;
        let (stdin, mut keyboard) = io::pipe()?;
        keyboard.write_all(job.input.as_bytes())?;
        let _keyboard = job.keeps_input_open.then_some(keyboard);
        let (mut streams, stdout, stderr) = Streams::open()?;

        let mut theirs = [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()];
        if let Some(file) = redirection.stdin {
            theirs[0] = file.as_fd();
        }
        if let Some(file) = redirection.stdout {
            theirs[1] = file.as_fd();
            streams.watch_file(file, job.limits.file_size);
        }
        let group = self.start(job, theirs, redirection)?;
        drop((stdin, stdout, stderr));
        let watched = watch(&group, &mut streams, job);
        let remains = group.end();
        let stopped = watched?;
        streams.drain()?;

        let ending = match stopped {
            Some(Ending::Exceeded(limit)) => Ending::Exceeded(limit),
            _ if streams.is_flooded() => Ending::Exceeded(Limit::Output),
            _ if remains.peak_memory > job.limits.memory => Ending::Exceeded(Limit::Memory),
            _ if remains.cpu > job.limits.cpu => Ending::Exceeded(Limit::Time),
            _ => stopped.unwrap_or(remains.ending),
        };
        let [stdout, stderr] = streams.into_bytes();
        let left_processes = remains.left_processes && stopped.is_none();
        Ok(Outcome { ending, stdout, stderr, cpu: remains.cpu, left_processes })
    }

    fn start(
        &self,
        job: &Job,
        streams: [BorrowedFd; 3],
        redirection: Redirection,
    ) -> io::Result<Group> {
        let enter = self.0.entry(job.folder, job.build, redirection)?;
        // SAFETY: `entry` promises a closure that only makes system calls on values that it owns.
        unsafe { Group::spawn(command(job), streams, job.limits, enter) }
    }
}

/// The command of `job`, which sees nothing of our environment but `PATH`.
fn command(job: &Job) -> Command {
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).current_dir(job.folder).env_clear();
    command.env("LANG", "C.UTF-8").env("HOME", job.folder).env("TMPDIR", job.folder);
    if let Some(path) = std::env::var_os("PATH") {
        command.env("PATH", path);
    }
    command.envs(job.environment.iter().cloned());
    command
}

/// Collects output until the program ends, or must be stopped with the ending that is returned.
fn watch(group: &Group, streams: &mut Streams, job: &Job) -> io::Result<Option<Ending>> {
    let limits = job.limits;
    let (mut measured, mut elapsed, mut idle) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    let mut nap = TICK / 256;
    while !group.leader_has_ended() {
        check_interrupt()?;
        if streams.are_closed() {
            // A program's pipes close a moment before it ends, so the first naps are short.
            system::sleep_while_alive(group.id(), nap);
            nap = TICK.min(nap * 2);
        } else {
            streams.read_some(TICK)?;
        }
        if streams.is_flooded() {
            return Ok(Some(Ending::Exceeded(Limit::Output)));
        }
        if measured.elapsed() < TICK {
            continue;
        }

        // Time that we spent suspended is not held against the program.
        let interval = measured.elapsed().min(10 * TICK);
        let usage = system::measure(group.id(), limits.memory);
        measured = Instant::now();
        elapsed += interval;
        if usage.is_idle {
            idle += interval;
        }
        // The last resort, for a system on which the group cannot be measured.
        let is_overdue = elapsed > Duration::from_secs(10) + 20 * limits.cpu + 5 * limits.idle;
        let stops = [
            (usage.memory > limits.memory, Ending::Exceeded(Limit::Memory)),
            (usage.processes > MOST_PROCESSES, Ending::Exceeded(Limit::Processes)),
            (usage.cpu > limits.cpu || is_overdue, Ending::Exceeded(Limit::Time)),
            (job.keeps_input_open && usage.waits_for_input, Ending::Waiting),
            (idle > limits.idle, Ending::Exceeded(Limit::Idle)),
        ];
        for (applies, ending) in stops {
            if applies {
                return Ok(Some(ending));
            }
        }
    }
    Ok(None)
}
