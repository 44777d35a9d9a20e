use board_core::sudoku::{Board, Symmetry, generate};

use super::*;

/// A way of writing a puzzle out, from its nine rows with 0 for a blank.
type Style = fn(&[String]) -> String;

/// Each of `rows` between `open` and `close`, with each cell as `clue` or `blank`.
fn listed(rows: &[String], open: &str, clue: &str, blank: &str, close: &str) -> String {
    let cell = |c: char| if c == '0' { blank.into() } else { clue.replace('d', &c.to_string()) };
    let row = |row: &String| row.chars().map(cell).collect::<Vec<_>>().join(", ");
    rows.iter().map(|cells| format!("{open}{}{close}", row(cells))).collect()
}

fn written(style: Style, puzzle: &Board) -> String {
    let rows = puzzle.cells().chunks(9).map(|row| row.iter().map(u8::to_string).collect());
    style(&rows.collect::<Vec<_>>())
}

/// The puzzle is found, and replacing it gives what the student would have written.
fn check(style: Style, find: impl Fn(&str) -> Vec<Literal>) {
    let puzzles = generate(1, 0..6, Symmetry::Central);
    for (own, case) in puzzles.iter().zip(&puzzles[1..]) {
        let text = written(style, own);
        let found = find(&text);
        assert_eq!(found.iter().map(|l| l.board).collect::<Vec<_>>(), [*own], "{text}");
        assert_eq!(replaced(&text, &found, case), written(style, case));
    }
}

#[test]
fn a_puzzle_is_replaced_however_the_source_writes_it() {
    #[rustfmt::skip]
    let styles: [(&str, Style); 14] = [
        ("C", |r| format!("int t[9][9] = {{{}}};", listed(r, "{", "d", "0", "}, // fila 1\r\n"))),
        ("C", |r| format!("int t[] = {{{}}};", listed(r, "", "d", "-1", ",\n"))),
        ("C", |r| format!("char t[9][9] = {{{}}};", listed(r, "{", "'d'", "' '", "},"))),
        ("C", |r| format!("char t[9][9] = {{{}}};", listed(r, "{", "'d'", "0", "},"))),
        ("C", |r| format!("char *t = \"{}\";", r.join("\"\n\"").replace('0', " "))),
        ("C++", |r| listed(r, "t.push_back(vector<int>{", "d", "VACIA", "});\n")),
        ("Java", |r| format!("int[][] t = {{{}}};", listed(r, "new int[] {", "d", "0", "},"))),
        ("Java", |r| format!("var t = \"{}\";", r.join("\\n\" +\n\"").replace('0', "*"))),
        ("Python", |r| format!("d = [1,2,3,4,5,6,7,8,9]\n{}", listed(r, "f = [", "d", "0", "]\n"))),
        ("Python", |r| format!("resuelve([{}], 9)", listed(r, "(", "\"d\"", "\"\"", "),\\\n"))),
        ("Python", |r| format!("t = np.array([{}])", listed(r, "[", "d", "None", "],"))),
        ("Python", |r| format!("# '{}'\nt = '{}'", "0".repeat(81), r.concat().replace('0', "."))),
        ("Python", |r| format!("t = '''\n{}'''", listed(r, "| ", "d", "_", " |\n+---+\n"))),
        ("Python", |r| format!("t = '{}'", r.join("\\n").replace('0', "x"))),
    ];
    for (language, style) in styles {
        check(style, |text| in_source(language, text));
    }
}

#[test]
fn and_however_a_data_file_does() {
    let styles: [Style; 4] = [
        |r| format!("9 9\r\n{}", listed(r, "", "d", "0", "\r\n")),
        |r| format!("Sudoku 01\n{}\n", r.join("\n").replace('0', "-")),
        |r| r.concat().replace('0', "."),
        |r| listed(r, "│ ", "d", "·", " │\n---------\n"),
    ];
    for style in styles {
        check(style, in_text);
    }
}

#[test]
fn other_tables_are_not_puzzles() {
    let indices: Vec<String> = (0..81).map(|index| index.to_string()).collect();
    assert!(in_source("C", &format!("int t[] = {{{}}};", indices.join(","))).is_empty());
    assert!(in_source("C", &"f(a, b, c); g(0, 0, 1);".repeat(40)).is_empty());
    assert!(in_source("C", &format!("int t[] = {{{}}};", "0,".repeat(80))).is_empty());
}
