//! `sudoku` against qqwing, which must be on the PATH. `make test-peers` runs this.

use assert_cmd::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sudoku");

fn output(program: &str, args: &str, input: &str) -> String {
    let ran = Command::new(program).args(args.split(' ')).write_stdin(input).assert().success();
    String::from_utf8(ran.get_output().stdout.clone()).unwrap()
}

fn puzzles(count: usize) -> String {
    output(PROGRAM, &format!("generar --semilla 1 --cantidad {count} --formato linea"), "")
}

#[test]
fn levels_agree_with_qqwing() {
    let puzzles = puzzles(2000);
    let stats = output("qqwing", "--solve --stats --nosolution", &puzzles);
    let theirs: Vec<&str> = stats.lines().filter_map(|l| l.strip_prefix("Difficulty: ")).collect();
    assert_eq!(theirs.len(), 2000);
    let ours = output(PROGRAM, "nivel", &puzzles);
    for ((puzzle, ours), theirs) in puzzles.lines().zip(ours.lines()).zip(theirs) {
        let agree = matches!(
            (theirs, ours),
            ("Simple" | "Easy", "facil")
                | ("Intermediate", "medio")
                | ("Expert", "dificil" | "experto")
        );
        assert!(agree, "{puzzle} is {ours} here and {theirs} to qqwing");
    }
}

#[test]
fn every_style_that_qqwing_prints_is_read_and_solved_alike() {
    let puzzles = puzzles(50);
    let solutions = output("qqwing", "--solve --one-line", &puzzles);
    for style in
        ["--one-line --nosolution", "--compact --nosolution", "--readable --nosolution", "--csv"]
    {
        let printed = output("qqwing", &format!("--solve --puzzle --stats {style}"), &puzzles);
        assert_eq!(output(PROGRAM, "--formato linea", &printed), solutions, "{style}");
    }
}
