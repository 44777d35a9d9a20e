//! The page that is handed back to a student. It names no other, and has no script.

use askama::Template;
use board_check::{Verdict, drawing};

use super::listing::Listing;
use super::{cases, shown};
use crate::results::{Grade, Student, Terms, Work};

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    title: String,
    terms: &'a Terms,
    grade: &'a Grade,
    student: &'a Student,
}

pub fn render(terms: &Terms, grade: &Grade, student: &Student) -> String {
    let title = match &*grade.id {
        _ if terms.names_people() => format!("{}: {}", terms.title, grade.name),
        "" => terms.title.clone(),
        key => format!("{}: clave {key}", terms.title),
    };
    Page { title, terms, grade, student }.to_string()
}
