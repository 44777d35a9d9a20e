//! What was found, as plain data. Reports depend on nothing else.
//!
//! A [`Student`] is what running the programs showed. It is stored, so the names of its fields, and
//! of all that it holds, are a format: see [`store`]. A [`Grade`] is what the rubric makes of it,
//! and is worked out again on every run.

mod figure;
mod grade;
mod handout;
pub mod store;
mod student;
mod verdict;

pub use figure::{Cell, Figure, Label, Ruling, Style, cell};
pub use grade::{CaseMark, Class, Grade, Heading, Mark, Pair, ProgramGrade, Side, Terms};
pub use handout::{Handout, Statement};
pub use student::{
    CaseResult, Examination, Exhibit, FailedCase, Finding, Program, SetAside, Source, Student, Work,
};
pub use verdict::Verdict;
