//! The formats that leave the terminal: literals for a program, and a page for the printer.

use std::fs;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::{PUZZLE, SOLUTION, output, run};

#[test]
fn literals_compile_together_whatever_else_is_said() {
    let input = format!("{}{}\n{PUZZLE}", format!("{PUZZLE}\n").repeat(40), "1".repeat(81));
    let folder = tempfile::tempdir().unwrap();
    for command in ["resolver", "explicar"] {
        let source = |format: &str| {
            let ended = run(&format!("{command} --hilos 2 --formato {format}"), &input).code(1);
            String::from_utf8(ended.get_output().stdout.clone()).unwrap()
        };
        let main = "int main(void) { return solucion[0][2] * 10 + solucion42[8][8]; }\n";
        fs::write(folder.path().join("a.c"), source("c") + main).unwrap();
        let mut compiler = Command::new("cc");
        compiler
            .args(["-Wall", "-Werror", "a.c", "-o", "a"])
            .current_dir(&folder)
            .assert()
            .success();
        Command::new(folder.path().join("a")).assert().code(95);

        let last = "exit(solucion[0][2] * 10 + solucion42[8][8])\n";
        fs::write(folder.path().join("a.py"), source("python") + last).unwrap();
        Command::new("python3").arg("a.py").current_dir(&folder).assert().code(95);
    }
}

#[test]
fn literals_read_back() {
    let generate =
        |format| output(&format!("generar --semilla 3 --cantidad 70 --formato {format}"), "");
    for format in ["c", "python"] {
        assert!(generate(format).contains("tablero70"));
        assert_eq!(output("faltantes", &generate(format)), output("faltantes", &generate("linea")));
        let solved = output(&format!("--formato {format}"), PUZZLE);
        assert_eq!(output("--formato linea", &solved), format!("{SOLUTION}\n"));
    }
}

/// The cells of the tables in `html`, as `--formato linea` writes them.
fn tables(html: &str) -> String {
    let mut text = String::new();
    for table in html.split("<table>").skip(1) {
        for cell in table.split("<td>").skip(1) {
            let inside = cell.split_once("</td>").unwrap().0;
            text.push(inside.chars().find(char::is_ascii_digit).unwrap_or('.'));
        }
        text.push('\n');
    }
    text
}

#[test]
fn the_page_has_the_puzzles_of_its_seed_and_then_their_solutions() {
    let order = "generar --semilla 4 --cantidad 13 --nivel facil --formato";
    let (page, puzzles) =
        (output(&format!("{order} html"), ""), output(&format!("{order} linea"), ""));
    let (front, back) = page.split_once("<section class=\"soluciones\">").unwrap();
    assert_eq!(tables(front), puzzles);
    assert_eq!(tables(back), output("--formato linea", &puzzles));
    assert_eq!(page.matches("<section").count(), 3 + 2);
    assert_eq!(page.matches("<b>Sudoku 13</b> <span>Nivel fácil").count(), 2);
    assert!(!page.contains("src=") && !page.contains("href="));

    run("--formato html", PUZZLE).code(2).stderr(contains("solo de generar"));
    run("generar --formato html --cantidad 10001", "").code(2).stderr(contains("entre 1 y 10000"));
}
