//! What is to be exported, and the parts that every package has.

use std::path::Path;

use crate::files;
use crate::problem::sets::Set;
use crate::problem::{Cases, Problem};

pub struct Order<'a> {
    pub problem: &'a dyn Problem,
    pub cases: &'a dyn Cases,
    pub set: Set,
    /// Whether an answer that is legal but not optimal earns part of a case.
    pub is_partial: bool,
    pub target: &'a Path,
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

pub fn file(path: &str, text: impl Into<String>) -> files::New {
    (path.into(), text.into().into_bytes())
}
