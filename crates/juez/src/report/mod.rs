//! The results of grading: a table, a spreadsheet, a page for the class and one for each student.

mod class;
mod csv;
mod folder;
mod html;
mod student;
mod table;

use crate::cases;
use crate::grade::{Grade, PassedOver, Settings};
pub use folder::Folder;
pub use table::{passed_over, table};

/// A graded class.
pub struct Class<'a> {
    pub settings: &'a Settings,
    pub cases: &'a cases::Set,
    pub grades: &'a [Grade<'a>],
    pub passed_over: &'a [PassedOver],
}

/// The points as people read them.
fn points(grade: &Grade) -> String {
    grade.points().map_or("—".into(), |points| format!("{points:.2}"))
}

fn key<'a>(grade: &Grade<'a>) -> &'a str {
    if grade.submission.key.is_empty() { "—" } else { &grade.submission.key }
}
