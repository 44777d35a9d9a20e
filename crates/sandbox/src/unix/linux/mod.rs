//! What Linux adds: confinement, and a view of running processes.

mod calls;
mod files;
mod measure;
mod spawn;

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use procfs::process::Process;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Pid, PidfdFlags, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use crate::{Gap, Redirection};
pub use measure::measure;
pub use spawn::spawn;

/// What this machine cannot prevent.
pub fn gaps() -> Vec<Gap> {
    let mut gaps = files::gaps();
    if calls::filter(false).is_none() {
        gaps.extend([Gap::Network, Gap::Escape]);
    }
    gaps
}

/// How many processes the kernel had killed for lack of memory when we began.
static EARLIER_KILLS: LazyLock<Option<i64>> = LazyLock::new(kills_for_memory);

fn kills_for_memory() -> Option<i64> {
    procfs::vmstat().ok()?.get("oom_kill").copied()
}

/// Whether the kernel has killed any since.
pub fn has_run_out_of_memory() -> bool {
    kills_for_memory() > *EARLIER_KILLS
}

pub fn set_up() -> io::Result<()> {
    LazyLock::force(&EARLIER_KILLS);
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
        let is_a_compiler = folder == build;
        let filter = calls::filter(is_a_compiler);
        Ok(move || {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            // Root gives up its capabilities, and no exec gives them back.
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            thread::set_capabilities(None, sets)?;
            thread::set_no_new_privs(true)?;
            if let Some(ruleset) = &ruleset {
                files::obey(ruleset.as_fd())?;
            }
            if let Some(filter) = filter {
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            Ok(())
        })
    }
}
