//! `juez preparar` with a package of Kattis or DOMjudge.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use predicates::prelude::*;
use predicates::str::contains;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{DOUBLES, files_in};
use crate::support::Desk;

/// A desk with the package `p`, whose `problem.yaml` is `settings`. `cases` go in `data/`.
fn package(settings: &str, cases: &[&str], others: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings);
    for (number, case) in (1..).zip(cases) {
        desk.write(&format!("p/data/{case}.in"), format!("{number}\n"));
        desk.write(&format!("p/data/{case}.ans"), format!("{}\n", 2 * number));
    }
    for (path, text) in others {
        desk.write(&format!("p/{path}"), text);
    }
    desk
}

/// The lines of `grupos` in the assignment that is imported, from each group's name on.
fn groups_of(desk: &Desk) -> Vec<String> {
    let text = desk.read("t/tarea.toml");
    let lines =
        text.lines().filter_map(|line| line.strip_prefix("  { problema = \"p\", nombre = "));
    lines.map(|line| line.trim_end_matches(" },").replace('"', "")).collect()
}

#[test]
fn nested_legacy_groups_keep_their_points() {
    let misses_four = DOUBLES.replace("2 * n", "n == 4 ? 0 : 2 * n");
    let desk = package(
        "type: scoring\nvalidator_flags: float_tolerance 1e-6 case_sensitive\nlimits: {memory: 256}",
        &["sample/1", "secret/a/1", "secret/b/x/1", "secret/b/x/2", "secret/b/y/1", "secret/b/y/2"],
        &[
            ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
            ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\nrange: 0 100"),
            ("data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 30"),
            ("data/secret/b/testdata.yaml", "accept_score: 20"),
            ("data/secret/b/y/testdata.yaml", "grader_flags: min\naccept_score: 30"),
            ("problem_statement/problem.sv.tex", "\\problemname{Dubbel}"),
            (".timelimit", "1.5\n"),
            ("submissions/accepted/a.c", DOUBLES),
            ("submissions/accepted/a.hs", "main = return ()"),
            ("submissions/partially_accepted/b.c", &misses_four),
        ],
    );
    for end in ["in", "ans"] {
        symlink(format!("../../sample/1.{end}"), desk.path(&format!("p/data/secret/a/0.{end}")))
            .unwrap();
    }
    desk.juez("preparar p t")
        .success()
        .stderr("juez: aviso: no se copiaron las soluciones en otros lenguajes: accepted/a.hs\n");
    assert_eq!(
        groups_of(&desk),
        [
            "a, peso = 30, todo_o_nada = true",
            "b-x, peso = 40",
            "b-y, peso = 30, todo_o_nada = true"
        ]
    );
    let text = desk.read("t/tarea.toml");
    for line in [
        "titulo = \"Dubbel\"",
        "tiempo = 1.5",
        "memoria = 256",
        "tolerancia_relativa = 1e-6",
        "distingue_mayusculas",
    ] {
        assert!(text.contains(line), "{line}");
    }
    assert_eq!(desk.read("t/casos/p/a/0.in"), "1\n");
    assert!(desk.read("t/enunciado.html").contains("href=\"./enunciado/problem.sv.tex\""));
    desk.juez("comprobar t").success().stdout(contains("partially_accepted-b.c: 80 de 100"));
}

#[test]
fn current_groups_keep_their_points_and_what_they_require() {
    let desk = package(
        "problem_format_version: 2025-09\ntype: [scoring]\nname: {en: Twice, es: Doble}\nlimits: {time_limit: 3}",
        &["sample/1", "secret/a/1", "secret/b/c/1", "secret/c/1", "secret/c/2", "secret/d/1"],
        &[
            ("data/secret/a/test_group.yaml", "max_score: 10\nrequire_pass: sample"),
            ("data/secret/b/test_group.yaml", "max_score: 20\nrequire_pass: [secret/a]"),
            (
                "data/secret/c/test_group.yaml",
                "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
            ),
            ("data/secret/d/test_group.yaml", "max_score: 0"),
            ("statement/problem.en.md", "Twice"),
            ("statement/problem.es.md", "El doble {{nextsample}}"),
            ("output_validator/v.c", "#include \"v.h\"\nint main(void) { return BIEN; }"),
            ("output_validator/v.h", "#define BIEN 42"),
        ],
    );
    desk.juez("preparar p t")
        .success()
        .stderr("juez: aviso: data/secret/c exige pasar data/secret/a; aquí puntúa aunque no\n");
    assert_eq!(groups_of(&desk)[1..3], ["b, peso = 20, todo_o_nada = true", "c, peso = 70"]);
    let inputs: Vec<_> =
        files_in(&desk, "t/casos/p/b").into_iter().filter(|it| it.ends_with(".in")).collect();
    assert_eq!(inputs, ["c/1.in", "data/sample/1.in", "data/secret/a/1.in"]);
    assert!(desk.read("t/enunciado.html").contains("<p>El doble</p>"));
    desk.juez("comprobar t")
        .success()
        .stdout(contains("siempre escribe").and(contains("gana 100 de 100")));
}

