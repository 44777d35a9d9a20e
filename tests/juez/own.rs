//! A teacher's own exercises, from `tarea.toml` to the marks and the pages.

use predicates::str::contains;
use serde_json::Value;

use crate::support::Desk;

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

/// Accepts any divisor of the input, and gives 1 a quarter of the points.
const CHECKER: &str = r#"import sys
from pathlib import Path
number, theirs = int(Path(sys.argv[1]).read_text()), int(input())
if number % theirs:
    Path(sys.argv[3] + "teammessage.txt").write_text(f"{theirs} no divide a <{number}>")
    sys.exit(43)
Path(sys.argv[3] + "score.txt").write_text("1" if theirs == 1 else sys.argv[4])
sys.exit(42)
"#;

impl Desk {
    /// A desk whose assignment is the exercise `ej`, with these `keys` and `cases`.
    pub fn exercise(keys: &str, cases: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        let rubric = "criterios = [{ nombre = 'ej', puntos = 100, mide = 'ej' }]";
        desk.write(
            "tarea.toml",
            format!("formato = 1\ntitulo = 'T'\n{rubric}\n[problemas.ej]\n{keys}"),
        );
        for (number, (input, answer)) in (1..).zip(cases) {
            desk.add_case(&format!("ej/{number}"), input, answer);
        }
        desk
    }

    pub fn add_case(&self, name: &str, input: &str, answer: &str) {
        self.write(&format!("casos/{name}.in"), input);
        self.write(&format!("casos/{name}.out"), answer);
    }

    /// Grades `entregas`, and gives each student's name and mark.
    fn own_marks(&self) -> Vec<String> {
        self.grade_class("entregas").success();
        self.gradebook("nombre nota")
    }

    /// The text of the one file in the `folder` of the results that is named after `student`.
    pub fn result_of(&self, folder: &str, student: &str) -> String {
        let names = self.list(&format!("resultados/{folder}"));
        let name = names.iter().find(|name| name.contains(student)).unwrap();
        self.read(&format!("resultados/{folder}/{name}"))
    }

    /// The verdicts of the first program of `student`.
    fn verdicts_of(&self, student: &str) -> String {
        let stored: Value = serde_json::from_str(&self.result_of("datos", student)).unwrap();
        let cases = stored["student"]["programs"][0]["work"]["Examined"]["cases"].as_array();
        let verdicts = cases.unwrap().iter().map(|case| case["verdict"].as_str().unwrap());
        Vec::from_iter(verdicts).join(" ")
    }
}

