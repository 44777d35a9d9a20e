//! The tests of `make test-judges`: real judges' tools, Java and Chromium, all found on `PATH`.
//! A tool that is missing fails its test.

use std::os::unix::fs::MetadataExt;
use std::time::SystemTime;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::support::{BEST, Desk, JUEZ, LEGAL};

/// Every check but that of the statement, which needs LaTeX.
const PARTS: &str = "-p config data graders submissions validators";

#[test]
fn verifyproblem_takes_each_package() {
    let desk = Desk::new();
    for problem in ["flojo", "malas", "sudoku"] {
        desk.juez(&format!("exportar kattis {problem} {problem}")).success();
        let mut check = desk.command("verifyproblem", &format!("{problem} {PARTS}"));
        let checked = check.assert().success().stdout(contains("tested: 0 errors"));
        checked.stdout(contains("setting timelim to 2 secs"));
    }
}

#[test]
fn verifyproblem_gives_partial_scores_when_they_are_asked_for() {
    let desk = Desk::new();
    desk.juez("exportar kattis flojo flojo --parcial --casos casos").success();
    for (kind, answer) in [("partially_accepted", LEGAL), ("wrong_answer", "1")] {
        let source = format!("#include <stdio.h>\nint main(void) {{ puts(\"{answer}\"); }}\n");
        desk.write(&format!("flojo/submissions/{kind}/fijo.c"), source);
    }
    let mut check = desk.command("verifyproblem", &format!("flojo {PARTS}"));
    check.assert().success().stdout(contains("tested: 0 errors")).stdout(contains("AC(0.44)"));
}

#[test]
fn verifyproblem_takes_own_exercises_and_scores_them_as_we_do() {
    let desk = Desk::new();
    desk.command(JUEZ, "preparar")
        .arg(testkit::path("tests/data/juez/monedas"))
        .arg("p")
        .assert()
        .success();
    // It asks for PyPy unless it is told otherwise.
    let python =
        "python3:\n  compile: 'python3 -m py_compile {files}'\n  run: 'python3 {mainfile}'\n";
    desk.write("config/problemtools/languages.yaml", python);
    let verify = |package: &str| {
        let mut check = desk.command("verifyproblem", &format!("{package} {PARTS}"));
        check.env("XDG_CONFIG_HOME", desk.path("config"));
        check.assert().success().stdout(contains("tested: 0 errors"))
    };
    let wrong =
        [("promedio", "division_entera.c", "AC(20)"), ("monedas", "la_mayor_primero.py", "AC(70)")];
    desk.juez("exportar kattis p/tarea.toml entero")
        .success()
        .stderr(contains("no se busca el resultado"));
    desk.juez("exportar kattis p/tarea.toml parcial --parcial").success();
    for (name, file, score) in wrong {
        let source = desk.read(&format!("p/soluciones/{name}/incorrectas/{file}"));
        desk.write(&format!("entero/{name}/submissions/wrong_answer/{file}"), &source);
        desk.write(&format!("parcial/{name}/submissions/partially_accepted/{file}"), &source);
        verify(&format!("entero/{name}"));
        verify(&format!("parcial/{name}")).stdout(contains(score));
    }
}

#[test]
fn oj_takes_juez_as_its_checker() {
    let desk = Desk::new();
    // A fresh note of the latest versions keeps oj from asking the network for them.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let note = format!(r#"{{"time": {now}, "version": "0.1"}}"#);
    let cache = format!(r#"{{"online-judge-tools": {note}, "online-judge-api-client": {note}}}"#);
    desk.write("cache/online-judge-tools/pypi.json", cache);
    // oj does not quote paths, so these have no spaces.
    std::os::unix::fs::symlink(JUEZ, desk.path("juez")).unwrap();
    let oj = |cases: &str, program: &str, problem: &str| {
        let mut oj = desk.command("oj", &format!("test -d {cases}"));
        oj.args(["-c", program, "--judge-command", &format!("./juez verificar {problem}")]);
        oj.env("XDG_CACHE_HOME", desk.path("cache")).assert()
    };
    desk.juez("casos malas todos").success();
    let source = testkit::path("samples/clase/optima/malas01.c");
    desk.command("cc", "-O2 -o optima").arg(source).assert().success();
    oj("todos", "./optima", "malas").success().stdout(contains("test success: 20 cases"));
    desk.write("casos/01.out", BEST);
    oj("casos", &format!("echo {LEGAL}"), "flojo").code(1).stdout(contains("0.4444"));
}

#[test]
fn java_is_graded_whatever_its_class_is_called() {
    let desk = Desk::new();
    let read =
        "var in = new java.util.Scanner(System.in); in.nextInt(); in.nextInt(); in.nextInt();";
    let print = format!("System.out.println(\"{BEST}\");");
    let hog = "for (var all = new java.util.ArrayList<long[]>();;) all.add(new long[1 << 16]);";
    let programs = [
        ("public class flojo00", format!("{read} {print}"), "100 optima"),
        ("package tarea; class Aux {} public class Caballo", print.clone(), "100 optima"),
        ("class Main", format!("int año = 1; {print}"), "100 optima"),
        ("class Main", "int a".into(), "0 no_compila"),
        ("class Main", format!("{read} in.nextInt();"), "0 espera_entrada"),
        ("class Main", "Thread.sleep(60_000);".into(), "0 dormido"),
        ("class Main", hog.into(), "0 memoria_agotada"),
    ];
    for (key, (class, body, _)) in programs.iter().enumerate() {
        let source = format!(
            "{class} {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        );
        desk.write(&format!("entregas/flojo{key:02}.java"), source);
    }
    desk.grade("--memoria 64").success();
    assert_eq!(desk.outcomes(), programs.map(|(_, _, outcome)| outcome));
}

/// The document that Chromium builds from the file `name`.
fn as_chromium_sees(desk: &Desk, name: &str) -> String {
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                 --disable-background-networking --disable-component-update --dump-dom";
    let mut chromium = desk.command("chromium", flags);
    // Chromium refuses to run as root with its own sandbox.
    chromium.args((desk.path("").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let assert = chromium.arg(format!("file://{}", desk.path(name).display())).assert().success();
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

#[test]
fn chromium_loads_the_pages_and_the_drawing() {
    let desk = Desk::new();
    desk.submit("flojo01.c", "puts(LEGAL);");
    desk.submit("<img src=x>/flojo02.c", r#"puts("</pre></title><img src=x>\x01");"#);
    desk.grade("").success();

    let report = as_chromium_sees(&desk, "resultados/informe.html");
    assert!(report.contains("<title>El caballo flojo: informe de la clase</title>"));
    assert!(report.contains(r#"<a href="alumnos/02.html">&lt;img src=x&gt;/flojo02.c</a>"#));
    assert_eq!(report.matches(r#"<span class="caso parcial""#).count(), 1);
    let legal = as_chromium_sees(&desk, "resultados/alumnos/01.html");
    assert_eq!((legal.matches("</svg>").count(), legal.matches("</circle>").count()), (2, 9 + 4));
    let hostile = as_chromium_sees(&desk, "resultados/alumnos/02.html");
    assert!(hostile.contains("Una respuesta óptima") && !hostile.contains("<img"));

    desk.write("salida", "</title><a>&\x01\u{ffff}");
    let drawing = desk.juez("dibujar flojo casos/01.in salida").success();
    desk.write("dibujo.svg", &drawing.get_output().stdout);
    let drawing = as_chromium_sees(&desk, "dibujo.svg");
    assert!(drawing.contains("INVALIDA") && !drawing.contains("parsererror"));
}
