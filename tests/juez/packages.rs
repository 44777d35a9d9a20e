//! Own exercises on their way in and out: `preparar`, `comprobar`, packages and `exportar`.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use predicates::prelude::*;
use predicates::str::contains;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::classroom::{lazy, prints};
use crate::support::{Desk, LEGAL};

const DOUBLES: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

/// A desk whose folder `t` has the exercise `doble`, with three cases.
fn doubling() -> Desk {
    let desk = Desk::new();
    desk.write(
        "t/tarea.toml",
        "formato = 1\ntitulo = \"T\"\nentrega = 2027-03-20\n\
         criterios = [{ nombre = \"d\", puntos = 30, minimo = 5, mide = \"doble\" }]\n\
         [problemas.doble]\nenunciado = \"textos/doble.md\"\n",
    );
    desk.write("t/textos/doble.md", "Escribe $2n$. ![figura](f.png)");
    desk.write("t/textos/f.png", "png");
    for (name, number) in [("ejemplos/a", 417), ("b", 2), ("c", 3)] {
        desk.write(&format!("t/casos/doble/{name}.in"), format!("{number}\n"));
        desk.write(&format!("t/casos/doble/{name}.out"), format!("{}\n", 2 * number));
    }
    desk
}

/// The paths of the files under `folder`.
fn files_in(desk: &Desk, folder: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(desk.path(folder)).sort_by_file_name().into_iter();
    let files = walk.map(Result::unwrap).filter(|entry| !entry.file_type().is_dir());
    let inside = |entry: walkdir::DirEntry| {
        entry.path().strip_prefix(desk.path(folder)).unwrap().display().to_string()
    };
    files.map(inside).collect()
}

#[test]
fn an_assignment_in_files_is_copied_whole_and_grades_its_class() {
    let desk = Desk::new();
    symlink(testkit::path("tests/data/juez/monedas"), desk.path("muestra")).unwrap();
    desk.juez("preparar muestra p").success().stdout(contains("juez comprobar p/tarea.toml"));
    let mut shipped = files_in(&desk, "muestra/");
    shipped.retain(|path| !path.starts_with("entregas") && path != "hoja.csv");
    let mut written = files_in(&desk, "p");
    written.retain(|path| path != "enunciado.html");
    assert_eq!(written, shipped);

    desk.juez("comprobar p/tarea.toml")
        .success()
        .stdout(contains("al día.\n").and(contains("Todo está bien.")));
    desk.juez("calificar p/tarea.toml muestra/entregas --salida resultados").success();
    assert_eq!(desk.gradebook("id promedio monedas"), ["201|40|60", "203|8|0", "202|40|42"]);
}

#[test]
fn a_solution_in_the_wrong_folder_is_named_with_its_case() {
    let desk = doubling();
    desk.write("t/soluciones/doble/correctas/flojo.c", prints("4"));
    desk.write("t/soluciones/doble/incorrectas/buena/main.c", DOUBLES);
    desk.write("t/soluciones/doble/correctos/a.c", DOUBLES);
    desk.write("t/soluciones/triple/correctas/a.c", DOUBLES);
    desk.write("t/casos/doble/d.in", "2");
    desk.write("t/casos/doble/d.out", "4");
    desk.write("t/casos/doble/e.in", "2");
    desk.write("t/casos/doble/e.out", "4");
    let mut said = desk.juez("comprobar t/tarea.toml").code(1);
    for line in [
        "correctas/flojo.c debe ganar todo, y gana 18 de 30; caso ejemplos/a, INVALIDA",
        "incorrectas/buena debe perder puntos, y gana 30 de 30",
        "doble/correctos no se probó",
        "soluciones/triple no se probó",
        "Aviso: en doble, un programa que siempre escribe «4» gana 18 de 30",
        "La tarea tiene 4 errores.",
    ] {
        said = said.stdout(contains(line));
    }
}

#[test]
fn a_missing_answer_is_written_only_if_the_solutions_agree() {
    let desk = doubling();
    for name in ["b", "c"] {
        fs::remove_file(desk.path(&format!("t/casos/doble/{name}.out"))).unwrap();
    }
    desk.juez("comprobar t").code(1).stdout(contains("b.out y 1 más, y no hay programas en"));
    desk.write("t/casos/doble/ejemplos/a.out", "1");
    desk.write("t/soluciones/doble/correctas/a.c", DOUBLES);
    desk.write("t/soluciones/doble/correctas/cuadrado.c", DOUBLES.replace("2 * n", "n * n"));
    desk.juez("comprobar t").code(1).stdout(contains("c.out: cuadrado.c no coincide con a.c"));
    assert_eq!(
        [desk.read("t/casos/doble/b.out"), desk.read("t/casos/doble/ejemplos/a.out")],
        ["4\n", "1"]
    );
    assert!(!desk.path("t/casos/doble/c.out").exists());
}

#[test]
fn a_prompt_is_never_written_as_an_answer() {
    let desk = doubling();
    desk.write("t/tarea.toml", desk.read("t/tarea.toml") + "comparar = \"numeros\"\n");
    fs::remove_file(desk.path("t/casos/doble/b.out")).unwrap();
    desk.write("t/soluciones/doble/correctas/a.c", prints("Dato 1: el doble es 4"));
    desk.juez("comprobar t").code(1).stdout(contains("a.c escribe texto y varios números"));
    assert!(!desk.path("t/casos/doble/b.out").exists());
}

