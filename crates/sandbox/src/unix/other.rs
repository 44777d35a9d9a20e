//! A Unix that is not Linux: nothing is confined, and a running group cannot be measured.

use std::io;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

use super::usage::Usage;
use crate::{Gap, Redirection};

/// What this machine cannot prevent.
pub fn gaps() -> Vec<Gap> {
    vec![Gap::Files, Gap::Network, Gap::Escape, Gap::Signals]
}

pub fn set_up() -> io::Result<()> {
    Ok(())
}

pub fn is_ignored(_signal: i32) -> bool {
    false
}

pub fn measure(_group: Pid) -> Usage {
    Usage::default()
}

pub struct Confinement;

impl Confinement {
    pub fn new(_readable: &[PathBuf], _secrets: &[PathBuf]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn entry(
        &self,
        _folder: &Path,
        _build: &Path,
        _redirection: Redirection,
    ) -> io::Result<fn() -> io::Result<()>> {
        Ok(|| Ok(()))
    }
}
