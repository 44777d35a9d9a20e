//! The problems, and how a program is exercised on each.
//!
//! Each is one module behind [`Problem`], and outside it nothing asks which it is. This crate is
//! internal to the workspace, and may change in any release.

#![allow(missing_docs)]
#![forbid(unsafe_code)]

mod case_file;
mod case_run;
mod catalogue;
pub mod diagnosis;
mod dialogue;
mod exam;
mod examination;
pub mod folders;
mod harness;
mod knights;
pub mod own;
mod problem;
mod reference;
pub mod sets;
mod sudoku;
mod trenches;
mod uses;

pub use case_file::CaseFile;
pub use catalogue::{ASSIGNMENTS, Catalogue};
pub use exam::{Data, Exam, NamedCase};
pub use examination::{
    CaseResult, Difference, Examination, Exhibit, FailedCase, Finding, Passage, Said,
};
pub use harness::Harness;
pub use problem::{Problem, Statement, Wording};
pub use reference::Reference;
