//! Moodle's grading worksheet: the teacher's own, read and filled in.
//!
//! Moodle finds columns by their exact header in the teacher's language, and an empty comment
//! erases one. So every cell but the grades is given back with all that it had. The words are those
//! of the language packs `en`, `es` and `es_mx`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use askama::Template;
use board_check::text::plain_words;
use board_cli::{Failure, files, quote};
use csv::{QuoteStyle, ReaderBuilder, StringRecord};

use super::{status, tables};
use crate::results::{Class, Participant};

/// A worksheet also holds every answer that was typed online.
const LARGEST: u64 = 64 << 20;

/// Each column's header in Spanish, and then its others.
const IDENTIFIER: &[&str] = &["Identificador", "Identifier"];
const NAME: &[&str] = &["Nombre completo", "Full name"];
const GROUP: &[&str] = &["Grupo", "Group"];
const STATUS: &[&str] = &["Estado", "Status", "Estatus"];
const GRADE: &[&str] = &["Calificación", "Grade"];
const MAXIMUM: &[&str] = &["Calificación máxima", "Maximum Grade"];
const CAN_CHANGE: &[&str] = &[
    "La calificación puede ser cambiada",
    "Grade can be changed",
    "La calificación puede cambiarse",
];
const MODIFIED: &[&str] =
    &["Última modificación (entrega)", "Last modified (submission)", "Última modificación (envío)"];
const COMMENTS: &[&str] = &["Comentarios de retroalimentación", "Feedback comments"];

pub struct Worksheet {
    separator: u8,
    header: Vec<String>,
    /// One for each row.
    pub participants: Vec<Participant>,
    rows: Vec<Vec<String>>,
    grade: usize,
    comments: Option<usize>,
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
        let missing = |names: &[&str], hint: &str| {
            format!("falta la columna «{}» o «{}»: {hint}", names[0], names[1])
        };
        let download = "debe ser la hoja de calificaciones que se descarga de la tarea en Moodle";
        let (separator, records) = from_the_header(text).ok_or(missing(IDENTIFIER, download))?;
        let header = &records[0];
        let required =
            |names: &[&str], hint: &str| column(header, names).ok_or(missing(names, hint));
        let grade = required(GRADE, download)?;
        let maximum =
            required(MAXIMUM, "la tarea debe calificarse con puntos, y no con una escala")?;
        let [identifier, name, group, status, modified, can_change] =
            [IDENTIFIER, NAME, GROUP, STATUS, MODIFIED, CAN_CHANGE]
                .map(|names| column(header, names));

