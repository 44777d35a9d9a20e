//! A crash has a line on the student's page, whichever way the case reached the program.

use crate::support::Desk;

fn assert_shown(desk: &Desk, student: &str, texts: &[&str]) {
    let page = desk.read(&format!("tarea/resultados/alumnos/{student}.html"));
    for text in texts {
        assert!(page.contains(text), "«{text}» is not in\n{page}");
    }
}

#[test]
fn in_the_lab_it_is_found_in_the_copy_that_holds_the_case_or_where_no_case_gets_in() {
    let desk = Desk::new();
    desk.juez("preparar sudoku tarea").success();
    let holds_its_puzzle = r#"#include <stdio.h>
int t[9][9] = {
    {5,3,0,0,7,0,0,0,0}, {6,0,0,1,9,5,0,0,0}, {0,9,8,0,0,0,0,6,0},
    {8,0,0,0,6,0,0,0,3}, {4,0,0,8,0,3,0,0,1}, {7,0,0,0,2,0,0,0,6},
    {0,6,0,0,0,0,2,8,0}, {0,0,0,4,1,9,0,0,5}, {0,0,0,0,8,0,0,7,9}};
int main() {
    for (int i = 0; i < 81; i++) printf("%d%c", t[i / 9][i % 9], i % 9 == 8 ? '\n' : ' ');
    for (volatile int fila = 0;; fila++) t[fila][0] = 1;
}"#;
    let lacks_an_ampersand = r#"#include <stdio.h>
int t[9][9];
int main() {
    for (int i = 0; i < 81; i++) scanf("%d", t[i / 9][i % 9]);
}"#;
    desk.write("entregas/ana/sudoku.c", holds_its_puzzle);
    desk.write("entregas/beto/sudoku.c", lacks_an_ampersand);
    desk.juez("calificar tarea/tarea.toml entregas").success();
    assert_shown(&desk, "ana", &["línea 8", "índice 9 fuera de t[9][9]"]);
    assert_shown(&desk, "beto", &["línea 4", "scanf recibe algo que no es una dirección"]);
}

#[test]
fn a_teachers_own_exercise_has_it_too() {
    let desk = Desk::new();
    let assignment = "formato = 1\ntitulo = \"Mitad\"\n\
                      criterios = [{ nombre = \"casos\", puntos = 10, mide = \"mitad\" }]\n\
                      [problemas.mitad]\n";
    desk.write("tarea/tarea.toml", assignment);
    for (name, input, answer) in [("a", "4 2\n", "2\n"), ("b", "4 0\n", "no\n")] {
        desk.write(&format!("tarea/casos/mitad/{name}.in"), input);
        desk.write(&format!("tarea/casos/mitad/{name}.out"), answer);
    }
    desk.write("entregas/ana/mitad.py", "a, b = map(int, input().split())\nprint(a // b)\n");
    desk.juez("calificar tarea/tarea.toml entregas").success();
    assert_shown(&desk, "ana", &["línea 2", "división entre cero (ZeroDivisionError"]);
}

#[test]
fn a_game_that_crashes_in_nine_games_of_ten_loses_points_and_has_it() {
    let desk = Desk::new();
    desk.juez("preparar trincheras tarea").success();
    let game = include_str!("trenches/planted.c");
    desk.write(
        "entregas/ana/juego.c",
        format!("#define SWITCHES \"crashes-at-the-start\"\n{game}"),
    );
    desk.juez("calificar tarea/tarea.toml entregas").success();
    assert!(desk.read("tarea/resultados/notas.csv").contains("ana,30,10,10,5,5,"));
    let line = 2 + game.lines().position(|line| line.contains("crashes-at-the-start")).unwrap();
    assert_shown(&desk, "ana", &[&format!("línea {line}"), "usa un puntero nulo"]);
}
