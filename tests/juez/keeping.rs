//! `juez calificar` loses nothing that was in its output folder.

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::lazy;
use crate::support::Desk;

#[test]
fn results_of_the_first_release_are_kept_when_they_are_replaced() {
    let (desk, old) = (Desk::new(), testkit::path("tests/data/juez/results-1.0.0"));
    desk.command("cp", "-R").arg(&old).arg("resultados").assert().success();
    let annotated = desk.read("resultados/alumnos/07.html") + "<p>Muy bien</p>";
    desk.write("resultados/alumnos/07.html", &annotated);
    desk.write("resultados/alumnos/07-copia.html", &annotated);
    let table = desk.read("resultados/calificaciones.csv");

    desk.submit("flojo02.c", "puts(BEST);");
    desk.grade("").success().stdout(contains("se guardaron en resultados/anteriores/001"));
    assert_eq!(desk.list("resultados/alumnos"), ["02.html", "07-copia.html"]);
    assert_eq!(desk.read("resultados/anteriores/001/alumnos/07.html"), annotated);
    assert_eq!(desk.read("resultados/anteriores/001/calificaciones.csv"), table);
    // The format is the same to the byte, quotes included.
    let new = desk.read("resultados/calificaciones.csv");
    assert_eq!(new.lines().next(), table.lines().next());
    assert!(
        new.contains("\r\n02,\"flojo02.c\",100,") && new.contains(",C,\"\",alumnos/02.html,1,0,")
    );
}

#[test]
fn the_teacher_s_own_file_is_kept_though_it_has_the_name_of_a_result() {
    let desk = Desk::new();
    desk.write("resultados/calificaciones.csv", "mis notas");
    desk.submit("flojo01.c", "puts(BEST);");
    desk.grade("").success().stdout(contains("anteriores/001"));
    desk.submit("flojo02.c", "puts(BEST);");
    desk.grade("").success().stdout(contains("anteriores/002"));
    assert_eq!(desk.read("resultados/anteriores/001/calificaciones.csv"), "mis notas");
    assert_eq!(desk.table("resultados/anteriores/002/calificaciones.csv").len(), 1);
}

#[test]
fn submissions_under_the_output_folder_are_graded_and_results_are_not_submissions() {
    let desk = Desk::new();
    desk.submit("a/flojo01.c", "puts(BEST);");
    desk.submit("b/alumnos/flojo02.c", "puts(BEST);");
    for _ in 0..3 {
        desk.grade("--salida entregas/b").success().stdout(contains("omitidos").not());
        assert_eq!(desk.table("entregas/b/calificaciones.csv").len(), 2);
    }

    let desk = Desk::classroom();
    std::fs::remove_file(desk.path("casos/01.in")).unwrap();
    desk.write("uno/flojo.c", lazy());
    for _ in 0..2 {
        desk.grade_class(".").success().stdout(contains("omitidos").not());
        assert_eq!(desk.gradebook("id nota"), ["uno|40"]);
    }
}
