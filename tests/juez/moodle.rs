//! The downloads that Moodle 4.4 wrote for invented students, in `tests/data/moodle/`. `X.zip` and
//! `X.csv` were downloaded together. The work was due on 2026-12-10 at 23:59 in Madrid, and loses a
//! tenth for each day begun. `profen`, `profmx` and `mexico` are teachers in Mexico City.

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::gradebook::save_book;
use crate::support::Desk;

const GRADED: &str = "Última modificación (calificación)";
const COMMENTS: &str = "Comentarios de retroalimentación";

/// A desk with the assignment and the downloads of one `story`.
pub fn desk(story: &str) -> Desk {
    let (desk, data) = (Desk::new(), testkit::path("tests/data/moodle"));
    std::fs::remove_dir_all(desk.path("casos")).unwrap();
    let folders = [data.join("tarea/."), data.join(story).join(".")];
    desk.command("cp", "-R").args(folders).arg(".").assert().success();
    desk
}

impl Desk {
    /// Grades the zip and the worksheet with these names.
    pub fn grade_pair(&self, zip: &str, worksheet: &str) -> Assert {
        self.grade_class(&format!("{zip}.zip --moodle {worksheet}.csv")).success()
    }

    /// Each first name with its grade, or with a dash if that is pending.
    pub fn grades(&self) -> String {
        let mut grades = Vec::new();
        for row in self.table("resultados/notas.csv") {
            let grade = if row["nota"].is_empty() { "-" } else { &row["nota"] };
            grades.push(format!("{} {grade}", row["nombre"].split(' ').next().unwrap()));
        }
        grades.join(", ")
    }

    /// This `column` of each row of `moodle.csv`.
    pub fn uploaded(&self, column: &str) -> Vec<String> {
        self.table("resultados/moodle.csv").into_iter().map(|row| row[column].clone()).collect()
    }

    fn start_again(&self) {
        std::fs::remove_dir_all(self.path("resultados")).unwrap();
    }
}

const CLASS: &str = "Ángel 70, Íñigo 83.33, José 33.33, José 66.67, Lucía 90, M.ª 90, María 100";

#[test]
fn a_class_has_the_same_grades_in_every_language_layout_and_zone() {
    let desk = desk("A-basico");
    desk.grade_pair("profes-carpetas", "profes-carpetas").stderr("");
    assert_eq!(desk.grades(), CLASS);
    let scaled = ["10.00", "6.67", "3.33", "8.33", "7.00", "9.00", "", "9.00"];
    assert_eq!(desk.uploaded("Calificación"), scaled);
    for pair in ["profen-plano", "profmx-carpetas"] {
        desk.grade_pair(pair, pair)
            .stdout(ends_with("Ninguna nota cambió desde la vez anterior.\n"));
    }
    desk.start_again();
    desk.grade_pair("profen-plano", "profen-plano");
    assert_eq!(desk.grades(), CLASS);
}

#[test]
fn minutes_of_grace_forgive_the_one_who_was_seconds_late() {
    let desk = desk("A-basico");
    desk.grade_pair("profes-carpetas", "profes-carpetas");
    desk.edit_rubric("tope = 50", "tope = 50, gracia = 1");
    let change = "anterior:\n  M.ª Begoña D’Alessandro Ruiz: 90 → 100: retraso 10 → —\n";
    desk.grade_pair("profes-carpetas", "profes-carpetas").stdout(ends_with(change));
}

#[test]
fn surnames_may_come_first() {
    let desk = desk("P-apellidos");
    desk.grade_pair("2", "2").stderr("");
    let mut grades = desk.gradebook("nota");
    grades.sort();
    assert_eq!(grades, ["100", "33.33", "66.67", "70", "83.33", "90", "90"]);
}

#[test]
fn an_unpacked_download_is_graded_by_the_worksheet_s_word_until_the_log_says_otherwise() {
    let desk = desk("B-reentrega");
    for round in ["1", "2"] {
        let zip = std::fs::File::open(desk.path(&format!("{round}.zip"))).unwrap();
        zip::ZipArchive::new(zip).unwrap().extract(desk.path(round)).unwrap();
    }
    desk.grade_class("1 --moodle 1.csv").success().stderr(contains("no traen las fechas del zip"));
    assert_eq!(desk.grades(), "José 66.67, Lucía 100, María 33.33");
    desk.grade_class("1 --moodle 2.csv").success();
    assert_eq!(desk.grades(), "José 66.67, Lucía -, María -");
    desk.grade_class("2 --moodle 2.csv").success();
    assert_eq!(desk.grades(), "José 66.67, Lucía 35, María 100");
}

