//! `revision/PAGE.html`: all that the teacher needs to mark one student. It is for the teacher alone.

use std::path::Path;

use askama::Template;
use board_check::text::counted;
use board_check::{Verdict, drawing};
use runner::Source;
use runner::functions::{Function, functions};

use super::attachments::{Attachment, Link, View, attachments};
use super::listing::Listing;
use super::script::Script;
use super::shown::Medians;
use super::{cases, shown};
use crate::results::{
    Author, Class, Comparison, Grade, ProgramResult, Student, Terms, Work, paths,
};

#[derive(Template)]
#[template(path = "review.html")]
struct Page<'a> {
    title: &'a str,
    script: Script,
    class: &'a Class,
    terms: &'a Terms,
    /// The student's place in the class, from 0.
    place: usize,
    grade: &'a Grade,
    student: &'a Student,
    medians: &'a Medians,
    attachments: Vec<Attachment<'a>>,
}

/// The page of the grade at `place`, whose hand-in is `student`. Its copies lie under `results`.
pub fn render(
    class: &Class,
    place: usize,
    student: &Student,
    medians: &Medians,
    results: &Path,
) -> String {
    let (terms, grade) = (&class.terms, &class.grades[place]);
    let script = Script::new(include_str!("../../assets/pages/review.js"));
    let attachments = attachments(&student.unread, results);
    let title = &grade.name;
    Page { title, script, class, terms, place, grade, student, medians, attachments }.to_string()
}

#[derive(Template)]
#[template(path = "absent.html")]
struct AbsentPage<'a> {
    title: &'a str,
}

/// The page of somebody who has a row in `a-mano.xlsx`, which links to it, and no grade.
pub fn render_absent(name: &str) -> String {
    AbsentPage { title: name }.to_string()
}

/// What is counted of a program's functions.
struct Functions<'a> {
    count: usize,
    /// With the address of its line.
    longest: Option<(Function<'a>, String)>,
}

impl Page<'_> {
    /// The links to other students: each one's key, label and student, if there is one.
    fn steps(&self) -> [(&str, &str, Option<&Grade>); 3] {
        let (before, after) =
            (&self.class.grades[..self.place], &self.class.grades[self.place + 1..]);
        let unmarked = after.iter().chain(before).find(|grade| grade.total.is_none());
        [
            ("ArrowLeft", "← Anterior", before.last()),
            ("ArrowRight", "Siguiente →", after.first()),
            ("P", "Por calificar (P)", unmarked),
        ]
    }

    fn partners(&self) -> Vec<&Grade> {
        let Grade { team, page, .. } = self.grade;
        let is_partner = |it: &&Grade| !team.is_empty() && it.team == *team && it.page != *page;
        self.class.grades.iter().filter(is_partner).collect()
    }

    fn functions<'a>(&'a self, program: &'a ProgramResult) -> Functions<'a> {
        let mut all = Functions { count: 0, longest: None };
        for source in self.student.sources_of(program) {
            for function in functions(&program.language, &source.text) {
                all.count += 1;
                if all.longest.as_ref().is_none_or(|(longest, _)| function.lines > longest.lines) {
                    let anchor = shown::anchor(self.student, &source.path);
                    let address = format!("#{anchor}-{}", function.line);
                    all.longest = Some((function, address));
                }
            }
        }
        all
    }

    /// The sources of the program at `index` that no earlier program has.
    fn new_sources(&self, index: usize) -> Vec<&Source> {
        let (earlier, rest) = self.student.programs.split_at(index);
        let is_new = |source: &&Source| !earlier.iter().any(|it| it.files.contains(&source.path));
        self.student.sources_of(&rest[0]).filter(is_new).collect()
    }

    /// The comparisons that the student is in: each with its number in the report, and whom with.
    fn alike(&self) -> Vec<(usize, &Comparison, Vec<&Author>)> {
        let mut alike = Vec::new();
        for (number, comparison) in (1..).zip(&self.class.comparisons) {
            alike.push((number, comparison, comparison.others(&self.grade.team)));
        }
        alike.retain(|(_, _, others)| !others.is_empty());
        alike
    }

    fn has_other_files(&self) -> bool {
        !self.attachments.is_empty() || self.student.unused_files().next().is_some()
    }
}
