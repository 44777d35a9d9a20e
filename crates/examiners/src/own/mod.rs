//! A teacher's own exercise: a problem that is all data.
//!
//! A program is run on each case (`examiner`), and what it printed is held against the answer by the
//! rule of `reply`, by `words` or by the teacher's `checker`. Each gives a ruling, which may be that
//! it cannot tell. Cases and outputs are files of any size.

mod as_problem;
mod attempt;
mod cases;
mod checker;
mod comparison;
mod difference;
mod examiner;
mod exercise;
mod judge;
mod layout;
mod model;
pub(crate) mod naming;
mod near_miss;
mod outcome;
mod reply;
mod ruling;
mod settings;
mod statement;
mod supply;
#[cfg(test)]
mod tests;
mod words;
mod written;

pub use cases::EXAMPLES;
pub use exercise::Exercise;
pub use settings::{Checking, Form, Judging, Reply, Settings, Tolerance, Words};
pub use supply::FOLDER as SUPPLIED;
pub use written::{Written, WrittenCase};
