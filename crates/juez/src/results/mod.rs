//! What was found, as plain data. Reports depend on nothing else.
//!
//! A [`Student`] is what running the programs showed. It is stored, so the names of its fields, and
//! of all that it holds, are a format: see [`store`]. A [`Grade`] is what the rubric makes of it,
//! and is worked out again on every run.

mod alike;
mod grade;
pub mod name;
mod participant;
pub mod paths;
mod record;
pub mod store;
mod student;

pub use alike::{Author, Comparison, Side};
pub use grade::{CaseMark, Class, Grade, Heading, Listed, Mark, ProgramGrade, Terms};
pub use participant::{Delay, Participant, State};
pub use record::{
    Delivery, Download, Event, HandIn, History, Ledger, Marked, Sent, Shown, Via, Whose,
};
pub use student::{ProgramResult, SetAside, Student, Work};
