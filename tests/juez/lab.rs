//! The model answers of the sudoku lab, in `samples/laboratorio/`.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use board_cli::sudoku::{Reader, read_one};
use board_core::sudoku::{Board, Parser, solve};

use crate::support::{Desk, JUEZ};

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
        let mut reader = Reader::new(fs::File::open(&path).unwrap(), Parser::new());
        let mut puzzles = Vec::new();
        while reader.read_line(&mut puzzles) == Ok(true) {}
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
