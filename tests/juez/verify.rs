//! `juez verificar` and `juez dibujar`.

use std::process::Stdio;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::support::{BEST, Desk, JUEZ, LEGAL};

const PUZZLE: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn verify(problem: &str, input: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Assert {
    let desk = Desk::new();
    desk.write("entrada", input);
    desk.write("salida", output);
    desk.juez(&format!("verificar {problem} entrada salida respuesta-que-no-existe"))
}

/// `cells` drawn a line per row, by `line` from the row's number and digits.
fn drawn(cells: &str, line: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| line(row + 1, &cells[row * 9..][..9]) + "\n").collect()
}

fn each_digit(row: &str, before: &str, after: &str) -> String {
    row.chars().map(|digit| format!("{before}{digit}{after}")).collect()
}

#[test]
fn golden_files() {
    testkit::golden::check(JUEZ, "juez");
}

#[test]
fn every_command_has_help_with_an_example() {
    let desk = Desk::new();
    for command in [
        "",
        "verificar",
        "dibujar",
        "casos",
        "calificar",
        "exportar",
        "preparar",
        "comprobar",
        "buscar",
    ] {
        let usage = contains(format!("Uso: juez {command}")).and(contains("Ejemplo"));
        desk.juez(&format!("{command} --help")).success().stdout(usage);
    }
    desk.juez("--version").success().stdout(format!("juez {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_way_a_file_was_saved_never_matters() {
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace(' ', "\t \u{a0}").into(),
        |text| text.replace(' ', "\r").into(),
        |text| format!("\n\n{}\n\n", text.replace(' ', " \n")).into(),
        |text| format!("\u{feff}{text}\r\n").into(),
        |text| format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in ways {
        verify("flojo", save("4 2 2"), save(BEST)).success().stdout(starts_with("OPTIMA "));
    }
}

#[test]
fn binary_and_endless_output_is_invalid() {
    let one_line =
        || starts_with("INVALIDA ").and(predicate::function(|s: &str| s.lines().count() == 1));
    let bytes: Vec<u8> = (0..=255).rev().cycle().skip(7).take(9_000).collect();
    for (problem, input) in [("flojo", "4 2 2"), ("sudoku", PUZZLE)] {
        verify(problem, input, &bytes).code(1).stdout(one_line());
        verify(problem, input, "123456789 ".repeat(110_000)).code(1).stdout(contains("1 MiB"));
    }
    #[cfg(unix)]
    Desk::new().juez("verificar flojo casos/01.in /dev/zero").code(1).stdout(one_line());
}

#[test]
fn a_closed_pipe_does_not_turn_a_wrong_answer_into_a_right_one() {
    let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
    drop(reader);
    desk.write("salida", LEGAL);
    let mut juez = desk.command(JUEZ, "verificar flojo casos/01.in salida");
    juez.stdout(Stdio::from(writer)).assert().code(1).stderr("");
}

#[test]
fn any_drawing_of_a_solution_is_accepted() {
    let spaced = |cells| drawn(cells, |_, row| each_digit(row, "", " "));
    let dotted = PUZZLE.replace('0', ".");
    let beside =
        |left: &str| drawn(SOLUTION, |n, row| format!("{} => {row}", &left[n * 9 - 9..][..9]));
    for drawing in [
        SOLUTION.to_owned(),
        drawn(SOLUTION, |_, row| format!("┃{}┃\n┠───┨", each_digit(row, " ", " │"))),
        drawn(SOLUTION, |_, row| format!("[{}],", each_digit(row, "", ", "))),
        drawn(SOLUTION, |_, row| each_digit(row, "\x1b[1;32m", "\x1b[0m ")),
        format!("Sudoku 1:\n{}Solución 1:\n{}Tardó 0.013 s\n", spaced(PUZZLE), spaced(SOLUTION)),
        spaced(&dotted) + "Faltan en la fila 1: 1 2 4 6 8 9\n" + &spaced(SOLUTION),
        "  1 2 3 4 5 6 7 8 9\n".to_owned()
            + &drawn(SOLUTION, |n, row| format!("{n} | {row} | {n}")),
        drawn(SOLUTION, |n, row| format!("Fila {n}:\n{row}")),
        drawn(SOLUTION, |_, row| each_digit(row, " 0", "")),
        drawn(SOLUTION, |_, row| each_digit(row, "", ".0 ")),
        drawn(SOLUTION, |n, row| format!("{n}: {}", each_digit(row, " 0", ""))),
        drawn(SOLUTION, |_, row| each_digit(row, "", ".000000 ")),
        drawn(SOLUTION, |_, row| each_digit(row, "np.int64(", "), ")),
        format!(
            "Sudoku 9x9, fila 1: {} 0.003 s",
            drawn(SOLUTION, |n, row| format!("{n} | {row}")).trim_end()
        ),
        drawn(SOLUTION, |n, row| format!("{}{n} {row}", ["", "1 2 3 4 5 6 7 8 9\n", ""][n % 3])),
        drawn(SOLUTION, |n, row| format!("{n} {}   {n} {row}", &dotted[n * 9 - 9..][..9])),
        beside(PUZZLE),
        beside(&dotted),
        drawn(SOLUTION, |n, row| format!("{row}   {}", &dotted[n * 9 - 9..][..9])),
        drawn(SOLUTION, |n, row| format!("1 2 3 4 5 6 7 8 9\nfila {n}: {row} ({} ms)", n * 37)),
        drawn(SOLUTION, |_, row| format!("{} {}\n{}", &row[..3], &row[3..6], &row[6..])),
        each_digit(SOLUTION, "", "\n"),
        drawn(SOLUTION, |_, row| each_digit(row, "", ".000000e+00 ")),
        drawn(SOLUTION, |_, row| each_digit(row, "-", "") + "-"),
        drawn(SOLUTION, |_, row| each_digit(row, "", " -")),
        drawn(SOLUTION, |_, row| each_digit(row, " - ", "")),
        drawn(SOLUTION, |_, row| each_digit(row, "|-", "-") + "|\n-------"),
        drawn(SOLUTION, |_, row| format!("--{}", each_digit(row, "", " "))),
    ] {
        verify("sudoku", PUZZLE, &drawing).append_context("drawing", drawing).success();
    }
    let old_console = [b"Soluci\xf3n \xba", SOLUTION.as_bytes(), b"\xba"].concat();
    verify("sudoku", PUZZLE, old_console).success();
}

#[test]
fn what_only_resembles_a_solution_is_not_accepted() {
    let spaced = |cells| drawn(cells, |_, row| each_digit(row, " ", ""));
    let (puzzle, solution) = (spaced(PUZZLE), spaced(SOLUTION));
    for wide in [format!("{}0", solution.trim_end()), format!("1{}", solution.trim_start())] {
        verify("sudoku", PUZZLE, wide).code(1);
    }
    let eight_rows: String = solution.split_inclusive('\n').take(8).collect();
    verify("sudoku", PUZZLE, puzzle + &eight_rows)
        .code(1)
        .stdout(contains("no hay un tablero completo"));
}

#[test]
fn notes_do_not_hide_a_solution_and_other_numbers_do_not_make_one() {
    let read = |name| std::fs::read(testkit::path("tests/data/sudoku-answers").join(name)).unwrap();
    for (name, status, words) in [
        ("right-notes-beside.out", 0, "OPTIMA"),
        ("right-notes-between.out", 0, "OPTIMA"),
        ("right-puzzle-beside.out", 0, "OPTIMA"),
        ("wrong-long-numbers.out", 1, "en (1, 9) hay «8417»"),
        ("wrong-negative.out", 1, "en (1, 1) hay «-4»"),
    ] {
        verify("sudoku", read("puzzle.in"), read(name)).code(status).stdout(contains(words));
    }
    let spaced = drawn(SOLUTION, |_, row| each_digit(row, " ", ""));
    for (cell, wrong) in [(" 4", " -4"), (" 4", " \x1b[31m-\x1b[1m4"), (" 2\n", " 200\n")] {
        verify("sudoku", PUZZLE, spaced.replacen(cell, wrong, 1)).code(1);
    }
}

#[test]
fn a_solution_is_not_pieced_together_from_a_list_of_rows() {
    let others = "123456789\n".repeat(3);
    verify("sudoku", PUZZLE, drawn(SOLUTION, |_, row| format!("{others}{row}"))).code(1);
    for endless in ["1 2 3 4 5 6 7 8 9\n", "1 2 3 4 5 6 7 8 9 "] {
        verify("sudoku", "0".repeat(81), endless.repeat(2_000)).code(1);
    }
}

#[test]
fn any_solution_of_a_puzzle_with_several_is_accepted() {
    let reversed: String = SOLUTION.chars().rev().collect();
    for solution in [SOLUTION, &reversed] {
        verify("sudoku", "0".repeat(81), solution).success();
    }
    verify("sudoku", PUZZLE, reversed).code(1).stdout(contains("su pista es 5"));
}

#[test]
fn a_wrong_sudoku_is_blamed_and_not_the_puzzle_printed_before_it() {
    let wrong = drawn(&SOLUTION.replace("426853791", "426873791"), |n, row| format!("{n}: {row}"));
    let message = "INVALIDA el 7 de (5, 5) se repite en la columna 5, en (1, 5)\n";
    verify("sudoku", PUZZLE, format!("{PUZZLE}\n{wrong}")).code(1).stdout(message);
    verify("sudoku", PUZZLE, PUZZLE).code(1).stdout(contains("(1, 3) quedó vacía"));
    verify("sudoku", PUZZLE, &SOLUTION[1..]).code(1).stdout(contains("faltan números"));
    let long_row = drawn(SOLUTION, |n, row| format!("{}{row}", if n == 5 { "7" } else { "" }));
    verify("sudoku", PUZZLE, long_row).code(1);
}
