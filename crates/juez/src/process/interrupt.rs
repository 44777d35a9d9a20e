//! Ctrl-C and its like: noted when they come, so that every run can clean up before the end.

use std::io;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The signal that came, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

extern "C" fn note(signal: libc::c_int) {
    CAUGHT.store(signal, Relaxed);
}

/// From now on, a request to stop only makes [`check`] fail.
pub fn catch() {
    let handler = note as extern "C" fn(libc::c_int) as libc::sighandler_t;
    // SAFETY: the handler only stores to an atomic.
    unsafe {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT] {
            libc::signal(signal, handler);
        }
        // `nohup` keeps its effect.
        if libc::signal(libc::SIGHUP, handler) == libc::SIG_IGN {
            libc::signal(libc::SIGHUP, libc::SIG_IGN);
        }
        // A parent that ignores this signal would rob us of our children's exit statuses.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
}

/// The signal that asked to stop, if one has.
pub fn caught() -> Option<i32> {
    Some(CAUGHT.load(Relaxed)).filter(|&signal| signal != 0)
}

/// Fails once a signal has asked to stop.
pub fn check() -> io::Result<()> {
    caught().map_or(Ok(()), |_| Err(io::ErrorKind::Interrupted.into()))
}
