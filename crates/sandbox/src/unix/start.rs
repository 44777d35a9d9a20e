//! Starting a run: its streams, its environment and its confinement.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::process::Command;

use super::group::Group;
use super::interrupt::{self, check_interrupt};
use super::streams::Streams;
use super::terminal::Terminal;
use super::watch::Watch;
use super::{resources, system};
use crate::{Job, Outcome, Redirection};

/// Readies this process to run others. It lifts the limits that it inherited, as far as it may,
/// and from now on a request to stop only makes runs fail, so that each can clean up.
pub fn set_up() -> io::Result<()> {
    resources::lift();
    system::set_up()?;
    interrupt::catch(system::is_ignored)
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
        if job.at_terminal {
            let (terminal, screen) = Terminal::open(job.input)?;
            let theirs = terminal.theirs.try_clone()?;
            let (streams, stderr) = Streams::open(screen, job.most_output)?;
            let both = Redirection { stdin: Some(&theirs), stdout: Some(&theirs) };
            let group = self.start(job, [theirs.as_fd(), theirs.as_fd(), stderr.as_fd()], both)?;
            drop(stderr);
            return Watch::new(job, streams, Some(terminal)).until_the_end(group);
        }
        let ((stdin, mut keyboard), (screen, stdout)) = (io::pipe()?, io::pipe()?);
        keyboard.write_all(job.input.as_bytes())?;
        drop(keyboard);
        let (mut streams, stderr) = Streams::open(screen, job.most_output)?;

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
        Watch::new(job, streams, None).until_the_end(group)
    }

    pub(super) fn start(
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
