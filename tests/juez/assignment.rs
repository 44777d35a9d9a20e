//! `juez preparar`, `tarea.toml`, and what the default rubric rewards.

use std::fs;

use predicates::str::contains;

use crate::classroom::lazy;
use crate::support::{BEST, Desk};

#[test]
fn a_seed_repeats_the_cases_and_nothing_is_overwritten() {
    let desk = Desk::new();
    let inputs = |folder: &str| {
        let group = |name| (1..=4).map(move |n| format!("{folder}/casos/malas/{name}/0{n}.in"));
        let paths = group("chicos").chain(group("grandes"));
        paths.map(|path| desk.read(&path).trim().to_owned()).collect::<Vec<_>>()
    };
    for folder in ["a --semilla 7", "b", "c"] {
        desk.juez(&format!("preparar malas {folder}")).success();
    }
    assert_eq!(desk.list("a"), ["casos", "enunciado.html", "malas.md", "tarea.toml"]);
    assert_eq!(
        inputs("a").join(", "),
        "5 3 4 8, 5 4 2 8, 5 1 3 8, 5 4 3 6, 12 4 5 11, 15 5 10 25, 18 4 2 28, 20 2 6 28"
    );
    assert_ne!(inputs("b"), inputs("c"));
    let statement = desk.read("a/enunciado.html");
    assert!(statement.contains("<svg") && statement.contains("Qué entregar"));
    assert!(inputs("a").iter().all(|input| !statement.contains(input)));

    fs::remove_file(desk.path("a/enunciado.html")).unwrap();
    desk.juez("preparar flojo a").code(2).stderr(contains("tarea.toml» ya existe"));
    assert_eq!(desk.list("a/casos"), ["malas"]);
}

#[test]
fn an_edited_rubric_gives_its_own_statement() {
    let desk = Desk::new();
    desk.juez("preparar flojo a").success();
    let manual = r#"criterios = [{ nombre = "<estilo>", puntos = 5, mide = "a mano" },"#;
    desk.write("mia.toml", desk.read("a/tarea.toml").replace("criterios = [", manual));
    desk.juez("preparar mia.toml b").success();
    let statement = desk.read("b/enunciado.html");
    assert!(statement.contains("&lt;estilo&gt;") && statement.contains(">105<"));
}

#[test]
fn a_mistake_in_the_rubric_is_named_with_its_line() {
    for (old, new, message) in [
        ("formato = 1", "formato = 2\nnuevo = 1", "línea 1: «formato» es de un juez más nuevo"),
        ("0.25", "0,25", "línea 3: no se entiende"),
        ("0.25", "25", "línea 3: «penalizacion» debe ser un número entre 0 y 1"),
        ("penalizacion", "penalisacion", "línea 3: no se conoce «penalisacion»"),
        ("puntos = 60", "puntos = \"60\"", "línea 6: «puntos» debe ser un número"),
        ("puntos = 60, ", "", "línea 6: «puntos» falta"),
        ("mide = \"malas\"", "mide = \"mala\"", "línea 6: «mide» debe ser uno de: a mano, tiempo,"),
        ("nombre = \"malas\"", "nombre = \"Flojo\"", "línea 6: «nombre» está vacío, o ya es"),
        ("nombre = \"a\"", "nombre = \"../a\"", "línea 9: «nombre» es el de una carpeta"),
        ("peso = 1", "peso = 0", "línea 5: «mide» necesita algún grupo"),
    ] {
        let desk = Desk::classroom();
        desk.edit_rubric(old, new);
        desk.grade_class("entregas").code(2).stderr(contains(format!("«tarea.toml», {message}")));
    }
}

#[test]
fn the_default_rubric_puts_search_above_greed() {
    let desk = Desk::new();
    desk.juez("preparar caballos . --semilla 81723").success();
    let copy = |from: &str, to: &str| {
        desk.write(
            &format!("entregas/{to}"),
            fs::read(testkit::path("samples").join(from)).unwrap(),
        );
    };
    let backtracking = "moodle/entregas/Ejemplo Backtracking_102_assignsubmission_file";
    for problem in ["flojo", "malas"] {
        copy(&format!("clase/optima/{problem}01.c"), &format!("1/{problem}.c"));
        copy(&format!("{backtracking}/{problem}/main.c"), &format!("2/{problem}.c"));
        let still = "#include <stdio.h>\nint main() { int n, r, c; scanf(\"%d %d %d\", &n, &r, &c);
            for (int i = 0; i < n * n; i++) printf(\"%d \", i == (r - 1) * n + c - 1); }";
        desk.write(&format!("entregas/4/{problem}.c"), still);
    }
    let tireless = desk.read("entregas/2/malas.c").replace("patience-- <= 0", "0");
    desk.write("entregas/2/malas.c", tireless);
    copy("clase/voraz/malas02.py", "3/malas.py");
    copy("moodle/tardias/Ejemplo Tardío_106_assignsubmission_file/flojo06.py", "3/flojo.py");
    desk.grade_class("entregas --tiempo 0.5").success();
    for problem in ["flojo", "malas"] {
        let share = |points: &String| points.parse::<f64>().unwrap() / 45.0;
        let shares: Vec<f64> = desk.gradebook(problem).iter().map(share).collect();
        let [optimal, backtracking, greedy, still] = shares[..] else { panic!("{shares:?}") };
        assert!(optimal == 1.0 && backtracking >= 0.6, "{shares:?}");
        assert!(greedy <= 0.5 && still < greedy && still <= 0.05, "{shares:?}");
    }
    assert_eq!(desk.gradebook("tiempo")[3], "0");
}

#[test]
fn speed_earns_points_only_on_optimal_answers() {
    let desk = Desk::classroom();
    desk.edit_rubric(
        "\"malas\", puntos = 60, mide = \"malas\"",
        "\"t\", puntos = 10, mide = \"tiempo\"",
    );
    desk.write("entregas/1/flojo.c", lazy());
    // It runs until its own clock has counted 400 ms, so a busy machine changes nothing.
    desk.submit("2/flojo.c", "long clock(void); while (clock() < 400000); puts(BEST);");
    desk.submit("3/flojo.c", "puts(LEGAL);");
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("flojo t"), ["40|10", "40|7", "17.78|0"]);
    assert!(desk.read("resultados/alumnos/2.html").contains("hasta 625 ms, el 70 %"));
    assert!(desk.read("resultados/alumnos/1.html").contains(BEST));
}
