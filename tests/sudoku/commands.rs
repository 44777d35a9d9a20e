//! What the commands promise beyond their golden files.

use board_core::sudoku::{Board, check_solution};
use predicates::prelude::*;
use predicates::str::contains;

use crate::{PUZZLE, SOLUTION, board, command, output, run};

#[test]
fn one_of_several_solutions_is_printed_with_a_warning_unless_the_first_will_do() {
    let input = format!("{PUZZLE}\n{}\n", ".".repeat(81));
    let warning = "sudoku: línea 2: el sudoku tiene varias soluciones; se muestra una\n";
    for (args, stderr) in [("--formato linea", warning), ("resolver --primera --formato=linea", "")]
    {
        let solved = run(args, &input).success().stderr(stderr);
        let stdout = String::from_utf8_lossy(&solved.get_output().stdout);
        assert_eq!(check_solution(&Board::EMPTY, &board(stdout.lines().nth(1).unwrap())), Ok(()));
    }
}

#[test]
fn only_the_default_limit_says_that_it_cut_a_count_short() {
    let empty = ".".repeat(81);
    run("contar", &empty).success().stdout("1000000\n").stderr(contains("más de 1000000"));
    run("contar --limite 300", &empty).success().stdout("300\n").stderr("");
}

#[test]
fn generated_puzzles_have_the_level_asked_for_on_any_number_of_threads() {
    for level in ["facil", "medio", "dificil", "experto"] {
        let generate = |count: usize, threads: usize| {
            let args = "generar --semilla 5 --simetria espejo --formato linea";
            output(&format!("{args} --nivel {level} --cantidad {count} --hilos {threads}"), "")
        };
        let puzzles = generate(12, 3);
        assert_eq!(output("nivel", &puzzles), format!("{level}\n").repeat(12));
        assert_eq!(generate(11, 1), puzzles[..11 * 82]);
    }
}

#[test]
fn generated_puzzles_differ_without_a_seed_and_read_back_from_every_format() {
    assert_ne!(output("generar", ""), output("generar", ""));
    let solutions = ["tablero", "linea", "matriz"].map(|format| {
        output("", &output(&format!("generar --semilla 9 --cantidad 70 --formato {format}"), ""))
    });
    assert_eq!(solutions[0].split("\n\n").count(), 70);
    assert!(solutions.iter().all(|text| *text == solutions[0]));
}

#[test]
fn files_are_read_in_order_and_a_fault_names_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.txt", PUZZLE), ("b.txt", "\n123456789\n"), ("c.txt", "")];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    for (last, message) in [
        ("b.txt", "sudoku: b.txt: línea 2: el sudoku que empieza"),
        ("c.txt", "sudoku: c.txt: línea 1: la entrada termina sin ningún sudoku"),
        ("d.txt", "sudoku: d.txt: no se pudo abrir: no existe\n"),
        ("\x1b.txt", "sudoku: \\u{1b}.txt: no se pudo abrir"),
        (".", "sudoku: .: no se pudo"),
    ] {
        let mut sudoku = assert_cmd::Command::from(command("--formato linea a.txt -"));
        let ended = sudoku.args([last, "a.txt"]).current_dir(&folder).write_stdin("1".repeat(81));
        let expected = format!("{SOLUTION}\nsin solución\n");
        ended.assert().code(2).stdout(expected).stderr(contains(message));
    }
}

#[test]
fn wrong_arguments_are_named() {
    for (args, cause) in [
        ("resolvr", "«resolvr» no es un archivo ni una orden"),
        ("--formato csv", "«csv»: debe ser uno de tablero, linea, matriz"),
        ("--hilos 0", "«0»: debe ser un entero entre 1 y 1024"),
        ("contar --limite 0", "--limite no admite «0»"),
        ("contar --primera", "--primera es una opción de resolver, no de contar"),
        ("--semilla 1", "--semilla es una opción de generar, no de resolver"),
        ("generar --nivel", "falta el valor de --nivel"),
        ("generar 5", "sobra el argumento «5»"),
    ] {
        run(args, "").code(2).stdout("").stderr(contains(cause).and(contains("\n").count(1)));
    }
}