#[test]
fn what_cannot_be_honoured_is_refused_and_nothing_is_written() {
    let (current, scoring) = ("problem_format_version: 2025-09", "type: scoring");
    let laughs = format!("a: &a [1]\nb: [{}]", "*a, ".repeat(20));
    for (settings, path, text, cause) in [
        ("validation: custom interactive", "x", "", "es un problema interactivo"),
        ("type: [pass-fail, multi-pass]", "x", "", "varias pasadas"),
        ("problem_format_version: 2031", "x", "", "debe ser legacy o 2025-09"),
        ("name: [", "x", "", "«problem.yaml» no se entiende"),
        (&laughs, "x", "", "demasiados alias"),
        ("validator_flags: sorted", "x", "", "no admite «sorted»"),
        ("validation: custom", "x", "", "falta su validador"),
        ("validation: custom", "output_validators/v/run", "", "guiones build o run"),
        ("validation: custom", "output_validators/v.hs", "", "no está en C"),
        (
            "type: scoring\nvalidation: custom score",
            "output_validators/v.c",
            DOUBLES,
            "no tiene tope",
        ),
        ("limits: {memory: 1}", "x", "", "«memoria» debe ser"),
        ("", "static_validator/v.c", "", "juzga el código"),
        ("", "include/python3/principal.py", "", "cámbiele el nombre"),
        ("", "data/secret/3.in", "", "«data/secret/3.ans» falta"),
        (
            "",
            "data/secret/testdata.yaml",
            "output_validator_flags: case_sensitive",
            "argumentos distintos",
        ),
        (scoring, "data/testdata.yaml", "grading: custom", "calificador propio"),
        (scoring, "data/secret/testdata.yaml", "grader_flags: max", "juez no puntúa así"),
        (scoring, "data/secret/testdata.yaml", "reject_score: 1", "puntos por fallar"),
        ("type: scoring\ngrading: {objective: min}", "x", "", "el menor puntaje"),
        (current, "data/secret/1.yaml", "args: [a]", "da argumentos"),
        (current, "data/secret/1.files/a.txt", "", "da archivos"),
    ] {
        let desk = package(settings, &["sample/1", "secret/1", "secret/2"], &[(path, text)]);
        desk.juez("preparar p t").code(2).stderr(contains(cause));
        assert!(!desk.path("t").exists(), "{cause}");
    }
}

