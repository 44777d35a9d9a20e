//! Runs a program that may do anything, within limits, and leaves nothing of it behind.
//!
//! The program leads a new process group, which it is not allowed to leave. The group is measured
//! every few milliseconds, and killed and reaped after every run, however that ended. On Linux,
//! Landlock limits the files that it reaches, and seccomp its sockets. This crate knows nothing of
//! problems or languages, is internal to the workspace, and may change in any release.

mod job;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

pub use job::{
    Crash, END_OF_INPUT, Ending, Gap, Job, Limit, Limits, MOST_OUTPUT, MOST_PROCESSES, Outcome,
    Redirection, Turn,
};
#[cfg(unix)]
pub use unix::{
    Sandbox, Session, check_interrupt, free_space, gaps, inherited_limit, interruption, set_up,
};
#[cfg(not(unix))]
pub use unsupported::{
    Sandbox, Session, check_interrupt, free_space, gaps, inherited_limit, interruption, set_up,
};
