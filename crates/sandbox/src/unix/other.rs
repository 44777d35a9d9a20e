//! A Unix that is not Linux: nothing is confined, and a running group cannot be measured.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use super::usage::Usage;
use crate::{Gap, Redirection};

/// What this machine cannot prevent.
pub fn gaps() -> Vec<Gap> {
    vec![Gap::Files, Gap::Network, Gap::Escape, Gap::Signals]
}

pub fn set_up() -> io::Result<()> {
    Ok(())
}

pub fn has_run_out_of_memory() -> bool {
    false
}

pub fn is_ignored(_signal: i32) -> bool {
    false
}

pub fn sleep_while_alive(_process: Pid, most: Duration) {
    std::thread::sleep(most);
}

pub fn measure(_group: Pid, _enough: u64) -> Usage {
    Usage::default()
}

/// Starts `command` on `streams`.
///
/// # Safety
///
/// `prepare` is called between fork and exec. It must take no lock and allocate nothing.
pub unsafe fn spawn(
    mut command: Command,
    streams: [BorrowedFd; 3],
    prepare: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Pid> {
    let [stdin, stdout, stderr] = streams.map(|stream| stream.try_clone_to_owned());
    command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
    // SAFETY: the caller vouches for `prepare`.
    unsafe { command.pre_exec(prepare) };
    Ok(Pid::from_child(&command.spawn()?))
}

pub struct Confinement;

impl Confinement {
    pub fn new(_readable: &[PathBuf], _secrets: &[PathBuf]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn entry(
        &self,
        _folder: &Path,
        _build: &Path,
        _redirection: Redirection,
    ) -> io::Result<fn() -> io::Result<()>> {
        Ok(|| Ok(()))
    }
}
