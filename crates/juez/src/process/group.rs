//! A process group: starting it, measuring it while it runs, and ending it.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{fs, io, mem};

use super::{Ending, checked};

/// The largest file that a program or a compiler may write.
const LARGEST_FILE: libc::rlim_t = 64 << 20;

/// A running program and all its descendants. Its id is that of the program, its *leader*.
#[must_use = "a group is killed only by `end`"]
pub struct Group(libc::pid_t);

/// What the group is using now.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
    pub is_idle: bool,
}

/// What is known of the group once all of it is dead.
pub struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    pub peak_memory: u64,
    pub left_processes: bool,
}

impl Group {
    /// Starts `command` in a session of its own. `confine` is called in the new process.
    pub fn spawn(
        mut command: Command,
        cpu: Duration,
        confine: impl Fn() -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        // The kernel's limit on time matters only if the grader itself is stopped or killed.
        let limits = [
            (libc::RLIMIT_CPU, cpu.as_secs() as libc::rlim_t + 2),
            (libc::RLIMIT_FSIZE, LARGEST_FILE),
            (libc::RLIMIT_CORE, 0),
        ];
        #[cfg(target_os = "linux")]
        // SAFETY: the call takes no pointer. It makes orphans ours, so that `end` can reap them.
        checked(unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize) })?;
        // SAFETY: between fork and exec, this closure and `confine` make plain system calls on
        // values that they own. They take no lock and allocate nothing.
        unsafe {
            command.pre_exec(move || {
                checked(libc::setsid())?;
                for (resource, most) in limits {
                    // This fails only where a stricter limit is already in force.
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
                }
                confine()
            });
        }
        Ok(Self(command.spawn()?.id() as libc::pid_t))
    }

    /// Whether the leader has ended. It is not reaped, so no stranger can be given its id yet.
    pub fn leader_has_ended(&self) -> bool {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and the call writes only to it.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_PID, self.0 as libc::id_t, &mut info, options) != 0
                || info.si_signo != 0
        }
    }

    /// Measures the group through Linux's `/proc`. Elsewhere it finds nothing.
    pub fn usage(&self) -> Usage {
        // SAFETY: neither call takes a pointer.
        let (page, hertz) =
            unsafe { (libc::sysconf(libc::_SC_PAGESIZE), libc::sysconf(libc::_SC_CLK_TCK)) };
        // SAFETY: the call takes no pointer.
        let is_member = |id: &libc::pid_t| unsafe { libc::getpgid(*id) } == self.0;
        let members: Vec<_> = ids_in("/proc").filter(is_member).collect();
        let (mut usage, mut is_busy) = (Usage::default(), false);
        for &id in &members {
            let Some(stat) = Stat::read(&format!("/proc/{id}")) else { continue };
            let tasks = format!("/proc/{id}/task");
            let thread_is_busy =
                |id| Stat::read(&format!("{tasks}/{id}")).is_some_and(|s| s.is_busy);
            is_busy = is_busy || stat.is_busy || ids_in(&tasks).any(thread_is_busy);
            usage.cpu += Duration::from_millis(stat.ticks * 1000 / hertz as u64);
            let share = if members.len() > 1 { share_of_memory(id) } else { None };
            usage.memory += share.unwrap_or(stat.pages * page as u64);
            usage.processes += 1;
        }
        Usage { is_idle: usage.processes > 0 && !is_busy, ..usage }
    }

    /// Kills whatever still runs, and waits until every member is gone.
    pub fn end(self) -> Remains {
        // SAFETY: the call takes no pointer, and the id is still that of our unreaped child.
        unsafe { libc::kill(-self.0, libc::SIGKILL) };
        let ending = Ending::Signal(libc::SIGKILL);
        let mut remains =
            Remains { ending, cpu: Duration::ZERO, peak_memory: 0, left_processes: false };
        while let Some((id, ending, usage)) = self.reap() {
            for time in [usage.ru_utime, usage.ru_stime] {
                remains.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            remains.peak_memory = remains.peak_memory.max(peak_memory(&usage));
            if id == self.0 {
                remains.ending = ending;
            } else {
                remains.left_processes |= ending == Ending::Signal(libc::SIGKILL);
            }
        }
        remains
    }

    /// Waits for one more member to die, if any is left.
    fn reap(&self) -> Option<(libc::pid_t, Ending, libc::rusage)> {
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and the call writes only to it and to `status`.
        let (id, usage) = unsafe {
            let mut usage = mem::zeroed();
            (libc::wait4(-self.0, &mut status, 0, &mut usage), usage)
        };
        let ending = match libc::WIFEXITED(status) {
            true => Ending::Exit(libc::WEXITSTATUS(status)),
            false => Ending::Signal(libc::WTERMSIG(status)),
        };
        (id > 0).then_some((id, ending, usage))
    }
}

/// The most bytes that a dead process had. Before its exec it was a copy of the grader, so a peak
/// no higher than the grader's own says nothing, and counts as 0.
fn peak_memory(usage: &libc::rusage) -> u64 {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let own = unsafe {
        let mut own: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        own.ru_maxrss
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    if usage.ru_maxrss > own { usage.ru_maxrss as u64 * unit } else { 0 }
}

/// The resident bytes of a process, with each shared page divided among those that share it.
fn share_of_memory(id: libc::pid_t) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
    let kilobytes = text.split_once("\nPss:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

/// The processes or threads that a `folder` of `/proc` lists.
fn ids_in(folder: &str) -> impl Iterator<Item = libc::pid_t> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// What matters of a `stat` file, whose fields proc(5) numbers from 1.
struct Stat {
    /// It is running, or waiting for the processor or the disk.
    is_busy: bool,
    /// Its own time, and that of the children it has waited for.
    ticks: u64,
    pages: u64,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // Field 2 is a name in parentheses, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(number).sum::<Option<u64>>()?;
        Some(Self { is_busy: matches!(fields[0], "R" | "D"), ticks, pages: number(24)? })
    }
}
