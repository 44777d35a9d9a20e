//! The page that is handed back to a student. It names no other.

use askama::Template;
use board_check::{Verdict, drawing};

use super::shown::{self, Medians};
use crate::results::{Grade, Student, Terms, Work};

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    title: String,
    terms: &'a Terms,
    grade: &'a Grade,
    student: &'a Student,
    medians: &'a Medians,
}

pub fn render(terms: &Terms, grade: &Grade, student: &Student, medians: &Medians) -> String {
    let title = match &*grade.id {
        _ if terms.names_people() => format!("{}: {}", terms.title, grade.name),
        "" => terms.title.clone(),
        key => format!("{}: clave {key}", terms.title),
    };
    Page { title, terms, grade, student, medians }.to_string()
}
