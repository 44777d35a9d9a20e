//! The results at the terminal.

use board_cli::printable;

use super::folder::{PAGES, REPORT, SPREADSHEET};
use super::{Class, key, points};
use crate::grade::{Grade, PassedOver};
use crate::verdict::Verdict;

pub fn table(class: &Class) -> String {
    let mut rows =
        vec![["clave", "puntos", "tiempo_ms", "archivo", "veredictos"].map(String::from)];
    let mut remarks = String::new();
    for grade in class.grades {
        let name = printable(&grade.submission.name);
        remarks.extend(
            grade.remarks.iter().map(|remark| format!("  {name}: {}\n", printable(remark))),
        );
        let time = grade.milliseconds().to_string();
        rows.push([key(grade).into(), points(grade), time, name, tally(grade)]);
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [a, b, c, d] = [0, 1, 2, 3].map(width);
    let mut text = String::new();
    for [key, points, time, name, tally] in &rows {
        text += &format!("{key:a$}  {points:>b$}  {time:>c$}  {name:d$}  {tally}\n");
    }
    if !remarks.is_empty() {
        text += &format!("\nObservaciones:\n{remarks}");
    }
    if !class.passed_over.is_empty() {
        text += &format!("\n{}", passed_over(class.passed_over));
    }
    let report = printable(&class.settings.output.join(REPORT).to_string_lossy());
    text + &format!("\nInforme: {report}, junto a {SPREADSHEET} y {PAGES}/\n")
}

/// The list of `files`, or nothing if there are none.
pub fn passed_over(files: &[PassedOver]) -> String {
    let line = |file: &PassedOver| format!("  {}: {}\n", printable(&file.name), file.reason);
    let heading = files.first().map(|_| "Archivos omitidos:\n".to_owned());
    heading.into_iter().chain(files.iter().map(line)).collect()
}

/// The verdicts that `grade` got, each with how often.
fn tally(grade: &Grade) -> String {
    let counts = Verdict::ALL.map(|verdict| (grade.count(verdict), verdict.name()));
    let seen = counts.iter().filter(|(count, _)| *count > 0);
    seen.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}
