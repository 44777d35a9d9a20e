//! Reading `a-mano.xlsx`: what the teacher decides by hand.
//!
//! Columns are found by their header, so they may be moved, and a sheet may lack any of them. One
//! sheet of the book is read, and any other is named.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use board_check::text::{plain_words, points};
use board_cli::{Failure, quote};
use calamine::{Data, Range, Reader, Style, Xlsx};

use crate::results::Heading;
use crate::results::paths::BY_HAND;

/// The sheet that `juez` writes.
pub const SHEET: &str = "a mano";

pub const MOST_DAYS: f64 = 3_650.0;

const UNREADABLE: &str = " no se pudo leer; guárdelo como libro de Excel (.xlsx), sin contraseña";

#[derive(Default)]
pub struct ByHand {
    path: PathBuf,
    pub rows: Vec<Row>,
    /// The names of the book's other sheets that are not empty.
    pub unread: Vec<String>,
    /// The file, as it was read.
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Row {
    pub id: String,
    pub name: String,
    /// Its number in the sheet.
    pub number: u32,
    /// The id or the name of whoever handed the work in.
    pub partner: String,
    /// Those that are filled in. A number is written as Rust prints it.
    pub cells: BTreeMap<Column, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Id,
    Name,
    /// The points for the criterion with this index.
    Mark(usize),
    Comment,
    Adjustment,
    DaysLate,
    Partner,
    /// The comment on the criterion with this index.
    CommentOn(usize),
}

/// A cell as it counts in a grade.
#[derive(Clone)]
pub struct Cell {
    pub text: String,
    /// Why it may no longer hold.
    pub doubt: Option<String>,
}

impl Column {
    /// In the order of a new sheet. A criterion that has the name of another column takes its place.
    pub fn all(rubric: &[Heading]) -> Vec<Self> {
        let criteria = || 0..rubric.len();
        let mut all = vec![Self::Id, Self::Name];
        all.extend(criteria().map(Self::Mark));
        let others = [Self::Comment, Self::Adjustment, Self::DaysLate, Self::Partner];
        for column in others.into_iter().chain(criteria().map(Self::CommentOn)) {
            let words = plain_words(&column.header(rubric));
            if rubric.iter().all(|heading| plain_words(&heading.name) != words) {
                all.push(column);
            }
        }
        all
    }

    pub fn header(self, rubric: &[Heading]) -> String {
        match self {
            Self::Id => "id".into(),
            Self::Name => "nombre".into(),
            Self::Mark(index) => rubric[index].name.clone(),
            Self::Comment => "comentario".into(),
            Self::Adjustment => "ajuste".into(),
            Self::DaysLate => "dias_tarde".into(),
            Self::Partner => "con".into(),
            Self::CommentOn(index) => format!("comentario_{}", rubric[index].name),
        }
    }

    /// The least and the greatest number that it takes, if it takes numbers.
    pub fn range(self, rubric: &[Heading]) -> Option<(f64, f64)> {
        match self {
            Self::Mark(index) => Some((0.0, rubric[index].points)),
            Self::DaysLate => Some((0.0, MOST_DAYS)),
            Self::Adjustment => {
                let all: f64 = rubric.iter().map(|heading| heading.points).sum();
                Some((-all, all))
            }
            _ => None,
        }
    }
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.cells.is_empty() && self.partner.is_empty()
    }
}

impl Cell {
    /// The value of a cell in a column of numbers.
    pub fn number(&self) -> f64 {
        self.text.parse().expect("it was checked when it was read")
    }
}

impl ByHand {
    pub fn open(path: &Path, rubric: &[Heading]) -> Result<Self, Failure> {
        read(path, rubric)
            .map_err(|cause| Failure::BadInput(format!("«{}»{cause}", path.display())))
    }

    pub fn is_missing(&self) -> bool {
        self.path.as_os_str().is_empty()
    }

    /// Whether the teacher may have typed more than was read: it is open, or has been saved since.
    pub fn may_hold_more(&self) -> bool {
        // Excel and LibreOffice each keep a file beside a book for as long as it is open.
        let locks = [format!("~${BY_HAND}"), format!(".~lock.{BY_HAND}#")];
        let is_open = locks.iter().any(|lock| self.path.with_file_name(lock).exists());
        !self.is_missing() && (is_open || fs::read(&self.path).is_ok_and(|now| now != self.bytes))
    }

    /// The failure for a `row` that cannot be right.
    pub fn fault(&self, row: &Row, cause: &str) -> Failure {
        Failure::BadInput(format!("«{}», fila {}: {cause}", self.path.display(), row.number))
    }
}

fn read(path: &Path, rubric: &[Heading]) -> Result<ByHand, String> {
    let bytes = fs::read(path).map_err(|_| UNREADABLE)?;
    let mut book = Xlsx::new(Cursor::new(bytes.clone())).map_err(|_| UNREADABLE)?;
    let mut names = book.sheet_names();
    names.sort_by_key(|name| name != SHEET);
    let (mut rows, mut unread) = (None, Vec::new());
    for name in names {
        let sheet = book.worksheet_range(&name).map_err(|_| UNREADABLE)?;
        match find_header(&sheet, rubric) {
            Some(header) if rows.is_none() => {
                rows = Some(read_sheet(&mut book, &name, &sheet, header, rubric)?);
            }
            _ if sheet.is_empty() => {}
            _ => unread.push(name),
        }
    }
    let rows = rows.ok_or(" no tiene una fila de encabezados con «id» y algo que calificar")?;
    Ok(ByHand { path: path.into(), rows, unread, bytes })
}