#[test]
fn the_page_follows_its_sources_until_it_is_edited_by_hand() {
    let desk = doubling();
    desk.juez("comprobar t").success().stdout(contains("nada confirma las respuestas"));
    let page = desk.read("t/enunciado.html");
    for part in [
        "<var>2n</var>",
        "base64,cG5n",
        "img-src data:",
        "417",
        "834",
        "20 de marzo de 2027",
        "Mínimo: 5",
    ] {
        assert!(page.contains(part), "{part}");
    }
    desk.write("t/enunciado.html", page.replace('\n', "\r\n"));
    desk.write("t/textos/doble.md", "Otro texto");
    desk.juez("comprobar t").success();
    let edited = desk.read("t/enunciado.html").replace("Otro texto", "A mano");
    assert!(edited.contains("A mano"));
    desk.write("t/enunciado.html", &edited);
    desk.juez("comprobar t").success().stdout(contains("enunciado.html se conserva"));
    desk.write("t/textos/doble.md", "![](otra.png)");
    desk.juez("comprobar t").code(1).stdout(contains("la imagen «otra.png» no existe"));
    assert_eq!(desk.read("t/enunciado.html"), edited);
}

#[test]
fn a_built_in_assignment_is_checked_with_or_without_its_markdown() {
    let desk = Desk::classroom();
    desk.edit_rubric("penalizacion", "tiempo = 0.3\npenalizacion");
    desk.write("malas.md", "Mi **propio** texto");
    let slow = lazy().replace("puts", "long clock(void); while (clock() < 160000); puts");
    desk.write("soluciones/flojo/correctas/lenta.c", slow);
    desk.write("soluciones/flojo/incorrectas/larga.c", prints(LEGAL));
    let said = desk.juez("comprobar tarea.toml").success();
    let said = said.stdout(contains("incorrectas/larga.c: 17.78 de 40, VALIDA en 1 caso"));
    said.stdout(contains("el límite, 0.3 s, no llega al doble"));
    let page = desk.read("enunciado.html");
    assert!(page.contains("<strong>propio</strong>") && page.contains("flojo07.c"));
    assert!(!page.contains("malas07.c"));
}

#[test]
fn a_copy_of_an_assignment_keeps_what_the_teacher_added() {
    let desk = doubling();
    desk.write("t/soluciones/doble/correctas/a.c", DOUBLES);
    desk.write("t/v.c", "int main(void) { return 42; }");
    desk.write("t/tarea.toml", desk.read("t/tarea.toml") + "verificador = \"v.c\"\n");
    desk.juez("preparar t/tarea.toml u").success();
    fs::remove_file(desk.path("u/enunciado.html")).unwrap();
    assert_eq!(files_in(&desk, "u"), files_in(&desk, "t"));

    desk.juez("preparar flojo a --semilla 1").success();
    desk.write("a/casos/flojo/chicos/mio.in", "4 2 2");
    desk.write("a/flojo.md", "Editado");
    desk.juez("preparar a/tarea.toml b").success();
    desk.juez("preparar a/tarea.toml c --semilla 2").success();
    let drawn = |folder: &str| desk.read(&format!("{folder}/casos/flojo/grandes/01.in"));
    assert!(drawn("b") == drawn("a") && drawn("c") != drawn("a"));
    for copy in ["b", "c"] {
        assert_eq!(files_in(&desk, copy), files_in(&desk, "a"));
        assert!(desk.read(&format!("{copy}/enunciado.html")).contains("Editado"));
    }
}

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
        ("", "include/c/main.c", "", "agrega código"),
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

#[test]
fn an_exported_exercise_comes_back_with_the_same_rules() {
    let desk = doubling();
    desk.juez("exportar kattis t/tarea.toml k").code(2).stderr(contains("exige una solución"));
    desk.write("t/soluciones/doble/correctas/a.c", DOUBLES);
    desk.write("t/tarea.toml", desk.read("t/tarea.toml") + "tolerancia = 0.5\ntiempo = 3\n");
    desk.juez("exportar omegaup t/tarea.toml k")
        .code(2)
        .stderr(contains("solo se exportan a kattis"));
    desk.juez("exportar kattis t/tarea.toml k")
        .success()
        .stderr(contains("solo pasa quien gana todos"));
    assert_eq!(desk.list("k/doble/data/secret"), ["01.ans", "01.in", "02.ans", "02.in"]);
    assert!(desk.read("k/doble/problem_statement/problem.es.tex").contains("{figura1.png}"));

    desk.write("k/doble/notas", "mías");
    desk.juez("exportar kattis t/tarea.toml k --parcial").code(2).stderr(contains("ya existe"));
    desk.juez("exportar kattis t/tarea.toml k --parcial --sobrescribir").success();
    assert_eq!(desk.list("k/doble/data/secret"), ["grupo01", "testdata.yaml"]);
    assert_eq!(desk.read("k/doble/notas"), "mías");
    desk.juez("preparar k/doble u").success().stderr("");
    let text = desk.read("u/tarea.toml");
    for line in ["tiempo = 3\n", "tolerancia = 0.5\n", "\"grupo01\", peso = 100 }"] {
        assert!(text.contains(line), "{line}");
    }
    assert_eq!(desk.list("u/casos/doble/grupo01").len(), 6);
}