#[test]
fn a_zip_overrules_the_word_that_a_stale_folder_was_graded_by() {
    let desk = desk("B-reentrega");
    let zip = std::fs::File::open(desk.path("1.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(desk.path("1")).unwrap();
    desk.grade_class("1 --moodle 2.csv").success().stderr(contains("zona horaria del sitio"));
    assert_eq!(desk.grades(), "José 66.67, Lucía 70, María 33.33");
    desk.grade_pair("1", "2");
    assert_eq!(desk.grades(), "José 66.67, Lucía -, María -");
    desk.grade_pair("2", "2");
    assert_eq!(desk.grades(), "José 66.67, Lucía 35, María 100");
}

#[test]
fn a_mixed_pair_waits_either_way_and_the_right_pair_settles_it() {
    let desk = desk("B-reentrega");
    let (mixed, settled) = ("José 66.67, Lucía -, María -", "José 66.67, Lucía 35, María 100");
    for (zip, worksheet) in [("1", "2"), ("2", "1")] {
        for has_a_first_round in [false, true] {
            if has_a_first_round {
                desk.grade_pair("1", "1");
                assert_eq!(desk.grades(), "José 66.67, Lucía 100, María 33.33");
            }
            desk.grade_pair(zip, worksheet);
            assert_eq!(desk.grades(), mixed);
            desk.grade_pair("2", "2").stdout(contains("María José Núñez Peña: — → 100"));
            assert_eq!(desk.grades(), settled);
            desk.grade_pair("1", "1").stderr(contains("es anterior a otra"));
            assert_eq!(desk.grades(), settled);
            desk.start_again();
        }
    }
}

#[test]
fn extensions_are_granted_and_withdrawn() {
    let desk = desk("D-prorroga");
    for (round, grades) in [
        ("1", "Ángel 70, Lucía 70, M.ª 100"),
        ("2", "Ángel 100, Lucía 90, M.ª 70"),
        ("3", "Ángel 70, Lucía 90, M.ª 70"),
    ] {
        desk.grade_pair(round, round);
        assert_eq!(desk.grades(), grades);
    }
}

#[test]
fn a_reopened_submission_keeps_its_grade_until_another_comes() {
    let desk = desk("E-reabierta");
    desk.grade_pair("1", "1");
    assert_eq!(desk.grades(), "José 50, María 50");
    let change = contains("María José Núñez Peña: 50 → 100: vale su entrega 2; doble 50 → 100");
    desk.grade_pair("2", "2").stdout(change);
    assert_eq!(desk.grades(), "José 50, María 100");
}

#[test]
fn drafts_are_graded_and_a_removed_submission_waits_for_the_teacher() {
    let desk = desk("F-borradores");
    desk.grade_pair("1", "1").stdout(contains("es un borrador").count(5));
    desk.grade_pair("2", "2").stdout(contains("de todos modos agregue --volver 70=1"));
    assert_eq!(desk.grades(), "Ángel -, Íñigo 80, José 80, Lucía 100, M.ª 100, María 100");
    desk.grade_class("2.zip --moodle 2.csv --volver 70=1").success();
    desk.grade_pair("2", "2");
    assert!(desk.grades().starts_with("Ángel 100"));
}

/// With no first round to show that Íñigo deleted a file, nothing in the zip is as late as the rows.
#[test]
fn one_option_confirms_all_whose_dates_cannot_tell() {
    let desk = desk("F-borradores");
    desk.grade_pair("2", "2").stdout(contains("agregue --juntos"));
    assert_eq!(desk.grades(), "Íñigo -, José -, Lucía 100, M.ª 100, María 100");
    desk.grade_class("2.zip --moodle 2.csv --juntos").success();
    desk.grade_pair("2", "2");
    assert_eq!(desk.grades(), "Íñigo 80, José 80, Lucía 100, M.ª 100, María 100");
    desk.grade_class("2.zip --juntos").code(2).stderr(contains("necesita la hoja"));
}

#[test]
fn every_member_of_a_team_gets_its_grade() {
    let desk = desk("G-equipos");
    for (pair, column) in [("profes-carpetas", "Calificación"), ("profen-plano", "Grade")] {
        desk.grade_pair(pair, pair).stdout(contains("no va en moodle.zip: envíele alumnos/0.html"));
        let grades = ["10.00", "10.00", "6.67", "6.67", "9.00", "5.00", "5.00", "5.00"];
        assert_eq!(desk.uploaded(column), grades);
    }
}

#[test]
fn a_team_member_s_mail_reaches_her_row_and_no_other() {
    let desk = desk("G-equipos");
    desk.grade_pair("profes-carpetas", "profes-carpetas");
    desk.write("correo/Lucía Fernández-Güell Sáez/doble.py", "print(2 * int(input()))");
    desk.grade_class("correo --moodle profes-carpetas.csv").success();
    assert_eq!(desk.uploaded("Calificación")[5..], ["", "5.00", "5.00"]);
    save_book(&desk, &[("a mano", &["id|dias_tarde", "42|1"])]);
    desk.grade_pair("profes-carpetas", "profes-carpetas");
    assert_eq!(desk.uploaded("Calificación")[5..], ["9.00", "5.00", "5.00"]);

    // A report that comes alone is added to the team's program.
    desk.write("otro/Raúl Quiñones Díaz/informe.pdf", "%PDF");
    desk.grade_class("otro").success();
    assert!(desk.gradebook("nombre doble").contains(&"Raúl Quiñones Díaz|50".into()));
}

#[test]
fn blind_marking_is_graded_before_and_after_the_names_are_revealed() {
    let desk = desk("H-anonima");
    for pair in ["1", "2-revelada"] {
        desk.grade_pair(pair, pair);
        assert_eq!(desk.uploaded("Calificación")[..2], ["16.67", "18.00"]);
    }
    assert_eq!(desk.grades(), "José 90, María 83.33");
}

#[test]
fn a_worksheet_with_a_workflow_and_no_comments_is_filled() {
    let desk = desk("I-flujo-sin-comentarios");
    save_book(&desk, &[("a mano", &["id|comentario", "124|Bien"])]);
    desk.grade_pair("1", "1").stderr(contains("María José Núñez Peña va solo en su página"));
    assert_eq!(desk.uploaded("Calificación")[..2], ["83.33", "90.00"]);
}

#[test]
fn online_text_is_left_to_the_teacher_and_downloading_it_again_changes_nothing() {
    let desk = desk("K-texto-en-linea");
    for pair in ["1", "2", "plano"] {
        desk.grade_pair(pair, pair).stdout(contains("Qué entrega vale").not());
        assert_eq!(desk.grades(), "Ángel -, Íñigo -, José 100, Lucía 66.67, María -");
    }
}

#[test]
fn a_worksheet_with_no_rows_or_with_rewritten_dates_is_named() {
    let desk = desk("O-mexico-zip-viejo");
    let worksheet = desk.read("1.csv");
    desk.write("vacia.csv", worksheet.lines().next().unwrap());
    desk.grade_class("1.zip --moodle vacia.csv").code(2).stderr(contains("no tiene filas"));
    desk.write("otra.csv", worksheet.replace("Wednesday, 9 December 2026,", "09/12/26"));
    desk.grade_pair("1", "otra").stderr(contains("no se entiende la fecha «09/12/26 3:00 AM»"));
}

#[test]
fn a_scale_is_refused() {
    desk("M-escala").grade_class("1.zip --moodle 1.csv").code(2).stderr(contains("escala"));
}

#[test]
fn a_teacher_in_another_zone_sees_the_same_class_and_sends_the_site_s_dates_back() {
    let desk = desk("N-zonas");
    desk.grade_pair("madrid", "madrid");
    desk.grade_pair("mexico", "mexico");
    assert_eq!(desk.grades(), "José 66.67, María 100");
    desk.grade_pair("mexico2", "mexico2");
    assert_eq!(desk.grades(), "José 100, María 100");
    assert_eq!(desk.uploaded("Last modified (grade)")[..2], ["2026-12-09 10:10"; 2]);
    desk.grade_pair("madrid2", "madrid2").stdout(contains("Ninguna nota cambió"));
    assert_eq!(desk.uploaded(GRADED)[..2], ["2026-12-09 10:10"; 2]);
}

#[test]
fn a_lone_student_s_stale_zip_waits_in_any_zone() {
    let desk = desk("O-mexico-zip-viejo");
    for pairs in [
        &[("1", "2", "-"), ("2", "2", "100")][..],
        &[("1", "1", "33.33"), ("1", "2", "-"), ("2", "2", "100")],
        &[("2", "2", "100")],
    ] {
        for (zip, worksheet, grade) in pairs {
            desk.grade_pair(zip, worksheet);
            assert_eq!(desk.grades(), format!("María {grade}"));
        }
        desk.start_again();
    }
}

/// The teacher wrote to José in Moodle, and to María in the sheet. 2 and 3 followed uploads that cut
/// his comment and doubled hers.
#[test]
fn a_comment_from_moodle_never_goes_back_and_ours_goes_once() {
    let desk = desk("Q-comentarios");
    save_book(&desk, &[("a mano", &["id|comentario", "108|Bien.\nFalta validar n."])]);
    desk.grade_pair("1", "1").stderr(contains("María José Núñez Peña va solo en su página"));
    assert!(!desk.read("resultados/moodle.csv").contains(COMMENTS));
    assert_eq!(desk.uploaded("Calificación")[..2], ["10.00", "6.67"]);
    for round in ["2", "3"] {
        desk.grade_pair("1", round).stderr("");
        assert!(desk.uploaded(COMMENTS).iter().all(String::is_empty));
        assert!(!desk.read("resultados/moodle.csv").contains("Participante106"));
    }
    save_book(&desk, &[("a mano", &["id|comentario", "108|Ya <valida> & va"])]);
    desk.grade_pair("1", "2");
    assert_eq!(desk.uploaded(COMMENTS)[0], "<p>Ya &lt;valida&gt; &amp; va</p>");
}

#[test]
fn a_worksheet_that_has_every_grade_already_changes_nothing() {
    let desk = desk("A-basico");
    desk.grade_pair("profes-carpetas", "profes-ya-calificada")
        .stdout(contains("Moodle ya tiene").not());
    assert_eq!(desk.uploaded("Calificación"), ["6.67", "3.33", "7.00", "9.00", "", "9.00"]);
    assert_eq!(desk.uploaded(COMMENTS), [""; 6]);
}

#[test]
fn files_that_are_added_renamed_deleted_or_saved_unchanged_take_the_row_s_lateness() {
    let desk = desk("R-fechas-del-zip");
    desk.grade_pair("1", "1");
    assert_eq!(desk.grades(), "Ángel 80, José 80, Lucía 80, María 80");
}

#[test]
fn a_student_who_was_only_looked_at_goes_back_with_a_date_that_php_reads() {
    let desk = desk("S-solo-mirada");
    desk.grade_pair("es", "es");
    assert_eq!(desk.uploaded(GRADED)[0], "2026-12-09 10:00");
    assert_eq!(desk.uploaded("Calificación").iter().filter(|it| *it == "10.00").count(), 3);
    desk.grade_pair("en", "en");
    assert_eq!(desk.uploaded("Last modified (grade)")[0], "2026-12-09 10:00");
}

#[test]
fn separate_groups_add_up_to_one_class() {
    let desk = desk("T-grupos-separados");
    desk.grade_pair("1", "1");
    desk.grade_pair("2", "2");
    assert_eq!(desk.grades(), "Fernández-Güell 50, García 33.33, José 66.67, María 100");
}

/// The class was stored by the release that had no log, after the rounds that are told here.
#[test]
fn a_class_that_was_stored_with_histories_opens_whole() {
    let desk = desk("B-reentrega");
    let stored = testkit::path("tests/data/juez/term-with-histories/.");
    desk.command("cp", "-R").arg(stored).arg(".").assert().success();
    // María's mark was for her first hand-in, and the teacher went back to Lucía's first.
    let grades = "José 71.67, Lucía 100, María -, Raúl 80";
    assert_eq!(desk.grades(), grades);
    desk.grade_class("2.zip").success().stdout(contains("Ninguna nota cambió"));
    desk.grade_pair("2", "2")
        .stdout(contains("Ninguna nota cambió").and(contains("--confirmar 31=2")));
    assert!(!desk.path("resultados/datos/clase.json").exists());
    desk.grade_class("2.zip --volver 28=2 --volver 31=1").success();
    assert_eq!(desk.grades(), "José 71.67, Lucía 35, María 40, Raúl 80");
}
