//! The page that is handed back to a student. It says nothing of any other.

use super::html::{self, badge, preformatted};
use super::points;
use crate::grade::{Attempt, Grade, Settings, Work};
use crate::markup::escape;
use crate::problem::Case;
use crate::verdict::Verdict;
use crate::{answer, cases, drawing};

/// The most failing cases that one page draws.
const MOST_DRAWN: usize = 50;

pub fn page(settings: &Settings, cases: &cases::Set, grade: &Grade, work: &Work) -> String {
    let submission = grade.submission;
    let (name, language) = (escape(&submission.name), submission.language.name());
    let mut body = format!("<p><code>{name}</code> · {language}</p>\n");
    body += &html::terms(settings, cases.len());
    body += &html::figures(&[
        (points(grade), "puntos de 100"),
        (format!("{} de {}", grade.count(Verdict::Optimal), cases.len()), "casos óptimos"),
        (format!("{} ms", grade.milliseconds()), "de procesador"),
    ]);
    for remark in &grade.remarks {
        body += &format!("<p class=\"aviso\">{}</p>\n", escape(remark));
    }
    body += &match work {
        Work::Ran(attempts) => results(cases, attempts),
        Work::DidNotCompile(messages) => {
            let badge = badge(Verdict::NoCompile);
            format!("<p>{badge} El programa no compila.</p>\n{}", preformatted(messages))
        }
        Work::NotGraded(_) => {
            format!("<p>{} Esto no es un cero: falta calificarla.</p>\n", badge(Verdict::NotGraded))
        }
    };
    let title = match &*submission.key {
        "" => settings.problem.title().to_owned(),
        key => format!("{}: clave {key}", settings.problem.title()),
    };
    html::document(&title, &body)
}

/// A table of all the cases, and then a section for each that failed.
fn results(cases: &cases::Set, attempts: &[Attempt]) -> String {
    let (mut rows, mut sections) = (String::new(), Vec::new());
    for (number, ((name, case), attempt)) in (1..).zip(cases.iter().zip(attempts)) {
        let (mut name, mark) = (escape(name), &attempt.mark);
        if mark.verdict != Verdict::Optimal && sections.len() < MOST_DRAWN {
            sections.push(failure(number, &name, case, attempt));
            name = format!("<a href=\"#caso-{number}\">{name}</a>");
        }
        rows += &format!(
            "<tr><th>{name}</th><td class=\"entrada\">{}</td><td>{}</td>\
             <td class=\"cifra\">{:.2}</td><td class=\"cifra\">{}</td><td>{}</td></tr>\n",
            case.brief(),
            badge(mark.verdict),
            mark.score * 100.0,
            html::milliseconds(mark),
            escape(&attempt.reason),
        );
    }
    format!(
        "<div class=\"ancha\"><table>\n<thead><tr><th>Caso</th><th>Entrada</th><th>Veredicto</th>\
         <th class=\"cifra\">%</th><th class=\"cifra\">ms</th><th>Detalle</th></tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n{}",
        sections.concat()
    )
}

fn failure(number: usize, name: &str, case: &Case, attempt: &Attempt) -> String {
    let panel = |caption: &str, content: String| {
        format!("<figure><figcaption>{caption}</figcaption>\n{content}</figure>\n")
    };
    let theirs = match (&attempt.judgement.figure, attempt.stdout.trim()) {
        (Some(_), _) => drawing::board(case, &attempt.judgement),
        (None, "") => "<p class=\"nota\">No escribió nada.</p>\n".into(),
        (None, _) => preformatted(&attempt.stdout),
    };
    let ours = drawing::board(case, &answer::judge(case, case.answer().as_bytes()));
    let mut section = format!(
        "<section id=\"caso-{number}\">\n<h2>Caso {name} <span class=\"nota\">{}</span></h2>\n\
         <p>{} {}</p>\n<div class=\"par\">\n{}{}</div>\n",
        case.brief(),
        badge(attempt.mark.verdict),
        escape(&attempt.reason),
        panel("Tu respuesta", theirs),
        panel("Una respuesta óptima", ours),
    );
    if !attempt.stderr.is_empty() {
        section += &panel("Mensajes de error", preformatted(&attempt.stderr));
    }
    section += "<details><summary>Entrada y salida como texto</summary>\n";
    section += &(preformatted(&case.input) + &preformatted(&attempt.stdout));
    section + "</details>\n</section>\n"
}
