//! A problem as a package for another judge.

#[cfg(all(test, feature = "test-judges"))]
mod agreement;
pub mod built_in;
pub mod exercise;
pub mod included;
mod kattis;
mod latex;
pub mod scripts;

use std::path::PathBuf;

use crate::replace::Planned;

/// The packages of one command, ready to be written.
#[derive(Default)]
pub struct Export {
    /// The folder or the zip of each.
    pub places: Vec<PathBuf>,
    pub files: Vec<Planned>,
    /// The files of earlier packages in the same places, some of which these may not replace.
    pub earlier: Vec<PathBuf>,
    /// How to use them.
    pub advice: &'static str,
    /// What the other judge will do otherwise.
    pub notes: Vec<String>,
}
