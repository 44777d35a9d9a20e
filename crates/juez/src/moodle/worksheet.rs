//! Reading Moodle's grading worksheet. The words are those of the language packs `en`, `es` and
//! `es_mx`.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use board_check::text::plain_words;
use board_cli::{Failure, files, quote};
use csv::{ReaderBuilder, StringRecord};

use super::status;
use crate::results::Participant;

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
const GRADED: &[&str] = &["Última modificación (calificación)", "Last modified (grade)"];
pub const COMMENTS: &[&str] = &["Comentarios de retroalimentación", "Feedback comments"];

pub struct Worksheet {
    /// One for each row.
    pub participants: Vec<Participant>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) maxima: Vec<f64>,
    pub(super) separator: u8,
    pub(super) header: Vec<String>,
    /// The columns that Moodle reads back, besides the identifier.
    pub(super) grade: usize,
    pub(super) graded: Option<usize>,
    pub(super) comments: Option<usize>,
    /// The first date that is in no known form.
    pub(super) unread_date: Option<String>,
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
        let [identifier, name, group, status, modified, graded, can_change] =
            [IDENTIFIER, NAME, GROUP, STATUS, MODIFIED, GRADED, CAN_CHANGE]
                .map(|names| column(header, names));

        let (mut participants, mut rows, mut maxima) = (Vec::new(), Vec::new(), Vec::new());
        let (mut ids, mut unread_date) = (HashSet::new(), None);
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
            if id.is_empty() || !ids.insert(id) {
                let given = quote(cell(identifier));
                return Err(format!(
                    "línea {line}: el identificador {given} no tiene número, o está repetido"
                ));
            }
            let (state, delay) = status::read(cell(status));
            participants.push(Participant {
                id: id.into(),
                name: cell(name).into(),
                group: cell(group).into(),
                state,
                delay,
                submitted: status::date(cell(modified)),
                graded: status::date(cell(graded)),
                is_locked: cell(can_change).eq_ignore_ascii_case("no"),
            });
            let is_unread = |text: &&str| !["", "-"].contains(text) && status::date(text).is_none();
            let unread = [cell(modified), cell(graded)].into_iter().find(is_unread);
            unread_date = unread_date.or(unread.map(String::from));
            maxima.push(maximum);
            rows.push(record.iter().map(String::from).collect());
        }
        if rows.is_empty() {
            return Err("no tiene filas; quite los filtros en Moodle y descárguela otra vez".into());
        }
        let comments = column(header, COMMENTS);
        let header = header.iter().map(String::from).collect();
        Ok(Self {
            separator,
            header,
            participants,
            rows,
            maxima,
            grade,
            graded,
            comments,
            unread_date,
        })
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
