//! Every way of writing puzzles gives the same puzzles.

use board_core::sudoku::{Board, Format};
use proptest::prelude::*;

use crate::{PUZZLE, SOLUTION, board, command, output, parse, seeded};

/// Nine rows: the text before them, before a row, between cells, after a row, between rows and
/// after them, and the blank.
pub const LAYOUTS: [[&str; 7]; 34] = [
    ["", "", "", "", "", "\n", "."],
    ["", "", " ", "", " ", "\n", "0"],
    ["", "", ",", "", ",", "\n", ""],
    ["", "", "", "", " ", "\n", "_"],
    ["", "", "", "", "/", "\n", "x"],
    ["", "", "", "", "\n", "\n", "*"],
    ["Grid 01\n", "", "", "", "\n", "\n", "0"],
    ["", "  ", " ", " ", "\n", "\n\n", "?"],
    ["", "", "\t", "\t", "\n\n", "\n\n", "X"],
    ["", "", ", ", ",", "\n", "\n", "0"],
    ["", "", ";", "", "\n", "\n", ""],
    ["", "", ",", "", "\n", "\n\n", ""],
    ["Sudoku 1\t\t\t\t\t\t\t\t\n", "", "\t", "", "\n", "\n", ""],
    ["A,B,C,D,E,F,G,H,I\n", "\"", "\",\"", "\"", "\n", "\n", ""],
    ["", "| ", " | ", " |", "\n+---+---+---+---+---+---+---+---+---+\n", "\n", " "],
    ["╔═══╤═══╗\n", "║ ", " │ ", " ║", "\n╟───┼───╢\n", "\n╚═══╧═══╝\n", "·"],
    ["*-----------*\n", "|", "", "|", "\n", "\n*-----------*\n", "."],
    ["", "", " ", "", "\n", "\n", "NA"],
    ["", "", "\u{200b}", "\u{2060}", "\n", "\n", "0"],
    ["m <- matrix(c(", "", ", ", "", ",\n", "), 9, byrow = TRUE)\n", "NA"],
    ["tablero <- t(matrix(c(", "", ", ", "", ",\n", "), 9))\n", "0"],
    ["", "", " ", "  # fila", "\n", "\n", "-1"],
    ["int t[9][9] = {\n", "  {", ", ", "}", ", // fila 1\n", "\n};\n", "0"],
    ["/* 1 2 3\n4 */ int t[81] = {", "", ",", "", ", /* 9 */\n", "};\n", "0"],
    ["char t[N][N] = {", "{'", "','", "'}", ",", "};\n", "."],
    ["t = np.array([", "[", ", ", "]", ",\n", "], dtype=int).reshape(9, 9)\n", "None"],
    ["[", "[", " ", "]", "\n ", "]\n", "0"],
    ["t = (\n", "(", ", ", ")", ",\n", ",\n)\n", "-1"],
    ["", "[", ", ", "]", "\n", "\n", "0"],
    ["[\n", " [\n  ", ",\n  ", "\n ]", ",\n", "\n]\n", "null"],
    ["{\"id\": 7, \"size\": [9, 9], \"board\": [", "[\"", "\",\"", "\"]", ",", "]}\n", ""],
    ["{\n\"fecha\": \"20240315\",\n\"filas\": [\n", "\"", "", "\"", ",\n", "]\n}\n", "."],
    ["{\"sudoku\": \"", "", "", "", "\\n", "\", \"nivel\": 3}\n", "0"],
    ["t = \"\"\"\n", "", "", "", "\n", "\n\"\"\"\n", "."],
];

/// The symbols of `board` in nine rows, which a test may damage.
pub fn symbols(board: &Board, layout: [&str; 7]) -> Vec<Vec<String>> {
    let symbol = |&digit: &u8| if digit == 0 { layout[6].into() } else { digit.to_string() };
    board.cells().chunks(9).map(|row| row.iter().map(symbol).collect()).collect()
}

pub fn write(rows: &[Vec<String>], layout: [&str; 7]) -> String {
    let [head, left, between, right, row_break, tail, _] = layout;
    let rows: Vec<String> =
        rows.iter().map(|row| [left, &row.join(between), right].concat()).collect();
    [head, &rows.join(row_break), tail].concat()
}

/// Boards with any digits. One row in five is empty.
fn boards() -> impl Strategy<Value = Board> {
    let row = prop_oneof![1 => Just([0; 9]), 4 => prop::array::uniform9(0..10_u8)];
    prop::array::uniform9(row)
        .prop_map(|rows| Board::new(rows.concat().try_into().unwrap()).unwrap())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_boards_are_read_in_every_layout(boards in prop::collection::vec(boards(), 1..4)) {
        for layout in LAYOUTS {
            let text: String = boards.iter().map(|b| write(&symbols(b, layout), layout)).collect();
            prop_assert_eq!(parse(&text), (boards.clone(), None), "{}", text);
        }
        for format in [Format::Drawn, Format::Line, Format::Matrix] {
            let text: String = boards.iter().map(|board| format.text(board)).collect();
            prop_assert_eq!(parse(&text), (boards.clone(), None), "{}", text);
        }
    }
}

