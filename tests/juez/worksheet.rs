//! Moodle's grading worksheet: each row gets its own person's grade, and says how late they were.

use std::fs::File;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{lazy, prints, superstitious};
use crate::gradebook::{class, mark_by_hand, save_book};
use crate::support::{Desk, LEGAL};

const GRADE: &str = "entregas --moodle hoja.csv";

/// Writes a worksheet out of 100 with these `columns` between the identifier and the grade.
fn worksheet(desk: &Desk, columns: &str, rows: &[&str]) {
    let mut text = format!("Identificador,{columns},Calificación,Calificación máxima\n");
    for row in rows {
        text += &format!("Participante{row},,100\n");
    }
    desk.write("hoja.csv", text);
}

/// Whether `moodle.zip` has a page for this `Name_ID`.
fn has_feedback(desk: &Desk, person: &str) -> bool {
    let zip =
        zip::ZipArchive::new(File::open(desk.path("resultados/moodle.zip")).unwrap()).unwrap();
    zip.index_for_name(&format!("{person}_assignsubmission_file_/calificacion.html")).is_some()
}

/// Hands in, in each of `folders`, a program that earns 40, 60, 17.78, 40 and so on.
fn hand_in(desk: &Desk, folders: &[&str]) {
    let programs = [("flojo", lazy()), ("malas", superstitious()), ("flojo", prints(LEGAL))];
    for (folder, (name, source)) in folders.iter().zip(programs.iter().cycle()) {
        desk.write(&format!("entregas/{folder}_assignsubmission_file/{name}.c"), source);
    }
}

#[test]
fn a_row_whose_number_is_somebody_else_s_gets_no_grade() {
    let desk = class();
    mark_by_hand(&desk, &["1|Uno|10", "2|Dos|0"]);
    let spanish = "\u{feff}Identificador;Nombre completo;Calificación;Calificación máxima\r\n\
                   Participante1;Otra Persona;;10,00\r\nParticipante2;Dos;;10,00\r\n";
    desk.write("hoja.csv", spanish);
    desk.grade_class("entregas --moodle hoja.csv")
        .success()
        .stderr(contains("Uno (1) no tiene una fila propia"));
    assert!(
        desk.read("resultados/moodle.csv")
            .ends_with("Persona;;10,00\r\nParticipante2;Dos;4.00;10,00\r\n")
    );
}

#[test]
fn a_row_with_a_group_is_matched_by_its_group_and_one_member_may_be_marked_apart() {
    let desk = Desk::classroom();
    hand_in(&desk, &["Equipo 1.1_103", "Equipo 11_104", "C++_5", "C#_6", "Grupo por defecto"]);
    let rows = [
        "103,,Equipo 11",
        "104,,Equipo 1.1",
        "7,,C#",
        "8,,C++",
        "9,,Grupo por defecto",
        "5,,Otro",
        "6,,C#",
    ];
    worksheet(&desk, "Nombre completo,Grupo", &rows);
    desk.grade_class(GRADE).success();
    assert_eq!(
        desk.uploaded("Calificación"),
        ["60.00", "40.00", "40.00", "17.78", "60.00", "", "40.00"]
    );

    save_book(&desk, &[("a mano", &["id|nombre|ajuste|flojo", "6|C#|1", "p6|Participante||10"])]);
    let own_page =
        "Participante (p6): su propia página no va en moodle.zip: envíele alumnos/p6.html";
    desk.grade_class(GRADE).success().stdout(contains(own_page));
    let grades = desk.uploaded("Calificación");
    assert_eq!([&grades[2], &grades[6]], ["41.00", "11.00"]);
}

#[test]
fn an_anonymous_hand_in_is_matched_whether_or_not_the_sheet_shows_names() {
    let desk = Desk::classroom();
    hand_in(&desk, &["Participante_101", "Participante_102", "Equipo_103"]);
    worksheet(&desk, "Nombre completo", &["101,Participante 101 (Ana Uno)", "102,", "103,"]);
    desk.grade_class(GRADE).success().stderr(contains("Equipo (103) no tiene una fila propia"));
    assert_eq!(desk.uploaded("Calificación"), ["40.00", "60.00", ""]);
}

#[test]
fn what_the_worksheet_says_against_a_grade_is_remarked_and_a_title_above_it_is_read() {
    let desk = Desk::classroom();
    hand_in(&desk, &["A_1", "B_2", "C_3"]);
    let rows = [
        "1,A,Borrador (no enviado),Sí",
        "2,B,Sin entrega,Sí",
        "3,C,Enviado para calificar - 2 horas después,No",
    ];
    worksheet(&desk, "Nombre completo,Estatus,La calificación puede cambiarse", &rows);
    let plain = desk.read("hoja.csv");
    for text in
        [format!("Notas, tarea 2\n\n{plain}"), format!("sep=;\n{}", plain.replace(',', ";"))]
    {
        desk.write("hoja.csv", text);
        desk.grade_class(GRADE).success();
        let remarks = desk.gradebook("observaciones");
        assert!(remarks[0].contains("borrador") && remarks[1].contains("dice que no hay entrega"));
        assert!(remarks[2].contains("bloqueada") && remarks[2].contains("1 día de retraso"));
        assert_eq!(desk.gradebook("nota retraso"), ["40|", "|", "17.78|"]);
        assert!(desk.read("resultados/moodle.csv").contains("17.78"));
    }
}

