//! `juez calificar` on classes as they are really handed in.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{BEST, Desk, JUEZ};

#[test]
fn the_example_class_gets_the_grades_that_its_folders_promise() {
    let (desk, class) = (Desk::new(), testkit::path("samples/clase"));
    desk.write("uno/01.in", "9 6 6 7");
    desk.command(JUEZ, "calificar malas --casos uno --tiempo 0,4").arg(&class).assert().success();
    let expected = ["100 optima", "98.48 valida", "0 invalida", "0 tiempo_agotado", "0 no_compila"];
    assert_eq!(desk.outcomes(), expected);
    assert_eq!(desk.read("resultados/alumnos/02.html").matches("<svg").count(), 2);
    assert!(desk.read("resultados/alumnos/05.html").contains("malas05.c:"));

    for problem in ["flojo", "malas"] {
        let file = class.join(format!("optima/{problem}01.c"));
        desk.command(JUEZ, &format!("calificar {problem} --tiempo 20"))
            .arg(file)
            .assert()
            .success();
        assert_eq!((&*desk.rows()[0]["puntos"], desk.list("resultados/alumnos").len()), ("100", 1));
    }
}

#[test]
fn submissions_are_found_wherever_and_however_they_were_saved() {
    let desk = Desk::new();
    desk.submit("Sección Ñ_31_assignsubmission_file/tarea 1/FLOJO07.C", "puts(BEST);");
    desk.submit("otra/flojo7 (1).c", "puts(LEGAL);");
    let python = format!("\u{feff}import sys\r\nsys.stdin.read()\r\nprint('{BEST}')\r\n");
    desk.write(
        "entregas/Flojo08.py",
        python.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.write(
        "entregas/flojo09.py",
        [b"a\xf1o = '", BEST.as_bytes(), b"'\nprint(a\xf1o)"].concat(),
    );
    desk.write("entregas/flojo10.rs", format!("fn main() {{ println!(\"{BEST}\") }}"));
    let ignored = ["notas.txt", "malas07.c", "flojo11.zip", "__MACOSX/._flojo07.c"];
    ignored.iter().for_each(|name| desk.write(&format!("entregas/{name}"), ""));
    std::os::unix::fs::symlink("flojo09.py", desk.path("entregas/flojo12.py")).unwrap();

    let mut assert = desk.grade("").success().stdout(contains("flojo12.py: es un enlace"));
    for name in ignored {
        assert = assert.stdout(contains(format!("  {name}: ")));
    }
    let rows = desk.rows();
    let column = |name: &str| rows.iter().map(|row| &*row[name]).collect::<Vec<_>>();
    assert_eq!(column("clave"), ["07", "07", "08", "09", "10"]);
    assert_eq!(column("puntos"), ["100", "44.44", "100", "100", "100"]);
    assert!(column("observaciones")[..2].iter().all(|remark| remark.contains("misma clave")));
    assert!(
        column("pagina")[1] == "alumnos/07-2.html" && desk.list("resultados/alumnos").len() == 5
    );
}

#[test]
fn points_are_the_mean_of_the_cases_and_all_or_nothing_drops_partial_scores() {
    let desk = Desk::new();
    desk.write("casos/02.in", "\u{feff}1\r\n1 1\r\n");
    desk.submit("flojo01.c", r#"int n = 0; scanf("%d", &n); puts(n == 1 ? "1" : LEGAL);"#);
    for (options, points) in [("", "72.22"), ("--todo-o-nada", "50")] {
        desk.grade(options).success();
        let row = &desk.rows()[0];
        assert_eq!([&row["puntos"], &row["optima"], &row["valida"]], [points, "1", "1"]);
    }
}

#[test]
fn a_missing_or_broken_compiler_is_not_a_zero() {
    let desk = Desk::new();
    desk.submit("flojo01.c", "puts(BEST);");
    desk.write("entregas/flojo02.py", "");
    fs::create_dir(desk.path("bin")).unwrap();
    std::os::unix::fs::symlink("/usr/bin/false", desk.path("bin/gcc")).unwrap();
    let mut juez = desk.command(JUEZ, "calificar flojo entregas --casos casos");
    let said = contains("no está instalado python3").and(contains("gcc no funciona"));
    juez.env("PATH", desk.path("bin")).assert().code(3).stderr(said);
    assert_eq!(desk.outcomes(), [" sin_calificar", " sin_calificar"]);
}

#[test]
fn names_and_output_stay_text() {
    let desk = Desk::new();
    desk.submit(
        "=1+1,\"<i>\x1b[2J\n/flojo01.c",
        r#"puts("<script>\033[2J"); fputs("</pre><u>", stderr);"#,
    );
    desk.write("entregas/<i>\x1b[2J.txt", "");
    desk.grade("").success().stdout(contains("\x1b").not());
    assert_eq!(desk.rows()[0]["archivo"], r#"'=1+1,"<i>\u{1b}[2J\n/flojo01.c"#);
    for page in
        ["informe.html", "alumnos/01.html"].map(|page| desk.read(&format!("resultados/{page}")))
    {
        assert!(["<script>", "<i>", "<u>", "\x1b"].iter().all(|markup| !page.contains(markup)));
        assert!(page.contains("&lt;i&gt;"));
    }
}

#[test]
fn a_mistake_in_the_request_is_named_before_anything_is_written() {
    let desk = Desk::new();
    desk.grade("").code(2).stderr(contains("«entregas»: no existe"));
    desk.write("entregas/tarea.c", "");
    desk.grade("").code(2).stdout(contains("tarea.c")).stderr(contains("no hay entregas"));
    desk.grade("--tiempo nan").code(2).stderr(contains("entre 0.05 y 600"));
    desk.write("casos/02.in", "4 2 9");
    desk.grade("").code(2).stderr(contains("02.in»: C = 9"));
    assert!(!desk.path("resultados").exists());
}

#[test]
fn a_problem_that_is_typed_with_an_accent_is_still_a_bare_one() {
    let desk = Desk::new();
    let refusal = predicates::str::contains("--moodle necesita el tarea.toml");
    desk.juez("calificar málas entregas --moodle hoja.csv").code(2).stderr(refusal);
}