fn assert_reads(text: &str, count: usize) {
    let spaced = |line: &str| line.chars().map(String::from).collect::<Vec<String>>().join(" ");
    let text = text.replace("<p>", PUZZLE).replace("<s>", SOLUTION);
    let text = text.replace("<p p>", &spaced(PUZZLE)).replace("<s s>", &spaced(SOLUTION));
    assert_eq!(parse(&text), (vec![board(PUZZLE); count], None), "{text}");
}

#[test]
fn every_sample_file_has_the_same_solution() {
    let files = std::fs::read_dir(testkit::path("tests/data/sudoku")).unwrap();
    let files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    let solved = assert_cmd::Command::from(command("--formato linea")).args(&files).assert();
    solved.success().stdout(format!("{SOLUTION}\n").repeat(files.len())).stderr("");
    assert!(files.len() > 10);
}

#[test]
fn a_puzzle_is_found_beside_ids_ratings_comments_and_its_solution() {
    for line in [
        "<p> # nivel 2",
        "<p>#7",
        "<p> ED=11.4/1.2/1.2 (muy difícil) [2011]",
        "0000183b305c <p>  1.2",
        "7 <p> 3",
        "#12 <p>",
        "Puzzle #12: <p>",
        "[1] <p>",
        "550e8400-e29b-41d4-a716-446655440000,<p>,2024-03-15",
        "<p>:1:<s>",
        "<p>,<s>",
        "<s> <p>",
        "\"1\";\"<p>\";\"<s>\";\"27\";\"2,2\"",
        "https://example.org/jugar?p=<p>&v=2",
        "<p p> 1.2",
        "17 <p p>",
        "7: <p p>",
        "7\t<p p>\t3",
        "<p p>,<s s>",
        "<p p>  <s s>",
        "{\"id\": 1, \"puzzle\": \"<p>\", \"solution\": \"<s>\"}",
        "{\n\"solution\": \"<s>\",\n\"puzzle\": \"<p>\"\n}",
        "char *p = \"<p>\";",
    ] {
        assert_reads(&format!("{line}\n{line}"), 2);
    }
    assert_reads("[\"<p>\", \"<p>\",\n\"<p>\"]", 3);
    assert_reads("{\"todos\": [{\"p\": \"<p>\"}, {\"p\": \"<p>\"}], \"meta\": {\"n\": 2}}", 2);
    assert_reads("id,quizzes,solutions\n1,<p>,<s>\n,,\nid,quizzes,solutions\n2,<p>,<s>", 2);
}

#[test]
fn a_header_tells_the_cells_from_the_other_columns() {
    let cells: Vec<String> = PUZZLE.replace('.', "0").chars().map(String::from).collect();
    let names = |name: fn(usize) -> String| (0..81).map(name).collect::<Vec<_>>().join(",");
    let record = format!("7,{}", cells.join(","));
    let table = format!(
        "id,{},nivel\n{record},3\n{record},2\n",
        names(|i| format!("r{}c{}", i / 9 + 1, i % 9 + 1))
    );
    assert_reads(&table.repeat(2), 4);
    assert_reads(&format!(",{}\n{record}", names(|i| i.to_string())), 1);
    for damaged in
        [record[2..].into(), record.clone(), format!("{record},3,3"), format!("{record}0,3")]
    {
        let (boards, error) = parse(&format!("{table}{damaged}"));
        assert_eq!((boards.len(), error.map(|error| error.line())), (2, Some(4)), "{damaged}");
    }
}

#[test]
fn an_array_may_stand_in_a_function() {
    let cells: Vec<String> = PUZZLE.replace('.', "0").chars().map(String::from).collect();
    assert_reads(
        &format!("int main() {{\n int s[81] = {{{}}};\n return 0;\n}}", cells.join(", ")),
        1,
    );
}

#[test]
fn titles_are_passed_over() {
    for title in [
        "Grid 01",
        "Sudoku 12 del 20 de marzo",
        "Sudoku 1 de 5, nivel 3, 9 x 9",
        "Sudoku (fácil) [28 pistas]",
        "Sudoku 20240315",
        "Sudoku_01",
        "Sudoku 1 ---------",
        "-------Sudoku 12--------------",
        "Colecci\u{fffd}n 2",
        "[Puzzle]",
        "P1",
        "N.º 12",
        "2024-03-15",
        "20/03/24",
        "Problema 123456789",
        "15/03/2024 10:30",
        "*** Sudoku 3 ***",
        "********************",
        "- - - - - - - - - - -",
        "sep=;",
        "c1,c2,c3,c4,c5,c6,c7,c8,c9",
        "#1 fácil",
        "# <p>",
        "// <p>",
        "sin solución",
        "```text",
    ] {
        assert_reads(&format!("{title}\n<p>\n{title}\n<p>\n{title}"), 2);
    }
    assert_reads("1\n<p>\n2.\n<p>\n--- 3 ---\n<p>", 3);
    assert_reads("2\n<p>\n<p>", 2);
    // From `--- 111 ---` on, some of these could be rows with dashes for blanks.
    assert_reads(
        &(1..=130).map(|number| format!("--- {number} ---\n<p>\n")).collect::<String>(),
        130,
    );
}

