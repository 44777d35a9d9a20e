//! `informe.html`: the class at a glance, students against cases.

use super::html::{self, colour, percent};
use super::{Class, folder, key, points};
use crate::grade::{Grade, Mark};
use crate::markup::escape;
use crate::verdict::Verdict;

pub fn page(class: &Class) -> String {
    let remarks = class
        .grades
        .iter()
        .flat_map(|grade| grade.remarks.iter().map(|remark| (&grade.submission.name, remark)));
    let passed_over = class.passed_over.iter().map(|file| (&file.name, &file.reason));
    let body = [
        html::terms(class.settings, class.cases.len()),
        summary(class),
        matrix(class),
        legend(class),
        notes("Observaciones", remarks),
        notes("Archivos omitidos", passed_over),
    ];
    let title = format!("{}: informe de la clase", class.settings.problem.title());
    html::document(&title, &body.concat())
}

fn summary(class: &Class) -> String {
    let mut points: Vec<f64> = class.grades.iter().filter_map(Grade::points).collect();
    points.sort_by(f64::total_cmp);
    let (all, graded) = (class.grades.len(), points.len());
    let mut figures = vec![(all.to_string(), if all == 1 { "entrega" } else { "entregas" })];
    if graded > 0 {
        let median = points[graded / 2].midpoint(points[(graded - 1) / 2]);
        let perfect = points.iter().filter(|&&points| points == 100.0).count();
        figures.push((format!("{:.2}", points.iter().sum::<f64>() / graded as f64), "promedio"));
        figures.push((format!("{median:.2}"), "mediana"));
        figures.push((perfect.to_string(), "con 100 puntos"));
    }
    figures.extend((graded < all).then(|| ((all - graded).to_string(), "sin calificar")));
    html::figures(&figures)
}

fn matrix(class: &Class) -> String {
    let mut table = String::from(
        "<div class=\"ancha\"><table class=\"matriz\">\n<thead><tr><th>Clave</th><th>Archivo</th>\
         <th class=\"cifra\">Puntos</th><th class=\"cifra\">ms</th>",
    );
    for (name, case) in class.cases {
        table += &format!("<th class=\"caso\" title=\"{}\">{}</th>", case.brief(), escape(name));
    }
    table += "</tr></thead>\n<tbody>\n";
    for grade in class.grades {
        let page = format!("{}/{}", folder::PAGES, grade.submission.page);
        let (key, name) = (key(grade), escape(&grade.submission.name));
        let (points, time) = (points(grade), grade.milliseconds());
        table += &format!(
            "<tr><th>{key}</th><td class=\"archivo\"><a href=\"{page}\">{name}</a></td>\
             <th class=\"cifra\">{points}</th><td class=\"cifra\">{time}</td>"
        );
        table.extend(grade.marks.iter().map(cell));
        table += "</tr>\n";
    }
    table += "</tbody>\n<tfoot><tr><th colspan=\"4\">Promedio del caso (%)</th>";
    let graded: Vec<&Grade> =
        class.grades.iter().filter(|grade| grade.points().is_some()).collect();
    for case in 0..class.cases.len() {
        let total: f64 = graded.iter().map(|grade| grade.marks[case].score).sum();
        let mean = percent(total / graded.len().max(1) as f64);
        table += &format!("<td class=\"caso\">{mean}</td>");
    }
    table + "</tr></tfoot>\n</table></div>\n"
}

fn cell(mark: &Mark) -> String {
    let (name, sign, _) = mark.verdict.words();
    let sign = if mark.verdict == Verdict::Valid { &percent(mark.score).to_string() } else { sign };
    let (colour, time) = (colour(mark.verdict), html::milliseconds(mark));
    format!("<td class=\"caso {colour}\" title=\"{name}, {time} ms\">{sign}</td>")
}

/// The meaning of each sign that the table uses.
fn legend(class: &Class) -> String {
    let is_used = |verdict: &Verdict| class.grades.iter().any(|grade| grade.count(*verdict) > 0);
    let entries = Verdict::ALL.into_iter().filter(is_used).map(|verdict| {
        let ((name, sign, meaning), colour) = (verdict.words(), colour(verdict));
        format!("<li><span class=\"sello {colour}\">{sign}</span> <b>{name}</b>: {meaning}</li>\n")
    });
    format!("<ul class=\"leyenda\">\n{}</ul>\n", entries.collect::<String>())
}

/// A list of files, each with something said of it, or nothing if there are none.
fn notes<'a>(heading: &str, notes: impl Iterator<Item = (&'a String, &'a String)>) -> String {
    let item = |(file, note): (&String, &String)| {
        format!("<li><code>{}</code>: {}</li>\n", escape(file), escape(note))
    };
    let items: String = notes.map(item).collect();
    if items.is_empty() { items } else { format!("<h2>{heading}</h2>\n<ul>\n{items}</ul>\n") }
}
