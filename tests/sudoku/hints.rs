//! `pista`, for someone who is stuck.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::{PUZZLE, SOLUTION, command, output, run};

/// `pista` for `attempt`, with `original` in a file.
fn hint(original: &str, attempt: &str) -> Assert {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, original).unwrap();
    let mut sudoku = assert_cmd::Command::from(command("pista --original"));
    sudoku.arg(file.path()).write_stdin(attempt).assert()
}

#[test]
fn a_hint_is_the_first_step_of_the_explanation_when_that_fills_a_cell() {
    let explanation = output("explicar", PUZZLE);
    let first = explanation.lines().find_map(|line| line.strip_prefix("1. ")).unwrap();
    assert_eq!(output("pista", PUZZLE), format!("{first}\n"));
    assert_eq!(output("pista", SOLUTION), "El sudoku está resuelto.\n");
    assert_eq!(output("pista", &".".repeat(81)), "varias soluciones\n");
}

#[test]
fn wrong_entries_are_named_first_and_the_hint_does_without_them() {
    // A changed clue, a clue left out, a wrong entry that clashes with nothing, and a right one.
    let attempt = format!("3.64{}", &PUZZLE[4..]);
    let mistakes = "Error en (1, 1): el original trae un 2, no un 3.\n\
                    Error en (1, 3): ahí no va el 6.\nSin esos errores:\n";
    let next = output("pista", &format!("25.4{}", &PUZZLE[4..]));
    hint(PUZZLE, &attempt).success().stdout(format!("{mistakes}{next}")).stderr("");
    hint(PUZZLE, SOLUTION).success().stdout("No hay errores.\nEl sudoku está resuelto.\n");
}

#[test]
fn without_the_original_a_wrong_entry_leads_to_it() {
    let attempt = format!("256{}", &PUZZLE[3..]);
    run("pista", &attempt).code(1).stdout("sin solución\n").stderr(contains("--original"));
}

#[test]
fn the_original_must_be_one_puzzle_with_one_solution() {
    for (original, cause) in [
        (".".repeat(81), "varias soluciones"),
        ("1".repeat(81), "no tiene solución: el 1 se repite"),
        (format!("{PUZZLE}\n{PUZZLE}"), "línea 2: empieza otro sudoku"),
    ] {
        hint(&original, PUZZLE).code(2).stdout("").stderr(contains(cause));
    }
    run("pista --original -", PUZZLE).code(2).stderr(contains("entrada estándar"));
}
