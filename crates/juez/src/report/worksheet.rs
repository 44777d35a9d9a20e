//! Moodle's grading worksheet: the teacher's own, filled in.
//!
//! Moodle finds columns by their exact header in the teacher's language, and an empty comment
//! erases one. So every cell but the grades is given back with all that it had.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use askama::Template;
use board_check::text::plain_words;
use board_cli::{Failure, files, quote};
use csv::{QuoteStyle, ReaderBuilder};

use super::tables;
use crate::results::{Class, Grade};

/// A worksheet also holds every answer that was typed online.
const LARGEST: u64 = 64 << 20;

/// Each column's header in English and in Spanish.
const IDENTIFIER: [&str; 2] = ["Identifier", "Identificador"];
const NAME: [&str; 2] = ["Full name", "Nombre completo"];
const GROUP: [&str; 2] = ["Group", "Grupo"];
const GRADE: [&str; 2] = ["Grade", "Calificación"];
const MAXIMUM: [&str; 2] = ["Maximum Grade", "Calificación máxima"];
const COMMENTS: [&str; 2] = ["Feedback comments", "Comentarios de retroalimentación"];

pub struct Worksheet {
    separator: u8,
    header: Vec<String>,
    rows: Vec<Row>,
    grade: usize,
    comments: Option<usize>,
}

struct Row {
    cells: Vec<String>,
    id: String,
    /// Empty under anonymous marking.
    name: String,
    group: String,
    maximum: f64,
}

#[derive(Template)]
#[template(ext = "html", source = "{% for line in text.lines() %}<p>{{ line }}</p>{% endfor %}")]
struct Comment<'a> {
    text: &'a str,
}

