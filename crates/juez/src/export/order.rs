//! What is to be exported, and the parts that every package has.

use std::path::{Path, PathBuf};

use board_cli::files;
use examiners::{NamedCase, Problem, Reference};

pub struct Order<'a> {
    pub problem: &'a dyn Problem,
    pub cases: &'a dyn Reference,
    pub set: Vec<NamedCase>,
    /// Whether an answer that is legal but not optimal earns part of a case.
    pub is_partial: bool,
    pub target: &'a Path,
}

/// A package, ready to be written.
pub struct Exported {
    pub files: Vec<files::New>,
    /// The files of an earlier package in the same place, some of which it may not replace.
    pub earlier: Vec<PathBuf>,
    /// How to use it.
    pub advice: &'static str,
}

impl Order<'_> {
    /// The C++ `source` of a validator, told which problem it is for.
    pub fn specialised(&self, source: &str) -> String {
        definition(self.problem.name()) + source
    }

    pub fn output_validator(&self) -> String {
        self.specialised(include_str!("../../assets/validator.cpp"))
    }
}

/// The first line of a validator for the problem of that `name`.
pub fn definition(name: &str) -> String {
    format!("#define PROBLEM \"{name}\"\n")
}

pub fn file(path: &str, text: impl Into<String>) -> files::New {
    (path.into(), text.into().into_bytes())
}
