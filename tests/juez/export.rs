//! `juez exportar`. The validator's verdicts are tested beside it, and real judges in `judges`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Desk, JUEZ};

#[test]
fn the_omegaup_zip_has_everything_at_its_root() {
    let desk = Desk::new();
    let advice = contains("(ms)        2000").and(contains("(KiB)   524288"));
    desk.juez("exportar omegaup flojo flojo.zip").success().stdout(advice);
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
    assert_eq!(desk.list("flojo1/submissions/accepted"), ["flojo.c", "limite.c"]);
    let statement = desk.read("flojo1/problem.html");
    assert!(
        statement.contains("<mi>N</mi><mo>≤</mo><mn>20</mn></math>")
            && statement.contains("4 2 2\n")
    );
    assert!(
        statement.contains("Solo se acepta un recorrido óptimo") && !statement.contains("5 1 2")
    );
}

/// Every file under `folder`, by its path from there.
fn tree(desk: &Desk, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(desk.path(folder)).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(desk.path(folder)).unwrap();
        files.insert(name.into(), std::fs::read(entry.path()).unwrap_or_default());
    }
    files
}

#[test]
fn a_new_package_leaves_nothing_of_the_last_and_all_that_is_the_users() {
    let desk = Desk::new();
    desk.juez("exportar kattis malas viejo --parcial").success().stdout(contains("DOMjudge 9"));
    for folder in ["viejo", "nuevo"] {
        for own in ["LICENSE", "data/secret/mio.in", "submissions/accepted/sudoku.c"] {
            desk.write(&format!("{folder}/{own}"), "mío");
        }
        desk.juez(&format!("exportar kattis flojo {folder} --casos casos --sobrescribir"))
            .success();
    }
    assert_eq!(tree(&desk, "viejo"), tree(&desk, "nuevo"));
    assert_eq!(desk.read("viejo/submissions/accepted/sudoku.c"), "mío");
}

/// A limit on the size of files stands in for a full disk: the small ones are written, and then one
/// fails halfway.
#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing() {
    let desk = Desk::new();
    desk.juez("exportar kattis flojo paquete --casos casos").success();
    desk.juez("exportar omegaup flojo flojo.zip --casos casos").success();
    let before = tree(&desk, "");
    for order in ["kattis malas paquete", "kattis malas otro/nuevo", "omegaup malas flojo.zip"] {
        let script =
            format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" exportar {order} --sobrescribir");
        let failed = desk.command("sh", "-c").args([&script, JUEZ]).assert();
        failed.code(3).stdout("").stderr(contains("no se pudo escribir"));
        assert!(tree(&desk, "") == before, "{order}");
    }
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
