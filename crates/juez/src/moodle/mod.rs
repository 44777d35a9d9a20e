//! Moodle's files: the worksheet, which is read before grading, and the two that go back after it.

mod feedback;
mod status;
mod upload;
mod worksheet;

pub use feedback::write as write_feedback;
pub use upload::fill;
pub use worksheet::Worksheet;
