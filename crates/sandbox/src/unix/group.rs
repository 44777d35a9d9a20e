//! A process group: starting it, and ending it.

use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::{resources, system};
use crate::{Crash, Ending, Limit, Limits};

/// A running program and all its descendants. Its id is that of the program, its *leader*.
#[must_use = "a group is killed only by `end`"]
pub struct Group(Pid);

/// What is known of the group once all of it is dead.
pub struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    pub peak_memory: u64,
    pub left_processes: bool,
}

impl Group {
    /// Starts `command` as the leader of a new group, with the kernel's share of `limits`.
    ///
    /// # Safety
    ///
    /// `enter` is called in the child before its exec, where none of our threads runs. It must take
    /// no lock, allocate nothing and not panic.
    pub unsafe fn spawn(
        command: Command,
        streams: [BorrowedFd; 3],
        limits: Limits,
        enter: impl Fn() -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let limits = resources::of_run(limits);
        let prepare = move || {
            process::setsid()?;
            for (resource, limit) in limits {
                process::setrlimit(resource, limit)?;
            }
            enter()
        };
        // SAFETY: `prepare` makes plain system calls, and the caller vouches for `enter`.
        unsafe { system::spawn(command, streams, prepare) }.map(Self)
    }

    pub fn id(&self) -> Pid {
        self.0
    }

    /// Whether the leader has ended. It is not reaped, so no stranger can be given its id yet.
    pub fn leader_has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(process::waitid(WaitId::Pid(self.0), options), Ok(None))
    }

    /// Kills whatever still runs, and waits until every member is gone.
    pub fn end(self) -> Remains {
        // This fails only if no member is left to kill.
        let _ = process::kill_process_group(self.0, Signal::KILL);
        let killed = Ending::Signal(libc::SIGKILL, Crash::Other);
        let mut remains =
            Remains { ending: killed, cpu: Duration::ZERO, peak_memory: 0, left_processes: false };
        while let Some((id, status, usage)) = self.reap() {
            for time in [usage.ru_utime, usage.ru_stime] {
                remains.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            remains.peak_memory = remains.peak_memory.max(peak_memory(&usage));
            if id == self.0 {
                remains.ending = ending(status);
            } else if ending(status) == killed {
                remains.left_processes = true;
            }
        }
        remains
    }

    /// Waits for one more member to die, if any is left. Only `wait4` tells what that one used.
    fn reap(&self) -> Option<(Pid, ExitStatus, libc::rusage)> {
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and the call writes only to it and to `status`.
        let (id, usage) = unsafe {
            let mut usage = mem::zeroed();
            (libc::wait4(-self.0.as_raw_pid(), &mut status, 0, &mut usage), usage)
        };
        Some((Pid::from_raw(id.max(0))?, ExitStatus::from_raw(status), usage))
    }
}

fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else { return Ending::Exit(status.code().unwrap_or(1)) };
    let crash = match signal {
        libc::SIGXFSZ => return Ending::Exceeded(Limit::Output),
        libc::SIGSEGV | libc::SIGBUS => Crash::BadAccess,
        libc::SIGFPE => Crash::Arithmetic,
        libc::SIGABRT => Crash::Abort,
        libc::SIGILL | libc::SIGTRAP => Crash::Trap,
        _ => Crash::Other,
    };
    Ending::Signal(signal, crash)
}

/// The most bytes that a dead process had. Before its exec it was a copy of this process, so a
/// peak no higher than our own says nothing, and counts as 0.
fn peak_memory(usage: &libc::rusage) -> u64 {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let own = unsafe {
        let mut own: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        own.ru_maxrss as u64
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (peak, own) = (usage.ru_maxrss as u64 * unit, own * unit);
    // The copy touches a few pages more before its exec, and the kernel's counts are not exact.
    if peak > own + (4 << 20) { peak } else { 0 }
}
