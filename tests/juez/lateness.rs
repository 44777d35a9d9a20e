//! Which hand-in a date belongs to, and how late that makes it.

use predicates::str::contains;

use crate::classroom::{lazy, prints};
use crate::gradebook::save_book;
use crate::support::{BEST, Desk, LEGAL};

/// A desk where each day late costs a tenth, and Ana's downloads `a` and `b` earn 40 and 17.78.
fn term_with_a_deadline() -> Desk {
    let desk = Desk::classroom();
    desk.edit_rubric("criterios", "retraso = { por_dia = 10 }\ncriterios");
    desk.write("a/Ana_1_assignsubmission_file/flojo.c", lazy());
    desk.write("b/Ana_1_assignsubmission_file/flojo.c", prints(LEGAL));
    desk
}

/// Grades with a worksheet in which Ana last handed in on this `day`, of a month in which it was due
/// on the 20th. Gives her grade, and after `|` what is pending.
fn grade_on(desk: &Desk, day: u32, arguments: &str) -> String {
    let late = if day > 20 { format!(" - {} días después", day - 20) } else { String::new() };
    let header = "Identifier,Full name,Status,Last modified (submission),Grade,Maximum Grade";
    let row = format!("P 1,Ana,Enviado para calificar{late},{day} de mayo de 2025 10:00,,100");
    desk.write("hoja.csv", format!("{header}\n{row}\n"));
    desk.grade_class(&format!("{arguments} --moodle hoja.csv")).success();
    desk.gradebook("nota pendiente").remove(0)
}

#[test]
fn a_worksheet_s_lateness_is_of_the_hand_in_that_has_its_date() {
    let desk = term_with_a_deadline();
    assert_eq!(grade_on(&desk, 19, "b"), "17.78|");
    assert!(grade_on(&desk, 22, "b").starts_with("|entrega: en Moodle cambió"));
    assert_eq!(grade_on(&desk, 22, "a"), "32|");
    assert_eq!(grade_on(&desk, 19, "b"), "32|");
    assert_eq!(grade_on(&desk, 22, "a --volver 1=1"), "17.78|");

    desk.write("otro/Beto_2_assignsubmission_file/t.rar", "Rar!");
    assert!(grade_on(&desk, 25, "otro").contains("cambió el 2025-05-25 10:00"));
    assert_eq!(grade_on(&desk, 25, "otro --volver 1=1"), "17.78|");
}

#[test]
fn an_older_hand_in_replaces_nothing_and_a_return_to_it_is_asked_about() {
    let desk = term_with_a_deadline();
    assert_eq!(grade_on(&desk, 19, "b"), "17.78|");
    assert_eq!(grade_on(&desk, 18, "a"), "17.78|");
    assert!(grade_on(&desk, 22, "a").contains("--juntos"));
    assert_eq!(grade_on(&desk, 22, "a --juntos"), "32|");
}

#[test]
fn an_unpacked_rar_keeps_its_date_and_any_other_hand_in_needs_its_own() {
    let desk = term_with_a_deadline();
    desk.write("rar/Ana_1_assignsubmission_file/t.rar", "Rar!");
    grade_on(&desk, 21, "rar");
    assert_eq!(grade_on(&desk, 21, "a"), "36|");
    assert!(grade_on(&desk, 21, "b").contains("ninguna hoja de Moodle trae la fecha"));
    assert_eq!(grade_on(&desk, 25, "b"), "8.89|");

    // The date of what she hands in through Moodle is not that of her mail.
    desk.write("correo/Ana/flojo.c", prints("0"));
    assert!(grade_on(&desk, 25, "correo").contains("Moodle no sabe cuándo llegó"));
}

#[test]
fn mail_takes_no_date_from_a_submission_that_was_never_downloaded() {
    let desk = term_with_a_deadline();
    desk.write("otro/Beto_2_assignsubmission_file/t.rar", "Rar!");
    desk.grade_class("otro").success();
    desk.write("correo/Ana/flojo.c", prints(LEGAL));
    assert!(grade_on(&desk, 21, "correo").contains("en Moodle cambió"));
    assert_eq!(grade_on(&desk, 21, "a"), "36|");
}

#[test]
fn canvas_s_newest_file_counts_and_an_old_download_does_not_erase_late() {
    let desk = term_with_a_deadline();
    for (name, answer, grade) in [
        ("ana_1_901_flojo.c", BEST, "40"),
        ("ana_LATE_1_905_flojo-1.c", BEST, ""),
        ("ana_1_901_flojo.c", BEST, ""),
        ("ana_1_905_flojo-1.c", BEST, "40"),
        ("ana_1_903_flojo.c", LEGAL, "40"),
        ("ana_1_909_flojo-2.c", LEGAL, "17.78"),
    ] {
        desk.write("canvas.zip", crate::classroom::zip(&[(name, prints(answer))]));
        desk.grade_class("canvas.zip").success();
        assert_eq!(desk.gradebook("nota"), [grade], "{name}");
    }
}

#[test]
fn a_zero_for_handing_in_nothing_is_not_for_what_then_comes_but_its_lateness_is() {
    let desk = term_with_a_deadline();
    desk.write(
        "hoja.csv",
        "Identifier,Full name,Grade,Maximum Grade\nP 1,Ana,,100\nP 2,Eva,,100\nP 3,Sol,,100\n",
    );
    desk.grade_class("a --moodle hoja.csv").success();
    save_book(&desk, &[("a mano", &["id|nombre|flojo|dias_tarde", "2|Eva|0|1", "3|Sol||1"])]);
    for folder in ["Eva_2", "Sol_3"] {
        desk.write(&format!("c/{folder}_assignsubmission_file/flojo.c"), lazy());
    }
    desk.grade_class("c").success().stdout(contains("--confirmar 2=1"));
    assert_eq!(desk.gradebook("nombre nota")[1..], ["Eva|", "Sol|36"]);
}