impl Worksheet {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
        let sheet = match read.map_err(|error| files::cannot_read(path, &error))? as u64 > LARGEST {
            true => Err("pasa del límite de 64 MiB".into()),
            false => Self::parse(&files::decode(&bytes)),
        };
        sheet.map_err(|cause| Failure::BadInput(format!("«{}»: {cause}", path.display())))
    }

    fn parse(text: &str) -> Result<Self, String> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("no es un CSV en UTF-8; use la hoja tal como la descarga Moodle".into());
        }
        let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let separator =
            b";\t,".iter().max_by_key(|&&sign| first_line.matches(char::from(sign)).count());
        let separator = *separator.expect("there are three");
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(text.as_bytes());
        let mut records =
            reader.records().flatten().filter(|cells| cells.iter().any(|c| !c.trim().is_empty()));
        let header: Vec<String> =
            records.next().unwrap_or_default().iter().map(String::from).collect();

        let column = |names: [&str; 2]| {
            header
                .iter()
                .position(|cell| names.iter().any(|name| plain_words(name) == plain_words(cell)))
        };
        let required = |names: [&str; 2], hint: &str| {
            column(names).ok_or(format!("falta la columna «{}» o «{}»: {hint}", names[1], names[0]))
        };
        let download = "debe ser la hoja de calificaciones que se descarga de la tarea en Moodle";
        let (identifier, grade) = (required(IDENTIFIER, download)?, required(GRADE, download)?);
        let maximum =
            required(MAXIMUM, "la tarea debe calificarse con puntos, y no con una escala")?;

        let mut rows = Vec::new();
        for record in records {
            let line = record.position().map_or(0, |position| position.line());
            if record.len() != header.len() {
                let (found, wanted) = (record.len(), header.len());
                return Err(format!(
                    "la línea {line} tiene {found} campos, y el encabezado {wanted}"
                ));
            }
            let cell = |column: Option<usize>| column.map_or("", |at| record[at].trim()).to_owned();
            let id = record[identifier].trim().trim_start_matches(|c: char| !c.is_ascii_digit());
            let most = record[maximum].trim().replace(',', ".").parse().ok();
            let Some(maximum) = most.filter(|most: &f64| *most > 0.0 && most.is_finite()) else {
                let most = quote(&record[maximum]);
                return Err(format!("línea {line}: {most} no es una calificación máxima"));
            };
            let cells = record.iter().map(String::from).collect();
            rows.push(Row {
                cells,
                id: id.into(),
                name: cell(column(NAME)),
                group: cell(column(GROUP)),
                maximum,
            });
        }
        Ok(Self { separator, comments: column(COMMENTS), header, rows, grade })
    }

    /// The id and the name of each participant who is not in `class`.
    pub fn absent(&self, class: &Class) -> Vec<(String, String)> {
        let absent = self.rows.iter().filter(|row| self.grade_for(row, class).is_none());
        absent.map(|row| (row.id.clone(), row.name.clone())).collect()
    }

    /// The hand-in of the participant in `row`. A number alone is not trusted where there is a
    /// name, since a team's, or one from another assignment, may be equal by chance.
    fn grade_for<'a>(&self, row: &Row, class: &'a Class) -> Option<&'a Grade> {
        let letters = |name: &str| plain_words(name).concat();
        let (name, group) = (letters(&row.name), letters(&row.group));
        let same_number =
            class.grades.iter().find(|grade| grade.is_from_moodle && grade.id == row.id);
        // Where the class has groups, Moodle puts the group's name before the student's.
        let is_named_alike = |grade: &&Grade| {
            letters(&grade.name) == name
                || plain_words(&grade.name).ends_with(&plain_words(&row.name))
        };
        if let Some(grade) = same_number.filter(is_named_alike) {
            return Some(grade);
        }
        let has_a_namesake = self.rows.iter().filter(|other| other.name == row.name).count() > 1;
        let is_theirs = |grade: &&Grade| match (letters(&grade.name), grade.is_from_moodle) {
            (own, _) if own.is_empty() => false,
            (own, true) => own == group,
            (own, false) => own == name && !has_a_namesake,
        };
        let mut matches = class.grades.iter().filter(is_theirs);
        matches.next().filter(|_| matches.next().is_none())
    }

    /// The worksheet with the grades of `class`, and warnings about what it could not take.
    pub fn fill(&self, class: &Class) -> (Vec<u8>, Vec<String>) {
        let (mut rows, mut placed, mut warnings) =
            (vec![self.header.clone()], Vec::new(), Vec::new());
        for row in &self.rows {
            let mut cells = row.cells.clone();
            for (column, cell) in cells.iter_mut().enumerate() {
                // Moodle reads back the comments, and `-` as a date. It ignores what students wrote.
                if Some(column) != self.comments && cell != "-" {
                    *cell = tables::defused(cell);
                }
            }
            // Moodle skips an empty grade, and so keeps any that it has.
            cells[self.grade].clear();
            if let Some(grade) = self.grade_for(row, class) {
                placed.push(&grade.id);
                if let Some(total) = grade.total() {
                    // Moodle skips a grade that a bonus takes over the maximum.
                    let scaled = (total / class.terms.maximum() * row.maximum).min(row.maximum);
                    cells[self.grade] = format!("{scaled:.2}");
                }
                let comment = Comment { text: &grade.comment }.to_string();
                match self.comments.map(|column| &mut cells[column]) {
                    Some(cell) if plain_text(cell).contains(&plain_text(&comment)) => {}
                    Some(cell) => *cell += &comment,
                    None => {}
                }
            }
            rows.push(cells);
        }
        for grade in class.grades.iter().filter(|grade| !placed.contains(&&grade.id)) {
            let Grade { id, name, .. } = grade;
            warnings
                .push(format!("{name} ({id}) no está en la hoja de Moodle, y su nota no se pasó"));
        }
        (tables::file(&rows, self.separator, QuoteStyle::Necessary), warnings)
    }
}

/// The letters of a comment, which stay the same however Moodle rewrites its markup.
fn plain_text(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split('<') {
        let outside_tags = piece.split_once('>').map_or(piece, |(_, after)| after);
        for piece in outside_tags.split('&') {
            let entity =
                piece.split_once(';').filter(|(name, _)| name.len() <= 5 && !name.contains(' '));
            text += &plain_words(entity.map_or(piece, |(_, after)| after)).concat();
        }
    }
    text
}
