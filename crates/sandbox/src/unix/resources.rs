//! The kernel's limits on resources. A program gets the same ones whatever shell we started from.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::Limits;

const UNLIMITED: u64 = u64::MAX;

/// The stack may pass the limit on memory by this much, so an endless recursion meets that first.
const STACK_SLACK: u64 = 16 << 20;

/// Each thread reserves a stack as large as the limit, which fails if that is huge. With no limit
/// at all, threads take a usual size.
const LARGEST_LIMITED_STACK: u64 = 2 << 30;

/// What a run needs of one resource.
struct Need {
    resource: Resource,
    /// The shell command that sets it.
    command: &'static str,
    /// What the run is given.
    given: u64,
    /// With less than this, a right program may fail.
    least: u64,
}

fn needs(limits: Limits) -> [Need; 8] {
    let need = |resource, command, given, least| Need { resource, command, given, least };
    let stack = limits.memory + STACK_SLACK;
    let stack = if stack <= LARGEST_LIMITED_STACK { stack } else { UNLIMITED };
    // The kernel's limit on time matters only if we ourselves are stopped or killed.
    let seconds = limits.cpu.as_secs() + 2;
    [
        need(Resource::Stack, "ulimit -s", stack, limits.memory),
        need(Resource::As, "ulimit -v", UNLIMITED, UNLIMITED),
        need(Resource::Data, "ulimit -d", UNLIMITED, UNLIMITED),
        need(Resource::Cpu, "ulimit -t", seconds, seconds),
        need(Resource::Fsize, "ulimit -f", limits.file_size, limits.file_size),
        need(Resource::Nofile, "ulimit -n", 1024, 256),
        need(Resource::Nproc, "ulimit -u", UNLIMITED, 1024),
        need(Resource::Core, "ulimit -c", 0, 0),
    ]
}

fn ceiling(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(UNLIMITED)
}

fn limit(current: u64, maximum: u64) -> Rlimit {
    let finite = |value| (value != UNLIMITED).then_some(value);
    Rlimit { current: finite(current), maximum: finite(maximum) }
}

/// Raises our own limits as far as the user may. Only root can raise a hard one.
pub fn lift() {
    use Resource::{As, Cpu, Data, Fsize, Nofile, Nproc, Stack};
    for resource in [Stack, As, Data, Cpu, Fsize, Nofile, Nproc] {
        let (enough, highest) = match resource {
            Stack => (8 << 20, UNLIMITED),
            Nofile => (4096, ceiling(Nofile).max(4096)),
            _ => (UNLIMITED, UNLIMITED),
        };
        if setrlimit(resource, limit(enough, highest)).is_err() {
            let highest = ceiling(resource);
            // What stays too low is reported by `inherited_limit`.
            let _ = setrlimit(resource, limit(enough.min(highest), highest));
        }
    }
}

/// The shell command behind a limit that is too low for `limits` and could not be lifted.
pub fn inherited_limit(limits: Limits) -> Option<&'static str> {
    let short = needs(limits).into_iter().find(|need| ceiling(need.resource) < need.least);
    short.map(|need| need.command)
}

/// What to set in a new process that runs within `limits`.
pub fn of_run(limits: Limits) -> [(Resource, Rlimit); 8] {
    needs(limits).map(|need| {
        let given = need.given.min(ceiling(need.resource));
        (need.resource, limit(given, given))
    })
}