        let (mut participants, mut rows) = (Vec::<Participant>::new(), Vec::new());
        for record in &records[1..] {
            let line = record.position().map_or(0, |position| position.line());
            if record.len() != header.len() {
                let (found, wanted) = (record.len(), header.len());
                return Err(format!(
                    "la línea {line} tiene {found} campos, y el encabezado {wanted}"
                ));
            }
            let cell = |column: Option<usize>| column.map_or("", |at| record[at].trim());
            let most = record[maximum].trim().replace(',', ".").parse().ok();
            let Some(maximum) = most.filter(|most: &f64| *most > 0.0 && most.is_finite()) else {
                let most = quote(&record[maximum]);
                return Err(format!("línea {line}: {most} no es una calificación máxima"));
            };
            let id = cell(identifier).trim_start_matches(|c: char| !c.is_ascii_digit());
            if id.is_empty() || participants.iter().any(|other| other.id == id) {
                let given = quote(cell(identifier));
                return Err(format!(
                    "línea {line}: el identificador {given} no tiene número, o está repetido"
                ));
            }
            participants.push(Participant {
                id: id.into(),
                name: cell(name).into(),
                group: cell(group).into(),
                status: status::read(cell(status), cell(modified)),
                grade: cell(Some(grade)).replace(',', "."),
                maximum,
                is_locked: cell(can_change).eq_ignore_ascii_case("no"),
            });
            rows.push(record.iter().map(String::from).collect());
        }
        let comments = column(header, COMMENTS);
        let header = header.iter().map(String::from).collect();
        Ok(Self { separator, header, participants, rows, grade, comments })
    }

    /// The worksheet with the grades of `class`, and warnings about what it could not take.
    pub fn fill(&self, class: &Class) -> (Vec<u8>, Vec<String>) {
        let (mut rows, mut placed, mut warnings) =
            (vec![self.header.clone()], Vec::new(), Vec::new());
        for (row, participant) in self.rows.iter().zip(&self.participants) {
            let mut cells = row.clone();
            for (column, cell) in cells.iter_mut().enumerate() {
                // Moodle reads back the comments, and `-` as a date. It ignores what students wrote.
                if Some(column) != self.comments && cell != "-" {
                    *cell = tables::defused(cell);
                }
            }
            // Moodle skips an empty grade, and so keeps any that it has.
            cells[self.grade].clear();
            if let Some(grade) =
                class.grades.iter().find(|it| it.participants.contains(&participant.id))
            {
                placed.extend([&grade.page, &grade.hand_in]);
                if let Some(total) = grade.total() {
                    cells[self.grade] = participant.scaled(total, class.terms.maximum());
                }
                let comment = Comment { text: &grade.comment }.to_string();
                match self.comments.map(|column| &mut cells[column]) {
                    _ if grade.comment.is_empty() => {}
                    Some(cell) if has_paragraphs(cell, &comment) => {}
                    Some(cell) => *cell += &comment,
                    None => warnings.push(format!(
                        "el comentario para {} no se pasó: la hoja de Moodle no tiene la columna «{}»",
                        class.label(grade), COMMENTS[0]
                    )),
                }
            }
            rows.push(cells);
        }
        for grade in class.grades.iter().filter(|grade| !placed.contains(&&grade.page)) {
            let (id, name) = (&grade.id, &grade.name);
            warnings.push(format!(
                "{name} ({id}) no tiene una fila propia en la hoja de Moodle, y su nota no se pasó"
            ));
        }
        (tables::file(&rows, self.separator, QuoteStyle::Necessary), warnings)
    }
}

/// The separator with which a row of `text` reads as the header, and the records from there on. So
/// a title, or Excel's `sep=;`, may stand above it.
fn from_the_header(text: &str) -> Option<(u8, Vec<StringRecord>)> {
    for separator in *b",;\t" {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let mut records: Vec<StringRecord> =
            builder.from_reader(text.as_bytes()).records().flatten().collect();
        records.retain(|cells| cells.iter().any(|cell| !cell.trim().is_empty()));
        let is_header =
            |cells: &StringRecord| cells.len() > 1 && column(cells, IDENTIFIER).is_some();
        if let Some(header) = records.iter().position(is_header) {
            return Some((separator, records.split_off(header)));
        }
    }
    None
}

fn column(header: &StringRecord, names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.iter().any(|name| plain_words(name) == plain_words(cell)))
}

/// Whether `cell` already has `comment`, as whole paragraphs, however Moodle rewrote its markup.
fn has_paragraphs(cell: &str, comment: &str) -> bool {
    let (all, wanted) = (paragraphs(cell), paragraphs(comment));
    wanted.is_empty() || all.windows(wanted.len()).any(|run| run == wanted)
}

fn paragraphs(html: &str) -> Vec<String> {
    const ENTITIES: [(&str, &str); 7] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&#039;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    let mut paragraphs = Vec::new();
    for piece in html.split(['<', '\n']) {
        let mut text = piece.split_once('>').map_or(piece, |(_, after)| after).to_owned();
        for (entity, sign) in ENTITIES {
            text = text.replace(entity, sign);
        }
        paragraphs.push(text.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    paragraphs.retain(|text| !text.is_empty());
    paragraphs
}
