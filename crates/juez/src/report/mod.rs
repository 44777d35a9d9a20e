//! From results to what people read: a table, spreadsheets, pages, and Moodle's files.

mod class_page;
pub mod console;
mod folder;
pub mod handout;
mod moodle;
mod names;
mod shown;
mod student_page;
mod tables;
mod workbooks;
mod worksheet;

use std::path::Path;

use board_cli::{Failure, files};
use rayon::prelude::*;

use crate::results::{Class, Student, store};

pub use folder::{Folder, is_a_result};
pub use names::{BY_HAND, REPLACED};
pub use workbooks::by_hand;
pub use worksheet::Worksheet;

/// Writes every report on `class` under `folder`, from the students stored under `stored`.
/// Gives warnings about the teacher's `worksheet`, if there is one to fill in.
pub fn write(
    class: &Class,
    stored: &Path,
    worksheet: Option<&Worksheet>,
    folder: &Path,
) -> Result<Vec<String>, Failure> {
    let write = |name: &str, bytes: &[u8]| files::write(&folder.join(name), bytes);
    let medians = shown::median_lines(class);
    class.grades.par_iter().try_for_each(|grade| {
        let student = match &*grade.hand_in {
            "" => Student::default(),
            page => store::load(&stored.join(store::path(page)))?,
        };
        let page = student_page::render(&class.terms, grade, &student, &medians);
        write(&names::page(&grade.page), page.as_bytes())
    })?;
    write(names::CLASS_PAGE, class_page::render(class, &medians).as_bytes())?;
    write(names::PROGRAMS, &tables::programs(class))?;
    if !class.terms.names_people() {
        return Ok(Vec::new());
    }
    write(names::GRADES, &tables::grades(class))?;
    write(names::GRADEBOOK, &workbooks::gradebook(class)?)?;
    write(names::PAIRS, &tables::pairs(class))?;
    if class.grades.iter().any(|grade| grade.is_from_moodle) {
        let path = folder.join(names::FEEDBACK);
        moodle::feedback(class, folder, &path)
            .map_err(|error| files::cannot_write(&path, &error))?;
    }
    let Some(worksheet) = worksheet else { return Ok(Vec::new()) };
    let (filled, warnings) = worksheet.fill(class);
    write(names::WORKSHEET, &filled)?;
    Ok(warnings)
}
