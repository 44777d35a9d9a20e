//! An assignment: its limits, its cases and its rubric. A bare problem name is a built-in one.

mod claim;
mod exercises;
mod fields;
mod file;
mod languages;
pub mod lateness;
pub mod manual;
mod programs;
mod rubric;
mod scoring;
mod speed;
mod stored_cases;
mod total;
mod written;

pub use claim::Claim;
pub use file::{FILE_NAME, Plan};
pub use rubric::{Assignment, Criterion, Measure, Part, limits, seconds};
pub use scoring::grade;
pub use total::Decisions;
