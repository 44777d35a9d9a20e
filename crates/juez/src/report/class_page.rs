//! `informe.html`: the class at a glance. It is for the teacher alone.

use askama::Template;
use board_check::Verdict;

use super::script::Script;
use super::shown::{self, Medians};
use crate::results::{Class, Grade, ProgramGrade, Side, paths};

/// The most comparisons whose sources are shown. The rest are listed.
const MOST_COMPARED: usize = 40;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    title: String,
    script: Script,
    class: &'a Class,
    medians: &'a Medians,
}

pub fn render(class: &Class, medians: &Medians) -> String {
    let title = format!("{}: informe de la clase", class.terms.title);
    let script = Script::new(include_str!("../../assets/pages/report.js"));
    Page { title, script, class, medians }.to_string()
}

impl Page<'_> {
    /// A few large figures, each with its label.
    fn summary(&self) -> Vec<(String, String)> {
        let Class { terms, grades, .. } = self.class;
        let totals: Vec<f64> = grades.iter().filter_map(|grade| grade.total).collect();
        let (all, graded, most) = (grades.len(), totals.len(), terms.maximum());
        let mut figures = vec![
            (all.to_string(), if all == 1 { "alumno" } else { "alumnos" }.into()),
            ((all - graded).to_string(), "por calificar".into()),
        ];
        let absent = self.class.absent().len();
        if absent > 0 {
            figures.push((absent.to_string(), "más, sin entrega".into()));
        }
        if graded > 0 {
            let perfect = totals.iter().filter(|&&total| total >= most).count();
            let mean = totals.iter().sum::<f64>() / graded as f64;
            let so_far =
                if graded < all { format!(" de {graded} con nota") } else { String::new() };
            figures.push((format!("{mean:.2}"), format!("promedio{so_far}")));
            figures.push((format!("{:.2}", shown::median(totals)), format!("mediana{so_far}")));
            figures.push((perfect.to_string(), format!("con {} puntos", shown::worth(&most))));
        }
        figures
    }

    /// The page that the teacher opens for `grade`. A bare problem has nothing to mark by hand.
    fn address(&self, grade: &Grade) -> String {
        match self.class.names_people() {
            true => paths::review(&grade.page),
            false => paths::page(&grade.page),
        }
    }

    fn first_unmarked(&self) -> Option<&Grade> {
        self.class.grades.iter().find(|grade| grade.total.is_none())
    }

    /// The choices of the filter that keep `grade`.
    fn tags(&self, grade: &Grade) -> String {
        let mut tags = vec![if grade.total.is_none() { "pendiente" } else { "calificado" }];
        if !grade.all_remarks().is_empty() {
            tags.push("observado");
        }
        if self.is_alike(grade) {
            tags.push("parecido");
        }
        tags.join(" ")
    }

    fn is_alike(&self, grade: &Grade) -> bool {
        self.class.comparisons.iter().any(|it| !it.others(&grade.team).is_empty())
    }

    /// How many things a person still has to decide of `grade`.
    fn left(&self, grade: &Grade) -> usize {
        let marks = grade.marks.iter().filter(|mark| mark.points.is_none()).count();
        if grade.total.is_some() { 0 } else { marks + grade.undecided.len() }
    }

    /// Why grades are pending, apart from the criteria that are always marked by hand.
    fn doubts(&self) -> Vec<(&Grade, String)> {
        let mut doubts = Vec::new();
        for grade in &self.class.grades {
            let reasons = grade.doubts(&self.class.terms);
            if !reasons.is_empty() {
                doubts.push((grade, reasons.join(". ")));
            }
        }
        doubts
    }

    /// Every program for `problem`, with its author.
    fn programs(&self, problem: &str) -> Vec<(&Grade, &ProgramGrade)> {
        let mut programs = Vec::new();
        for grade in &self.class.grades {
            let own = grade.programs.iter().filter(|program| program.problem == problem);
            programs.extend(own.map(|program| (grade, program)));
        }
        programs
    }

    /// The mean score on each case of `problem`, over the programs that were graded.
    fn means(&self, problem: &str) -> Vec<f64> {
        let mut graded = self.programs(problem);
        graded.retain(|(_, program)| program.points.is_some());
        let mut means = vec![0.0; self.class.terms.cases_of(problem).len()];
        for (_, program) in &graded {
            for (mean, case) in means.iter_mut().zip(&program.cases) {
                *mean += case.score;
            }
        }
        means.into_iter().map(|total| total / graded.len().max(1) as f64).collect()
    }

    fn verdicts_seen(&self) -> Vec<Verdict> {
        let programs = || self.class.grades.iter().flat_map(|grade| &grade.programs);
        let is_seen = |verdict: &Verdict| programs().any(|program| program.count(*verdict) > 0);
        Verdict::ALL.into_iter().filter(is_seen).collect()
    }
}

/// A side of a comparison. What comes `before` its first shared passage is folded, so that both
/// sides open on the same one.
struct Pane<'a> {
    before: Vec<PaneLine<'a>>,
    rest: Vec<PaneLine<'a>>,
}

struct PaneLine<'a> {
    /// The name of its file, where that must be said.
    heading: Option<&'a str>,
    /// In its file, from 1.
    number: usize,
    text: &'a str,
    is_shared: bool,
}

impl<'a> Pane<'a> {
    fn of(side: &'a Side) -> Self {
        let opening = side.shared.first().map_or(1, |lines| *lines.start());
        let (mut pane, mut place) = (Self { before: Vec::new(), rest: Vec::new() }, 0);
        for source in &side.sources {
            for (text, number) in source.text.split('\n').zip(1..) {
                place += 1;
                let lines = if place < opening { &mut pane.before } else { &mut pane.rest };
                lines.push(PaneLine {
                    heading: (number == 1 || lines.is_empty()).then_some(&source.path),
                    number,
                    text: text.trim_end(),
                    is_shared: side.shared.iter().any(|lines| lines.contains(&place)),
                });
            }
        }
        pane
    }
}

/// A case's name without its group's.
fn short_name(name: &str) -> String {
    match name.rsplit_once(' ') {
        Some((group, number)) => group.chars().take(1).chain(number.chars()).collect(),
        None => name.into(),
    }
}
