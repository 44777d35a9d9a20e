//! Reading `a-mano.xlsx`: the marks and comments that the teacher gives by hand.

use std::path::Path;

use board_check::text::{plain_words, points};
use board_cli::{Failure, quote};
use calamine::{Data, Reader, Style, Xlsx};

use crate::results::Heading;

#[derive(Default)]
pub struct ByHand {
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub id: String,
    /// Its number in the sheet.
    pub number: u32,
    /// One for each criterion.
    pub marks: Vec<Option<f64>>,
    pub comment: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Id,
    Name,
    Criterion(usize),
    Comment,
    Unknown,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.comment.is_empty() && self.marks.iter().all(Option::is_none)
    }
}

impl ByHand {
    pub fn open(path: &Path, rubric: &[Heading]) -> Result<Self, Failure> {
        read(path, rubric)
            .map_err(|cause| Failure::BadInput(format!("«{}»{cause}", path.display())))
    }

    /// The row of the student with this `id`.
    pub fn of(&self, id: &str) -> Option<&Row> {
        let exact = self.rows.iter().find(|row| row.id == id);
        exact.or_else(|| self.rows.iter().find(|row| same_id(&row.id, id)))
    }
}

/// Whether the id in a `cell` is `id`, even if a spreadsheet has turned `07` into `7`.
pub fn same_id(cell: &str, id: &str) -> bool {
    cell == id || id.parse::<u64>().is_ok_and(|number| number.to_string() == cell)
}

fn read(path: &Path, rubric: &[Heading]) -> Result<ByHand, String> {
    let unreadable = |_| " no se pudo leer; guárdelo como libro de Excel (.xlsx), sin contraseña";
    let mut book: Xlsx<_> = calamine::open_workbook(path).map_err(unreadable)?;
    for name in book.sheet_names() {
        let sheet = book.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = sheet.start().unwrap_or_default();
        let mut rows = (top + 1..).zip(sheet.rows());
        let columns_of = |cells: &[Data]| cells.iter().map(|cell| column(cell, rubric)).collect();
        let mut headers = rows.by_ref().map(|(_, cells)| -> Vec<Column> { columns_of(cells) });
        let Some(columns) = headers.find(|columns| columns.contains(&Column::Id)) else { continue };
        let styles = book.worksheet_style(&name).map_err(unreadable)?;
        let formulas = book.worksheet_formula(&name).map_err(unreadable)?;
        let mut by_hand = ByHand::default();
        for (number, cells) in rows {
            let in_cell = |(index, cause): (usize, String)| {
                let letters = rust_xlsxwriter::column_number_to_name(left as u16 + index as u16);
                format!(", celda {letters}{number}: {cause}")
            };
            for (index, cell) in cells.iter().enumerate() {
                let place = (number - 1, left + index as u32);
                if let Column::Criterion(_) = columns[index] {
                    let formula = formulas.get_value(place).map_or("", String::as_str);
                    check_value(cell, styles.get(place), formula)
                        .map_err(|cause| in_cell((index, cause.into())))?;
                }
            }
            let row = Row { number, ..read_row(cells, &columns, rubric).map_err(in_cell)? };
            let id_column = columns.iter().position(|&column| column == Column::Id).unwrap_or(0);
            if row.id.is_empty() && !row.is_blank() {
                return Err(in_cell((id_column, "falta el id del alumno".into())));
            }
            if let Some(twin) = by_hand.rows.iter().find(|other| other.id == row.id) {
                let cause = format!("el id {} ya está en la fila {}", quote(&row.id), twin.number);
                return Err(in_cell((id_column, cause)));
            }
            if !row.id.is_empty() {
                by_hand.rows.push(row);
            }
        }
        return Ok(by_hand);
    }
    Err(" no tiene una fila de encabezados con la columna «id»".into())
}

fn column(header: &Data, rubric: &[Heading]) -> Column {
    let words = plain_words(&header.to_string());
    match &*words.join(" ") {
        "id" => Column::Id,
        "nombre" => Column::Name,
        "comentario" => Column::Comment,
        _ => match rubric.iter().position(|heading| plain_words(&heading.name) == words) {
            Some(index) => Column::Criterion(index),
            None => Column::Unknown,
        },
    }
}

/// The row in `cells`, or the index of a cell that is wrong, and why.
fn read_row(
    cells: &[Data],
    columns: &[Column],
    rubric: &[Heading],
) -> Result<Row, (usize, String)> {
    let mut row = Row { marks: vec![None; rubric.len()], ..Row::default() };
    for (index, (cell, column)) in cells.iter().zip(columns).enumerate() {
        let text = cell.to_string().trim().to_owned();
        match *column {
            _ if text.is_empty() => {}
            Column::Id => row.id = text,
            Column::Name => {}
            Column::Comment => row.comment = text,
            Column::Criterion(criterion) if row.marks[criterion].is_some() => {
                return Err((index, "este criterio ya tiene puntos en otra columna".into()));
            }
            Column::Criterion(criterion) => {
                let points =
                    mark(cell, &text, &rubric[criterion]).map_err(|cause| (index, cause))?;
                row.marks[criterion] = Some(points);
            }
            Column::Unknown => {
                let cause = "su columna no es un criterio de la tarea; corrija el encabezado, o \
                             lleve sus apuntes a otra hoja del libro";
                return Err((index, cause.into()));
            }
        }
    }
    Ok(row)
}

/// Refuses a `cell` whose stored value is not what the teacher sees in it.
fn check_value(cell: &Data, style: Option<&Style>, formula: &str) -> Result<(), &'static str> {
    let format = style.and_then(|style| style.number_format.as_ref());
    let is_percentage = format.is_some_and(|format| format.format_code.contains('%'));
    match cell {
        // `80%` is stored as 0.8.
        Data::Float(_) | Data::Int(_) if is_percentage => {
            Err("es un porcentaje; dele formato de número y escriba los puntos")
        }
        Data::Empty if !formula.is_empty() => {
            Err("su fórmula no tiene resultado; abra el libro en una hoja de cálculo y guárdelo")
        }
        _ => Ok(()),
    }
}

fn mark(cell: &Data, text: &str, heading: &Heading) -> Result<f64, String> {
    let (name, most) = (&heading.name, points(heading.points));
    let legal = format!("{name} admite un número de 0 a {most}");
    if matches!(cell, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)) {
        return Err(format!("la hoja lo tomó por una fecha u hora; {legal}"));
    }
    match text.replace(',', ".").parse() {
        Ok(points) if (0.0..=heading.points).contains(&points) => Ok(points),
        _ => Err(format!("{legal}, y no {}", quote(text))),
    }
}

#[test]
fn a_formula_needs_its_result_even_if_that_is_no_text() {
    assert!(check_value(&Data::Empty, None, "2*4").is_err());
    assert!(check_value(&Data::Float(8.0), None, "2*4").is_ok());
    assert!(check_value(&Data::String(String::new()), None, "IF(A1,8,\"\")").is_ok());
}
