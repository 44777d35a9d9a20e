//! An assignment: its limits, its cases and its rubric. A bare problem is one that we write.

mod claim;
mod exercises;
mod fields;
mod file;
mod languages;
pub mod lateness;
pub mod manual;
mod marks;
mod programs;
mod rubric;
mod score;
mod speed;
mod stored_cases;
mod terms;
mod total;
mod written;

pub use claim::Claim;
pub use file::{FILE_NAME, Plan};
pub use rubric::{Assignment, Criterion, Measure, Part, SOLUTIONS, limits, seconds};
pub use total::Decisions;
