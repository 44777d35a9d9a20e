//! Filters on system calls (seccomp), for what Landlock does not cover: they keep every process in
//! its group, where one signal reaches them all, refuse sockets, and leave files their modes.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::thread;

use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// On x86-64, each call has a second number with this bit set.
const X32_CALL: i64 = 0x4000_0000;

/// The bits of a socket's type that are not flags.
const SOCKET_KIND: u64 = 0xF;

/// The calls that change who may use a file. Its owner needs no capability for them, and root owns
/// the system's. The last two are `fchmodat2` and `setxattrat`, on every processor.
const CHANGES_OF_MODE: &[libc::c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    452,
    463,
];

/// The filters to apply, or none if this kernel or processor takes none. Only a compiler has to
/// make a file executable.
pub fn filters(is_for_a_compiler: bool) -> &'static [BpfProgram] {
    static FOR_A_COMPILER: LazyLock<Vec<BpfProgram>> = LazyLock::new(|| working(&[]));
    static FOR_A_PROGRAM: LazyLock<Vec<BpfProgram>> = LazyLock::new(|| working(CHANGES_OF_MODE));
    if is_for_a_compiler { &FOR_A_COMPILER } else { &FOR_A_PROGRAM }
}

fn working(ignored: &[libc::c_long]) -> Vec<BpfProgram> {
    let filters = compile(ignored).unwrap_or_default();
    // A filter binds only the thread that applies it, so a spare one can try them.
    let apply = || filters.iter().all(|filter| seccompiler::apply_filter(filter).is_ok());
    let work = thread::scope(|scope| scope.spawn(apply).join().unwrap_or(false));
    if work { filters } else { Vec::new() }
}

/// The filters, under which the `ignored` calls do nothing either.
fn compile(ignored: &[libc::c_long]) -> Result<Vec<BpfProgram>, BackendError> {
    // A connected pair of local stream sockets is only a pipe, which Java and rustc need. A pair of
    // datagram sockets could be aimed at any other.
    let pairs_that_reach_out = vec![
        argument(0, Ne, libc::AF_UNIX)?,
        argument(1, MaskedEq(SOCKET_KIND), libc::SOCK_DGRAM)?,
        argument(1, MaskedEq(SOCKET_KIND), libc::SOCK_RAW)?,
    ];
    let sockets = vec![
        (libc::SYS_socket, Vec::new()),
        (libc::SYS_socketpair, pairs_that_reach_out),
        // It can open sockets too.
        (libc::SYS_io_uring_setup, Vec::new()),
    ];
    let escapes = [libc::SYS_setsid, libc::SYS_setpgid];
    let ignored = escapes.iter().chain(ignored).map(|&call| (call, Vec::new())).collect();
    // Error 0 does nothing and reports success, so the program carries on as it was written to.
    Ok(vec![answer_with(libc::EACCES, sockets)?, answer_with(0, ignored)?])
}

fn argument(index: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)?;
    SeccompRule::new(vec![condition])
}

/// A filter that answers `calls` with `error`: always, or when one of a call's rules holds.
fn answer_with(
    error: i32,
    calls: Vec<(libc::c_long, Vec<SeccompRule>)>,
) -> Result<BpfProgram, BackendError> {
    let mut rules = BTreeMap::new();
    for (call, conditions) in calls {
        #[allow(clippy::useless_conversion, reason = "a C long has 32 bits on some processors")]
        let call = i64::from(call);
        rules.insert(call, conditions);
        if cfg!(target_arch = "x86_64") {
            rules.insert(call | X32_CALL, Vec::new());
        }
    }
    let (usual, answer) = (SeccompAction::Allow, SeccompAction::Errno(error as u32));
    SeccompFilter::new(rules, usual, answer, std::env::consts::ARCH.try_into()?)?.try_into()
}
