//! The stored class through a term: no newer hand-in is forgotten, and no mark outlives its own.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{lazy, prints, superstitious};
use crate::gradebook::{class, mark_by_hand, save_book};
use crate::support::{BEST, Desk, LEGAL};

const DOS: &str = "Dos_2_assignsubmission_file";

#[test]
fn a_replaced_hand_in_comes_back_only_on_purpose_and_its_marks_with_it() {
    let desk = class();
    desk.write(
        "hoja.csv",
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nP 2,Dos,,100,\n",
    );
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5||7|Falta malas"]);
    desk.write(&format!("nueva/{DOS}/malas.c"), superstitious());
    desk.grade_class("nueva --moodle hoja.csv").success().stdout(contains("--confirmar 2=2"));
    let row = || desk.gradebook("nota estilo flojo malas").remove(0);
    assert_eq!(row(), "||0|");
    assert!(desk.read("resultados/moodle.csv").ends_with("Dos,,100,\r\n"));

    mark_by_hand(&desk, &["2|Dos|5|||Falta malas"]);
    desk.grade_class("entregas").success().stdout(contains("agregue --volver 2=1"));
    assert_eq!(row(), "||0|60");
    desk.grade_class("nueva --volver 2=1").success();
    assert_eq!(row(), "45|5|40|0");
    desk.grade_class("nueva --volver 2=2 --confirmar 2=2 --moodle hoja.csv").success();
    assert_eq!(row(), "65|5|0|60");
    assert!(desk.read("resultados/moodle.csv").contains("65.00,100,<p>Falta malas</p>"));
    desk.grade_class("nueva --volver 2=3").code(2).stderr(contains("tiene 2"));
    desk.grade_class("nueva --confirmar 9=1").code(2).stderr(contains("«9» no es un id"));
    for option in ["--volver 2=1.5", "--volver 2=0", "--confirmar 2=9", "--confirmar 2=1.5"] {
        desk.grade_class(&format!("nueva {option}"))
            .code(2)
            .stderr(contains("no tiene una entrega"));
    }
    desk.grade_class("nueva --confirmar estilo=7").code(2).stderr(contains("vale 10"));
}

#[test]
fn a_command_that_is_repeated_with_its_way_back_hides_no_new_hand_in() {
    let desk = class();
    desk.grade_class("entregas").success();
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints("0"));
    desk.grade_class("entregas --volver 2=1").success();
    assert_eq!(desk.gradebook("flojo")[0], "40");
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas --volver 2=1").success().stdout(contains("llegó su entrega 3"));
    assert_eq!(desk.gradebook("flojo")[0], "17.78");
}

#[test]
fn a_lost_sheet_stops_the_run_and_comes_back_with_every_mark() {
    let desk = class();
    desk.grade_class("entregas").success();
    let rows = ["id|nombre|estilo|comentario|con", "1|Uno|7.5|=Bien", "2|Dos|5", "7|Siete|||1"];
    save_book(&desk, &[("a mano", &rows)]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    let grades = desk.read("resultados/notas.csv");
    fs::remove_file(desk.path("resultados/a-mano.xlsx")).unwrap();
    desk.grade_class("entregas").code(2).stderr(contains("resultados/a-mano-recuperado.xlsx"));
    fs::rename(desk.path("resultados/a-mano-recuperado.xlsx"), desk.path("resultados/a-mano.xlsx"))
        .unwrap();
    desk.grade_class("entregas").success();
    assert_eq!(desk.read("resultados/notas.csv"), grades);
    assert_eq!(desk.gradebook("id nota"), ["2|", "7|107.5", "3|", "1|107.5"]);
    assert!(desk.read("resultados/alumnos/1.html").contains("=Bien"));
}

#[test]
fn a_mark_that_was_typed_in_an_open_sheet_is_not_for_work_that_came_meanwhile() {
    for lock in ["resultados/~$a-mano.xlsx", "resultados/.~lock.a-mano.xlsx#"] {
        let desk = class();
        desk.grade_class("entregas").success();
        desk.write(lock, "");
        desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
        desk.grade_class("entregas").success();
        desk.grade_class("entregas").success();
        mark_by_hand(&desk, &["1|Uno|9", "2|Dos|5"]);
        desk.grade_class("entregas").success().stdout(contains("--confirmar 2=2"));
        assert_eq!(desk.gradebook("estilo"), ["", "", "9"]);
        mark_by_hand(&desk, &["1|Uno|9", "2|Dos|6"]);
        desk.grade_class("entregas").success();
        assert_eq!(desk.gradebook("estilo"), ["6", "", "9"]);
    }
}

#[test]
fn a_mark_that_was_typed_in_an_open_sheet_is_not_for_points_that_changed_meanwhile() {
    let desk = class();
    desk.grade_class("entregas").success();
    desk.write("resultados/~$a-mano.xlsx", "");
    desk.edit_rubric("puntos = 10", "puntos = 20");
    desk.grade_class("entregas").success();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["1|Uno|8"]);
    desk.grade_class("entregas").success().stdout(contains("estilo tiene 8 de 10"));
    mark_by_hand(&desk, &["1|Uno|9"]);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo"), ["", "", "9"]);
}

