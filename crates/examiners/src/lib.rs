//! The problems, and how a program is exercised on each.
//!
//! Each is one module behind [`Problem`], and outside it nothing asks which it is. This crate is
//! internal to the workspace, and may change in any release.

#![allow(missing_docs)]

mod case_run;
mod catalogue;
mod examination;
mod knights;
mod problem;
mod reference;
pub mod sets;
mod sudoku;
mod trenches;

pub use catalogue::{ASSIGNMENTS, Catalogue};
pub use examination::{CaseResult, Examination, Exhibit, FailedCase, Finding};
pub use problem::{Exam, Problem, Statement, Wording};
pub use reference::{Harness, Reference};
pub use sets::{Data, NamedCase};
