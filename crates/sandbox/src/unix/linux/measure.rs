//! Measuring a running process group through `/proc`.

use std::fs;
use std::time::Duration;

use procfs::process::{Process, Syscall, Task};
use rustix::process::Pid;

use crate::unix::usage::Usage;

/// Shared pages may be counted more than once for as long as the sum stays within `enough` bytes.
pub fn measure(group: Pid, enough: u64) -> Usage {
    let members = members(group);
    let (mut usage, mut resident) = (Usage::default(), Vec::new());
    for process in &members {
        // A process may end while it is being looked at.
        let Ok(stat) = process.stat() else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        resident.push((process, stat.rss * procfs::page_size()));
    }
    usage.processes = resident.len();
    usage.memory = resident.iter().map(|(_, bytes)| bytes).sum();
    if usage.memory > enough && usage.processes > 1 {
        let shares = resident.iter().map(|&(process, all)| share_of_memory(process).unwrap_or(all));
        usage.memory = shares.sum();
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

fn reads_stdin(thread: &Task) -> bool {
    let Ok(Syscall::Blocked { syscall_number, argument_registers, .. }) = thread.syscall() else {
        return false;
    };
    let is_read = [libc::SYS_read, libc::SYS_readv].contains(&(syscall_number as libc::c_long));
    is_read && argument_registers[0] == 0
}

/// The resident bytes of `process`, with each shared page divided among those that share it.
/// The kernel walks all its pages to say so.
fn share_of_memory(process: &Process) -> Option<u64> {
    let totals = process.smaps_rollup().ok()?.memory_map_rollup;
    totals.0.first()?.extension.map.get("Pss").copied()
}
