//! What students' programs do by mistake. Every program here is harmless, and ends by itself if
//! the guard under test fails.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use assert_cmd::assert::OutputAssertExt;
use sandbox::Gap;

use crate::support::{BEST, Desk, JUEZ, lacks};

/// How many processes are running an executable that was built in `desk`.
fn survivors(desk: &Desk) -> usize {
    let scratch = fs::canonicalize(desk.path("tmp")).unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let executables = processes.flat_map(|process| fs::read_link(process.path().join("exe")));
    executables.filter(|path| path.starts_with(&scratch)).count()
}

/// The grader, with its scratch folders in `tmp/`.
fn grader(desk: &Desk, options: &str) -> std::process::Command {
    fs::create_dir_all(desk.path("tmp")).unwrap();
    let mut juez = desk.command(JUEZ, &format!("calificar flojo entregas --casos casos {options}"));
    juez.env("TMPDIR", desk.path("tmp"));
    juez
}

#[test]
fn each_mishap_gets_its_own_verdict() {
    if lacks(Gap::Escape) {
        return;
    }
    let programs = [
        ("return 0", "0 no_compila"),
        ("for (volatile int i = 0;;);", "0 tiempo_agotado"),
        ("if (!fork()) { alarm(60); for (;;); } sleep(60);", "0 tiempo_agotado"),
        // Reading to the end of the input is not waiting for more.
        ("while (getchar() != EOF); for (;;);", "0 tiempo_agotado"),
        ("sleep(60);", "0 dormido"),
        (r#"for (int i = 0, n; i < 4;) i += scanf("%d", &n) == 1;"#, "0 espera_entrada"),
        (r#"for (int n = 1; n;) { puts("Otro?"); scanf("%d", &n); }"#, "0 espera_entrada"),
        ("puts(BEST); fflush(stdout); *(volatile int *)0 = 1;", "0 fallo"),
        ("return 1;", "0 fallo"),
        (
            "volatile char *p = malloc(1 << 27); for (int i = 0; i < 1 << 27; i += 4096) p[i] = 1;",
            "0 memoria_agotada",
        ),
        ("for (;;) puts(BEST);", "0 salida_excesiva"),
        (
            r#"FILE *f = fopen("a", "w"); fseek(f, 1 << 27, SEEK_SET); fputc(1, f); fclose(f);"#,
            "0 salida_excesiva",
        ),
        (r#"puts("Soluci\363n: " BEST);"#, "0 no_es_texto"),
        (
            "if (!fork()) { setsid(); if (!fork()) sleep(60); return 0; } puts(BEST); usleep(20000);",
            "100 procesos_sueltos",
        ),
        ("for (int i = 0; i < 70 && fork(); i++); sleep(60);", "0 procesos_sueltos"),
        (r#"system("true"); puts(BEST);"#, "100 optima"),
        ("for (int i = 0; i < 9999; i++) fputs(BEST, stderr); puts(BEST);", "100 optima"),
        (r#"puts("1 2"); return 7;"#, "0 invalida"),
        ("puts(BEST); return 7;", "100 optima"),
    ];
    let desk = Desk::new();
    for (key, (body, _)) in programs.iter().enumerate() {
        desk.submit(&format!("flojo{key}.c"), body);
    }
    grader(&desk, "--tiempo 0.4 --memoria 32").assert().success();
    assert_eq!(desk.outcomes(), programs.map(|(_, outcome)| outcome));
    assert!(desk.rows().last().unwrap()["observaciones"].contains("estado 7"));
    assert_eq!((survivors(&desk), desk.list("tmp").len()), (0, 0));
}

#[test]
fn waiting_for_input_is_named_when_only_some_cases_do_it() {
    let desk = Desk::new();
    desk.write("casos/00.in", "1 1 1");
    desk.submit(
        "flojo01.c",
        r#"if (getchar() == '1') return !puts("1"); while (getchar() != 'q');"#,
    );
    desk.grade("--tiempo 0.4").success();
    let row = &desk.rows()[0];
    assert_eq!([&row["optima"], &row["espera_entrada"]], ["1", "1"]);
}

#[test]
fn cpp_that_lacks_a_return_or_ends_in_a_capital_c_is_graded_as_its_author_built_it() {
    let desk = Desk::new();
    let show = format!("#include <cstdio>\nint show() {{ std::puts(\"{BEST}\");");
    desk.write("entregas/flojo01.cpp", format!("{show} }}\nint main() {{ show(); }}"));
    desk.write("entregas/flojo02.C", format!("{show} return 0; }}\nint main() {{ show(); }}"));
    desk.grade("").success();
    let rows = desk.rows();
    assert!(rows[0]["observaciones"].contains("le falta su return"));
    assert_eq!(desk.outcomes()[0], "100 optima");
    assert_eq!([&rows[1]["puntos"], &rows[1]["observaciones"]], ["100", ""]);
}

#[test]
fn python_s_errors_are_told_apart() {
    let desk = Desk::new();
    let programs = ["print(", "input()\nprint(input())", "print(1 // 0)", "bytearray(1 << 60)"];
    for (key, source) in programs.iter().enumerate() {
        desk.write(&format!("entregas/flojo{key}.py"), source);
    }
    desk.grade("").success();
    assert_eq!(
        desk.outcomes(),
        ["0 no_compila", "0 espera_entrada", "0 fallo", "0 memoria_agotada"]
    );
    assert!(desk.read("resultados/alumnos/02.html").contains("ZeroDivisionError"));
}

#[test]
fn ctrl_c_leaves_nothing_running_and_the_earlier_results_whole() {
    if lacks(Gap::Escape) {
        return;
    }
    let desk = Desk::new();
    desk.submit("flojo01.c", "puts(BEST);");
    grader(&desk, "").assert().success();
    let files = ["calificaciones.csv", "informe.html", "alumnos/01.html"];
    let results =
        || (desk.list("resultados"), files.map(|name| desk.read(&format!("resultados/{name}"))));
    let before = results();

    desk.submit("flojo01.c", "puts(LEGAL);");
    desk.submit("flojo02.c", "fork(); setsid(); fork(); sleep(60);");
    let mut juez = grader(&desk, "--tiempo 100").stderr(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while survivors(&desk) < 4 {
        assert!(start.elapsed() < Duration::from_secs(60), "the submission never started");
        thread::sleep(Duration::from_millis(10));
    }
    desk.command("sh", "-c").arg(format!("kill -INT {}", juez.id())).assert().success();
    assert_eq!(juez.wait().unwrap().code(), Some(130));
    assert_eq!((survivors(&desk), desk.list("tmp").len()), (0, 0));
    assert!(results() == before);
}
