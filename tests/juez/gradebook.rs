//! From results to the gradebook: marks by hand, late students, and the way back to Moodle.

use std::fs::{self, File};

use assert_cmd::assert::OutputAssertExt;
use calamine::{Data, Reader, Xlsx};
use predicates::prelude::*;
use predicates::str::contains;
use rust_xlsxwriter::Format;

use crate::classroom::{lazy, prints, superstitious};
use crate::support::{Desk, JUEZ, LEGAL};

/// Uno has both programs, Dos only `flojo`, and Tres a rar. `estilo` is a bonus, marked by hand.
pub fn class() -> Desk {
    let desk = Desk::classroom();
    let style =
        r#"criterios = [{ nombre = "estilo", puntos = 10, mide = "a mano", extra = true },"#;
    desk.edit_rubric("criterios = [", style);
    desk.write("entregas/Uno_1_assignsubmission_file/flojo.c", lazy());
    desk.write("entregas/Uno_1_assignsubmission_file/malas.c", superstitious());
    desk.write("entregas/Dos_2_assignsubmission_file/flojo.c", lazy());
    desk.write("entregas/Tres_3_assignsubmission_file/t.rar", "Rar!");
    desk
}

/// Saves `a-mano.xlsx` with these rows, under the headers that it had in the first release.
pub fn mark_by_hand(desk: &Desk, rows: &[&str]) {
    let rows = [&["id|nombre|estilo|flojo|malas|comentario"], rows].concat();
    save_book(desk, &[("Hoja1", &rows)]);
}

/// Saves `a-mano.xlsx` with these sheets. What looks like a number is saved as one.
pub fn save_book(desk: &Desk, sheets: &[(&str, &[&str])]) {
    let mut book = rust_xlsxwriter::Workbook::new();
    let percentage = Format::new().set_num_format_index(9);
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(*rows) {
            for (column, cell) in (0..).zip(cells.split('|')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) if cell == "80%" => {
                        sheet.write_with_format(row, column, 0.8, &percentage).unwrap()
                    }
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    fs::create_dir_all(desk.path("resultados")).unwrap();
    book.save(desk.path("resultados/a-mano.xlsx")).unwrap();
}

fn cells(desk: &Desk, name: &str) -> Vec<Vec<Data>> {
    let mut book: Xlsx<_> = calamine::open_workbook(desk.path(name)).unwrap();
    book.worksheet_range_at(0).unwrap().unwrap().rows().map(<[_]>::to_vec).collect()
}

#[test]
fn marks_by_hand_complete_and_override_and_their_sheet_is_never_written_again() {
    let desk = class();
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("id nota estilo flojo"), ["2|||40", "3|||", "1|||40"]);
    assert_eq!(desk.gradebook("pendiente")[0], "estilo: se califica a mano");
    assert_eq!(
        cells(&desk, "resultados/a-mano.xlsx")[1][..2],
        ["2", "Dos"].map(|t| Data::String(t.into()))
    );

    mark_by_hand(&desk, &["1|Uno|7,5|||Muy <b>bien", "2|Dos|0||20|", "9|Nadie|1"]);
    let sheet = fs::read(desk.path("resultados/a-mano.xlsx")).unwrap();
    let assert = desk
        .grade_class("entregas")
        .success()
        .stderr(contains("la fila 4 de a-mano.xlsx no se usó"));
    assert.stderr(contains("Tres no está en a-mano.xlsx"));
    assert_eq!(desk.gradebook("id nota malas"), ["2|60|20", "3||", "1|107.5|60"]);
    assert_eq!(desk.gradebook("pendiente")[2], "");
    assert_eq!(cells(&desk, "resultados/notas.xlsx")[3][2], Data::Float(107.5));
    assert!(desk.read("resultados/alumnos/1.html").contains("Muy &lt;b&gt;bien"));
    assert_eq!(fs::read(desk.path("resultados/a-mano.xlsx")).unwrap(), sheet);
}

#[test]
fn an_impossible_mark_is_named_with_its_cell() {
    let desk = class();
    for (row, message) in [
        ("2|Dos|11", "celda C3: estilo admite un número de 0 a 10, y no «11»"),
        ("2|Dos||-1", "celda D3"),
        ("2|Dos|80%", "celda C3: es un porcentaje"),
        ("2|Dos|||bien", "celda E3"),
        ("2|Dos|||||7", "celda G3: su columna no es un criterio"),
        ("|Dos|5", "celda A3: falta el id"),
        ("1|Uno|5", "fila 3: «Uno» ya está en la fila 2"),
        ("3|Dos|5", "fila 3: nombre e id no coinciden"),
    ] {
        mark_by_hand(&desk, &["1|Uno|10", row]);
        desk.grade_class("entregas").code(2).stderr(contains(message));
    }
    assert_eq!(desk.list("resultados"), ["a-mano.xlsx"]);
}

