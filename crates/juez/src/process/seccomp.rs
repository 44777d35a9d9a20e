//! A filter on system calls, for two things that Landlock does not cover: it keeps every process
//! in its group, where one signal reaches them all, and it refuses sockets of every kind.

use std::io;

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};

use super::checked;

/// The architecture as `<linux/audit.h>` names it, since each numbers its calls differently.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

/// Calls from this number up belong to the x32 interface.
const FOREIGN_CALLS: u32 = 0x4000_0000;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EACCES as u32;
/// The call does nothing and reports success, so that the program carries on as it was written to.
const PRETEND: u32 = libc::SECCOMP_RET_ERRNO;

static FILTER: [sock_filter; 15] = [
    load(std::mem::offset_of!(libc::seccomp_data, arch)),
    op(BPF_JMP | BPF_JEQ, if let Some(ours) = ARCHITECTURE { ours } else { 0 }, 1, 0),
    answer(REFUSE),
    load(std::mem::offset_of!(libc::seccomp_data, nr)),
    op(BPF_JMP | BPF_JGE, FOREIGN_CALLS, 0, 1),
    answer(REFUSE),
    if_call(libc::SYS_setsid),
    answer(PRETEND),
    if_call(libc::SYS_setpgid),
    answer(PRETEND),
    if_call(libc::SYS_socket),
    answer(REFUSE),
    // It can open sockets too.
    if_call(libc::SYS_io_uring_setup),
    answer(REFUSE),
    answer(libc::SECCOMP_RET_ALLOW),
];

/// One instruction. A jump skips `if_true` or `if_false` instructions.
const fn op(code: u32, operand: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter { code: code as u16, jt: if_true, jf: if_false, k: operand }
}

const fn load(offset: usize) -> sock_filter {
    op(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0)
}

const fn if_call(number: libc::c_long) -> sock_filter {
    op(BPF_JMP | BPF_JEQ, number as u32, 0, 1)
}

const fn answer(action: u32) -> sock_filter {
    op(BPF_RET, action, 0, 0)
}

pub fn is_available() -> bool {
    // A kernel that has filters complains of the null address, and one without them of the mode.
    let refusal = install(std::ptr::null()).err().and_then(|error| error.raw_os_error());
    ARCHITECTURE.is_some() && refusal == Some(libc::EFAULT)
}

/// Binds this process and its descendants for good.
pub fn enforce() -> io::Result<()> {
    install(&libc::sock_fprog { len: FILTER.len() as u16, filter: FILTER.as_ptr().cast_mut() })
}

fn install(program: *const libc::sock_fprog) -> io::Result<()> {
    let mode = libc::SECCOMP_MODE_FILTER as usize;
    // SAFETY: the kernel only reads the program, and checks every address that it is given.
    checked(unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, program) }).map(drop)
}
