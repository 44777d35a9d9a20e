//! The exported validator gives the verdicts and scores of `juez verificar`, under both protocols.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use board_check::{Case, Judgement, Verdict};
use board_cli::files::SIZE_LIMIT;
use board_cli::knight::{read_lazy, read_superstitious};
use board_core::knight::check_walk;
use board_core::{Grid, Random, Square};
use examiners::{Catalogue, sets};

const ANSWERS_PER_CASE: usize = 35;

#[rustfmt::skip]
const ODD_WORDS: [&str; 22] = [
    "0", "1", "7", "-1", "-0", "+2", "003", "401", "99999999999999999999", "4294967297", "1.0",
    "+", "-", "x", "Solución:", "\0", "\u{200b}", "１", "\x1b[1;32m", "\x1b[", "|", "\u{1F434}",
];
const SPACES: [&str; 10] =
    [" ", "\t", "\n", "\r\n", "\r", "\x0b", "\u{85}", "\u{a0}", "\u{2003}", "\u{feff}"];
const ODD_BYTES: [&[u8]; 6] =
    [b"\x80", b"\xa0", b"\xc2", b"\xc0\xa0", b"\xe0\x80\xa0", b"\xe2\x80"];

#[test]
fn the_validator_agrees_on_thousands_of_answers() {
    let folder = tempfile::tempdir().unwrap();
    // One build serves the three problems: the environment stands in for the definition.
    let source = testkit::path("crates/juez/assets/validator.cpp");
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++11", "-DPROBLEM=std::getenv(\"PROBLEM\")", "-o", "validator"]);
    assert!(compiler.arg(source).current_dir(&folder).status().unwrap().success());

    let validator = &folder.path().join("validator");
    std::thread::scope(|scope| {
        for problem in ["flojo", "malas", "sudoku"] {
            scope.spawn(move || agrees_on(problem, validator));
        }
    });
}

fn agrees_on(problem: &str, validator: &Path) {
    let (mut random, mut seen) = (Random::new(1), Vec::new());
    let cases = sets::fixed(Catalogue::built_in().named(problem).unwrap().reference().unwrap());
    for (index, case) in cases.iter().map(|case| &**case).enumerate() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("data.in"), case.input()).unwrap();
        fs::write(folder.path().join("data.out"), case.answer()).unwrap();
        let mut answers: Vec<_> =
            (0..ANSWERS_PER_CASE).map(|_| mutant(problem, case, &mut random)).collect();
        if index == 0 && problem == "flojo" {
            let padded =
                |size| case.answer().bytes().chain(std::iter::repeat(b' ')).take(size).collect();
            answers.extend([SIZE_LIMIT, SIZE_LIMIT + 1].map(padded));
        }
        for bytes in answers {
            let expected = case.judge(&bytes);
            compare(
                validator,
                folder.path(),
                (problem, case),
                &bytes,
                &expected,
                random.below(3) > 0,
            );
            seen.push(expected.verdict);
        }
    }
    let count = |verdict| seen.iter().filter(|&&other| other == verdict).count();
    assert!(count(Verdict::Optimal) > 100 && count(Verdict::Invalid) > 100);
    assert!(count(Verdict::Valid) > 50 || problem == "sudoku");
}

