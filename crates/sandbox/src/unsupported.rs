//! The same interface for a system that is not Unix, on which nothing can be run.

use std::io;
use std::path::{Path, PathBuf};

use crate::{Gap, Job, Limits, Outcome, Redirection};

/// Cannot be made here.
pub struct Sandbox;

impl Sandbox {
    /// Fails.
    pub fn new(_readable: &[PathBuf], _secrets: &[PathBuf]) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Fails.
    pub fn session(&self, _job: &Job) -> io::Result<Session> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Fails.
    pub fn run_with(&self, _job: &Job, _redirection: Redirection) -> io::Result<Outcome> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Fails.
    pub fn run(&self, _job: &Job) -> io::Result<Outcome> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Cannot be had here.
pub type Session = io::Empty;

/// Fails.
pub fn set_up() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// None, since nothing runs.
pub fn gaps() -> Vec<Gap> {
    Vec::new()
}

/// None, since nothing runs.
pub fn inherited_limit(_limits: Limits) -> Option<&'static str> {
    None
}

/// None, since no signal is caught.
pub fn interruption() -> Option<i32> {
    None
}

/// Succeeds, since no signal is caught.
pub fn check_interrupt() -> io::Result<()> {
    Ok(())
}

/// Fails.
pub fn free_space(_folder: &Path) -> io::Result<u64> {
    Err(io::ErrorKind::Unsupported.into())
}