#[test]
fn memory_that_a_program_shares_with_its_children_counts_once() {
    let desk = Desk::exercise("memoria = 32", &[("", "1\n"); 4]);
    let children = [
        ("ana", r#"system("true");"#),
        ("beto", "for (int k = 0; k < 3; k++) if (!fork()) _exit(0); while (wait(0) > 0);"),
        ("ceci", "if (!fork()) { memset(big, 2, sizeof big); pause(); } wait(0);"),
    ];
    for (student, child) in children {
        let main =
            format!("memset(big, 1, sizeof big); for (int i = 0; i < 50; i++) {{ {child} }}");
        let source = format!("char big[20 << 20]; int main() {{ {main} puts(\"1\"); }}");
        desk.write(&format!("entregas/{student}/ej.c"), source);
    }
    assert_eq!(desk.own_marks(), ["ana|100", "beto|100", "ceci|0"]);
    assert_eq!(desk.verdicts_of("ceci"), ["OutOfMemory"; 4].join(" "));
}

#[test]
fn words_are_compared_and_the_page_marks_the_first_difference() {
    let desk = Desk::exercise(
        "comparar = 'palabras'",
        &[("1 2\n", "3\n"), ("\u{feff}2 2\r\n", "\u{feff}4\r\n")],
    );
    desk.write("entregas/ana/ej.py", format!("{SUM}input('Presione Enter para salir')"));
    desk.write("entregas/beto/ej.py", SUM.replace("a + b", "'<b>' if a == 1 else 4"));
    desk.write("entregas/ceci/ej.py", SUM.replace("a + b", "'La suma es', a + b"));
    assert_eq!(desk.own_marks(), ["ana|100", "beto|50", "ceci|0"]);
    let page = desk.result_of("alumnos", "beto");
    assert!(page.contains("<mark>3</mark>") && page.contains("<mark>&lt;b&gt;</mark>"), "{page}");
    assert!(desk.result_of("alumnos", "ceci").contains("casi: solo sobra texto"));

    desk.write("casos/ej/1.out", "<B>");
    assert_eq!(desk.own_marks(), ["ana|50", "beto|100", "ceci|0"]);
    desk.edit_rubric("'palabras'", "'exacto'\nestricto = true");
    assert_eq!(desk.own_marks(), ["ana|0", "beto|50", "ceci|0"]);
    assert_eq!(desk.verdicts_of("ana"), "Crash Crash");
}

#[test]
fn numbers_are_found_among_prompts_and_a_doubt_is_no_zero() {
    let cases = [("7 8\n", "7.5\n"), ("1 3\n", "2\n")];
    let desk = Desk::exercise("comparar = 'numeros'\ntolerancia = 0.01\ntiempo = 0.5", &cases);
    let asking = "a = float(input('Nota 1: '))\nb = float(input('Nota 2: '))\n";
    desk.write("entregas/ana/ej.py", format!("{asking}print('Da', (a + b) / 2)"));
    desk.write("entregas/beto/ej.py", SUM.replace("a + b", "f'x={a * b} y={(a + b) / 2}'"));
    desk.submit(
        "ceci/ej.c",
        r#"float a, b; printf("Nota 1 y nota 2: "); scanf("%f %f", &a, &b);
        printf("Entre %g y %g: %.4f\n", a, b, (a + b) / 2); getchar(); while (getchar() != '\n');"#,
    );
    assert_eq!(desk.own_marks(), ["ana|100", "beto|", "ceci|100"]);
}

#[test]
fn a_checker_gives_its_score_and_a_broken_one_is_asked_again() {
    let keys = "verificador = 'v.py'\nargumentos = ['4']\npuntaje_maximo = 4\ntiempo = 0.4";
    let desk = Desk::exercise(keys, &[("6", "2"), ("9", "3")]);
    desk.write("v.py", CHECKER);
    desk.write("entregas/ana/ej.py", "print(1 if input() == '6' else 9)");
    desk.write("entregas/beto/ej.py", "print(2)");
    assert_eq!(desk.own_marks(), ["ana|62.5", "beto|50"]);
    assert!(desk.result_of("alumnos", "beto").contains("2 no divide a &lt;9&gt;"));

    for (checker, cause) in [
        ("print('bien')", "terminó con estado 0"),
        ("print(", "no compila"),
        (&CHECKER.replace("sys.argv[4]", "'5'").replace("== 1", "== 0"), "de 0 a 4"),
        ("import time\ntime.sleep(60)", "no terminó en 2 s"),
        (
            "import os, time\nwhile time.process_time() < 1.1: pass\nos.kill(0, 9)",
            "no terminó en 2 s",
        ),
    ] {
        desk.write("v.py", checker);
        assert_eq!(desk.own_marks(), ["ana|", "beto|"]);
        assert!(desk.result_of("alumnos", "ana").contains(cause), "{cause}");
    }

    // Nothing that a fingerprint covers changes between these two runs.
    desk.write("v.py", "import os, sys\nsys.exit(42 if os.access(sys.argv[4], os.F_OK) else 1)");
    desk.edit_rubric("'4'", &format!("'{}'", desk.path("listo").display()));
    assert_eq!(desk.own_marks(), ["ana|", "beto|"]);
    desk.write("listo", "");
    assert_eq!(desk.own_marks(), ["ana|100", "beto|100"]);
}

#[test]
fn a_large_case_works_whether_it_is_read_or_not() {
    let lines = "123456\n".repeat(300_000);
    let desk = Desk::exercise("", &[(&lines.replace('\n', "\r\n"), &lines), (&lines, "0")]);
    let copy = "import sys\nsys.stdout.buffer.write(open('/dev/stdin', 'rb').read())";
    desk.write("entregas/ana/ej.py", copy);
    desk.write("entregas/beto/ej.py", "print(0)");
    desk.write(
        "entregas/ceci/ej.py",
        "while True:\n  try: print('1' * 99999)\n  except OSError: pass",
    );
    assert_eq!(desk.own_marks(), ["ana|50", "beto|50", "ceci|0"]);
    assert_eq!(desk.verdicts_of("ana"), "Optimal Invalid");
    assert_eq!(desk.verdicts_of("ceci"), "Flood Flood");
    assert!(desk.result_of("alumnos", "ana").len() < 50_000);
}

#[test]
fn groups_and_several_exercises_share_a_rubric_with_a_built_in_problem() {
    let desk = Desk::classroom();
    desk.edit_rubric(
        "60, mide = \"malas\" }",
        "40, mide = 'ej1' }, { nombre = 'otro', puntos = 20, mide = 'ej10' }",
    );
    desk.edit_rubric(
        "grupos = [",
        "problemas = { ej1 = {}, ej10 = {} }\ngrupos = [
         { problema = 'ej1', nombre = 'a/b', peso = 3, todo_o_nada = true },
         { problema = 'ej1', nombre = 'a', peso = 1 }, { problema = 'ej1', nombre = 'no', peso = 0 },",
    );
    for (name, input, answer) in [
        ("ej1/ejemplos/1", "2 2", "4"),
        ("ej1/a/1", "1 2", "3"),
        ("ej1/a/b/1", "5 2", "7"),
        ("ej1/a/b/c/1", "-5 2", "-3"),
        ("ej1/no/1", "", "nada"),
        ("ej10/ejemplos/1", "2 2", "4"),
        ("ej10/2", "3 2", "6"),
        ("ej10/3", "3 3", "9"),
    ] {
        desk.add_case(name, input, answer);
    }
    desk.write("entregas/ana/main.py", SUM);
    desk.write("entregas/ana/ejercicio.py", SUM.replace('+', "*"));
    desk.write("entregas/ana/flojo.py", format!("print('{}')", crate::support::BEST));
    // It passes the example of ej10 by chance.
    desk.write("entregas/beto/ej1.py", SUM.replace("a + b", "abs(a + b)"));
    desk.grade_class("entregas").success();
    assert_eq!(desk.gradebook("nombre nota otro"), ["ana|100|20", "beto|10|0"]);
}

#[test]
fn a_program_counts_only_for_the_exercises_that_it_is_named_for() {
    let desk = Desk::exercise("[problemas.suma]", &[("2 3", "6"), ("4 5", "20")]);
    desk.edit_rubric(
        "100, mide = 'ej' }",
        "1, mide = 'ej' }, { nombre = 's', puntos = 10, mide = 'suma' }",
    );
    desk.add_case("suma/1", "2 3", "5");
    desk.add_case("suma/2", "2 2", "4");
    let product = SUM.replace('+', "*");
    desk.write("entregas/ana/ej.py", SUM);
    desk.write("entregas/beto/ej_y_suma.py", &product);
    desk.write("entregas/ceci/ej/a.py", &product);
    desk.write("entregas/ceci/ej/b.py", SUM);
    desk.grade_class("entregas").success().stdout(contains("ceci: en suma, no se encontró"));
    assert_eq!(desk.gradebook("nombre ej s"), ["ana|0|0", "beto|1|5", "ceci|1|"]);
}

#[test]
fn files_that_may_be_cases_and_are_not_used_are_named() {
    let desk = Desk::exercise("", &[("1 2", "3")]);
    for name in ["ej/entrada5.txt", "ek/1.in", "ej/generar.py", "LEEME.txt"] {
        desk.write(&format!("casos/{name}"), "1 2");
    }
    desk.write("entregas/ana/ej.py", SUM);
    let graded = desk.grade_class("entregas").success();
    graded.stderr(contains("usa «casos/ej/entrada5.txt»:")).stderr(contains("«casos/ek»:"));
}

#[test]
fn a_fault_in_an_exercise_is_named_before_anything_runs() {
    let group = "grupos = [{ problema = 'ej', nombre = 'a', peso = 1 }]\n[problemas.ej]";
    for (keys, file, named) in [
        ("tolerancai = 1", "", "línea 5: no se conoce «tolerancai»"),
        ("comparar = 'números reales'", "", "debe ser \"palabras\""),
        ("comparar = 'exacto'\ntolerancia = 1", "", "«tolerancia» no va con"),
        ("verificador = 'v.py'\ncomparar = 'exacto'", "", "no va con un verificador"),
        ("verificador = 'v.py'", "", "v.py"),
        ("verificador = 'v.txt'", "v.txt", "no es un programa"),
        ("comparar = 'numeros'", "casos/ej/1.out", "7,5 puede ser un número o dos"),
        ("", "casos/ej/2.in", "falta «casos/ej/2.out»"),
        ("", "casos/ej/2.out", "falta su .in"),
        ("", "casos/ej/1.ans", "sobra este archivo"),
        ("", "casos/ej/3.in.txt", "le sobra el .txt"),
        (group, "", "casos/ej/1.in» no está en ningún grupo"),
        (
            &group.replace("}]", "}, { problema = 'ej', nombre = 'b', peso = 1 }]"),
            "-",
            "grupo b no tiene",
        ),
    ] {
        let desk = Desk::exercise(if keys.starts_with("grupos") { "" } else { keys }, &[]);
        desk.add_case(if file == "-" { "ej/a/1" } else { "ej/1" }, "1", "1");
        if keys.starts_with("grupos") {
            desk.edit_rubric("[problemas.ej]", keys);
        } else if !file.is_empty() {
            desk.write(file, "7,5");
        }
        desk.write("entregas/ana/ej.py", SUM);
        desk.grade_class("entregas").failure().stderr(contains(named));
        assert!(!desk.path("resultados").exists());
    }
}

#[test]
fn a_case_that_a_built_in_problem_would_skip_is_named() {
    let desk = Desk::classroom();
    desk.write("casos/flojo/a/3.in.txt", "4 2 2");
    desk.write("casos/malas/b/1.in", "4 1 3 3");
    desk.write("entregas/ana/flojo.py", format!("print('{}')", crate::support::BEST));
    let graded = desk.grade_class("entregas").success();
    graded.stderr(contains("«casos/flojo/a/3.in.txt»")).stderr(contains("«casos/malas/b/1.in»"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_cannot_read_the_teachers_files() {
    if crate::support::lacks(sandbox::Gap::Files) {
        return;
    }
    let desk = Desk::exercise("", &[(&"1\n".repeat(9_000), "secreto")]);
    desk.write("soluciones/ej/correctas/s.txt", "secreto");
    for (student, file) in [("ana", "casos/ej/1.out"), ("beto", "soluciones/ej/correctas/s.txt")] {
        let program = format!("print(open('{}').read())", desk.path(file).display());
        desk.write(&format!("entregas/{student}/ej.py"), program);
    }
    assert_eq!(desk.own_marks(), ["ana|0", "beto|0"]);
    assert!(desk.result_of("alumnos", "ana").contains("PermissionError"));
}