#[test]
fn a_row_is_not_read_by_the_shape_of_one_that_only_looks_like_it() {
    let rows: String = (1..=9).map(|label| format!("{label} · 2 3 4 5 6 7 8 1\n")).collect();
    assert_eq!(parse(&rows), (vec![board(&".23456781".repeat(9))], None));
}

#[test]
fn an_empty_line_may_stand_anywhere() {
    for format in [Format::Drawn, Format::Matrix] {
        let text = [format.text(&board(PUZZLE)), format.text(&board(PUZZLE))].join("\n");
        for (at, _) in text.match_indices('\n') {
            assert_reads(&format!("{}\n{}", &text[..at], &text[at..]), 2);
        }
    }
}

#[test]
fn a_spreadsheets_margins_are_not_rows() {
    let sheet = ["", "", ";", "", "\n", "\n", ""];
    let (rows, margin) = (write(&symbols(&board(PUZZLE), sheet), sheet), ";;;;;;;;\n");
    assert_reads(&format!("Sudoku;;;;;;;;\n{margin}{rows}{margin}{margin}"), 1);
    for count in [2, 3, 10, 11] {
        assert_reads(&vec![&rows[..]; count].join(margin), count);
    }
    assert_eq!(parse(&margin.repeat(9)), (vec![Board::EMPTY], None));
}

#[test]
fn tables_as_other_programs_write_them_are_read() {
    let read = |name: &str| {
        let path = testkit::path("tests/data/sudoku-faults").join(name);
        output("--primera --formato linea", &std::fs::read_to_string(path).unwrap())
    };
    let solution =
        "469315872713286549258497163174952386396748251825631497931564728582179634647823915\n";
    for name in [
        "pandas.csv",
        "pandas-index.csv",
        "dashes.txt",
        "spaces-in-a-box.txt",
        "size-first.txt",
        "numpy-savetxt.txt",
    ] {
        assert_eq!(read(name), solution, "{name}");
    }
    let unended = format!("1 2 3 4 5 6 7 8 9\n{}", Format::Matrix.text(&board(PUZZLE)).trim_end());
    assert_eq!(output("--formato linea", &unended), format!("{SOLUTION}\n"));
    assert_reads("{\"index\": [0, 1, 2, 3, 4, 5, 6, 7, 8], \"data\": \"<p>\"}", 1);
    assert!(read("column-heading.txt").starts_with("219846375836795124457132698142973586"));
    assert!(read("zero-width-space.txt").starts_with("476529318852713649139486752361875294"));
    assert_eq!(read("table-empty-rows.csv").lines().count(), 3);
    assert_eq!(read("labelled-rows-apart.txt").lines().count(), 2);

    let mut from_r: String = (1..=9).map(|column| format!(" [,{column}]")).collect();
    for (row, cells) in (1..).zip(PUZZLE.as_bytes().chunks(9)) {
        let cells: String = cells.iter().map(|&cell| format!("    {}", char::from(cell))).collect();
        from_r += &format!("\n [{row},]{}", cells.replace(" .", "NA"));
    }
    assert_reads(&from_r, 1);
    assert_reads(
        &PUZZLE.replace('.', "0").chars().map(|cell| format!("{cell}E+00,")).collect::<String>(),
        1,
    );
    for size in ["9", "9 9", "9x9", "2\n9"] {
        assert_reads(&format!("{size}\n<p>\n9\n<p>"), 2);
    }
}

#[test]
fn a_line_of_dashes_or_spaces_is_a_row_only_where_blanks_are_written_so() {
    let puzzle = board(&format!("{}{}", ".".repeat(9), &PUZZLE[9..]));
    let drawn = Format::Drawn.text(&puzzle);
    let line = Format::Line.text(&puzzle);
    let rows: String = (0..9).map(|row| format!("{}\n", &line[row * 9..][..9])).collect();
    for text in [
        drawn.replace('.', " "),
        drawn.replace('.', "-"),
        drawn.replace("+\n", "+\n|       |       |       |\n"),
        rows.replace('.', "-"),
        line.replace('.', "-"),
        format!("---------\n{rows}---------\n"),
    ] {
        assert_eq!(parse(&text.repeat(2)), (vec![puzzle; 2], None), "{text}");
    }
}