#[test]
fn an_old_copy_of_the_sheet_gives_its_marks_to_no_newer_hand_in() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|9"]);
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo")[0], "9");
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.grade_class("entregas").success().stdout(contains("--confirmar 2=2"));
    assert_eq!(desk.gradebook("estilo")[0], "");
}

#[test]
fn a_student_whose_stored_file_is_deleted_starts_again_from_the_same_download() {
    let desk = class();
    desk.grade_class("entregas").success();
    let grades = desk.read("resultados/notas.csv");
    fs::remove_file(desk.path("resultados/datos/2.juez.json")).unwrap();
    desk.grade_class("entregas").success();
    assert_eq!(desk.read("resultados/notas.csv"), grades);
}

#[test]
fn a_corrected_file_or_exercise_that_comes_alone_leaves_the_rest() {
    let desk = Desk::classroom();
    desk.write("e/Ana/t/flojo.py", "from util import b\nprint(b)");
    desk.write("e/Ana/t/util.py", format!("a, b = '{BEST}', '{LEGAL}'"));
    desk.write("e/Ana/malas.c", prints("0"));
    desk.write("e/Ana/informe.pdf", "%PDF");
    desk.write("e/Beto/flojo.c", prints("0"));
    desk.grade_class("e").success();
    desk.write("uno/Ana/flojo.py", "from util import a\nprint(a)");
    desk.grade_class("uno/Ana/flojo.py").success();
    assert_eq!(desk.gradebook("flojo malas"), ["40|0", "0|0"]);
    desk.write("correo/Ana/malas_v2.c", superstitious());
    desk.grade_class("correo")
        .success()
        .stdout(contains("se conserva flojo.py, util.py, informe.pdf"));
    assert_eq!(desk.gradebook("flojo malas"), ["40|60", "0|0"]);
}

#[test]
fn guessed_students_go_when_a_pattern_corrects_them_and_the_class_remembers_it() {
    let desk = Desk::classroom();
    desk.write("aparte/Sol/flojo.c", lazy());
    desk.grade_class("aparte").success();
    desk.write("e/Ana-uno/flojo.c", lazy());
    desk.write("e/Ana-dos/malas.c", superstitious());
    desk.write("e/Beto-uno/flojo.c", prints(LEGAL));
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id"), ["Ana-dos", "Ana-uno", "Beto-uno", "Sol"]);
    desk.grade_class("e --alumno {id}-*/").success().stderr(contains("no es un alumno").count(3));
    assert_eq!(desk.list("resultados/alumnos"), ["ana.html", "beto.html", "sol.html"]);
    desk.write("e/Dani-uno/flojo.c", lazy());
    desk.grade_class("e").success();
    assert_eq!(desk.gradebook("id nota"), ["Ana|100", "Beto|17.78", "Dani|40", "Sol|40"]);
}

