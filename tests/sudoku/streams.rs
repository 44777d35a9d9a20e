//! Long input, threads and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use board_core::sudoku::{Format, Parser};
use predicates::str::contains;

use crate::{PUZZLE, SOLUTION, board, command, output, parse, run};

/// `count` lines that each differ from their neighbours, made from `line` by renaming digits.
fn renamed(line: &str, count: usize) -> String {
    let shift = |by: usize, c: char| match c.to_digit(10) {
        Some(digit) => char::from(b'1' + ((digit as usize + by) % 9) as u8),
        None => c,
    };
    let lines: Vec<String> =
        (0..9).map(|by| line.chars().map(|c| shift(by, c)).collect()).collect();
    (0..count).flat_map(|index| [&lines[(index + index / 100) % 9], "\n"]).collect()
}

fn spawn(args: &str) -> Child {
    command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

#[test]
fn answers_keep_their_order_and_all_come_before_an_error() {
    let (input, expected) = (renamed(PUZZLE, 5000) + "123\n" + PUZZLE, renamed(SOLUTION, 5000));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &input).unwrap();
    for threads in [1, 2, 7] {
        let args = format!("--formato linea --hilos {threads}");
        let from_file = assert_cmd::Command::from(command(&args)).arg(file.path()).assert();
        for ended in [from_file, run(&args, &input)] {
            ended.code(2).stdout(expected.clone()).stderr(contains("línea 5001"));
        }
    }
}

#[test]
fn every_command_prints_the_same_on_any_number_of_threads() {
    let input = output("generar --semilla 2 --cantidad 70 --formato linea", "");
    for name in ["resolver", "contar", "faltantes", "explicar", "nivel"] {
        let [one, five] =
            [1, 5].map(|threads| output(&format!("{name} --hilos {threads}"), &input));
        assert!(one == five, "{name}");
    }
}

#[test]
fn a_pipe_gets_each_answer_before_it_sends_more() {
    let mut child = spawn("--formato linea --hilos 3");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for count in [1, 300, 1, 2] {
        child.stdin.as_ref().unwrap().write_all(renamed(PUZZLE, count).as_bytes()).unwrap();
        let answered: String =
            answers.by_ref().take(count).map(|line| line.unwrap() + "\n").collect();
        assert_eq!(answered, renamed(SOLUTION, count));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_count_that_never_ends_does_not_hold_back_the_answers_before_it() {
    let input = format!("{}{}\n", renamed(PUZZLE, 3), ".".repeat(81));
    for threads in [1, 2, 8] {
        let mut child = spawn(&format!("contar --limite 1000000000000 --hilos {threads}"));
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(stdout.lines().take(3).map(Result::unwrap).collect()));
        let counts: Result<String, _> = receiver.recv_timeout(Duration::from_secs(60));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(counts.unwrap(), "111");
    }
}

#[test]
fn a_pipe_that_writes_nine_rows_and_waits_is_answered() {
    let mut child = spawn("contar");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let matrix = Format::Matrix.text(&board(PUZZLE));
    let counting_up = "123456789\n456789123\n789123456\n231564897\n564897231\n897231564\n\
                       312645978\n645978312\n978312645\n";
    let headed = format!("0 1 2 3 4 5 6 7 8\n{matrix}");
    for text in [&matrix, &Format::Drawn.text(&board(PUZZLE)), counting_up, &headed, &matrix] {
        child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "1");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn rows_that_come_one_by_one_under_1_to_9_are_read_as_in_a_file() {
    let puzzle = Format::Matrix.text(&board(PUZZLE));
    let (one_to_nine, blanks) = ("1 2 3 4 5 6 7 8 9\n", "0 0 0 0 0 0 0 0 0\n");
    let one_by_one = |mut parser: Parser, text: &str| {
        let mut found = Vec::new();
        // `feed` takes each line as if the pipe paused after it.
        text.lines().try_for_each(|line| parser.feed(line, &mut found)).unwrap();
        parser.finish(&mut found).unwrap();
        Vec::from_iter(found.iter().map(|entry| entry.board))
    };
    for heading in [one_to_nine, "0 1 2 3 4 5 6 7 8\n"] {
        for parser in [Parser::new(), Parser::interactive()] {
            let text = format!("{heading}{puzzle}").repeat(2);
            assert_eq!(one_by_one(parser, &text), [board(PUZZLE); 2]);
        }
    }
    let heading_of_an_empty_grid = format!("{one_to_nine}{}", blanks.repeat(9));
    let first_row_of_two_grids = format!("{one_to_nine}{}{puzzle}", blanks.repeat(8));
    for (text, puzzles) in [(heading_of_an_empty_grid, 1), (first_row_of_two_grids, 2)] {
        let from_a_file = parse(&text).0;
        assert_eq!(from_a_file.len(), puzzles);
        assert_eq!(one_by_one(Parser::new(), &text), from_a_file);
    }
}

#[test]
fn a_block_longer_than_the_reader_holds_is_read_in_parts() {
    let rows = Format::Matrix.text(&board(PUZZLE));
    let heading = "1 2 3 4 5 6 7 8 9\n";
    for (above, before_each) in [("", ""), (heading, ""), ("", heading), ("", ";;;;;;;;\n")] {
        let (boards, error) =
            parse(&format!("{above}{}", format!("{before_each}{rows}").repeat(2100)));
        assert!(error.is_none() && boards == vec![board(PUZZLE); 2100], "{above}{before_each}");
    }
}

#[test]
fn a_slip_in_an_early_part_of_a_long_block_is_not_forgotten() {
    let rows = Format::Matrix.text(&board(PUZZLE));
    let (boards, error) = parse(&format!("{rows}4 {}", rows.repeat(2100)));
    assert_eq!((boards.len(), error.map(|error| error.line())), (1, Some(10)));
}

#[test]
fn a_closed_pipe_ends_endless_work() {
    let mut child = spawn("generar --cantidad 1000000000000 --hilos 2");
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat() {
    let mut child =
        command("contar --hilos 2").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let chunk = format!("{SOLUTION}\n").repeat(2000) + &"\nTítulo\n".repeat(500);
    let peak_kb_after = |chunks: usize| {
        (0..chunks)
            .for_each(|_| child.stdin.as_ref().unwrap().write_all(chunk.as_bytes()).unwrap());
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next();
        peak.unwrap().parse::<usize>().unwrap()
    };
    let (early, late) = (peak_kb_after(8), peak_kb_after(32));
    assert!(late < early + 2500 && late < 32_000, "{early} kB, then {late} kB");
    assert!(child.wait().unwrap().success());
}
