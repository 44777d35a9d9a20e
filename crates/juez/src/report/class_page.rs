//! `informe.html`: the class at a glance. It is for the teacher alone.

use askama::Template;
use board_check::Verdict;

use super::names;
use super::shown::{self, Medians};
use crate::results::{Class, Grade, ProgramGrade, Side};

/// The most pairs whose sources are shown. The rest are listed.
const MOST_COMPARED: usize = 40;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    title: String,
    class: &'a Class,
    medians: &'a Medians,
}

pub fn render(class: &Class, medians: &Medians) -> String {
    Page { title: format!("{}: informe de la clase", class.terms.title), class, medians }
        .to_string()
}

impl Page<'_> {
    /// A few large figures, each with its label.
    fn summary(&self) -> Vec<(String, String)> {
        let Class { terms, grades, .. } = self.class;
        let totals: Vec<f64> = grades.iter().filter_map(Grade::total).collect();
        let (all, graded, most) = (grades.len(), totals.len(), terms.maximum());
        let mut figures =
            vec![(all.to_string(), if all == 1 { "entrega" } else { "entregas" }.into())];
        if graded > 0 {
            let perfect = totals.iter().filter(|&&total| total >= most).count();
            let mean = totals.iter().sum::<f64>() / graded as f64;
            figures.push((format!("{mean:.2}"), "promedio".into()));
            figures.push((format!("{:.2}", shown::median(totals)), "mediana".into()));
            figures.push((perfect.to_string(), format!("con {} puntos", shown::worth(&most))));
        }
        if graded < all {
            figures.push(((all - graded).to_string(), "sin calificar".into()));
        }
        figures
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

    fn remarks(&self) -> Vec<(&str, String)> {
        self.class.remarks()
    }
}

/// The lines of a side of a pair, each with whether the other side has it too.
fn marked_lines(side: &Side) -> Vec<(&str, bool)> {
    let is_shared = |number: usize| side.shared.iter().any(|lines| lines.contains(&number));
    side.text.lines().zip(1..).map(|(line, number)| (line, is_shared(number))).collect()
}

/// A case's name without its group's.
fn short_name(name: &str) -> String {
    match name.rsplit_once(' ') {
        Some((group, number)) => group.chars().take(1).chain(number.chars()).collect(),
        None => name.into(),
    }
}
