//! The workbooks. A cell has a type, so numbers are numbers in any locale, and no text is a formula.

use board_check::text::{excerpt, points};
use board_cli::{Failure, printable};
use rust_xlsxwriter::{
    DataValidation, DataValidationRule, DocProperties, ExcelDateTime, Format, Workbook, Worksheet,
    XlsxError,
};

use super::tables::grade_columns;
use crate::results::{Class, Heading};

/// Rows of `a-mano.xlsx` that are ready for students who come later.
const SPARE_ROWS: u32 = 200;

/// `notas.xlsx`: the rows of `notas.csv`.
pub fn gradebook(class: &Class) -> Result<Vec<u8>, Failure> {
    workbook("notas", &grade_columns(class), |sheet| {
        let after_marks = 3 + class.terms.rubric.len() as u16;
        for (row, grade) in (1..).zip(&class.grades) {
            write_text(sheet, row, 0, &grade.id)?;
            write_text(sheet, row, 1, &grade.name)?;
            let marks = grade.marks.iter().map(|mark| mark.points);
            for (column, points) in (2..).zip([grade.total()].into_iter().chain(marks)) {
                if let Some(points) = points {
                    sheet.write_number(row, column, points)?;
                }
            }
            write_text(sheet, row, after_marks, &grade.pending(&class.terms))?;
            write_text(sheet, row, after_marks + 1, &grade.all_remarks().join(". "))?;
        }
        sheet.set_column_width(after_marks, 40)?.set_column_width(after_marks + 1, 80)?;
        Ok(())
    })
}

/// `a-mano.xlsx`, empty, with a row for each id and name in `people`.
pub fn by_hand(rubric: &[Heading], people: &[(String, String)]) -> Result<Vec<u8>, Failure> {
    let mut columns = vec!["id".to_owned(), "nombre".to_owned()];
    columns.extend(rubric.iter().map(|heading| heading.name.clone()));
    columns.push("comentario".into());
    workbook("a mano", &columns, |sheet| {
        let (as_text, to_fill) =
            (Format::new().set_num_format("@"), Format::new().set_background_color("#FEF9C3"));
        let (last_row, comment) = (people.len() as u32, columns.len() as u16 - 1);
        sheet.set_column_format(0, &as_text)?.set_column_format(comment, &as_text)?;
        sheet.set_column_width(comment, 70)?;
        for (row, (id, name)) in (1..).zip(people) {
            sheet.write_string(row, 0, id)?;
            write_text(sheet, row, 1, name)?;
        }
        for (column, heading) in (2..).zip(rubric) {
            let range = format!("De 0 a {}.", points(heading.points));
            let blank =
                if heading.is_manual { "queda pendiente" } else { "vale lo que calcule juez" };
            let rule = DataValidation::new()
                .allow_decimal_number(DataValidationRule::Between(0.0, heading.points))
                .set_input_message(format!("{range} Si lo deja vacío, {blank}."))?
                .set_error_message(range)?;
            sheet.add_data_validation(1, column, last_row + SPARE_ROWS, column, &rule)?;
            for row in (1..=last_row).filter(|_| heading.is_manual) {
                sheet.write_blank(row, column, &to_fill)?;
            }
        }
        Ok(())
    })
}

fn write_text(sheet: &mut Worksheet, row: u32, column: u16, text: &str) -> Result<(), XlsxError> {
    sheet.write_string(row, column, excerpt(&printable(text), 30_000)).map(drop)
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
