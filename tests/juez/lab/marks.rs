//! Whole hand-ins under the lab's default rubric, where one right program is 15 of `funcionalidad`.

use std::fs;

use examiners::Catalogue;
use serde_json::json;

use super::{check, grade, hand_in, hand_in_main, lab_of_three_cases};
use crate::support::Desk;

const PUZZLE: &str = "1 3 5 0 6 7 9 4 2\n7 4 6 3 2 9 5 0 8\n2 8 0 5 1 4 6 3 7\n\
    3 1 2 9 0 6 7 8 4\n0 5 8 7 3 2 1 6 9\n6 9 7 1 4 8 0 5 3\n\
    8 6 1 2 9 0 4 7 5\n5 2 3 4 7 1 8 9 0\n9 0 4 6 8 5 3 2 1\n";

/// It defines `llena(t)`, for a flat list.
const SOLVER: &str = "def llena(t):
    if 0 not in t:
        return True
    f, c = divmod(p := t.index(0), 9)
    caja = [t[(f // 3 * 3 + i // 3) * 9 + c // 3 * 3 + i % 3] for i in range(9)]
    for t[p] in set(range(1, 10)) - {*t[9 * f : 9 * f + 9], *t[c::9], *caja}:
        if llena(t):
            return True
    t[p] = 0
";
const READ: &str = "t = [int(n) for _ in range(9) for n in input().split()]\n";
const SHOW: &str = "for f in range(9): print(*t[9 * f : 9 * f + 9])\n";

fn hand_in_python(desk: &Desk, student: &str, before: &str) {
    let source = format!("{SOLVER}{before}llena(t)\n{SHOW}");
    desk.write(&format!("entregas/{student}/sudoku.py"), source);
}

fn hand_in_notebook(desk: &Desk, student: &str, cells: &[&str]) {
    let cells = Vec::from_iter(cells.iter().map(|it| json!({"cell_type": "code", "source": it})));
    desk.write(&format!("entregas/{student}/s.ipynb"), json!({ "cells": cells }).to_string());
}

#[test]
fn what_runs_for_the_student_runs_here() {
    let desk = lab_of_three_cases();
    let habits = [
        "names-the-problem",
        "clears-the-screen",
        "latin-1",
        "notebook-pip",
        "notebook-time",
        "notebook-prose",
    ];
    for name in habits {
        hand_in(&desk, &format!("habits/{name}"));
    }
    let clears = r#"for (int i = 0; i < 50000; i++) system("@cls||clear");"#;
    hand_in_main(
        &desk,
        "acentos",
        &format!("int aNo = 1; {clears} puts(\"SoluciOn\"); lee(); if (aNo) llena(0); muestra();"),
    );
    let source = desk.read("entregas/acentos/sudoku.c").replace("aNo", "año").replace("iOn", "ión");
    desk.write("entregas/acentos/sudoku.c", encoding_rs::WINDOWS_1252.encode(&source).0);
    let clears = "import os, subprocess\nfor _ in range(5000): os.system('cls'), subprocess.run(['clear'])\n";
    hand_in_python(&desk, "limpia", &format!("{clears}{READ}"));
    let declared = format!("# coding: latin-1\n{SOLVER}{READ}if len('ñ') == 1: llena(t)\n{SHOW}");
    desk.write("entregas/declara/sudoku.py", encoding_rs::WINDOWS_1252.encode(&declared).0);
    let cells = [
        "Sudoku",
        "%%bash\necho hola",
        "from IPython.display import clear_output\n!ls\nresto = (7\n% 4)",
        SOLVER,
        "1 / 0",
        &format!("%%time\n{READ}if resto == 3:\n    hecho = %time llena(t)\n    clear_output()"),
        "t",
    ];
    hand_in_notebook(&desk, "celdas", &cells);
    hand_in_notebook(&desk, "prosa", &["no me dio tiempo"]);

    let rows = grade(&desk);
    for student in habits.into_iter().chain(["acentos", "limpia", "declara", "celdas"]) {
        check(&rows[student], "funcionalidad", "15", "");
    }
    check(&rows["notebook-prose"], "funcionalidad", "15", "se saltó la celda 3");
    check(&rows["celdas"], "funcionalidad", "15", "la solución en una sola línea");
    check(&rows["prosa"], "funcionalidad", "0", "no compila");
    let stored = desk.read("lab/resultados/datos/acentos.juez.json");
    assert!(stored.contains("int año") && stored.contains(r#""text":"Solución\n"#), "{stored}");
    assert!(!desk.read("lab/resultados/alumnos/acentos.html").contains("puntaje 1"));
}

#[test]
fn a_file_is_found_however_its_path_is_put_together() {
    let desk = lab_of_three_cases();
    let joins = r#"char ruta[99]; sprintf(ruta, "%s%s", "src/", "puzzle.txt");
        if (!freopen(ruta, "r", stdin)) return 1; lee(); llena(0); muestra();"#;
    for (student, place) in [("en-src", "src/"), ("suelto", "")] {
        hand_in_main(&desk, student, joins);
        desk.write(&format!("entregas/{student}/{place}puzzle.txt"), PUZZLE);
    }
    let paths = [
        ("junto", "os.path.dirname(os.path.abspath(__file__)) + '/puzzle.txt'", "puzzle.txt"),
        ("numerado", "'datos/s' + str(2) + '.txt'", "datos/s2.txt"),
        ("listado", "'datos/' + os.listdir('datos')[0]", "datos/reto.txt"),
    ];
    for (student, path, file) in paths {
        let read = format!(
            "import os\nassert os.path.exists({path})\nt = [int(n) for n in open({path}).read().split()]\n"
        );
        hand_in_python(&desk, student, &read);
        desk.write(&format!("entregas/{student}/{file}"), PUZZLE);
    }
    for row in grade(&desk).values() {
        check(row, "funcionalidad", "15", "en lugar del que trae");
    }
}

#[test]
fn pending_is_for_doubt() {
    let desk = lab_of_three_cases();
    let task = desk.read("lab/tarea.toml").replace("\ntiempo = 2", "\ntiempo = 0.5");
    desk.write("lab/tarea.toml", task);
    let right = "lee(); llena(0); muestra();";
    hand_in_main(&desk, "adjuntos", right);
    for name in ["diagrama.pdf", "sudoku.exe", "lib/junit.jar"] {
        desk.write(&format!("entregas/adjuntos/{name}"), b"\0\x01");
    }
    desk.write("entregas/nada/main.c", "int main() { return 0; }");
    desk.write("entregas/nada/main.py", "print(\"no alcancé\")");
    let parallel = "#include <omp.h>\nint main() { return omp_get_thread_num(); }";
    desk.write("entregas/paralelo/sudoku.c", parallel);
    let programs = [
        ("se-cae", "lee(); muestra(); abort();", "0"),
        (
            "se-equivoca",
            "lee(); muestra(); for (int i = 0; i < 81; i++) t[i] += !t[i]; muestra();",
            "0",
        ),
        // These solve it, or would for a person, in ways that cannot be read.
        (
            "lista",
            r#"lee(); muestra(); llena(0); for (int i = 0; i < 81; i++) printf("%d: %d\n", i, t[i]);"#,
            "",
        ),
        (
            "pregunta",
            r#"char r; lee(); muestra(); if (scanf(" %c", &r) == 1 && r == 'y') llena(0), muestra();"#,
            "",
        ),
        ("opcion", r#"lee(); if (argc > 1 && argv[1] == "-r") llena(0); muestra();"#, ""),
    ];
    for (student, main, _) in programs {
        hand_in_main(&desk, student, main);
    }
    let rows = grade(&desk);
    check(&rows["adjuntos"], "funcionalidad", "15", "");
    check(&rows["nada"], "funcionalidad", "0", "");
    check(&rows["paralelo"], "funcionalidad", "", "no compila aquí");
    for (student, _, points) in programs {
        check(&rows[student], "funcionalidad", points, "");
    }
}

#[test]
fn an_engine_earns_the_bonus_whatever_it_is_called() {
    let desk = lab_of_three_cases();
    hand_in(&desk, "engine-named-motor");
    let source = desk.read("entregas/engine-named-motor/sudoku.cpp");
    desk.write("entregas/azar/sudoku.cpp", source.replace("motor", "azar"));
    // A generator of the student's own, behind a menu.
    let own = "unsigned x = time(0); int o; scanf(\"%d\", &o); if (o != 2) lee();
        else for (int p = 0; p < 9; p++) {
            while (!cabe(p, 1 + (x >> 16) % 9)) x = x * 1103515245 + 12345;
            t[p] = 1 + (x >> 16) % 9;
        }
        llena(0); muestra();";
    hand_in_main(&desk, "propio", own);
    for row in grade(&desk).values() {
        check(row, "funcionalidad", "15", "");
        check(row, "bono_rand", "50", "");
    }
}

#[test]
fn no_name_in_a_program_that_answers_nothing_moves_the_bonus() {
    let desk = lab_of_three_cases();
    let draws = r#"unsigned x; fread(&x, 4, 1, fopen("/dev/urandom", "r"));
        for (int p = 0; p < 9; p++) {
            while (!cabe(p, 1 + (x >> 16) % 9)) x = x * 1103515245 + 12345;
            t[p] = 1 + (x >> 16) % 9;
        }
        llena(0); muestra();"#;
    let others = [("genera", draws), ("baraja", "shuffle(); } int shuffle(void) { getchar();")];
    for (student, main) in others {
        hand_in_main(&desk, student, main);
        let path = |name: &str| format!("entregas/{student}/{name}");
        desk.write(&path("otro.c"), desk.read(&path("sudoku.c")));
        hand_in_main(&desk, student, "lee(); llena(0); muestra();");
    }
    let rows = grade(&desk);
    check(&rows["genera"], "bono_rand", "50", "");
    check(&rows["baraja"], "bono_rand", "0", "");
}

#[test]
fn a_hidden_source_of_visual_studio_s_is_no_program() {
    let desk = lab_of_three_cases();
    hand_in_main(&desk, "ana", "lee(); llena(0); muestra();");
    desk.write(
        "entregas/ana/Otro/Debug/.NETFramework,Version=v4.7.2.AssemblyAttributes.cpp",
        "#using <mscorlib.dll>\n[assembly: System::Runtime::Versioning::TargetFrameworkAttribute(L\"\")];",
    );
    let rows = grade(&desk);
    check(&rows["ana"], "funcionalidad", "15", "");
    check(&rows["ana"], "bono_rand", "0", "");
}

#[test]
fn of_a_solver_behind_a_menu_that_we_cannot_work_only_what_was_seen_is_said() {
    let desk = lab_of_three_cases();
    let menu =
        "int o = 0; while (o != 77) { puts(\"Clave:\"); if (scanf(\"%d\", &o) != 1) return 0; }";
    hand_in_main(&desk, "ana", &format!("{menu} lee(); llena(0); muestra();"));
    let said = "funcionalidad: sudoku.c: no se halló la forma de darle un sudoku; sin darle nada, \
                se quedó esperando datos. ";
    check(&grade(&desk)["ana"], "funcionalidad", "", said);
}

#[test]
fn a_solver_may_print_megabytes_of_steps() {
    let desk = lab_of_three_cases();
    let steps = "lee(); for (int i = 0; i < 13000; i++) printf(\"%99s\\n\", \"un paso\");";
    hand_in_main(&desk, "pasos", &format!("{steps} llena(0); muestra();"));
    hand_in_main(&desk, "sin-fin", "for (;;) printf(\"%9999s\", \"un paso\");");
    let rows = grade(&desk);
    check(&rows["pasos"], "funcionalidad", "15", "");
    check(&rows["sin-fin"], "funcionalidad", "", "se le detuvo al pasar de un límite");
}

#[test]
fn a_generator_is_found_among_other_programs_and_those_that_can_add_nothing_are_not_built() {
    let desk = lab_of_three_cases();
    let draw = "srand(time(0));
        for (int p = 0; p < 9; p++) { int d; do d = 1 + rand() % 9; while (!cabe(p, d)); t[p] = d; }";
    hand_in_main(&desk, "ana", &format!("{draw} llena(0); muestra();"));
    desk.write("entregas/ana/z.c", desk.read("entregas/ana/sudoku.c"));
    hand_in_main(&desk, "ana", "lee(); llena(0); muestra();");
    for number in 0..60 {
        desk.write(
            &format!("entregas/ana/otro{number}.c"),
            format!("int main() {{ return {number}; }}"),
        );
    }
    desk.juez("calificar lab/tarea.toml entregas --alumno .").success();
    let row = &desk.table("lab/resultados/notas.csv")[0];
    check(row, "funcionalidad", "15", "");
    check(row, "bono_rand", "50", "");
    let examined = desk.table("lab/resultados/calificaciones.csv");
    assert_eq!(
        Vec::from_iter(examined.iter().map(|row| &*row["archivo"])),
        ["ana/sudoku.c", "ana/z.c"]
    );
}

#[test]
fn the_starter_compiles_cleanly_earns_nothing_and_needs_no_remark_once_completed() {
    let desk = lab_of_three_cases();
    let starter = Catalogue::built_in().named("sudoku").unwrap().starter().unwrap().text;
    desk.write("entregas/igual/sudoku.c", &starter);
    let flags = "-std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only entregas/igual/sudoku.c";
    assert!(desk.command("cc", flags).status().unwrap().success());

    let solver = fs::read_to_string(testkit::path("tests/data/lab/habits/own-header/tablero.h"));
    let fill = "for (int i = 0; i < 81; i++) t[i] = sudoku[i / 9][i % 9]; llena(0);";
    let show = r#"for (int i = 0; i < 81; i++) printf(i % 9 < 8 ? "%d " : "%d\n", t[i]);"#;
    let completed = starter
        .replace(
            "void llenar(void) {",
            &format!("{}\nvoid llenar(void) {{ {fill}", solver.unwrap()),
        )
        .replace("void imprimir(void) {", &format!("void imprimir(void) {{ {show}"));
    desk.write("entregas/completo/sudoku.c", completed);
    hand_in_python(&desk, "completo", &format!("t = [{}]\n", PUZZLE.replace([' ', '\n'], ",")));

    let rows = grade(&desk);
    check(&rows["igual"], "funcionalidad", "0", "");
    check(&rows["igual"], "bono_rand", "0", "");
    check(&rows["completo"], "funcionalidad", "30", "");
    assert_eq!(rows["completo"]["observaciones"], "");
}
