//! A filter on system calls (seccomp), for what Landlock does not cover: it keeps every process in
//! its group, where one signal reaches them all, refuses sockets, and leaves files their modes.

use std::sync::LazyLock;
use std::thread;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use seccompiler::{BpfProgram, sock_filter};

/// On x86-64, each call has a second number with this bit set.
const X32_CALL: u32 = 0x4000_0000;

/// The bits of a socket's type that are not flags.
const SOCKET_KIND: u32 = 0xF;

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

/// The filter to apply, unless this kernel or processor takes none. Only a compiler has to make a
/// file executable.
pub fn filter(is_for_a_compiler: bool) -> Option<&'static BpfProgram> {
    static FOR_A_COMPILER: LazyLock<Option<BpfProgram>> = LazyLock::new(|| working(&[]));
    static FOR_A_PROGRAM: LazyLock<Option<BpfProgram>> = LazyLock::new(|| working(CHANGES_OF_MODE));
    if is_for_a_compiler { FOR_A_COMPILER.as_ref() } else { FOR_A_PROGRAM.as_ref() }
}

/// The filter under which the `ignored` calls do nothing either, if it can be applied.
fn working(ignored: &[libc::c_long]) -> Option<BpfProgram> {
    let filter = compile(ignored)?;
    // A filter binds only the thread that applies it, so a spare one can try it.
    let apply = || seccompiler::apply_filter(&filter).is_ok();
    thread::scope(|scope| scope.spawn(apply).join().unwrap_or(false)).then_some(filter)
}

/// One program for all the rules: the kernel goes through it for every call that exists each time
/// that it is applied, so a longer one slows every short run.
fn compile(ignored: &[libc::c_long]) -> Option<BpfProgram> {
    // Where the kernel puts a call's number, its processor and its first two arguments.
    const NUMBER: u32 = 0;
    const PROCESSOR: u32 = 4;
    const DOMAIN: u32 = 16;
    const KIND: u32 = 24;
    let step = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let answer = |action| step(BPF_RET, action, 0, 0);
    let answer_if = |test, value, action| [step(BPF_JMP | test, value, 0, 1), answer(action)];
    let answer_unless = |value, action| [step(BPF_JMP | BPF_JEQ, value, 1, 0), answer(action)];
    let refusal = libc::SECCOMP_RET_ERRNO | libc::EACCES as u32;
    // Error 0 does nothing and reports success, so the program carries on as it was written to.
    let pretence = libc::SECCOMP_RET_ERRNO;

    let mut filter = vec![load(PROCESSOR)];
    filter.extend(answer_unless(this_processor()?, libc::SECCOMP_RET_KILL_PROCESS));
    filter.push(load(NUMBER));
    filter.extend(answer_if(BPF_JGE, X32_CALL, refusal));
    // io_uring can open sockets too.
    for call in [libc::SYS_socket, libc::SYS_io_uring_setup] {
        filter.extend(answer_if(BPF_JEQ, call as u32, refusal));
    }
    for &call in [libc::SYS_setsid, libc::SYS_setpgid].iter().chain(ignored) {
        filter.extend(answer_if(BPF_JEQ, call as u32, pretence));
    }
    // A connected pair of local stream sockets is only a pipe, which Java and rustc need. A pair of
    // datagram sockets could be aimed at any other.
    filter.extend(answer_unless(libc::SYS_socketpair as u32, libc::SECCOMP_RET_ALLOW));
    filter.push(load(DOMAIN));
    filter.extend(answer_unless(libc::AF_UNIX as u32, refusal));
    filter.extend([load(KIND), step(BPF_ALU | BPF_AND, SOCKET_KIND, 0, 0)]);
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        filter.extend(answer_if(BPF_JEQ, kind as u32, refusal));
    }
    filter.push(answer(libc::SECCOMP_RET_ALLOW));
    Some(filter)
}

/// Its `AUDIT_ARCH` in `linux/audit.h`. A call made as another processor has other numbers.
fn this_processor() -> Option<u32> {
    match std::env::consts::ARCH {
        "x86_64" => Some(0xC000_003E),
        "aarch64" if cfg!(target_endian = "little") => Some(0xC000_00B7),
        "riscv64" => Some(0xC000_00F3),
        _ => None,
    }
}
