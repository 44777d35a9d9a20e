//! The names of the files in a folder of results.

pub use super::store::REPLACED;

pub const BY_HAND: &str = "a-mano.xlsx";
pub const PROGRAMS: &str = "calificaciones.csv";
pub const CLASS_PAGE: &str = "informe.html";
pub const GRADES: &str = "notas.csv";
pub const GRADEBOOK: &str = "notas.xlsx";
pub const PAIRS: &str = "parecidos.csv";
pub const FEEDBACK: &str = "moodle.zip";
pub const WORKSHEET: &str = "moodle.csv";

pub const FILES: [&str; 8] =
    [PROGRAMS, CLASS_PAGE, GRADES, GRADEBOOK, BY_HAND, PAIRS, FEEDBACK, WORKSHEET];

/// The folders of the students' pages, and of the teacher's.
pub const PAGES: &str = "alumnos";
pub const REVIEWS: &str = "revision";

pub fn page(name: &str) -> String {
    format!("{PAGES}/{name}.html")
}

/// The page from which the teacher marks the student whose own page is `name`.
pub fn review(name: &str) -> String {
    format!("{REVIEWS}/{name}.html")
}
