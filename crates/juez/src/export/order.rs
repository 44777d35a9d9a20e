//! What is to be exported, and the parts that every package has.

use std::path::{Path, PathBuf};

use examiners::{NamedCase, Problem, Reference};

use crate::replace::Planned;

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
    pub files: Vec<Planned>,
    /// The files of an earlier package in the same place, some of which it may not replace.
    pub earlier: Vec<PathBuf>,
    /// How to use it.
    pub advice: &'static str,
}

impl Order<'_> {
    /// The C++ `source` of a validator, told which problem it is for.
    pub fn specialised(&self, source: &str) -> String {
        format!("#define PROBLEM \"{}\"\n{source}", self.problem.name())
    }

    pub fn output_validator(&self) -> String {
        self.specialised(include_str!("../../assets/validator.cpp"))
    }
}
