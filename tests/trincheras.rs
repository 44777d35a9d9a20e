//! `trincheras` as its users run it.

use std::process::Command;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use testkit::{golden, manners};

const PROGRAM: &str = env!("CARGO_BIN_EXE_trincheras");

fn trincheras(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args);
    command
}

fn play(args: &[&str], input: &str) -> Assert {
    assert_cmd::Command::from(trincheras(args)).write_stdin(input).assert()
}

#[test]
fn golden_files() {
    golden::check(PROGRAM, "trincheras");
}

#[test]
fn has_the_manners_of_every_program() {
    manners::check(PROGRAM, &["--semilla", "1"], &"6 4\n".repeat(15));
}

#[test]
fn ends_with_the_game_and_ignores_what_is_left() {
    let output = manners::answer_before_end_of_input(PROGRAM, &("6 4\n".repeat(15) + "sobra\n"));
    Assert::new(output).success().stdout(contains(">> Fin: gana el")).stderr("");
}

#[test]
fn games_without_a_seed_differ() {
    let game = || play(&["--vista", "completa"], &"1 1\n".repeat(15)).get_output().stdout.clone();
    assert_ne!(game(), game());
}

#[test]
fn wrong_options_are_named() {
    for (args, cause) in [
        (["--soldados", "5,1 5,6"], "debe haber 5 soldados, y hay 2"),
        (
            ["--soldados", "5,1 5,6 6,2 6,4 4,7"],
            "empezar en (4, 7): la fila debe estar entre 5 y 8",
        ),
        (["--soldados", "5,1 5,6 6,2 6,4 5,6"], "hay dos soldados en (5, 6)"),
        (["--soldados", "5,1 5,6 6,2 6,4 7;7"], "no admite «7;7»"),
        (["--vista", "todo"], "uno de oculta, radar, completa"),
        (["--semilla", "-1"], "no admite «-1»"),
    ] {
        play(&args, "").code(2).stdout("").stderr(contains(cause).and(contains("\n").count(1)));
    }
}

#[test]
fn input_that_never_gives_a_shot_is_refused() {
    play(&[], &"no\n".repeat(2000)).code(2).stderr(contains("límite de 1000 valores"));
    play(&[], &"\n".repeat(70_000)).code(2).stderr(contains("límite de 65536 líneas"));
}

#[cfg(unix)]
mod at_a_terminal {
    use std::os::unix::process::ExitStatusExt;

    use testkit::terminal::Terminal;

    use super::*;

    const EXAMPLE: [&str; 4] = ["--semilla", "1", "--soldados", "5,1 5,6 6,2 6,4 7,7"];
    const ROW: &str = ">> Dispara mortero fila: ";

    fn without_colour(args: &[&str]) -> Terminal {
        Terminal::run_with(trincheras(args), |command| _ = command.env("NO_COLOR", "1"))
    }

    /// The squares that have `mark` on the board in `text`.
    fn marked(text: &str, mark: u8) -> Vec<(usize, usize)> {
        let is_row = |line: &&str| line.starts_with("   ") && line.as_bytes()[3].is_ascii_digit();
        let rows: Vec<&str> = text.lines().filter(is_row).collect();
        assert_eq!(rows.len(), 8, "{text}");
        let squares = (1..=8).flat_map(|row| (1..=8).map(move |column| (row, column)));
        squares.filter(|(row, column)| rows[row - 1].as_bytes()[2 + 3 * column] == mark).collect()
    }

    fn shoot(terminal: &mut Terminal, (row, column): (usize, usize), next: &str) -> String {
        terminal.press(&format!("{row} {column}\n"));
        terminal.until(next)
    }