#[test]
fn a_link_or_a_name_never_leaves_the_package() {
    for (target, cause) in [
        ("../../../casos/01.in", "sale del paquete"),
        ("2.in", "sale del paquete"),
        ("no", "algo que falta"),
    ] {
        let desk = package("", &["secret/1"], &[("data/secret/2.ans", "")]);
        symlink(target, desk.path("p/data/secret/2.in")).unwrap();
        desk.juez("preparar p t").code(2).stderr(contains(cause));
    }
    let desk = package("", &["secret/1"], &[]);
    symlink(".", desk.path("p/data/secret/vuelta")).unwrap();
    desk.juez("preparar p t").code(2).stderr(contains("un enlace da vueltas"));

    let (mut zip, options) =
        (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, text) in [
        ("domjudge-problem.ini", "name = \"Doble\"\ntimelimit='3'"),
        ("data/sample/1.in", "1"),
        ("data/sample/1.ans", "2"),
        ("problem.pdf", "%PDF"),
        ("attachments/../../../../fuera", ""),
    ] {
        zip.start_file(format!("Sudoku/{name}"), options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.add_symlink("Sudoku/data/secret", "sample", options).unwrap();
    let desk = Desk::new();
    desk.write("p.zip", zip.finish().unwrap().into_inner());
    desk.juez("preparar p.zip a/t").success().stdout(contains("y a/t/enunciado/problem.pdf."));
    assert_eq!((desk.list("").len(), desk.list("a").len()), (3, 1));
    assert_eq!(desk.read("a/t/casos/sudoku-2/secretos/1.ans"), "2");
    let text = desk.read("a/t/tarea.toml");
    assert!(text.contains("tiempo = 3\n") && text.contains("\ntodo_o_nada = true"));
}

const CURRENT_SCORING: &str =
    "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}";

/// A validator that accepts any output after its `body`, which finds the feedback's folder in `at`.
fn validator(body: &str) -> String {
    format!("import sys, time\nat = sys.argv[3]\n{body}\nsys.exit(42)\n")
}

#[test]
fn a_validator_may_mention_scores_and_each_group_has_its_own_most() {
    let groups = [
        ("data/secret/a/test_group.yaml", "max_score: 10\nscore_aggregation: min"),
        ("data/secret/b/test_group.yaml", "max_score: 90\nscore_aggregation: sum"),
    ];
    for (body, kind, mark) in [
        ("FILENAME_SCORE = 'score.txt'", "accepted", "100 de 100"),
        ("open(at + 'score.txt', 'w').write('5')", "rejected", "15 de 100"),
    ] {
        let desk = package(CURRENT_SCORING, &["secret/a/1", "secret/b/1", "secret/b/2"], &groups);
        desk.write("p/output_validator/v.py", validator(body));
        desk.write(&format!("p/submissions/{kind}/a.c"), DOUBLES);
        desk.juez("preparar p t").success();
        assert!(desk.read("t/tarea.toml").contains(r#"puntaje_maximo = { "a" = 10, "b" = 45 }"#));
        desk.juez("comprobar t").success().stdout(contains(format!("a.c: {mark}")));
    }
}

#[test]
fn a_validator_has_the_time_that_its_package_gives_it() {
    let slow = validator("while time.process_time() < 3: pass");
    let desk = package(
        "validation: custom\nlimits: {validation_time: 60}",
        &["secret/1"],
        &[
            ("output_validators/v.py", &slow),
            (".timelimit", "0.5"),
            ("submissions/accepted/a.c", DOUBLES),
        ],
    );
    desk.juez("preparar p t").success();
    desk.juez("comprobar t").success().stdout(contains("a.c: 100 de 100"));
}

#[test]
fn a_time_that_is_not_stated_follows_from_the_accepted_solutions() {
    let slow = DOUBLES.replace("int n;", "long clock(void); while (clock() < 450000); int n;");
    for (settings, line) in [
        ("", "\ntiempo = 3\n"),
        ("problem_format_version: 2025-09\nlimits: {time_resolution: 0.75}", "\ntiempo = 1.5\n"),
    ] {
        let desk = package(settings, &["secret/1"], &[("submissions/accepted/lenta.c", &slow)]);
        desk.write("p/submissions/accepted/rapida.c", DOUBLES);
        desk.juez("preparar p t").success().stderr(contains("su solución correcta más lenta"));
        assert!(desk.read("t/tarea.toml").contains(line), "{}", desk.read("t/tarea.toml"));
    }
    let desk = package("", &["secret/1"], &[]);
    desk.juez("preparar p t").success().stderr(contains("tiempo = 2, porque no se pudo medir"));
}

#[test]
fn two_times_that_disagree_are_named() {
    let desk = package("limits: {time_limit: 3}", &["secret/1"], &[(".timelimit", "1.5\n")]);
    desk.juez("preparar p t").success().stderr(contains(
        "aviso: problem.yaml da 3 s por caso, y .timelimit da 1.5 s; se puso tiempo = 3\n",
    ));
}

#[test]
fn a_validator_finds_its_data_files_and_only_the_teacher_reads_its_judge_message() {
    let source = "import sys\nat = sys.argv[3]\n\
        open(at + 'judgemessage.txt', 'w').write(open('clave.txt').read())\n\
        open(at + 'teammessage.txt', 'w').write('casi lo logras' if input() == '7' else '')\n\
        sys.exit(43)\n";
    let desk = package(
        "validation: custom\nlimits: {time_limit: 2}",
        &["secret/1"],
        &[("output_validators/v/v.py", source), ("output_validators/v/clave.txt", "era-el-2")],
    );
    desk.juez("preparar p t").success();
    desk.write("e/ana/p.py", "print(7)");
    desk.write("e/eva/p.py", "print(8)");
    // A checker of one file finds them too, and a copy of the assignment has them.
    let alone = desk.read("t/tarea.toml").replace("\"verificador\"", "\"verificador/v.py\"");
    desk.write("t/otra.toml", alone);
    desk.juez("preparar t/otra.toml u").success();
    for folder in ["t", "u"] {
        desk.juez(&format!("calificar {folder} e")).success();
        let page = |name: &str| desk.read(&format!("{folder}/resultados/{name}.html"));
        assert!(page("alumnos/ana").contains("casi lo logras"));
        for student in ["ana", "eva"] {
            assert!(page(&format!("revision/{student}")).contains("era-el-2"));
            assert!(!page(&format!("alumnos/{student}")).contains("era-el-2"));
        }
    }
}

#[test]
fn what_a_package_includes_is_supplied_and_its_driver_is_the_principal() {
    let driver =
        DOUBLES.replace("2 * n", "doble(n)").replace("int main", "int doble(int);\nint main");
    let desk = package(
        "limits: {time_limit: 2}",
        &["secret/1"],
        &[
            ("include/c/juez.c", &driver),
            ("include/java/Main.java", "public class Main { Main() {} }"),
            ("include/haskell/Main.hs", ""),
            ("include/default/tabla.txt", "1"),
            ("submissions/accepted/a.c", "int doble(int n) { return 2 * n; }"),
        ],
    );
    desk.juez("preparar p t").success().stderr(contains("de include no se usa: haskell"));
    assert_eq!(files_in(&desk, "t/incluir/p"), ["Principal.java", "principal.c", "tabla.txt"]);
    assert_eq!(
        desk.read("t/incluir/p/Principal.java"),
        "public class Principal { Principal() {} }"
    );
    desk.juez("comprobar t").success().stdout(contains("a.c: 100 de 100"));
}
