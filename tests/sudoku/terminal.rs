//! `sudoku` on a pseudo-terminal.

use std::process::Stdio;

use board_core::sudoku::Format;
use testkit::terminal::Terminal;

use crate::{PUZZLE, SOLUTION, board, command};

const ERASE_LINE: &str = "\r\x1b[2K";

#[test]
fn a_prompt_comes_first_and_the_ninth_row_is_answered_at_once() {
    let mut terminal = Terminal::run(command("--formato linea"));
    assert!(terminal.until("\n").starts_with("sudoku: escriba 9 filas"));
    terminal.press(&Format::Matrix.text(&board(PUZZLE)).replacen('\n', "\n\n", 1));
    terminal.until(SOLUTION);
    terminal.press("\x04");
    let (status, rest) = terminal.finish();
    assert_eq!((status.code(), &rest[..]), (Some(0), "\n"));
}

#[test]
fn colour_sets_the_clues_apart_unless_it_is_turned_off() {
    let shown = |no_color: &str| {
        let file = testkit::path("tests/data/sudoku/boxed.txt");
        Terminal::run_with(command(""), |sudoku| _ = sudoku.arg(file).env("NO_COLOR", no_color))
            .finish()
            .1
    };
    assert!(shown("").contains("| \x1b[1m2\x1b[0m \x1b[1m5\x1b[0m \x1b[36m9\x1b[0m |"));
    assert_eq!(shown("1"), Format::Drawn.text(&board(SOLUTION)));
}

#[test]
fn long_work_shows_a_bar() {
    let endless = command("generar --cantidad 1000000000 --hilos 1");
    let mut terminal = Terminal::run_with(endless, |sudoku| _ = sudoku.stdout(Stdio::null()));
    assert!(terminal.until("0 %, sudokus: ").contains("[      "));
}

#[test]
fn the_bar_ticks_while_no_result_comes_and_is_erased_before_one() {
    let (input, mut feed) = std::io::pipe().unwrap();
    let mut terminal = Terminal::run_with(command("contar"), |sudoku| _ = sudoku.stdin(input));
    terminal.until("sudokus: 0");
    std::io::Write::write_all(&mut feed, PUZZLE.as_bytes()).unwrap();
    drop(feed);
    terminal.until(&format!("{ERASE_LINE}1\n"));
    let rest = terminal.finish().1;
    assert!(rest.ends_with(ERASE_LINE), "{rest:?}");
}
