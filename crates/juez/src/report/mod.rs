//! From results to what people read: a table, spreadsheets, pages, and Moodle's files.

mod attachments;
mod cases;
mod class_page;
pub mod console;
mod folder;
pub mod handout;
mod listing;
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

use crate::results::{Class, Student, paths, store};

pub use folder::{Folder, is_a_result};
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
            write(&paths::review(&grade.page), page.as_bytes())?;
        }
        let page = student_page::render(class, grade, &student);
        write(&paths::page(&grade.page), page.as_bytes())
    })?;
    write(paths::CLASS_PAGE, class_page::render(class, &medians).as_bytes())?;
    write(paths::PROGRAMS, &tables::programs(class))?;
    if !class.names_people() {
        return Ok(());
    }
    for absent in class.absent() {
        write(&paths::review(&absent.page), review_page::render_absent(&absent.name).as_bytes())?;
    }
    write(paths::GRADES, &tables::grades(class))?;
    write(paths::GRADEBOOK, &workbooks::gradebook(class)?)?;
    write(paths::PAIRS, &tables::pairs(class))
}
