//! What Linux adds: confinement, and a view of running processes.

mod calls;
mod files;
mod measure;
mod spawn;

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use procfs::process::Process;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Pid, PidfdFlags, Signal};

use crate::{Gap, Redirection};
pub use measure::measure;
pub use spawn::spawn;

/// What this machine cannot prevent.
pub fn gaps() -> Vec<Gap> {
    let mut gaps = files::gaps();
    if calls::filters().is_empty() {
        gaps.extend([Gap::Network, Gap::Escape]);
    }
    gaps
}

pub fn set_up() -> io::Result<()> {
    // Orphans become our children, so that a whole group can be reaped.
    process::set_child_subreaper(Some(process::getpid()))?;
    // No program may be left a file that our own parent had open.
    let open = Process::myself().and_then(|myself| myself.fd()).map_err(io::Error::other)?;
    for file in open.flatten().filter(|file| file.fd > 2) {
        // SAFETY: it has just been listed as open, and no other thread is closing files yet.
        let descriptor = unsafe { BorrowedFd::borrow_raw(file.fd) };
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }
    Ok(())
}

/// Whether we inherited the order to ignore `signal`.
pub fn is_ignored(signal: i32) -> bool {
    let status = Process::myself().and_then(|myself| myself.status());
    status.is_ok_and(|status| status.sigign & (1 << (signal - 1)) != 0)
}

/// Sleeps for `most`, or until `process` ends if the kernel can say when it does.
pub fn sleep_while_alive(process: Pid, most: Duration) {
    match (process::pidfd_open(process, PidfdFlags::empty()), Timespec::try_from(most)) {
        (Ok(end), Ok(most)) => _ = poll(&mut [PollFd::new(&end, PollFlags::IN)], Some(&most)),
        _ => std::thread::sleep(most),
    }
}

pub struct Confinement(files::Readable);

impl Confinement {
    pub fn new(readable: &[PathBuf], secrets: &[PathBuf]) -> io::Result<Self> {
        files::Readable::new(readable, secrets).map(Self)
    }

    /// What a new process calls to shut itself in. The closure only makes system calls on values
    /// that are built here: it takes no lock and allocates nothing.
    pub fn entry(
        &self,
        folder: &Path,
        build: &Path,
        redirection: Redirection,
    ) -> io::Result<impl Fn() -> io::Result<()> + use<>> {
        let ruleset = self.0.ruleset(folder, build, redirection).map_err(io::Error::other)?;
        let filters = calls::filters();
        Ok(move || {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some(ruleset) = &ruleset {
                files::obey(ruleset.as_fd())?;
            }
            for filter in filters {
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            Ok(())
        })
    }
}
