//! The CSV files: RFC 4180, with the byte order mark that tells Excel they are UTF-8.

use board_check::Verdict;
use board_check::text::points;
use board_cli::printable;
use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::shown;
use crate::results::{Class, paths};

/// `rows` as a file.
pub fn file(rows: &[Vec<String>], separator: u8, quotes: QuoteStyle) -> Vec<u8> {
    let mut builder = WriterBuilder::new();
    builder.delimiter(separator).terminator(Terminator::CRLF).quote_style(quotes);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        writer.write_record(row).expect("the rows are equally long");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// `text` so that no spreadsheet takes it for a formula, even one that splits rows at semicolons.
pub fn defused(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split(';') {
        let is_formula =
            part.trim_start_matches([' ', '"', '\t']).starts_with(['=', '+', '-', '@']);
        parts.push(if is_formula { format!("'{part}") } else { part.to_owned() });
    }
    parts.join(";")
}

fn text(text: &str) -> String {
    defused(&printable(text))
}

fn header(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

/// `calificaciones.csv`: a row for each program. Its format quotes users' text always, and nothing
/// else ever, which the writer cannot do by itself.
pub fn programs(class: &Class) -> Vec<u8> {
    let quoted = |field: &str| format!("\"{}\"", text(field).replace('"', "\"\""));
    let mut columns = header("clave archivo puntos tiempo_ms lenguaje observaciones pagina");
    columns.extend(Verdict::ALL.map(|verdict| verdict.name().to_lowercase()));
    if class.names_people() {
        columns.extend(header("nombre problema lineas"));
    }
    let mut rows = vec![columns];
    for grade in class.grades.iter().filter(|grade| grade.hand_in == grade.page) {
        let is_number = grade.id.bytes().all(|byte| byte.is_ascii_digit());
        let shared: &[String] = if class.names_people() { &[] } else { &grade.remarks };
        for program in &grade.programs {
            let mut row = vec![
                if is_number { grade.id.clone() } else { quoted(&grade.id) },
                quoted(&program.name),
                program.points.map(points).unwrap_or_default(),
                program.points.map(|_| program.milliseconds().to_string()).unwrap_or_default(),
                program.language.clone(),
                quoted(&[shared, &program.remarks].concat().join(". ")),
                paths::page(&grade.page),
            ];
            row.extend(Verdict::ALL.map(|verdict| program.count(verdict).to_string()));
            if class.names_people() {
                row.extend([
                    quoted(&grade.name),
                    program.problem.clone(),
                    program.lines.to_string(),
                ]);
            }
            rows.push(row);
        }
    }
    file(&rows, b',', QuoteStyle::Never)
}

/// A cell of the gradebook. Points that are pending leave it empty.
pub enum Cell {
    Text(String),
    Points(Option<f64>),
}

/// The header of the gradebook, and a row for each student.
pub fn gradebook(class: &Class) -> (Vec<String>, Vec<Vec<Cell>>) {
    let mut columns = header("id nombre nota");
    columns.extend(class.terms.rubric.iter().map(|heading| heading.name.clone()));
    columns.extend(header("pendiente observaciones retraso ajuste"));
    let mut rows = Vec::new();
    for grade in &class.grades {
        let mut row = Vec::from([grade.id.clone(), grade.name.clone()].map(Cell::Text));
        row.push(Cell::Points(grade.total));
        row.extend(grade.marks.iter().map(|mark| Cell::Points(mark.points)));
        row.extend([grade.pending(&class.terms), grade.all_remarks().join(". ")].map(Cell::Text));
        row.extend([grade.lost_for_lateness, grade.adjustment].map(Cell::Points));
        rows.push(row);
    }
    (columns, rows)
}

/// `notas.csv`.
pub fn grades(class: &Class) -> Vec<u8> {
    let written = |cell: &Cell| match cell {
        Cell::Text(words) => text(words),
        Cell::Points(value) => value.map(points).unwrap_or_default(),
    };
    let (columns, cells) = gradebook(class);
    let mut rows = vec![columns.iter().map(|name| text(name)).collect()];
    rows.extend(cells.iter().map(|row| row.iter().map(written).collect()));
    file(&rows, b',', QuoteStyle::Necessary)
}

/// `parecidos.csv`: a row for each pair.
pub fn pairs(class: &Class) -> Vec<u8> {
    let mut rows =
        vec![header("parecido problema id_a nombre_a archivo_a id_b nombre_b archivo_b")];
    for found in &class.comparisons {
        for pair in found.pairs() {
            let mut row = vec![shown::percent(&found.likeness).to_string(), found.problem.clone()];
            for author in pair {
                row.extend([text(&author.id), text(&author.name), text(&author.file)]);
            }
            rows.push(row);
        }
    }
    file(&rows, b',', QuoteStyle::Necessary)
}

#[test]
fn text_stays_text() {
    assert_eq!(text("a-b, \"ñ\"\n"), r#"a-b, "ñ"\n"#);
    assert_eq!(text("=1+1; @x;y"), "'=1+1;' @x;y");
}
