//! The results at the terminal.

use std::path::Path;

use board_check::text::counted;
use board_check::{Figure, Verdict};
use board_cli::printable;

use super::shown::{self, key};
use crate::results::paths::{
    BY_HAND, CLASS_PAGE, FEEDBACK, GRADEBOOK, PAGES, PAIRS, PROGRAMS, REVIEWS, WORKSHEET,
};
use crate::results::{Class, ProgramGrade, SetAside};

/// The grades of `class`, and where the rest is in the `output` folder.
pub fn summary(class: &Class, output: &Path) -> String {
    let path = |name: &str| printable(&output.join(name).to_string_lossy());
    let mut remarks = section("Observaciones", class.remarks());
    if !class.passed_over.is_empty() {
        remarks += &format!("\n{}", passed_over(&class.passed_over));
    }
    if !class.names_people() {
        let (table, report) = (programs(class), path(CLASS_PAGE));
        return format!("{table}{remarks}\nInforme: {report}, junto a {PROGRAMS} y {PAGES}/\n");
    }
    // Those who only await their marks by hand just show as dashes in the table.
    let (mut pending, mut arrivals) = (Vec::new(), Vec::new());
    for grade in &class.grades {
        pending.extend(grade.doubts(&class.terms).into_iter().map(|doubt| (grade.label(), doubt)));
        arrivals.extend(grade.arrival.clone().map(|arrival| (grade.label(), arrival)));
    }
    let mut text = people(class) + &section("Pendientes", pending) + &remarks;
    text += &section("Qué entrega vale", arrivals);
    text += &format!("\nInforme: {}, junto a {GRADEBOOK} y {PAGES}/\n", path(CLASS_PAGE));
    if class.grades.iter().any(|grade| grade.total.is_none()) {
        text += &format!(
            "Lo pendiente se califica en {}, con las páginas de {REVIEWS}/; después, repita esta orden.\n",
            path(BY_HAND)
        );
    }
    text += &likenesses(class);
    let for_moodle: Vec<&str> =
        [WORKSHEET, FEEDBACK].into_iter().filter(|name| output.join(name).exists()).collect();
    if !for_moodle.is_empty() {
        text += &format!("Para subir a Moodle: {}.\n", for_moodle.join(" y "));
    }
    text
}

/// The last words of a run: each grade that is not what the run before showed, and why.
pub fn changes(changes: Vec<(String, String)>) -> String {
    match changes.is_empty() {
        true => "\nNinguna nota cambió desde la vez anterior.\n".into(),
        false => section("Notas que cambiaron desde la vez anterior", changes),
    }
}

/// A line on the programs that are alike, or nothing if there are none.
fn likenesses(class: &Class) -> String {
    let (mut groups, mut pairs, mut with_an_answer) = (0, class.pairs_left_out, 0);
    for comparison in &class.comparisons {
        if comparison.is_with_an_answer() {
            with_an_answer += comparison.sides[0].authors.len();
        } else if comparison.is_one_group && comparison.authors().count() > 2 {
            groups += 1;
        } else {
            pairs += comparison.pairs().len();
        }
    }
    let mut found = Vec::new();
    if groups > 0 {
        found.push(format!("{} de programas iguales", counted(groups, "grupo", "grupos")));
    }
    if pairs > 0 {
        found.push(format!("{} de programas parecidos", counted(pairs, "par", "pares")));
    }
    if with_an_answer > 0 {
        let programs = counted(with_an_answer, "programa parecido", "programas parecidos");
        found.push(format!("{programs} a una respuesta publicada o suya"));
    }
    if found.is_empty() {
        return String::new();
    }
    format!("Hay {}: vea el informe o {PAIRS}.\n", found.join(", y "))
}

/// The list of `files`, or nothing if there are none.
pub fn passed_over(files: &[SetAside]) -> String {
    let notes = files.iter().map(|file| (file.name.clone(), file.reason.clone())).collect();
    section("Archivos omitidos", notes).trim_start().into()
}

fn section(heading: &str, notes: Vec<(String, String)>) -> String {
    let mut text = String::new();
    for (name, note) in notes {
        text += &format!("  {}: {}\n", printable(&name), printable(&note));
    }
    if text.is_empty() { text } else { format!("\n{heading}:\n{text}") }
}

fn people(class: &Class) -> String {
    let mut header = ["id", "nombre", "nota"].map(String::from).to_vec();
    header.extend(class.terms.rubric.iter().map(|heading| heading.name.clone()));
    let mut rows = vec![header];
    for grade in &class.grades {
        let mut row = vec![grade.id.clone(), grade.name.clone(), shown::points(&grade.total)];
        row.extend(grade.marks.iter().map(|mark| shown::points(&mark.points)));
        rows.push(row);
    }
    aligned(&rows, |column| column >= 2)
}

fn programs(class: &Class) -> String {
    let header = ["clave", "puntos", "tiempo_ms", "archivo", "veredictos"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for grade in &class.grades {
        for program in &grade.programs {
            let mut row = vec![key(&grade.id).into(), shown::points(&program.points)];
            row.extend([program.milliseconds().to_string(), program.name.clone(), tally(program)]);
            rows.push(row);
        }
    }
    aligned(&rows, |column| column == 1 || column == 2)
}

/// `rows` in columns. Those of numbers are aligned to the right.
fn aligned(rows: &[Vec<String>], is_number: impl Fn(usize) -> bool) -> String {
    let mut widths = vec![0; rows[0].len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(cell).chars().count().max(*width);
        }
    }
    let mut text = String::new();
    for row in rows {
        for (column, &width) in widths.iter().enumerate() {
            let cell = printable(&row[column]);
            text += &match is_number(column) {
                true => format!("{cell:>width$}  "),
                false => format!("{cell:width$}  "),
            };
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}

/// The verdicts that `program` got, each with how often.
fn tally(program: &ProgramGrade) -> String {
    let mut counts = Vec::new();
    for verdict in Verdict::ALL.into_iter().filter(|&verdict| program.count(verdict) > 0) {
        counts.push(format!("{} {}", program.count(verdict), verdict.name()));
    }
    counts.join(", ")
}

/// `figure` as a matrix, with 0 on an empty square.
pub fn board(figure: &Figure) -> String {
    let size = usize::from(figure.size);
    let mut rows = vec![vec!["0"; size]; size];
    for label in &figure.labels {
        let (row, column) = label.0;
        rows[usize::from(row - 1)][usize::from(column - 1)] = &label.1;
    }
    let width = figure.labels.iter().map(|label| label.1.chars().count()).max().unwrap_or(1);
    let mut text = String::new();
    for row in rows {
        let cells: Vec<String> = row.iter().map(|cell| format!("{cell:>width$}")).collect();
        text += &(cells.join(" ") + "\n");
    }
    text
}
