//! The sudoku lab: its model answers in `samples/laboratorio/`, and how it is graded.

mod marks;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use board_cli::sudoku::{Feeder, read_one};
use board_core::sudoku::{Board, Parser, solve};
use predicates::str::contains;

use crate::support::{Desk, JUEZ, Row};

/// Runs one model answer with some arguments and input.
type Lab<'a> = &'a dyn Fn(&str, &str) -> Assert;

fn in_c_and_in_python(test: impl Fn(Lab)) {
    let (desk, folder) = (Desk::new(), testkit::path("samples/laboratorio"));
    desk.command("cc", "-O1 -o sudoku").arg(folder.join("sudoku.c")).assert().success();
    fs::copy(folder.join("sudoku.py"), desk.path("sudoku.py")).unwrap();
    for (program, first) in [(desk.path("sudoku"), ""), ("python3".into(), "-S -Xutf8 sudoku.py")] {
        test(&|args, input| {
            let command = desk.command(&program, &format!("{first} {args}"));
            Command::from_std(command).write_stdin(input).assert()
        });
    }
}

fn matrix(puzzle: &Board) -> String {
    let ends = (1..).map(|cell| if cell % 9 == 0 { '\n' } else { ' ' });
    puzzle.cells().iter().zip(ends).map(|(digit, end)| format!("{digit}{end}")).collect()
}

/// Each puzzle with at most one solution in the golden cases of bare `sudoku`, with its board.
fn golden_boards() -> Vec<(Board, String)> {
    let files =
        fs::read_dir(testkit::path("samples/sudoku")).unwrap().map(|file| file.unwrap().path());
    let inputs = files.filter(|path| path.extension().is_some_and(|end| end == "in"));
    let mut pairs = Vec::new();
    for path in inputs.filter(|path| !path.with_extension("args").exists()) {
        let mut feeder = Feeder::new(fs::File::open(&path).unwrap(), Parser::new());
        let mut puzzles = Vec::new();
        while feeder.read_line(&mut puzzles) == Ok(true) {}
        let saved = fs::read(path.with_extension("out")).unwrap();
        let text = encoding_rs::UTF_8.decode(&saved).0.replace('\r', "");
        let boards = text.split("\n\n").map(|board| format!("{}\n", board.trim()));
        pairs.extend(puzzles.iter().map(|entry| entry.board).zip(boards));
    }
    pairs.retain(|(puzzle, _)| solve(puzzle, 2).count < 2);
    pairs
}

#[test]
fn they_print_the_golden_boards_of_the_rust_program() {
    let boards = golden_boards();
    assert!(boards.len() >= 3, "too few golden boards");
    in_c_and_in_python(|lab| {
        for (puzzle, board) in &boards {
            let status = i32::from(board == "sin solución\n");
            lab("", &matrix(puzzle)).code(status).stdout(board.clone());
        }
        let empty = matrix(&Board::EMPTY);
        for damaged in [&empty[2..], &format!("1{empty}"), &format!("0 {empty}"), ""] {
            lab("", damaged).code(2).stdout("");
        }
    });
}

#[test]
fn they_generate_puzzles_with_one_solution() {
    in_c_and_in_python(|lab| {
        let puzzles = ["generar 1", "generar 2"]
            .map(|args| read_one(&lab(args, "").success().get_output().stdout[..]).unwrap());
        assert_ne!(puzzles[0], puzzles[1]);
        for puzzle in puzzles {
            assert!(solve(&puzzle, 2).count == 1 && puzzle.cells().contains(&0));
        }
    });
}

#[test]
fn each_gets_100_points() {
    let desk = Desk::new();
    desk.command(JUEZ, "calificar sudoku")
        .arg(testkit::path("samples/laboratorio"))
        .assert()
        .success();
    let grades: Vec<_> =
        desk.rows().iter().map(|row| format!("{} {}", row["archivo"], row["puntos"])).collect();
    assert_eq!(grades, ["sudoku.c 100", "sudoku.py 100"]);
}