#[test]
fn a_student_whose_stored_file_is_deleted_is_gone_and_starts_again() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    desk.grade_class("entregas").success();
    fs::remove_file(desk.path("resultados/datos/2.juez.json")).unwrap();
    fs::remove_dir_all(desk.path(&format!("entregas/{DOS}"))).unwrap();
    desk.grade_class("entregas").success().stdout(contains("Dos: 45 → —"));
    assert_eq!(desk.list("resultados/alumnos"), ["1.html", "3.html"]);
    desk.write(&format!("entregas/{DOS}/flojo.c"), prints(LEGAL));
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo estilo")[0], "17.78|");
}

#[test]
fn another_diagram_is_another_hand_in_and_another_packing_is_not() {
    let desk = class();
    desk.write(&format!("entregas/{DOS}/diagrama.png"), "uno");
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["2|Dos|5"]);
    let packed = crate::classroom::zip(&[("t/flojo.c", lazy()), ("t/diagrama.png", "uno".into())]);
    desk.write(&format!("zip/{DOS}/t.zip"), packed);
    desk.grade_class("zip").success();
    assert_eq!(desk.gradebook("estilo")[0], "5");
    desk.write(&format!("entregas/{DOS}/diagrama.png"), "dos");
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("estilo")[0], "");
}

#[test]
fn a_mark_is_not_carried_to_another_maximum() {
    let desk = class();
    desk.grade_class("entregas").success();
    mark_by_hand(&desk, &["1|Uno|8", "2|Dos|0"]);
    desk.edit_rubric("puntos = 10", "puntos = 20");
    desk.grade_class("entregas")
        .success()
        .stdout(contains("estilo tiene 8 de 10, y ahora vale 20"));
    assert_eq!(desk.gradebook("estilo"), ["0", "", ""]);
    desk.grade_class("entregas --confirmar estilo=20").success();
    assert_eq!(desk.gradebook("estilo"), ["0", "", "8"]);
}

#[test]
fn marks_typed_in_the_gradebook_are_said_not_to_count() {
    let (desk, warning) = (class(), contains("lo que cambió en notas.xlsx no se usó"));
    desk.grade_class("entregas").success();
    let gradebook = File::open(desk.path("resultados/notas.xlsx")).unwrap();
    gradebook.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    desk.grade_class("entregas").success().stderr(warning.clone());
    desk.grade_class("entregas").success().stderr(warning.not());
}

#[test]
fn one_run_has_the_folder_at_a_time_and_clears_what_a_killed_one_left() {
    let desk = class();
    desk.write("resultados/.juez-muerto/notas.csv", "");
    let other_run = File::open(desk.path("resultados")).unwrap();
    other_run.lock().unwrap();
    desk.grade_class("entregas").code(2).stderr(contains("otro juez está calificando"));
    assert_eq!(desk.list("resultados"), [".juez-muerto"]);
    other_run.unlock().unwrap();
    desk.grade_class("entregas").success();
    assert!(desk.list("resultados").iter().all(|name| !name.starts_with('.')));
}

/// In the stored term, Dos handed in again, and the teacher then marked Uno and Dos by hand.
#[test]
fn results_that_were_stored_without_histories_open_whole() {
    let (desk, term) = (Desk::new(), testkit::path("tests/data/juez/term-format-1/."));
    fs::remove_dir_all(desk.path("casos")).unwrap();
    desk.command("cp", "-R").arg(term).arg(".").assert().success();
    let columns = "id nombre nota estilo flojo malas";
    let stored = desk.gradebook(columns);
    assert_eq!(stored, ["2|Dos|47.5|7.5|40|0", "3|Tres||||", "1|Uno|70|10|40|20"]);
    let sheet = fs::read(desk.path("resultados/a-mano.xlsx")).unwrap();
    desk.grade_class("entregas")
        .success()
        .stdout(contains("--volver 2=1").and(contains("reemplaza a").not()));
    assert_eq!(desk.gradebook(columns), stored);
    assert!(desk.read("resultados/alumnos/1.html").contains("Muy bien"));
    assert_eq!(fs::read(desk.path("resultados/a-mano.xlsx")).unwrap(), sheet);
}
