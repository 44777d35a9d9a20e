//! A confined program that stays alive, and is talked to through its stdin and stdout.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::group::Group;
use super::watch::TICK;
use super::{Sandbox, check_interrupt, system};
use crate::{Job, Limits, MOST_PROCESSES, Redirection};

/// Writing feeds the program's stdin, and reading takes from its stdout. It is killed on drop.
///
/// The program is measured whenever it keeps a reader waiting. Past one of its limits it is
/// killed, and its output ends. [`Limits::idle`] bounds each wait, and not their sum.
pub struct Session {
    group: Option<Group>,
    stdin: PipeWriter,
    stdout: PipeReader,
    limits: Limits,
}

impl Sandbox {
    /// Starts `job`, whose `input` is not used and whose stderr is dropped.
    pub fn session(&self, job: &Job) -> io::Result<Session> {
        check_interrupt()?;
        let ((their_stdin, stdin), (stdout, their_stdout)) = (io::pipe()?, io::pipe()?);
        let nowhere = File::options().write(true).open("/dev/null")?;
        let theirs = [their_stdin.as_fd(), their_stdout.as_fd(), nowhere.as_fd()];
        let group = Some(self.start(job, theirs, Redirection::default())?);
        Ok(Session { group, stdin, stdout, limits: job.limits })
    }
}

impl Session {
    fn has_output_within_a_tick(&self) -> io::Result<bool> {
        let timeout = Timespec::try_from(TICK).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.stdout, PollFlags::IN)], Some(&timeout)) {
            Ok(ready) => Ok(ready > 0),
            Err(Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            group.end();
        }
    }
}

impl Read for Session {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut waited, mut idle) = (Duration::ZERO, Duration::ZERO);
        while let Some(group) = &self.group {
            check_interrupt()?;
            if self.has_output_within_a_tick()? {
                return self.stdout.read(buffer);
            }
            let usage = system::measure(group.id(), self.limits.memory);
            waited += TICK;
            if usage.is_idle {
                idle += TICK;
            }
            // The last resort, for a system on which the group cannot be measured.
            let is_overdue = waited > 2 * (self.limits.cpu + self.limits.idle);
            let uses_too_much = usage.memory > self.limits.memory
                || usage.processes > MOST_PROCESSES
                || usage.cpu > self.limits.cpu;
            if uses_too_much || idle > self.limits.idle || is_overdue {
                self.kill();
            }
        }
        Ok(0)
    }
}

impl Write for Session {
    /// It blocks on a full pipe, so write no more than 4,096 bytes before reading an answer.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdin.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.kill();
    }
}
