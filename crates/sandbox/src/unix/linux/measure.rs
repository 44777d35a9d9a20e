//! Measuring a running process group through `/proc`.

use std::fs;
use std::time::Duration;

use procfs::ProcError;
use procfs::process::{Process, Stat, StatFlags, Syscall, Task};
use rustix::process::Pid;

use crate::unix::usage::Usage;

/// Shared pages may be counted more than once for as long as the sum stays within `enough` bytes.
pub fn measure(group: Pid, enough: u64) -> Usage {
    let members = members(group);
    let mut usage = Usage::default();
    for process in &members {
        // A process may end while it is being looked at.
        let Ok(stat) = process.stat() else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.memory += stat.rss * procfs::page_size();
        usage.processes += 1;
    }
    if usage.memory > enough && usage.processes > 1 {
        // A process that ends meanwhile hands its share to the others, where it is counted again.
        usage.memory = memory_of_all(&members).min(memory_of_all(&members));
    }
    let threads = || members.iter().flat_map(Process::tasks).flatten().flatten();
    usage.is_idle = usage.processes > 0 && !threads().any(|thread| is_busy(&thread));
    usage.waits_for_input = usage.is_idle && threads().any(|thread| reads_stdin(&thread));
    usage
}

/// Only these are opened. To open every process of a busy machine costs more than a short run.
fn members(group: Pid) -> Vec<Process> {
    let mut members = Vec::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(id) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
            continue;
        };
        // SAFETY: the call takes no pointer. rustix's own cannot answer 0, as kernel threads do.
        if unsafe { libc::getpgid(id) } == group.as_raw_pid() {
            members.extend(Process::new(id));
        }
    }
    members
}

/// Whether `thread` is running, or waiting for the processor or the disk.
fn is_busy(thread: &Task) -> bool {
    thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D'))
}

/// The calls with which a runtime waits for any of several files, as Node and readline do.
const WATCHING_CALLS: &[libc::c_long] = &[
    libc::SYS_ppoll,
    libc::SYS_pselect6,
    libc::SYS_epoll_pwait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_poll,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_select,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
];

/// Whether the idle `thread` is blocked on stdin, under any number.
fn reads_stdin(thread: &Task) -> bool {
    let (call, file) = match thread.syscall() {
        Ok(Syscall::Blocked { syscall_number, argument_registers, .. }) => {
            (syscall_number as libc::c_long, argument_registers[0])
        }
        // Where the kernel does not say, waiting is likelier than sleeping.
        Err(ProcError::PermissionDenied(_)) => return true,
        _ => return false,
    };
    let target = |number| fs::read_link(format!("/proc/{}/fd/{number}", thread.pid)).ok();
    let is_read = [libc::SYS_read, libc::SYS_readv].contains(&call);
    // To watch no file is to sleep.
    let is_watching = WATCHING_CALLS.contains(&call) && file != 0;
    is_watching || (is_read && (file == 0 || target(file) == target(0)))
}

/// The resident bytes of these processes, with each page counted once.
fn memory_of_all(members: &[Process]) -> u64 {
    let stats: Vec<Stat> = members.iter().flat_map(Process::stat).collect();
    let mut bytes = 0;
    for process in members {
        let Some(own) = stats.iter().find(|stat| stat.pid == process.pid) else { continue };
        // Until its exec, a child of `system` runs in its parent's memory, and shows it as its own.
        let is_lent_by = |other: &Stat| {
            other.pid == own.ppid && (other.rss, other.vsize) == (own.rss, own.vsize)
        };
        if own.flags & StatFlags::PF_FORKNOEXEC.bits() == 0 || !stats.iter().any(is_lent_by) {
            let all = || Some(process.stat().ok()?.rss * procfs::page_size());
            bytes += share_of_memory(process).or_else(all).unwrap_or(0);
        }
    }
    bytes
}

/// The resident bytes of `process`, with each shared page divided among those that share it.
/// The kernel walks all its pages to say so.
fn share_of_memory(process: &Process) -> Option<u64> {
    let totals = process.smaps_rollup().ok()?.memory_map_rollup;
    totals.0.first()?.extension.map.get("Pss").copied()
}
