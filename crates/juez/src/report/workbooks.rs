//! The workbooks. A cell has a type, so numbers are numbers in any locale, and no text is a formula.

use board_check::text::{excerpt, points};
use board_cli::{Failure, printable};
use rust_xlsxwriter::{
    DataValidation, DataValidationRule, DocProperties, ExcelDateTime, Format, Url, Workbook,
    Worksheet, XlsxError,
};

use super::tables::{self, Cell};
use crate::assignment::manual::{Column, SHEET};
use crate::results::{Class, Heading, Listed, paths};

/// Rows of `a-mano.xlsx` that are ready for students who come later.
const SPARE_ROWS: u32 = 200;

/// `notas.xlsx`: the rows of `notas.csv`.
pub fn gradebook(class: &Class) -> Result<Vec<u8>, Failure> {
    let (columns, rows) = tables::gradebook(class);
    workbook("notas", &columns, |sheet| {
        for (row, cells) in (1..).zip(rows) {
            for (column, cell) in (0..).zip(cells) {
                match cell {
                    Cell::Text(text) => {
                        sheet.write(row, column, excerpt(&printable(&text), 30_000))?
                    }
                    Cell::Points(points) => sheet.write(row, column, points)?,
                };
            }
        }
        let after_marks = 3 + class.terms.rubric.len() as u16;
        sheet.set_column_width(after_marks, 40)?.set_column_width(after_marks + 1, 80)?;
        Ok(())
    })
}

/// `a-mano.xlsx`, with a row for everybody on `roll`. `filled` gives a cell by its id and header.
pub fn by_hand(
    rubric: &[Heading],
    roll: &[Listed],
    filled: &dyn Fn(&str, &str) -> Option<String>,
) -> Result<Vec<u8>, Failure> {
    let columns = Column::all(rubric);
    let headers: Vec<String> = columns.iter().map(|column| column.header(rubric)).collect();
    workbook(SHEET, &headers, |sheet| {
        let as_text = Format::new().set_num_format("@");
        let to_fill = Format::new().set_background_color("#FEF9C3");
        let last_row = roll.len() as u32;
        for (row, Listed { id, name, page }) in (1..).zip(roll) {
            sheet.write_string(row, 0, id)?;
            let link = Url::new(format!("file:///{}", paths::review(page)));
            sheet.write_url(row, 1, link.set_text(excerpt(&printable(name), 200)))?;
        }
        for (place, (&column, header)) in (0..).zip(columns.iter().zip(&headers)) {
            if let Some(rule) = validation(column, rubric)? {
                sheet.add_data_validation(1, place, last_row + SPARE_ROWS, place, &rule)?;
            }
            if column.range(rubric).is_none() {
                sheet.set_column_format(place, &as_text)?;
            }
            match column {
                Column::Comment => drop(sheet.set_column_width(place, 50)?),
                Column::Partner | Column::CommentOn(_) => drop(sheet.set_column_width(place, 28)?),
                Column::Mark(index) => {
                    // The maximum is only shown, so the header stays the criterion's name.
                    let most = format!("@\" (de {})\"", points(rubric[index].points));
                    let shown = Format::new().set_bold().set_num_format(most);
                    sheet.write_string_with_format(0, place, header, &shown)?;
                    sheet.set_column_width(place, header.chars().count().min(30) as f64 + 10.0)?;
                    for row in (1..=last_row).filter(|_| rubric[index].is_manual) {
                        sheet.write_blank(row, place, &to_fill)?;
                    }
                }
                _ => {}
            }
            for (row, listed) in (1..).zip(roll) {
                let Some(text) = filled(&listed.id, header) else { continue };
                match text.parse::<f64>().ok().filter(|_| column.range(rubric).is_some()) {
                    Some(number) => sheet.write_number(row, place, number)?,
                    None => sheet.write_string(row, place, text)?,
                };
            }
        }
        Ok(())
    })
}

/// What a cell of `column` says when it is chosen, and which numbers it refuses.
fn validation(column: Column, rubric: &[Heading]) -> Result<Option<DataValidation>, XlsxError> {
    let meaning = match column {
        Column::Mark(index) if rubric[index].is_manual => "Si lo deja vacío, queda pendiente.",
        Column::Mark(_) => "Si lo deja vacío, vale lo que calcule juez.",
        Column::Adjustment => "Puntos que se suman a la nota o, si es negativo, se restan.",
        Column::DaysLate => "Días de retraso, en vez de los que diga Moodle. Con 0 se perdona.",
        Column::Partner => "El id o el nombre de quien entregó el trabajo de los dos.",
        _ => return Ok(None),
    };
    let Some((least, most)) = column.range(rubric) else {
        return DataValidation::new().allow_any_value().set_input_message(meaning).map(Some);
    };
    let rule = match column {
        Column::DaysLate => {
            DataValidation::new().allow_whole_number(DataValidationRule::Between(0, most as i32))
        }
        _ => DataValidation::new().allow_decimal_number(DataValidationRule::Between(least, most)),
    };
    let range = format!("De {} a {}.", points(least), points(most));
    rule.set_input_message(format!("{range} {meaning}"))?.set_error_message(range).map(Some)
}

/// A workbook of one sheet, whose first two `columns` are the id and the name.
fn workbook(
    name: &str,
    columns: &[String],
    fill: impl FnOnce(&mut Worksheet) -> Result<(), XlsxError>,
) -> Result<Vec<u8>, Failure> {
    let build = || {
        let mut book = Workbook::new();
        // With a fixed date, the same grades give the same bytes.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        book.set_properties(&DocProperties::new().set_creation_datetime(&date));
        let sheet = book.add_worksheet().set_name(name)?.set_freeze_panes(1, 2)?;
        for (column, name) in (0..).zip(columns) {
            sheet.write_string_with_format(0, column, name, &Format::new().set_bold())?;
            sheet.set_column_width(column, name.chars().count().clamp(7, 30) as f64 + 3.0)?;
        }
        sheet.set_column_width(1, 32)?;
        fill(sheet)?;
        book.save_to_buffer()
    };
    build().map_err(|error| Failure::System(format!("no se pudo armar la hoja «{name}»: {error}")))
}
