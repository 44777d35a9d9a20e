//! What the pages share. They have no script and load nothing, and tell the browser so.

use crate::grade::{Mark, Settings};
use crate::markup::{counted, escape};
use crate::verdict::Verdict;

/// How every page begins, in every release: it is how an old page is known for ours.
pub const START: &str = "<!DOCTYPE html>\n<!-- juez calificar -->\n";

pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("style.css"));
    format!(
        r#"{START}<html lang="es">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
"#
    )
}

/// The terms on which the grades were given.
pub fn terms(settings: &Settings, cases: usize) -> String {
    let cases = counted(cases, "caso", "casos");
    let (seconds, megabytes) = (settings.time.as_secs_f64(), settings.megabytes);
    let limits = format!("{seconds} s de procesador y {megabytes} MB por caso");
    let rule =
        if settings.all_or_nothing { " · solo cuentan las respuestas óptimas" } else { "" };
    format!("<p class=\"nota\">{cases} · {limits}{rule}</p>\n")
}

/// A row of large figures, each over its label.
pub fn figures(figures: &[(String, &str)]) -> String {
    let figure = |(value, label): &(String, &str)| format!("<div><b>{value}</b>{label}</div>");
    format!("<div class=\"cifras\">{}</div>\n", figures.iter().map(figure).collect::<String>())
}

/// Several lines of a program's or a compiler's text.
pub fn preformatted(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| escape(&line.replace('\t', "    "))).collect();
    format!("<pre>\n{}</pre>\n", lines.join("\n"))
}

/// The class that colours a `verdict`.
pub fn colour(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal => "bien",
        Verdict::Valid => "parcial",
        Verdict::Invalid | Verdict::NotText => "mal",
        Verdict::NoCompile | Verdict::NotGraded => "nada",
        _ => "corte",
    }
}

pub fn badge(verdict: Verdict) -> String {
    format!("<span class=\"sello {}\">{}</span>", colour(verdict), verdict.name())
}

/// A score as a whole percentage, which is 100 only for a full score.
pub fn percent(score: f64) -> u32 {
    ((score * 100.0).round() as u32).min(if score < 1.0 { 99 } else { 100 })
}

pub fn milliseconds(mark: &Mark) -> String {
    format!("{:.1}", mark.cpu.as_secs_f64() * 1000.0)
}
