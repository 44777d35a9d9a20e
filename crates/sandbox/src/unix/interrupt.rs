//! Ctrl-C and its like: noted when they come, so that every run can clean up before the end.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

/// The signal that came, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a request to stop only makes [`check_interrupt`] fail.
pub fn catch(is_ignored: fn(i32) -> bool) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGQUIT, SIGHUP] {
        let is_under_nohup = signal == SIGHUP && is_ignored(signal);
        if !is_under_nohup {
            flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
        }
    }
    // An ignored SIGCHLD would rob us of our children's exit statuses. A caught SIGXFSZ turns a
    // write of ours past `ulimit -f` into an error, and no child inherits a handler.
    let unread = Arc::new(AtomicBool::new(false));
    if is_ignored(SIGCHLD) {
        flag::register(SIGCHLD, Arc::clone(&unread))?;
    }
    flag::register(SIGXFSZ, unread)?;
    Ok(())
}

/// The signal that asked to stop, if one has.
pub fn interruption() -> Option<i32> {
    match CAUGHT.load(Relaxed) {
        0 => None,
        signal => Some(signal as i32),
    }
}

/// Fails once a signal has asked to stop.
pub fn check_interrupt() -> io::Result<()> {
    match interruption() {
        None => Ok(()),
        Some(_) => Err(io::ErrorKind::Interrupted.into()),
    }
}