/// The index of the first row with `id` and something to fill in, and the column of each cell.
fn find_header(sheet: &Range<Data>, rubric: &[Heading]) -> Option<(usize, Vec<Option<Column>>)> {
    let mut known = BTreeMap::new();
    for column in Column::all(rubric) {
        known.insert(plain_words(&column.header(rubric)), column);
    }
    for (index, cells) in sheet.rows().enumerate() {
        let column = |cell: &Data| known.get(&plain_words(&cell.to_string())).copied();
        let columns: Vec<Option<Column>> = cells.iter().map(column).collect();
        if columns.contains(&Some(Column::Id)) && columns.iter().any(|&it| it > Some(Column::Name))
        {
            return Some((index, columns));
        }
    }
    None
}

fn read_sheet(
    book: &mut Xlsx<Cursor<Vec<u8>>>,
    name: &str,
    sheet: &Range<Data>,
    (header, columns): (usize, Vec<Option<Column>>),
    rubric: &[Heading],
) -> Result<Vec<Row>, String> {
    let styles = book.worksheet_style(name).map_err(|_| UNREADABLE)?;
    let formulas = book.worksheet_formula(name).map_err(|_| UNREADABLE)?;
    let (top, left) = sheet.start().unwrap_or_default();
    let id_column = columns.iter().position(|&column| column == Some(Column::Id)).unwrap_or(0);
    let mut rows: Vec<Row> = Vec::new();
    for (number, cells) in (top + 1..).zip(sheet.rows()).skip(header + 1) {
        let in_cell = |index: usize, cause: &str| {
            let letters = rust_xlsxwriter::column_number_to_name(left as u16 + index as u16);
            format!(", celda {letters}{number}: {cause}")
        };
        let mut row = Row { number, ..Row::default() };
        for (index, (cell, &column)) in cells.iter().zip(&columns).enumerate() {
            let place = (number - 1, left + index as u32);
            if column.is_some_and(|column| column.range(rubric).is_some()) {
                let formula = formulas.get_value(place).map_or("", String::as_str);
                check_value(cell, styles.get(place), formula)
                    .map_err(|cause| in_cell(index, cause))?;
            }
            read_cell(&mut row, cell, column, rubric).map_err(|cause| in_cell(index, &cause))?;
        }
        if row.id.is_empty() && !row.is_blank() {
            return Err(in_cell(id_column, "falta el id del alumno"));
        }
        if !row.id.is_empty() {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Puts `cell` in `row`, or says why it is wrong.
fn read_cell(
    row: &mut Row,
    cell: &Data,
    column: Option<Column>,
    rubric: &[Heading],
) -> Result<(), String> {
    let text = cell.to_string().trim().to_owned();
    match column {
        _ if text.is_empty() => {}
        None => {
            let cause = "su columna no es un criterio de la tarea; corrija el encabezado, o lleve \
                         sus apuntes a otra hoja del libro";
            return Err(cause.into());
        }
        Some(Column::Id) => row.id = text,
        Some(Column::Name) => row.name = text,
        Some(Column::Partner) => row.partner = text,
        Some(column) => {
            let text = match column.range(rubric) {
                Some(range) => number(cell, &text, column, range, rubric)?.to_string(),
                None => text,
            };
            if row.cells.insert(column, text).is_some() {
                return Err(format!("{} ya tiene un valor en otra columna", column.header(rubric)));
            }
        }
    }
    Ok(())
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

fn number(
    cell: &Data,
    text: &str,
    column: Column,
    (least, most): (f64, f64),
    rubric: &[Heading],
) -> Result<f64, String> {
    let is_whole = column == Column::DaysLate;
    let (name, kind) = (column.header(rubric), if is_whole { "un entero" } else { "un número" });
    let legal = format!("{name} admite {kind} de {} a {}", points(least), points(most));
    if matches!(cell, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)) {
        return Err(format!("la hoja lo tomó por una fecha u hora; {legal}"));
    }
    match text.replace(',', ".").replace('−', "-").parse::<f64>() {
        // Adding zero turns -0 into 0.
        Ok(value) if (least..=most).contains(&value) && (!is_whole || value.fract() == 0.0) => {
            Ok(value + 0.0)
        }
        _ => Err(format!("{legal}, y no {}", quote(text))),
    }
}

#[test]
fn a_book_that_is_saved_once_it_was_read_may_hold_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(BY_HAND);
    let save = |comment: &str| {
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet()
            .write_row_matrix(0, 0, [["id", "comentario"], ["1", comment]])
            .unwrap();
        book.save(&path).unwrap();
    };
    save("Bien");
    let by_hand = ByHand::open(&path, &[]).unwrap();
    assert!(!by_hand.may_hold_more());
    save("Mal");
    assert!(by_hand.may_hold_more());
}

#[test]
fn a_formula_needs_its_result_even_if_that_is_no_text() {
    assert!(check_value(&Data::Empty, None, "2*4").is_err());
    assert!(check_value(&Data::Float(8.0), None, "2*4").is_ok());
    assert!(check_value(&Data::String(String::new()), None, "IF(A1,8,\"\")").is_ok());
}
