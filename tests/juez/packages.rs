//! Own exercises on their way in and out: `preparar`, `comprobar`, and `exportar` and back.

mod import;

use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{lazy, prints};
use crate::support::{Desk, JUEZ, LEGAL};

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
        "<mn>2</mn><mi>n</mi></math>",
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

#[test]
fn each_solution_is_reported_as_it_ends_and_a_slow_wrong_one_is_stopped() {
    let desk = doubling();
    desk.write("t/tarea.toml", desk.read("t/tarea.toml") + "tiempo = 0.2\nestricto = true\n");
    for number in 10..40 {
        desk.write(&format!("t/casos/doble/{number}.in"), number.to_string());
        desk.write(&format!("t/casos/doble/{number}.out"), (2 * number).to_string());
    }
    desk.write("t/soluciones/doble/correctas/a.c", DOUBLES);
    desk.write("t/soluciones/doble/incorrectas/eterna.c", "int main(void) { for (;;); }");
    let mut juez = desk.command(JUEZ, "comprobar t");
    let mut juez = juez.env("RAYON_NUM_THREADS", "2").stdout(Stdio::piped()).spawn().unwrap();
    // A line that came only at the end would come in one piece with the rest.
    let (mut said, mut pieces) = (juez.stdout.take().unwrap(), Vec::new());
    let mut buffer = [0; 4096];
    while let count @ 1.. = said.read(&mut buffer).unwrap() {
        pieces.push(String::from_utf8_lossy(&buffer[..count]).into_owned());
    }
    assert!(juez.wait().unwrap().success());
    let piece_with = |line: &str| {
        let found = pieces.iter().position(|piece| piece.contains(line));
        found.unwrap_or_else(|| panic!("{line}: {pieces:?}"))
    };
    let stopped =
        "eterna.c: pierde puntos, TIEMPO_AGOTADO en el caso ejemplos/a; se probaron 2 de 33";
    assert!(piece_with("correctas/a.c: 30 de 30") < piece_with(stopped), "{pieces:?}");
}

/// The lines in which `comprobar` gives the marks of the solutions of the assignment in `folder`.
fn marks(desk: &Desk, folder: &str) -> Vec<String> {
    let said = desk.juez(&format!("comprobar {folder}")).success().get_output().stdout.clone();
    let said = String::from_utf8(said).unwrap();
    let marks = said.lines().filter(|line| line.starts_with("  ") && line.contains("correctas/"));
    marks.map(|line| line.split_once(": ").unwrap().1.to_owned()).collect()
}

#[test]
fn a_checker_that_gives_scores_comes_back_with_the_same_verdicts() {
    let desk = Desk::new();
    symlink(testkit::path("tests/data/juez/monedas"), desk.path("p")).unwrap();
    let greedy = desk.read("p/soluciones/monedas/incorrectas/la_mayor_primero.py");
    desk.juez("exportar kattis p/tarea.toml parcial --parcial")
        .success()
        .stderr(contains("promedio: allá no se busca el resultado"))
        .stderr(contains("con_preguntas.py no va en el paquete, porque allá no pasaría"));
    desk.juez("exportar kattis p/tarea.toml entero").success();
    for (package, mark) in [("parcial", "70 de 100"), ("entero", "0 de 100")] {
        desk.write(&format!("{package}/monedas/submissions/rejected/voraz.py"), &greedy);
        desk.juez(&format!("preparar {package}/monedas de-{package}")).success();
        let marks = marks(&desk, &format!("de-{package}"));
        assert!(marks[0] == "100 de 100" && marks[1].starts_with(mark), "{marks:?}");
        assert!(marks[1].contains("VALIDA en"), "{marks:?}");
    }
    desk.juez("preparar parcial/promedio promedio").success();
    assert!(desk.read("promedio/tarea.toml").contains("comparar = \"palabras\""));
    assert_eq!(marks(&desk, "promedio"), ["100 de 100"]);
}

#[test]
fn a_built_in_problem_comes_back_with_the_same_verdicts() {
    let desk = Desk::new();
    for (package, option, mark) in [("a", "", "0 de 100"), ("b", "--parcial", "44.44 de 100")] {
        desk.juez(&format!("exportar kattis flojo {package} --casos casos {option}")).success();
        fs::remove_file(desk.path(&format!("{package}/submissions/accepted/limite.c"))).unwrap();
        desk.write(&format!("{package}/submissions/rejected/larga.c"), prints(LEGAL));
        desk.juez(&format!("preparar {package} de-{package}")).success();
        let marks = marks(&desk, &format!("de-{package}"));
        assert!(marks[0] == "100 de 100" && marks[1].starts_with(mark), "{marks:?}");
    }
}

#[test]
fn an_exact_comparison_comes_back_with_the_same_verdicts() {
    let desk = doubling();
    desk.write("t/tarea.toml", desk.read("t/tarea.toml") + "comparar = \"exacto\"\n");
    desk.write("t/soluciones/doble/correctas/a.c", DOUBLES.replace("\\n", "\\r\\n\\n"));
    desk.juez("exportar kattis t/tarea.toml k").success();
    desk.write("k/doble/submissions/rejected/b.c", DOUBLES.replace("\\n", " \\n"));
    desk.juez("preparar k/doble u").success();
    assert_eq!(marks(&desk, "u"), ["100 de 100", "0 de 100, INVALIDA en 3 casos"]);
}

#[test]
fn the_files_that_are_supplied_go_out_and_come_back() {
    let desk = doubling();
    let principal = "from entrega import *\nprint(por(int(input()), int(open('n.txt').read())))\n";
    desk.write("t/incluir/doble/principal.py", principal);
    desk.write("t/incluir/doble/n.txt", "2\n");
    desk.write("t/soluciones/doble/correctas/mia.py", "def por(a, b):\n    return a * b\n");
    desk.juez("exportar kattis t/tarea.toml k").success().stderr(contains("se llama entrega.py"));
    assert_eq!(files_in(&desk, "k/doble/include"), ["python3/main.py", "python3/n.txt"]);
    assert_eq!(files_in(&desk, "k/doble/submissions"), ["accepted/correcta1/entrega.py"]);
    desk.juez("preparar k/doble u").success();
    assert_eq!(files_in(&desk, "u/incluir"), files_in(&desk, "t/incluir"));
    assert_eq!(marks(&desk, "u"), ["100 de 100"]);
}
