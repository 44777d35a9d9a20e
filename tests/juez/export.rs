//! `juez exportar`. The validator's verdicts are tested beside it, and real judges in `judges`.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::support::Desk;

#[test]
fn the_omegaup_zip_has_everything_at_its_root() {
    let desk = Desk::new();
    desk.juez("exportar omegaup flojo flojo.zip").success();
    desk.command("python3", "-S -m zipfile -e flojo.zip zip").assert().success();
    assert_eq!(desk.list("zip"), ["cases", "settings.json", "statements", "validator.cpp"]);
    assert_eq!((desk.list("zip/cases").len(), &*desk.read("zip/cases/01.in")), (40, "4 2 2\n"));
    assert!(
        desk.read("zip/statements/es.markdown").contains("||input\n4 2 2\n||output\n0 0 0 2\n")
    );
    let source =
        std::fs::read_to_string(testkit::path("crates/juez/assets/validator.cpp")).unwrap();
    assert_eq!(desk.read("zip/validator.cpp"), format!("#define PROBLEM \"flojo\"\n{source}"));
    desk.juez("exportar omegaup malas flojo.zip").code(2).stderr(contains("ya existe"));
}

#[test]
fn the_kattis_folder_is_one_that_domjudge_takes_too() {
    let desk = Desk::new();
    desk.write("casos/otro caso.IN", "\u{feff}5\r\n1 2\r\n");
    desk.juez("exportar kattis flojo Flojo-1").code(2).stderr(contains("minúsculas"));
    desk.juez("exportar kattis flojo flojo1 --casos casos").success();
    assert!(desk.read("flojo1/problem.yaml").contains("\nvalidation: custom\n"));
    assert_eq!(desk.read("flojo1/.timelimit"), "2\n");
    assert_eq!(desk.list("flojo1/data/secret"), ["01.ans", "01.in", "02.ans", "02.in"]);
    assert_eq!(desk.read("flojo1/data/secret/02.in"), "5 1 2\n");
    assert_eq!(desk.list("flojo1/submissions/accepted"), ["flojo.c"]);
}

/// An instructor's own cases may be any, so passing the default ones is not enough.
#[test]
fn the_accepted_submission_for_malas_is_optimal_on_the_hardest_inputs() {
    let desk = Desk::new();
    let hard = std::fs::read_to_string(testkit::path("tests/data/malas-cases.txt")).unwrap();
    for (number, case) in hard.lines().filter(|line| !line.starts_with('#')).enumerate() {
        desk.write(&format!("propios/{number}.in"), case.rsplit_once(' ').unwrap().0);
    }
    desk.juez("exportar kattis malas malas --casos propios").success();
    desk.juez("calificar malas malas/submissions/accepted --casos malas/data/secret").success();
    assert_eq!(desk.rows()[0]["puntos"], "100");
}
