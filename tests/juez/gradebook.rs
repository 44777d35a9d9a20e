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
fn class() -> Desk {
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

/// Saves `a-mano.xlsx` with these rows. What looks like a number is saved as one.
fn mark_by_hand(desk: &Desk, rows: &[&str]) {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    let percentage = Format::new().set_num_format_index(9);
    for (row, cells) in (0..).zip(["id|nombre|estilo|flojo|malas|comentario"].iter().chain(rows)) {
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
        ("1|Dos|5", "celda A3: el id «1» ya está en la fila 2"),
    ] {
        mark_by_hand(&desk, &["1|Uno|10", row]);
        desk.grade_class("entregas").code(2).stderr(contains(message));
    }
    assert_eq!(desk.list("resultados"), ["a-mano.xlsx"]);
}

#[test]
fn the_teacher_s_worksheet_comes_back_filled_and_with_its_comments() {
    let desk = class();
    mark_by_hand(&desk, &["1|Uno|10|||Bien & <ya>", "2|Dos|0"]);
    let english = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Uno,,20.00,-,Antes
Participant 2,Dos,,20.00,-,\"Se queda, \"\"así\"\"\"
Participant 3,Tres,,20.00,-,
Participant 4,Cuatro,,20.00,-,Ausente
";
    desk.write("hoja.csv", english);
    desk.grade_class("entregas --moodle hoja.csv").success();
    let rows = desk.table("resultados/moodle.csv");
    let column = |name: &str| rows.iter().map(|row| &*row[name]).collect::<Vec<_>>();
    assert_eq!(column("Grade"), ["20.00", "8.00", "", ""]);
    assert_eq!(column("Last modified (grade)"), ["-"; 4]);
    let comments = ["Antes<p>Bien &amp; &lt;ya&gt;</p>", "Se queda, \"así\"", "", "Ausente"];
    assert_eq!(column("Feedback comments"), comments);
    let feedback =
        zip::ZipArchive::new(File::open(desk.path("resultados/moodle.zip")).unwrap()).unwrap();
    assert!(feedback.index_for_name("Uno_1_assignsubmission_file_/calificacion.html").is_some());

    // Filling it in again adds no second comment.
    let filled = desk.read("resultados/moodle.csv");
    desk.grade_class("entregas --moodle resultados/moodle.csv").success();
    assert_eq!(desk.read("resultados/moodle.csv"), filled);

    // A number that is somebody else's, as in another assignment's sheet, gets no grade.
    let spanish = "\u{feff}Identificador;Nombre completo;Calificación;Calificación máxima\r\n\
                   Participante1;Otra Persona;;10,00\r\nParticipante2;Dos;;10,00\r\n";
    desk.write("hoja.csv", spanish);
    desk.grade_class("entregas --moodle hoja.csv")
        .success()
        .stderr(contains("Uno (1) no está en la hoja"));
    assert!(
        desk.read("resultados/moodle.csv")
            .ends_with("Persona;;10,00\r\nParticipante2;Dos;4.00;10,00\r\n")
    );
    desk.write("hoja.csv", "Identifier,Grade,Scale\nParticipant 1,,Sí");
    desk.grade_class("entregas --moodle hoja.csv").code(2).stderr(contains("escala"));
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
    desk.write("resultados/datos/8.juez.json", stored.replace("\"formato\":1", "\"formato\":2"));
    desk.grade_class("entregas").code(2).stderr(contains("de un juez más nuevo"));
}

#[test]
fn a_copy_is_shown_to_the_teacher_alone_and_changes_no_grade() {
    let (desk, examples) = (Desk::classroom(), testkit::path("samples/moodle/entregas"));
    desk.command(JUEZ, "calificar tarea.toml").arg(examples).assert().success();
    let pairs = desk.table("resultados/parecidos.csv");
    assert_eq!((pairs.len(), &*pairs[0]["id_a"], &*pairs[0]["id_b"]), (1, "104", "103"));
    assert!(desk.read("resultados/informe.html").contains("<mark>def libres("));
    assert!(!desk.read("resultados/alumnos/104.html").contains("Voraz"));
    assert_eq!(desk.gradebook("nota")[1], desk.gradebook("nota")[4]);
}
