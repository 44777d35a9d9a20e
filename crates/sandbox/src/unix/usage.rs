//! A measurement of a running process group.

use std::time::Duration;

/// What the group is using and doing now.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
    /// No thread wants the processor or the disk.
    pub is_idle: bool,
    /// It is idle, and a thread is blocked on stdin.
    pub waits_for_input: bool,
}