#[test]
fn late_students_are_added_and_nothing_is_run_twice() {
    let desk = class();
    // Each run of this one leaves a different trace in its stored result.
    desk.submit("../entregas/Dos_2_assignsubmission_file/flojo.c", r#"printf("%d", getpid());"#);
    desk.grade_class("entregas").success();
    let stored = || desk.read("resultados/datos/2.juez.json");
    let first = stored();
    desk.grade_class("entregas").success().stdout(contains("anteriores").not());

    desk.edit_rubric("puntos = 40", "puntos = 90");
    desk.write("tarde/Tres_3_assignsubmission_file/flojo.c", prints(LEGAL));
    desk.write("tarde/Cuatro_4_assignsubmission_file/flojo.c", lazy());
    desk.grade_class("tarde").success().stdout(contains("anteriores/001"));
    assert_eq!(desk.gradebook("id flojo"), ["4|90", "2|0", "3|40", "1|90"]);
    assert_eq!(stored(), first);

    // New cases regrade everybody, even those whose hand-ins are no longer given.
    desk.write("casos/flojo/a/02.in", "3 1 1");
    desk.grade_class("tarde").success();
    assert_eq!(desk.gradebook("id flojo")[3], "1|45");
    assert_ne!(stored(), first);

    desk.write("otra/Cinco_1_assignsubmission_file/flojo.c", lazy());
    desk.grade_class("otra").code(2).stderr(contains("el id 1 es de «Cinco»"));
}

#[test]
fn stored_results_of_format_1_open_and_a_later_format_is_refused() {
    let desk = class();
    let stored = fs::read_to_string(testkit::path("tests/data/juez/format-1.juez.json")).unwrap();
    desk.write("resultados/datos/8.juez.json", &stored);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("id nombre flojo malas")[1], "8|Ocho|17.78|0");
    desk.write("resultados/datos/8.juez.json", stored.replace("\"formato\":1", "\"formato\":3"));
    desk.grade_class("entregas").code(2).stderr(contains("de un juez más nuevo"));
}

#[test]
fn a_copy_is_shown_to_the_teacher_alone_and_changes_no_grade() {
    let (desk, examples) = (Desk::classroom(), testkit::path("samples/moodle/entregas"));
    desk.command(JUEZ, "calificar tarea.toml").arg(examples).assert().success();
    let pairs = desk.alike_students();
    assert_eq!((pairs.len(), &*pairs[0]["id_a"], &*pairs[0]["id_b"]), (1, "104", "103"));
    assert!(desk.read("resultados/informe.html").contains("\"comun\">def libres("));
    assert!(!desk.read("resultados/alumnos/104.html").contains("Voraz"));
    assert_eq!(desk.gradebook("nota")[1], desk.gradebook("nota")[4]);
}

#[test]
fn a_new_sheet_has_everybody_on_the_worksheet_and_refuses_impossible_numbers() {
    let desk = class();
    desk.write("hoja.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 4,Cuatro,,10\n");
    desk.grade_class("entregas --moodle hoja.csv").success();
    let rows = cells(&desk, "resultados/a-mano.xlsx");
    let text =
        |cells: Vec<&Data>| cells.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(
        text(rows[0].iter().collect()),
        "id nombre estilo flojo malas comentario ajuste dias_tarde con comentario_estilo \
         comentario_flojo comentario_malas"
    );
    assert_eq!(text(rows.iter().map(|row| &row[1]).collect()), "nombre Cuatro Dos Tres Uno");
    let mut book =
        zip::ZipArchive::new(File::open(desk.path("resultados/a-mano.xlsx")).unwrap()).unwrap();
    let mut part = |name| std::io::read_to_string(book.by_name(name).unwrap()).unwrap();
    let sheet = part("xl/worksheets/sheet1.xml");
    assert!(sheet.contains("state=\"frozen\"") && sheet.contains("<formula2>40</formula2>"));
    assert!(part("xl/styles.xml").contains("(de 40)"));
    assert!(part("xl/worksheets/_rels/sheet1.xml.rels").contains("Target=\"revision/1.html\""));
}

#[test]
fn a_partner_gets_the_hand_in_s_marks_under_their_own_and_an_adjustment_stops_at_zero() {
    let desk = class();
    desk.grade_class("entregas").success();
    let header = "id|nombre|estilo|ajuste|con|comentario_estilo";
    let rows = [header, "1|Uno|8|-3||Claro", "2|Dos|0|-55", "7|Siete|||uno", "8|Ocho|2|1.5|7"];
    save_book(&desk, &[("a mano", &rows)]);
    desk.grade_class("entregas").success();
    assert_eq!(
        desk.gradebook("id nota estilo ajuste"),
        ["2|0|0|-55", "8|103.5|2|1.5", "7|105|8|-3", "3|||", "1|105|8|-3"]
    );
    let page = desk.read("resultados/alumnos/7.html");
    assert!(page.contains("vale la entrega de Uno") && page.contains("malas.c"));
    save_book(&desk, &[("a mano", &[header, "7|Siete|||Nadie"])]);
    desk.grade_class("entregas").code(2).stderr(contains("fila 2: «con» dice «Nadie»"));
}

#[test]
fn below_a_minimum_the_grade_is_zero_and_while_it_is_pending_so_is_the_grade() {
    let desk = class();
    desk.edit_rubric("puntos = 60,", "puntos = 60, minimo = 3,");
    save_book(&desk, &[("a mano", &["id|estilo|flojo|ajuste", "1|0", "2|||30", "3|10|40"])]);
    desk.grade_class("entregas").success().stdout(contains("Dos: su ajuste de 30 no se aplicó"));
    assert_eq!(desk.gradebook("id nota flojo"), ["2|0|40", "3||40", "1|100|40"]);
    assert!(desk.gradebook("observaciones")[0].contains("con menos de 3 toda la nota es 0"));
}

#[test]
fn a_sheet_behind_a_class_list_is_read_and_any_other_is_named() {
    let desk = class();
    let list: &[&str] = &["id|nombre|correo", "1|Uno|x"];
    save_book(
        &desk,
        &[("Lista", list), ("Notas", &["id|estilo", "1|7"]), ("Más", &["id|estilo", "2|5"])],
    );
    desk.write("resultados/a-mano.ods", "");
    let named = contains("no se leyó «Más»").and(contains("no se leyó «a-mano.ods»"));
    desk.grade_class("entregas").success().stderr(named);
    assert_eq!(desk.gradebook("id estilo"), ["2|", "3|", "1|7"]);
}