/// Runs the validator as omegaUp does, and as Kattis does with or without `partial` scores.
fn compare(
    validator: &Path,
    folder: &Path,
    (problem, case): (&str, &dyn Case),
    bytes: &[u8],
    expected: &Judgement,
    partial: bool,
) {
    let context = || format!("{expected}\n{}{}", case.input(), bytes.escape_ascii());
    let is_expected =
        |score: &str| (score.trim().parse::<f64>().unwrap() - expected.score).abs() < 1e-8;
    fs::write(folder.join("answer"), bytes).unwrap();
    let run = |args: &[&str]| {
        let mut command = Command::new(validator);
        command.args(args).current_dir(folder).env("PROBLEM", problem);
        command.stdin(File::open(folder.join("answer")).unwrap()).output().unwrap()
    };
    let omegaup = run(&["01", "cpp17-gcc"]);
    assert!(omegaup.status.success(), "{}", context());
    assert!(is_expected(str::from_utf8(&omegaup.stdout).unwrap()), "{}", context());

    let kattis = run(&["data.in", "data.out", "./", "parcial"][..3 + usize::from(partial)]);
    let take = |name: &str| {
        let text = fs::read_to_string(folder.join(name)).ok()?;
        fs::remove_file(folder.join(name)).ok().map(|()| text)
    };
    fs::remove_file(folder.join("answer")).unwrap();
    let accepted = expected.verdict == Verdict::Optimal || partial && expected.score > 0.0;
    assert_eq!(kattis.status.code(), Some(if accepted { 42 } else { 43 }), "{}", context());
    assert!(
        take("judgemessage.txt").unwrap().starts_with(expected.verdict.name()),
        "{}",
        context()
    );
    let score = take("score.txt").map(|score| is_expected(&score));
    assert_eq!(score, (accepted && partial).then_some(true), "{}", context());
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

/// An answer that began legal, and may have been damaged, laid out and saved in any way.
fn mutant(problem: &str, case: &dyn Case, random: &mut Random) -> Vec<u8> {
    let legal = match problem != "sudoku" && random.below(2) == 0 {
        true => random_walk(problem, case, random),
        false => case.answer(),
    };
    let mut words: Vec<String> = legal.split_whitespace().map(String::from).collect();
    let (a, b, width) = (random.below(words.len()), random.below(words.len()), words.len().isqrt());
    match random.below(20) {
        0 => words.swap(a, b),
        1 => words[a] = words[b].clone(),
        2 => drop(words.remove(a)),
        3 => words.insert(a, pick(&ODD_WORDS, random).into()),
        4 => words[a] = pick(&ODD_WORDS, random).into(),
        5 => words[a].insert_str(0, pick(&ODD_WORDS, random)),
        6 => words.reverse(),
        7 => words.iter_mut().for_each(|word| word.insert(0, '0')),
        8 => words.iter_mut().for_each(|word| word.push_str(".0")),
        9 => words.iter_mut().for_each(|word| *word = format!("np.int64({word})")),
        10 => words.iter_mut().for_each(|word| word.insert(0, '-')),
        11 => words[a].push_str(pick(&["-", "17", ".0e+00"], random)),
        _ => {}
    }
    let (space, line_end) =
        (pick(&[" ", " ", pick(&SPACES, random)], random), pick(&SPACES[1..5], random));
    let style = random.below(if problem == "sudoku" { 11 } else { 30 });
    let mut text = if style == 0 { case.input().to_owned() } else { String::new() };
    for (index, row) in words.chunks(width).enumerate() {
        text += &match style {
            1 => format!("{} | ", index + 1),
            2 => case.input().lines().nth(index).unwrap_or_default().replace('0', ".") + "   ",
            3 if index == 0 => "Fila 1 de 9: 1 | ".into(),
            3 => format!("{} | ", index + 1),
            4 if index % 3 == 0 => format!("0 1 2 3 4 5 6 7 8{line_end}"),
            8 => format!("987654321{line_end}").repeat(random.below(3) + a % 2),
            _ => String::new(),
        };
        text += &match style {
            5 => format!("-{}-", row.join("-")),
            6 => row.concat(),
            7 => format!(
                "{}  faltaban: {}",
                row.join(space),
                &"1 2 3 4 5 6 7 8 9"[random.below(17)..]
            ),
            _ => row.join(space),
        };
        text += line_end;
    }
    if style == 3 {
        text = format!("{} 0.003 s", text.trim_end());
    }
    let wide = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let mut bytes: Vec<u8> = match random.below(10) {
        0 => wide.flat_map(u16::to_le_bytes).collect(),
        1 => wide.flat_map(u16::to_be_bytes).collect(),
        2 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    };
    if random.below(10) == 0 {
        let at = random.below(bytes.len() + 1);
        bytes.splice(at..at, pick(&ODD_BYTES, random).iter().copied());
    }
    bytes
}

/// Random jumps until the knight is stuck. On one board in four it ignores bad luck or stops early.
fn random_walk(problem: &str, case: &dyn Case, random: &mut Random) -> String {
    let input = case.input().as_bytes();
    let board =
        &if problem == "flojo" { read_lazy(input) } else { read_superstitious(input) }.unwrap();
    let is_careless = random.below(4) == 0;
    let most = if is_careless && problem == "flojo" { 1 + random.below(9) } else { 400 };
    let (mut steps, mut here) = (Grid::filled(board.size(), 0), board.start());
    for step in 1..=most as i64 {
        steps[here] = step;
        let near = |line: u8| line.saturating_sub(2).max(1)..=board.size().min(line + 2);
        let squares =
            near(here.row).flat_map(|r| near(here.column).map(move |c| Square::new(r, c)));
        let free: Vec<Square> = squares
            .filter(|to| to.row.abs_diff(here.row) * to.column.abs_diff(here.column) == 2)
            .filter(|&to| steps[to] == 0 && (is_careless || !board.is_blocked(to)))
            .collect();
        if free.is_empty() {
            break;
        }
        here = pick(&free, random);
    }
    assert!(is_careless || check_walk(board, &steps).is_ok());
    steps.to_string()
}
