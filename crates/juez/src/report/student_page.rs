//! The page that is handed back to a student. It names no other, and has no script.

use askama::Template;
use board_check::{Verdict, drawing};

use super::listing::Listing;
use super::{cases, secrecy, shown};
use crate::results::{Class, Grade, Student, Terms, Work};

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    title: String,
    terms: &'a Terms,
    grade: &'a Grade,
    student: &'a Student,
}

impl Page<'_> {
    /// Each program's first wrong answer, to be seen as the page opens: its id, its case and why.
    fn first_differences(&self) -> Vec<(String, String, &str)> {
        let mut differences = Vec::new();
        let programs = self.student.programs.iter().zip(&self.grade.programs);
        for ((program, graded), number) in programs.zip(1..) {
            let Work::Examined(examination) = &program.work else { continue };
            for (told, index) in cases::told(self.terms, graded, examination).iter().zip(1..) {
                let case = told.result;
                let differs = case.failure.as_ref().is_some_and(|it| it.difference.is_some());
                if differs && case.verdict == Verdict::Invalid {
                    let title = format!("{}, caso {}", graded.name, told.names[0]);
                    differences.push((format!("caso-{number}-{index}"), title, &*case.reason));
                    break;
                }
            }
        }
        differences
    }
}

pub fn render(class: &Class, grade: &Grade, student: &Student) -> String {
    let terms = &class.terms;
    let title = match &*grade.id {
        _ if class.names_people() => format!("{}: {}", terms.title, grade.name),
        "" => terms.title.clone(),
        key => format!("{}: clave {key}", terms.title),
    };
    let student = &secrecy::for_their_page(terms, grade, student);
    Page { title, terms, grade, student }.to_string()
}
