//! From results to what people read: a table, spreadsheets, pages, and Moodle's files.

mod attachments;
mod cases;
mod class_page;
pub mod console;
mod folder;
pub mod handout;
mod listing;
mod names;
mod review_page;
mod script;
mod secrecy;
mod shown;
mod student_page;
pub mod tables;
mod workbooks;

use std::path::Path;

use board_cli::{Failure, files};
use rayon::prelude::*;

use crate::results::{Class, Student, store};

pub use folder::{Folder, is_a_result};
pub use names::{BY_HAND, FEEDBACK, WORKSHEET, page, review};
pub use workbooks::by_hand;

/// Writes every report on `class` to `output`, from the students stored under `stored`.
pub fn write(class: &Class, stored: &Path, output: &Folder) -> Result<(), Failure> {
    let folder = output.staging();
    let write = |name: &str, bytes: &[u8]| files::write(&folder.join(name), bytes);
    let medians = shown::median_lines(class);
    class.grades.par_iter().enumerate().try_for_each(|(place, grade)| {
        let student = match &*grade.hand_in {
            "" => Student::default(),
            page => store::load(&stored.join(store::path(page)))?,
        };
        if class.names_people() {
            let page = review_page::render(class, place, &student, &medians, output.path());
            write(&names::review(&grade.page), page.as_bytes())?;
        }
        let page = student_page::render(class, grade, &student);
        write(&names::page(&grade.page), page.as_bytes())
    })?;
    write(names::CLASS_PAGE, class_page::render(class, &medians).as_bytes())?;
    write(names::PROGRAMS, &tables::programs(class))?;
    if !class.names_people() {
        return Ok(());
    }
    for absent in class.absent() {
        write(&names::review(&absent.page), review_page::render_absent(&absent.name).as_bytes())?;
    }
    write(names::GRADES, &tables::grades(class))?;
    write(names::GRADEBOOK, &workbooks::gradebook(class)?)?;
    write(names::PAIRS, &tables::pairs(class))
}
