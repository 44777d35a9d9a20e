//! Starting a process without copying this one.
//!
//! The standard library forks when a child has work to do before its exec, and for a short run a
//! fork costs as much as the program. Here the child borrows our memory while the calling thread
//! waits, as in `posix_spawn`, which itself can neither limit nor confine.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io::{self, Read, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::{mem, ptr};

use rustix::process::{self, Pid, WaitOptions};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

/// The child's stack until its exec, in units that are aligned for any processor.
const STACK: usize = (256 << 10) / size_of::<u128>();

/// Starts `command` on `streams`, with only the variables that it sets.
///
/// # Safety
///
/// `prepare` is called in the child, which shares our memory but none of our threads. It must take
/// no lock, allocate nothing and not panic.
pub unsafe fn spawn(
    command: Command,
    streams: [BorrowedFd; 3],
    prepare: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let folder = c_string(command.get_current_dir().unwrap_or(".".as_ref()).as_os_str())?;
    let mut words = vec![c_string(command.get_program())?];
    for argument in command.get_args() {
        words.push(c_string(argument)?);
    }
    let mut variables = Vec::new();
    for (name, value) in command.get_envs() {
        variables.push(c_string(&[name, value.unwrap_or_default()].join(OsStr::new("=")))?);
    }
    let (arguments, environment) = (pointers(&words), pointers(&variables));

    let (mut news, failure) = io::pipe()?;

    // A Ctrl-Z that stopped the child would leave this thread waiting, and unable to stop.
    let mask = block_signals();
    let become_the_program = || -> io::Result<()> {
        dup2_stdin(streams[0])?;
        dup2_stdout(streams[1])?;
        dup2_stderr(streams[2])?;
        process::chdir(&*folder)?;
        prepare()?;
        restore_signals(&mask);
        // SAFETY: the child has its own table of handlers, and both lists end in a null pointer.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(arguments[0], arguments.as_ptr(), environment.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let mut work = || {
        let error = become_the_program().err().and_then(|error| error.raw_os_error());
        let _ = (&failure).write(&error.unwrap_or(libc::EINVAL).to_ne_bytes());
    };
    // SAFETY: the closure makes plain system calls, and the caller vouches for `prepare`.
    let child = unsafe { in_a_child(&mut work) };
    restore_signals(&mask);
    let child = child?;

    // The exec closes the pipe, after it has left our memory. Until then, to measure the child is to
    // measure ourselves.
    drop(failure);
    let mut error = [0; size_of::<i32>()];
    if news.read_exact(&mut error).is_err() {
        return Ok(child);
    }
    process::waitpid(Some(child), WaitOptions::empty())?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(error)))
}

/// Calls `work` in a new process that shares our memory, and waits for it to exec or to end.
///
/// # Safety
///
/// `work` must take no lock, allocate nothing and not panic.
unsafe fn in_a_child(mut work: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn start(work: *mut c_void) -> c_int {
        // SAFETY: it points to `work` in the frame below, whose thread waits meanwhile.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = Vec::<u128>::with_capacity(STACK);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: with `CLONE_VFORK` the call returns only when the child is done with `stack` and `work`.
    let id = unsafe { libc::clone(start, top.cast(), flags, (&raw mut work).cast()) };
    Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
}

/// Blocks every signal in this thread, and gives the mask that it had.
fn block_signals() -> libc::sigset_t {
    // SAFETY: all zeros is a valid set, and the calls write only to these two.
    unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        before
    }
}

fn restore_signals(mask: &libc::sigset_t) {
    // SAFETY: the call only reads `mask`.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, mask, ptr::null_mut()) };
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    CString::new(text.as_bytes()).map_err(|_| io::ErrorKind::InvalidInput.into())
}

/// A list as C takes it. It is valid for as long as `strings`.
fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsFd;
    use std::process::Stdio;

    use super::*;

    /// What `command` prints, if it starts.
    fn printed(command: Command, prepare: fn() -> io::Result<()>) -> io::Result<String> {
        let (output, theirs) = io::pipe()?;
        // SAFETY: no `prepare` of these tests does more than return.
        let child = unsafe { spawn(command, [theirs.as_fd(); 3], prepare) }?;
        drop(theirs);
        let text = io::read_to_string(output);
        process::waitpid(Some(child), WaitOptions::empty())?;
        text
    }

    #[test]
    fn a_program_starts_as_the_standard_library_starts_it() {
        let command = || {
            let mut command = Command::new("sh");
            let script = "pwd; echo \"$0\"; env | sort; exec grep ^Sig[BC] /proc/self/status";
            command.args(["-c", script, "a ñ"]).current_dir("/usr").env_clear().env("A", "b=c");
            command
        };
        let plain = command().stdin(Stdio::null()).output().unwrap().stdout;
        let ours = printed(command(), || Ok(())).unwrap();
        assert!(ours.starts_with("/usr\na ñ\nA=b=c\n"), "{ours}");
        assert_eq!(ours.as_bytes(), plain);
    }

    #[test]
    fn a_program_that_writes_to_a_closed_pipe_dies_in_silence() {
        let mut command = Command::new("sh");
        command.args(["-c", "yes | head -1"]);
        assert_eq!(printed(command, || Ok(())).unwrap(), "y\n");
    }

    #[test]
    fn what_fails_before_the_exec_is_an_error_and_not_an_exit_status() {
        let missing = printed(Command::new("/no/such/program"), || Ok(()));
        assert_eq!(missing.unwrap_err().kind(), io::ErrorKind::NotFound);
        let refused = printed(Command::new("sh"), || Err(rustix::io::Errno::PERM.into()));
        assert_eq!(refused.unwrap_err().raw_os_error(), Some(libc::EPERM));
    }
}