const GRID: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A desk with the lab in `lab/`, changed to ask for one program in any language, on three cases.
fn short_lab() -> Desk {
    let desk = lab_of_three_cases();
    let task = desk.read("lab/tarea.toml").replace(r#" lenguajes = ["C", "Python"],"#, "");
    desk.write("lab/tarea.toml", task);
    desk
}

pub fn lab_of_three_cases() -> Desk {
    let desk = Desk::new();
    desk.juez("preparar sudoku lab --semilla 1").success();
    for (group, kept) in [("faciles", 1), ("dificiles", 2)] {
        let folder = format!("lab/casos/sudoku/{group}");
        let inputs = desk.list(&folder).into_iter().filter(|name| name.ends_with(".in"));
        for name in inputs.skip(kept) {
            fs::remove_file(desk.path(&format!("{folder}/{name}"))).unwrap();
        }
    }
    desk
}

/// Hands in a file or a folder of `tests/data/lab`, for a student of the same name.
pub fn hand_in(desk: &Desk, name: &str) {
    let path = testkit::path("tests/data/lab").join(name);
    let files = match fs::read_dir(&path) {
        Ok(folder) => folder.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![path.clone()],
    };
    for file in files {
        let [student, name] = [path.file_stem(), file.file_name()].map(|n| n.unwrap().display());
        desk.write(&format!("entregas/{student}/{name}"), fs::read(&file).unwrap());
    }
}

/// Hands in a C program that has `t[81]`, the solver `llena(0)`, `lee()` and `muestra()`.
pub fn hand_in_main(desk: &Desk, student: &str, main: &str) {
    let solver = fs::read_to_string(testkit::path("tests/data/lab/habits/own-header/tablero.h"));
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n{}\n\
         void lee(void) {{ for (int i = 0; i < 81; i++) scanf(\"%d\", t + i); }}\n\
         void muestra(void) {{ for (int i = 0; i < 81; i++) printf(i % 9 < 8 ? \"%d \" : \"%d\\n\", t[i]); }}\n\
         int main(int argc, char **argv) {{ {main} }}\n",
        solver.unwrap()
    );
    desk.write(&format!("entregas/{student}/sudoku.c"), source);
}

/// Grades the class, and gives each student's row.
fn grade(desk: &Desk) -> HashMap<String, Row> {
    desk.juez("calificar lab/tarea.toml entregas").success();
    let rows = desk.table("lab/resultados/notas.csv");
    rows.into_iter().map(|row| (row["id"].clone(), row)).collect()
}

/// Checks a criterion's points, and that `words` are among what is said of the student.
#[track_caller]
fn check(row: &Row, criterion: &str, points: &str, words: &str) {
    let said = format!("{} {}", row["pendiente"], row["observaciones"]);
    assert!(row[criterion] == points && said.contains(words), "{points}, {words}: {row:?}");
}

#[test]
fn the_lab_has_its_own_rubric_and_the_model_answers_get_all_that_is_automatic() {
    let desk = Desk::new();
    desk.juez("preparar sudoku lab --semilla 1").success();
    let statement = desk.read("lab/enunciado.html");
    assert!(statement.contains("bono_rand") && statement.contains("<svg"));
    for (student, name) in [("ambos", "sudoku.c"), ("ambos", "sudoku.py"), ("solo", "sudoku.c")] {
        let model = fs::read(testkit::path("samples/laboratorio").join(name)).unwrap();
        desk.write(&format!("entregas/{student}/{name}"), model);
    }
    let rows = grade(&desk);
    let by_hand = "diagrama, eficiencia, fiabilidad, modularidad, legibilidad, presentacion";
    check(&rows["ambos"], "funcionalidad", "30", by_hand);
    check(&rows["ambos"], "bono_rand", "50", "");
    check(&rows["solo"], "funcionalidad", "15", "en Python");
}

#[test]
fn a_right_program_gets_every_point_however_its_puzzle_gets_in() {
    let desk = short_lab();
    let programs = [
        ("habits/own-header", ""),
        ("habits/sudoku38_conio.c", "conio.h"),
        ("habits/sudoku39_windows.cpp", "windows.h"),
        ("habits/sudoku41_scanfs.c", "scanf_s"),
        ("habits/sudoku42_voidmain.cpp", "void main"),
        ("habits/sudoku45_porcelda.py", "un número por línea"),
        ("habits/sudoku46_filapegada.py", "nueve filas sin espacios"),
        ("habits/sudoku47_filapegada.c", "nueve filas sin espacios"),
        ("habits/sudoku50_otra.c", ""),
        ("habits/sudoku52_menu.c", "tecleando antes «1»"),
        ("habits/sudoku53_archivo.c", "como el archivo tablero.txt"),
        ("habits/sudoku58_cuenta.c", ""),
        ("ways/argument.c", "pasado como argumento"),
        ("ways/asks-for-file.c", "cuyo nombre pregunta, en nueve filas con comas"),
        ("ways/characters.c", ""),
        ("ways/lists.py", ""),
        ("ways/numbers.c", ""),
        ("ways/strings.py", ""),
        ("ways/two-puzzles.c", ""),
    ];
    for (name, _) in programs {
        hand_in(&desk, name);
    }
    let rows = grade(&desk);
    for (name, words) in programs {
        let row = &rows[Path::new(name).file_stem().unwrap().to_str().unwrap()];
        check(row, "funcionalidad", "30", words);
        check(row, "bono_rand", "0", "");
    }
    let original = fs::read_to_string(testkit::path("tests/data/lab/ways/numbers.c")).unwrap();
    assert_eq!(desk.read("entregas/numbers/numbers.c"), original);
}

#[test]
fn and_however_it_ends_or_keeps_its_files() {
    let desk = short_lab();
    let programs = [
        (
            "argumentos",
            "if (argc != 10) return 1; for (int i = 0; i < 81; i++) t[i] = argv[1 + i / 9][i % 9] - '0';
             llena(0); muestra();",
            "como argumento, en nueve filas sin espacios",
        ),
        (
            "vacia-la-entrada",
            "char r[9]; scanf(\"%d\", t); fflush(stdin); fgets(r, 9, stdin); if (*r == 10) return 1;
             t[1] = atoi(r); for (int i = 2; i < 81; i++) scanf(\"%d\", t + i); llena(0); muestra();",
            "un número por línea",
        ),
        ("aborta", "lee(); llena(0); muestra(); abort();", ""),
        ("pausa", "lee(); muestra(); getchar(); getchar(); llena(0); muestra();", ""),
        (
            "hasta-el-fin",
            "for (int i = 0; scanf(\"%d\", t + i % 81) == 1; i++); llena(0); muestra();",
            "",
        ),
        ("a-un-archivo", "lee(); llena(0); freopen(\"salida.txt\", \"w\", stdout); muestra();", ""),
        (
            "escritorio",
            r#"if (!freopen("C:\\Users\\yo\\s.txt", "r", stdin)) return 1; lee(); llena(0); muestra();"#,
            "como el archivo s.txt",
        ),
        (
            "encabezado",
            r#"if (!freopen("s.txt", "r", stdin)) return 1; scanf("Mi sudoku:");
               if (ftell(stdin) < 10) return 1; lee(); llena(0); muestra();"#,
            "en lugar del que trae s.txt",
        ),
    ];
    for (student, main, _) in programs {
        hand_in_main(&desk, student, main);
    }
    desk.write("entregas/encabezado/s.txt", format!("Mi sudoku:\r\n{}", matrix(&Board::EMPTY)));
    let rows = grade(&desk);
    for (student, _, words) in programs {
        check(&rows[student], "funcionalidad", "30", words);
    }
}

#[test]
fn a_wrong_solver_loses_its_cases_and_one_that_cannot_be_told_is_pending() {
    let desk = short_lab();
    let singles = "for (int k = 0; k < 81 * 81; k++) { int p = k % 81, n = 0, e = 0;
        for (int d = 1; d < 10; d++) if (!t[p] && cabe(p, d)) n++, e = d; if (n == 1) t[p] = e; }";
    hand_in_main(&desk, "sin-tanteo", &format!("lee(); {singles} muestra();"));
    let asks = "for (int i = 0; i < 81; i++) while (!t[i]) printf(\"%999s\", \"¿Y ahora?\"), scanf(\"%d\", t + i);";
    hand_in_main(&desk, "pide-ayuda", &format!("lee(); {singles} {asks} muestra();"));
    hand_in_main(&desk, "eco", "lee(); muestra();");
    hand_in_main(
        &desk,
        "lee-y-olvida",
        "lee(); for (int i = 0; i < 81; i++) t[i] = 0; llena(0); muestra();",
    );
    let confirms = "lee(); muestra(); getchar(); if (getchar() == 'R') llena(0), muestra();";
    hand_in_main(&desk, "confirma", confirms);
    let own =
        format!("for (int i = 0; i < 81; i++) t[i] = \"{}\"[i] - '0';", GRID.replace('5', "0"));
    hand_in_main(
        &desk,
        "pregunta",
        &format!("{own} muestra(); if (getchar() == 'R') llena(0), muestra();"),
    );
    let rubs = "lee(); for (int i = 0; i < 18; i += 2) t[i] = 0; muestra(); llena(0); muestra();";
    hand_in_main(&desk, "borra", rubs);
    hand_in_main(&desk, "saluda", "puts(\"hola\");");
    hand_in(&desk, "habits/sudoku54_fijo.c");
    let rows = grade(&desk);
    check(&rows["sin-tanteo"], "funcionalidad", "15", "");
    check(&rows["pide-ayuda"], "funcionalidad", "", "resolvió 1 de 3 casos");
    check(&rows["eco"], "funcionalidad", "0", "");
    check(&rows["saluda"], "funcionalidad", "0", "");
    check(&rows["borra"], "funcionalidad", "", "quitó pistas");
    for student in ["confirma", "pregunta"] {
        check(&rows[student], "funcionalidad", "", "no se le vio resolverlo");
    }
    for student in ["lee-y-olvida", "sudoku54_fijo"] {
        check(&rows[student], "funcionalidad", "", "no se halló la forma de darle un sudoku");
        check(&rows[student], "funcionalidad", "", "sí imprimió una solución legal");
    }
}

#[test]
fn the_bonus_is_for_new_legal_grids() {
    let desk = short_lab();
    let draw = "for (int p = 0; p < 9; p++) { int d; do d = 1 + rand() % 9; while (!cabe(p, d)); t[p] = d; }
        llena(0);";
    let holes = "for (int i = 0; i < 40; i++) t[rand() % 81] = 0;";
    let menu = "int o; scanf(\"%d\", &o); if (o != 2) return 0;";
    let stored = format!("for (int i = 0; i < 81; i++) t[i] = \"{GRID}\"[i] - '0';");
    let programs = [
        ("completo", format!("srand(time(0)); {draw}"), "50"),
        ("tras-un-menu", format!("srand(time(0)); {menu} {draw} {holes}"), "50"),
        ("sin-srand", draw.to_owned(), "0"),
        ("cronometra", "llena(0); printf(\"%ld\\n\", (long)time(0));".into(), "0"),
        ("guardado", format!("srand(time(0)); {stored} {holes}"), ""),
        (
            "en-archivo",
            format!("srand(time(0)); freopen(\"s.txt\", \"r\", stdin); lee(); {holes}"),
            "",
        ),
        ("ilegal", "srand(time(0)); for (int i = 0; i < 81; i++) t[i] = rand() % 10;".into(), ""),
    ];
    for (student, main, _) in &programs {
        hand_in_main(&desk, student, &format!("{main} muestra();"));
    }
    desk.write("entregas/en-archivo/s.txt", matrix(&GRID.parse().unwrap()));
    let rows = grade(&desk);
    for (student, _, points) in programs {
        check(&rows[student], "bono_rand", points, "");
    }
}

#[test]
fn buscar_shrinks_the_puzzle_that_fails() {
    let desk = Desk::new();
    let mistake = "if (!t[3] && !t[40] && !t[41]) return 0;";
    hand_in_main(&desk, "mal", &format!("lee(); {mistake} llena(0); muestra();"));
    let found = desk.juez("buscar sudoku entregas/mal/sudoku.c").code(1);
    let text = String::from_utf8(found.get_output().stdout.clone()).unwrap();
    let cells = text.lines().skip(1).take(9).flat_map(|row| row.split(' '));
    let blanks: Vec<usize> =
        (0..).zip(cells).filter(|(_, cell)| *cell == "0").map(|c| c.0).collect();
    assert_eq!(blanks, [3, 40, 41], "{text}");
    hand_in(&desk, "ways/argument.c");
    desk.juez("buscar sudoku entregas/argument/argument.c --hasta 5")
        .success()
        .stdout(contains("15"));
}

/// Run by `make test-judges`, as it needs a JDK.
#[cfg(feature = "test-judges")]
mod judges {
    use super::*;

    #[test]
    fn java_may_read_from_the_console_or_with_a_scanner_for_each_cell() {
        let desk = short_lab();
        let solver =
            fs::read_to_string(testkit::path("tests/data/lab/habits/two-java-files/Sudoku.java"));
        let main = fs::read(testkit::path("tests/data/lab/habits/two-java-files/sudoku60.java"));
        let (solver, main) = (solver.unwrap(), main.unwrap());
        for (student, read) in [
            ("consola", "Integer.parseInt(System.console().readLine())"),
            ("otro", "new java.util.Scanner(System.in).nextInt()"),
        ] {
            assert!(solver.contains("s.nextInt()"));
            desk.write(
                &format!("entregas/{student}/Sudoku.java"),
                solver.replace("s.nextInt()", read),
            );
            desk.write(&format!("entregas/{student}/Main.java"), &main);
        }
        for row in grade(&desk).values() {
            check(row, "funcionalidad", "30", "un número por línea");
        }
    }

    #[test]
    fn java_gets_its_puzzle_by_stdin_or_as_a_literal() {
        let desk = short_lab();
        hand_in(&desk, "habits/two-java-files");
        let solver = desk.read("entregas/two-java-files/Sudoku.java");
        let own = format!("{{{}}}", "0,".repeat(80) + "5");
        let fixed = solver.replace("new int[81]", &own).replace("t[i]=s.nextInt()", "");
        desk.write("entregas/literal/Sudoku.java", fixed);
        desk.write(
            "entregas/literal/Main.java",
            desk.read("entregas/two-java-files/sudoku60.java"),
        );
        let rows = grade(&desk);
        check(&rows["two-java-files"], "funcionalidad", "30", "");
        check(&rows["literal"], "funcionalidad", "30", "");
    }
}