    #[test]
    fn a_blind_game_shows_rules_and_shots_then_the_soldiers_and_the_seed() {
        let mut terminal = without_colour(&EXAMPLE);
        assert_eq!(terminal.until("\n\n").trim().lines().count(), 3);
        assert_eq!(marked(&terminal.until(ROW), b'1'), []);
        terminal.press("6\n");
        assert_eq!(terminal.until("columna: "), "6\n>> columna: ");
        terminal.press("4\n");
        assert!(
            terminal.until(ROW).starts_with("4\n>> Quedan: soldados=4 ,\nbombas=14\ninvadido=0\n")
        );

        let turn = shoot(&mut terminal, (1, 2), ROW);
        assert!(turn.starts_with("1 2\n>> columna: 2\n"), "{turn}");
        let marks = [b'X', b'o', b'1'].map(|mark| marked(&turn, mark));
        assert_eq!(marks, [vec![(6, 4)], vec![(1, 2)], vec![]]);

        terminal.press(&"1 1\n".repeat(13));
        let (status, rest) = terminal.finish();
        let last_turn = rest.rsplit(">> Quedan").next().unwrap();
        assert_eq!((status.code(), marked(last_turn, b'1').len()), (Some(0), 4));
        assert!(rest.ends_with("trincheras --semilla 1 --soldados \"5,1 5,6 6,2 6,4 7,7\"\n"));
        assert!(!rest.contains('\x1b'));
    }

    #[test]
    fn the_full_view_wins_and_the_printed_seed_replays_it() {
        let mut terminal = without_colour(&["--vista", "completa"]);
        let (mut shown, mut shots) = (terminal.until(ROW), String::new());
        for left in (0..5).rev() {
            let (row, column) = marked(&shown, b'1')[0];
            shots += &format!("{row} {column}\n");
            shown = shoot(&mut terminal, (row, column), if left > 0 { ROW } else { "DEFENSOR\n" });
        }
        let (_, rest) = terminal.finish();
        let replay: Vec<&str> =
            rest.split_once("trincheras").unwrap().1.split_whitespace().collect();
        play(&replay, &shots).success().stdout(contains(">> Fin: gana el DEFENSOR"));
    }

    #[test]
    fn the_radar_is_one_step_behind() {
        let seen = |view| {
            let mut terminal = without_colour(&["--semilla", "3", "--vista", view]);
            let start = terminal.until(ROW);
            let turns =
                [start, shoot(&mut terminal, (1, 1), ROW), shoot(&mut terminal, (1, 1), ROW)];
            turns.map(|turn| marked(&turn, b'1'))
        };
        let [start, first, _] = seen("completa");
        assert_eq!(seen("radar"), [start.clone(), start, first]);
    }

    #[test]
    fn a_mistake_costs_nothing_and_the_rest_of_its_line_is_dropped() {
        let mut terminal = without_colour(&EXAMPLE);
        terminal.until(ROW);
        assert!(shoot(&mut terminal, (9, 4), ROW).contains("«9» no es una fila"));
        terminal.press("\n");
        assert_eq!(terminal.until(ROW), format!("\n{ROW}"));
        terminal.press("6,4\n");
        assert!(terminal.until(ROW).contains("soldados=4 ,\nbombas=14\n"));
    }

    #[test]
    fn ctrl_c_and_ctrl_d_leave_the_terminal_sane() {
        for key in ["\x03", "\x04"] {
            let mut terminal = Terminal::run(trincheras(&EXAMPLE));
            let mut shown = terminal.until(ROW);
            terminal.press(key);
            let (status, rest) = terminal.finish();
            if key == "\x03" {
                assert_eq!(status.signal(), Some(2));
            } else {
                assert_eq!(status.code(), Some(2));
                assert!(rest.starts_with('\n') && rest.contains("--semilla 1"), "{rest}");
            }
            shown += &rest;
            assert!(shown.rsplit_once('\x1b').unwrap().1.starts_with("[0m"));
        }
    }

    #[test]
    fn an_input_file_gives_the_bare_transcript() {
        let sample = |end| testkit::path("samples/trincheras/example").with_extension(end);
        let input = std::fs::File::open(sample("in")).unwrap();
        let terminal = Terminal::run_with(trincheras(&EXAMPLE), |command| _ = command.stdin(input));
        assert_eq!(terminal.finish().1, std::fs::read_to_string(sample("out")).unwrap());
    }
}