#[test]
fn a_comment_reaches_one_who_is_absent_and_php_reads_every_other_cell() {
    let desk = Desk::classroom();
    hand_in(&desk, &["A_1"]);
    let columns = "Nombre completo,Texto en línea,Feedback comments";
    worksheet(&desk, columns, &[r#"1,A,"puts(""\"""");","#, "2,B,,"]);
    save_book(&desk, &[("a mano", &["id|flojo|malas|comentario", "1|||Correcto", "2|0|0|Falta"])]);
    desk.grade_class(GRADE).success();
    assert_eq!(desk.uploaded("Feedback comments"), ["<p>Correcto</p>", "<p>Falta</p>"]);
    assert_eq!(desk.uploaded("Calificación"), ["40.00", "0.00"]);
    assert!(!desk.read("resultados/moodle.csv").contains('\\'));
}

#[test]
fn teammates_with_a_copy_each_are_not_alike() {
    let desk = Desk::classroom();
    let source = std::fs::read(testkit::path("samples/clase/optima/flojo01.c")).unwrap();
    for folder in ["Azul-Ana_1", "Azul-Beto_2"] {
        desk.write(&format!("entregas/{folder}_assignsubmission_file_/flojo.c"), &source);
    }
    desk.grade_class("entregas").success();
    assert_eq!(desk.alike_students().len(), 1);
    worksheet(&desk, "Nombre completo,Grupo", &["1,Ana,Azul", "2,Beto,Azul"]);
    desk.grade_class(GRADE).success();
    assert_eq!(desk.uploaded("Calificación"), ["40.00"; 2]);
    assert_eq!(desk.alike_students().len(), 0);
}

#[test]
fn late_work_loses_by_the_day_up_to_a_limit() {
    let desk = Desk::classroom();
    desk.edit_rubric(
        "criterios",
        "entrega = 2027-03-20\nretraso = { por_dia = 10, tope = 50 }\ncriterios",
    );
    hand_in(&desk, &["A_1", "B_2", "C_3", "D_4"]);
    let sheet = |b: &str| {
        let b = format!("2,B,Enviado para calificar{b}");
        let late = ["3,C,Submitted for grading - 9 days 1 hour late", "4,D,Sin entrega"];
        worksheet(
            &desk,
            "Nombre completo,Estado",
            &["1,A,Enviado para calificar", &b, late[0], late[1]],
        );
    };
    sheet(" - 1 día 2 horas después");
    desk.grade_class(GRADE).success();
    assert_eq!(desk.gradebook("nota retraso"), ["40|", "48|12", "8.89|8.89", "|"]);
    assert!(desk.gradebook("pendiente")[3].contains("dice que no hay entrega"));
    desk.grade_class("entregas").success().stderr(contains("sin la hoja").not());
    assert_eq!(desk.gradebook("nota")[1], "48");

    save_book(&desk, &[("a mano", &["id|dias_tarde", "3|0", "4|1"])]);
    sheet(" - Plazo ampliado hasta: 3 de abril");
    desk.grade_class(&format!("{GRADE} --volver 4=1")).success();
    assert_eq!(desk.uploaded("Calificación"), ["40.00", "60.00", "17.78", "36.00"]);

    desk.write("canvas/uno_LATE_31_900_flojo.c", lazy());
    desk.write("canvas/dos_32_901_flojo.c", lazy());
    desk.grade_class("canvas --salida otra").success().stdout(contains("uno: retraso: Canvas"));
    let grades = desk.table("otra/notas.csv");
    assert_eq!([&grades[0]["nota"], &grades[1]["nota"]], ["40", ""]);
}

#[test]
fn work_that_comes_by_mail_is_of_the_only_person_with_its_name() {
    let desk = Desk::classroom();
    hand_in(&desk, &["José Gil_13"]);
    worksheet(&desk, "Nombre completo", &["13,José Gil", "14,José Gil", "15,Sol Vega"]);
    desk.grade_class(GRADE).success();
    desk.write("uno/José Gil/flojo.c", prints("0"));
    desk.grade_class("uno").code(2).stderr(contains("los de id 13 y 14"));

    desk.write("correo/sol vega/flojo.c", lazy());
    save_book(&desk, &[("a mano", &["id|ajuste", "15|-5"])]);
    desk.grade_class("correo --moodle hoja.csv").success();
    assert_eq!(desk.gradebook("id nombre nota"), ["13|José Gil|40", "15|Sol Vega|35"]);
    assert_eq!(desk.uploaded("Calificación"), ["40.00", "", "35.00"]);
    assert!(has_feedback(&desk, "Sol Vega_15"));

    desk.write("correo/Sol Vega_15_assignsubmission_file/flojo.c", prints("0"));
    desk.grade_class("correo").code(2).stderr(contains("hay dos entregas que parecen de Sol Vega"));
    std::fs::remove_dir_all(desk.path("correo/sol vega")).unwrap();
    desk.grade_class("correo").success().stdout(contains("--volver 15=1"));
    assert_eq!(desk.gradebook("id nota flojo"), ["13|40|40", "15||0"]);
}

#[test]
fn a_student_who_is_stored_by_name_keeps_that_id_when_moodle_gives_a_number() {
    let desk = Desk::classroom();
    desk.write("correo/Sol Vega/flojo.c", prints("0"));
    desk.grade_class("correo").success();
    hand_in(&desk, &["Sol Vega_15"]);
    worksheet(&desk, "Nombre completo", &["15,Sol Vega"]);
    desk.grade_class(GRADE).success();
    save_book(&desk, &[("a mano", &["id|ajuste", "15|-5"])]);
    desk.grade_class(GRADE).success();
    assert_eq!(desk.gradebook("id nota"), ["Sol Vega|35"]);
    assert_eq!(desk.uploaded("Calificación"), ["35.00"]);
    assert!(has_feedback(&desk, "Sol Vega_15"));

    worksheet(&desk, "Nombre completo", &["15,Sol Vega", "16,Sol Vega"]);
    desk.write("correo/Sol Vega/flojo.c", prints(LEGAL));
    desk.grade_class("correo --moodle hoja.csv").code(2).stderr(contains("los de id 15 y 16"));
}

#[test]
fn a_grade_that_was_given_in_moodle_stays_until_ours_changes() {
    let desk = Desk::classroom();
    hand_in(&desk, &["A_1", "B_2", "C_3"]);
    let header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)";
    desk.write("hoja.csv", format!("{header}\nP 1,A,,100,-\nP 2,B,,100,-\nP 3,C,,100,-\n"));
    desk.grade_class(GRADE).success();
    save_book(&desk, &[("a mano", &["id|ajuste", "2|1", "3|1"])]);
    desk.grade_class(GRADE)
        .success()
        .stderr(contains("2 filas cambiaron desde el último moodle.csv"));

    let rows =
        ["P 1,A,77.0", "P 2,B,50.0", "P 3,C,17.8"].map(|it| format!("{it},100,2 May 2026 10:00\n"));
    desk.write("hoja.csv", format!("{header}\n{}", rows.concat()));
    save_book(&desk, &[("a mano", &["id|ajuste", "2|2", "3|2"])]);
    for _ in 0..2 {
        let kept = contains("A: Moodle tiene un 77.0 en lugar del 40.00");
        let replaced = contains("B: Moodle ya tiene un 50.0").and(contains("ya tiene").count(1));
        desk.grade_class(GRADE).success().stdout(kept.and(replaced));
        assert_eq!(desk.uploaded("Grade"), ["", "62.00", "19.78"]);
    }
}

#[test]
fn each_anonymous_student_is_told_apart_with_every_true_reason_for_being_pending() {
    let desk = Desk::classroom();
    let style = r#"criterios = [{ nombre = "estilo", puntos = 10, mide = "a mano" },"#;
    desk.edit_rubric("criterios = [", &format!("retraso = {{ por_dia = 10 }}\n{style}"));
    hand_in(&desk, &["Participante_1", "Participante_2", "Participante_3"]);
    let others = ["2,Reabierto", "3,Borrador (no enviado) - La Tarea está retrasada por: 5 días"];
    worksheet(&desk, "Estado", &["1,Enviado para calificar", others[0], others[1]]);
    desk.grade_class(GRADE).success();
    save_book(&desk, &[("a mano", &["id|estilo|dias_tarde", "1|5|0"])]);
    desk.write("entregas/Participante_1_assignsubmission_file/flojo.c", prints(LEGAL));
    worksheet(&desk, "Estado", &["1,Enviado para calificar - 4 días después"]);
    let mut assert = desk.grade_class(GRADE).success();
    for reason in [
        "(1): retraso: dias_tarde era para otra entrega; cámbielo",
        "(1): estilo: se calificó a mano para otra entrega",
        "(2): retraso: en Moodle está reabierta",
        "(2): falta calificar a mano estilo",
        "(3): retraso: Moodle marca un retraso sin decir cuánto",
    ] {
        assert = assert.stdout(contains(format!("  Participante {reason}")));
    }
}
